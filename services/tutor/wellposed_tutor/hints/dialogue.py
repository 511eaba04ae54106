"""A dialogue, as a value."""

from dataclasses import dataclass
from typing import Final, NamedTuple

from wellposed.v1.coaching_pb2 import OpenProblemResponse, Position
from wellposed.v1.hint_pb2 import Stage
from wellposed_tutor.guard import Secret
from wellposed_tutor.hints.rules import Standing

KEPT_TURNS: Final = 30


class Exchange(NamedTuple):
    """It is stored as a JSON list, so a new field goes last and needs a default."""

    request_id: str
    said: str
    stage: Stage.ValueType
    reply: str
    reworded: str = ""
    """What was sent in the reply's place, if a model reworded it."""


@dataclass(frozen=True)
class Dialogue:
    name: str
    learner_id: int
    locale: str
    language: str
    problem: OpenProblemResponse
    position: Position
    standing: Standing
    history: tuple[Exchange, ...] = ()
    version: int = 0
    turn_time: int = 0
    """When it was last stored."""

    @property
    def secret(self) -> Secret:
        return Secret(self.problem.statement, self.problem.answer)
