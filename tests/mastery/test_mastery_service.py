import math

import grpc
import pytest

from support import tokens
from wellposed.client import Client, WellposedError
from wellposed.v1 import mastery_pb2 as pb
from wellposed_tutor.path.estimate import DEFAULT, fitting, messages
from wellposed_tutor.path.estimate.model import predict

ONE_ROW = {"learners": [0], "skills": [0], "correct": [True], "skill_names": ["a"]}
SOUND = {"decay": 0.5, "weights": {"base": math.log(9)}}


@pytest.fixture
def embedded(private_address):
    with Client(private_address) as client:
        yield client.mastery


def first_chance(service):
    return service.PredictAnswers(pb.PredictAnswersRequest(log=ONE_ROW)).chances[0]


def test_a_model_survives_the_way_out_and_back(embedded, simulate):
    log = simulate(40, seed=1)
    names = sorted(set(log.skills))
    skills = [names.index(skill) for skill in log.skills]
    sent = pb.AnswerLog(
        learners=log.learners, skills=skills, correct=log.correct, skill_names=names
    )
    model = embedded.FitMasteryModel(pb.FitMasteryModelRequest(log=sent)).model
    chances = embedded.PredictAnswers(pb.PredictAnswersRequest(log=sent, model=model)).chances
    assert list(chances) == predict(fitting.fit(log), log)
    assert embedded.GetMasteryModel(pb.GetMasteryModelRequest()).built_in


def test_a_tenants_model_is_set_replaced_and_reset(client):
    service = client.mastery
    built_in = first_chance(service)
    try:
        service.SetMasteryModel(pb.SetMasteryModelRequest(model=SOUND))
        assert first_chance(service) == pytest.approx(0.9)
        harder = SOUND | {"skills": {"a": {"weights": {"first": -math.log(9)}}}}
        saved = service.SetMasteryModel(pb.SetMasteryModelRequest(model=harder))
        assert first_chance(service) == pytest.approx(0.5)
        assert not saved.skills_out_of_reach
        read = service.GetMasteryModel(pb.GetMasteryModelRequest())
        assert (read.model, read.built_in) == (saved.model, False)
    finally:
        service.ResetMasteryModel(pb.ResetMasteryModelRequest())
    assert first_chance(service) == built_in
    read = service.GetMasteryModel(pb.GetMasteryModelRequest())
    assert (messages.read_model(read.model), read.built_in) == (DEFAULT, True)


def test_only_an_admin_sets_a_model_and_only_for_their_tenant(shared_cluster, tenant):
    def client_of(tenant, role):
        return Client(shared_cluster.addresses, token=tokens.mint(tenant, role))

    with (
        client_of(tenant, "admin") as admin,
        client_of(tenant, "author") as author,
        client_of(f"{tenant}-2", "admin") as other,
    ):
        with pytest.raises(WellposedError) as refusal:
            author.mastery.SetMasteryModel(pb.SetMasteryModelRequest(model=SOUND))
        assert refusal.value.code == grpc.StatusCode.PERMISSION_DENIED
        admin.mastery.SetMasteryModel(pb.SetMasteryModelRequest(model=SOUND))
        assert other.mastery.GetMasteryModel(pb.GetMasteryModelRequest()).built_in
        other.mastery.ResetMasteryModel(pb.ResetMasteryModelRequest())
        assert first_chance(author.mastery) == pytest.approx(0.9)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"learners": [0, 1]}, "differ in length"),
        ({"skills": [1]}, "the index 1"),
        ({"skill_names": [""]}, "1 to 200 characters"),
        ({"skill_names": ["a" * 201]}, "1 to 200 characters"),
        ({"skill_names": list(map(str, range(5001)))}, "limit is 5,000"),
        (dict.fromkeys(["learners", "skills", "correct"], bytes(1_000_001)), "limit is 1,000,000"),
    ],
)
def test_a_faulty_log_is_refused(embedded, change, cause):
    log = {name: list(column) for name, column in (ONE_ROW | change).items()}
    with pytest.raises(WellposedError, match=cause) as refusal:
        embedded.PredictAnswers(pb.PredictAnswersRequest(log=log))
    assert refusal.value.reason == "LOG_INVALID"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"decay": 0}, "decay must be"),
        ({"decay": 1}, "decay must be"),
        ({"decay": math.nan}, "decay must be"),
        ({"weights": {}}, "no weights"),
        ({"weights": {"bass": 1}}, "'bass' is none of base"),
        ({"weights": {"base": math.nan}}, "not nan"),
        ({"skills": {"a": {"weights": {"first": -1001}}}}, "'first' of skill 'a' must be"),
        ({"skills": {"": {}}}, "1 to 200 characters"),
    ],
)
def test_a_faulty_model_is_refused_and_not_stored(embedded, change, cause):
    with pytest.raises(WellposedError, match=cause) as refusal:
        embedded.SetMasteryModel(pb.SetMasteryModelRequest(model=SOUND | change))
    assert refusal.value.reason == "MASTERY_MODEL_INVALID"
    assert embedded.GetMasteryModel(pb.GetMasteryModelRequest()).built_in
