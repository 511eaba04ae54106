"""A dialogue outlives the processes that serve it."""

import pytest

from support.school import School
from wellposed.client import Client
from wellposed.v1 import hint_pb2 as pb

pytestmark = pytest.mark.slow


def test_a_dialogue_goes_on_through_a_restart_an_outage_and_another_replica(cluster, client):
    learner = School(client).learner()
    (tutor,), (verifier,) = cluster.replicas["tutor"], cluster.replicas["verifier"]
    with learner.converse("3x + 5 = 26") as conversation:
        assert conversation.say("help").stage == pb.STAGE_DIRECTION
        tutor.kill()
        tutor.start()
        assert conversation.say("another hint").stage == pb.STAGE_QUESTION
        verifier.kill()
        away = conversation.say("x = 7")
        assert away.unchecked and "can't check" in away.text
        assert conversation.dialogue.turn_count == 2
        verifier.start()
    other = cluster.add("tutor")
    other.start()
    request = pb.OpenDialogueRequest(name=conversation.dialogue.name)
    headers = [("wellposed-act-as", f"learner/{learner.subject}")]
    with Client(other.address) as elsewhere, elsewhere.converse(request, headers) as resumed:
        assert resumed.say("x = 7").stage == pb.STAGE_SOLVED
        assert (resumed.dialogue.hint_count, resumed.dialogue.credit) == (
            2,
            pb.Dialogue.CREDIT_HELPED,
        )
