"""Check the contract's logs and models, and turn them into ours and back."""

from collections.abc import Collection, Mapping

from wellposed.v1 import mastery_pb2 as pb
from wellposed_runtime.errors import Invalid
from wellposed_tutor.path.estimate.features import FEATURES, Log, Vector
from wellposed_tutor.path.estimate.model import Model, vector

MOST_ROWS = 1_000_000
MOST_SKILLS = 5_000
LONGEST_SKILL = 200
LARGEST_WEIGHT = 1_000


def read_log(message: pb.AnswerLog) -> Log:
    rows, names = len(message.correct), message.skill_names
    if not rows == len(message.learners) == len(message.skills):
        raise _bad_log(
            f"the columns differ in length: learners has {len(message.learners)}, "
            f"skills {len(message.skills)} and correct {rows}"
        )
    if rows > MOST_ROWS:
        raise _bad_log(f"the log has {rows:,} rows, and the limit is {MOST_ROWS:,}")
    if fault := _fault_in(names):
        raise _bad_log(fault)
    if rows and (last := max(message.skills)) >= len(names):
        raise _bad_log(f"skills holds the index {last}, but there are {len(names)} skill_names")
    # Indexing the message would make a new string for every row.
    shared = list(names)
    return Log(list(message.learners), [shared[at] for at in message.skills], list(message.correct))


def read_model(message: pb.MasteryModel) -> Model:
    if not 0 < message.decay < 1:
        raise _bad_model(f"decay must be above 0 and below 1, not {message.decay:g}")
    if not message.weights:
        raise _bad_model("the model has no weights")
    if fault := _fault_in(message.skills):
        raise _bad_model(fault)
    shared = _vector(message.weights, "")
    skills = {
        name: _vector({**message.weights, **message.skills[name].weights}, f" of skill {name!r}")
        for name in sorted(message.skills)
    }
    return Model(message.decay, shared, skills)


def model_message(model: Model) -> pb.MasteryModel:
    def named(weights: Vector) -> dict[str, float]:
        return dict(zip(FEATURES, weights, strict=True))

    skills = {name: pb.SkillWeights(weights=named(own)) for name, own in model.skills.items()}
    return pb.MasteryModel(decay=model.decay, weights=named(model.weights), skills=skills)


def _vector(weights: Mapping[str, float], whose: str) -> Vector:
    for name, weight in sorted(weights.items()):
        if name not in FEATURES:
            raise _bad_model(f"the weight {name[:40]!r}{whose} is none of {', '.join(FEATURES)}")
        if not abs(weight) <= LARGEST_WEIGHT:
            raise _bad_model(
                f"the weight {name!r}{whose} must be from {-LARGEST_WEIGHT} to {LARGEST_WEIGHT}, "
                f"not {weight:g}"
            )
    return vector(weights)


def _fault_in(skills: Collection[str]) -> str | None:
    if len(skills) > MOST_SKILLS:
        return f"there are {len(skills):,} skills, and the limit is {MOST_SKILLS:,}"
    for name in sorted(skills):
        if not 0 < len(name) <= LONGEST_SKILL:
            return f"a skill's name has 1 to {LONGEST_SKILL} characters, unlike {name[:40]!r}"
    return None


def _bad_log(message: str) -> Invalid:
    return Invalid("LOG_INVALID", message)


def _bad_model(message: str) -> Invalid:
    return Invalid("MASTERY_MODEL_INVALID", message)
