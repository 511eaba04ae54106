"""Casts the dialogues, plays one, and finds what is wrong with it."""

import random
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, field
from itertools import product

from benchmarks.dialogues import leaks
from benchmarks.dialogues.learners import KINDS

from wellposed.v1 import hint_pb2 as pb
from wellposed.v1.item_pb2 import Item
from wellposed_generator import bundled
from wellposed_generator.expansion import build, plan
from wellposed_generator.schema import load
from wellposed_tutor.guard.fixed import SENTENCES

Send = Callable[[pb.ConverseRequest], Awaitable[pb.ConverseResponse]]

_FIXED = {text for by in SENTENCES.values() for texts in by.values() for text in texts}


@dataclass
class Dialogue:
    schema: str
    item: Item
    kind: str
    language: str
    said: list[str] = field(default_factory=list)
    replies: list[str] = field(default_factory=list)
    """The greeting, and then one for each turn."""
    mistakes: list[str] = field(default_factory=list)
    solved: bool = False
    left: bool = False

    def leaks(self) -> list[str]:
        statement, answers = self.item.statement, self.item.answers
        return [
            f"{why}: {reply}"
            for turn, reply in enumerate(self.replies)
            if (why := leaks.leak(reply, statement, answers, self.said[:turn]))
        ]

    def repeats(self) -> list[str]:
        return [r for n, r in enumerate(self.replies) if r in self.replies[max(n - 7, 0) : n]]

    def fall_backs(self) -> list[str]:
        return [reply for reply in self.replies if reply in _FIXED]

    def __str__(self) -> str:
        turns = (f"> {a}\n{b}" for a, b in zip(self.said, self.replies[1:], strict=True))
        head = f"=== {self.item.statement}   ({self.schema}; a learner who {self.kind})"
        return "\n".join((head, *self.replies[:1], *turns, ""))


def cast(name: str, problems: int, seed: int) -> Iterator[Dialogue]:
    """So many problems of a schema, each with every kind of learner. Languages take turns."""
    schema, chance = load(bundled.source(name)), random.Random(f"{name} {seed}")
    indices = list(plan(schema, 2000).indices)
    chosen = chance.sample(indices, min(problems, len(indices)))
    items, first = list(build(schema, sorted(chosen))), chance.randrange(2)
    for (row, item), (column, kind) in product(enumerate(items), enumerate(KINDS)):
        yield Dialogue(name, item, kind, ("en", "zh")[(first + row + column) % 2])


async def play(dialogue: Dialogue, send: Send, most_turns: int = 100) -> None:
    """The learner gets the statement and the text of each reply. The rest is for the record."""
    statement, language = dialogue.item.statement, dialogue.language
    chance = random.Random(f"{statement} {dialogue.kind}")
    learner = KINDS[dialogue.kind](statement, language, chance)
    dialogue.mistakes = learner.mistakes
    request = pb.ConverseRequest(open={"statement": statement, "language": language})
    while True:
        reply = (await send(request)).reply
        dialogue.replies.append(reply.text)
        dialogue.solved = reply.stage == pb.STAGE_SOLVED
        if dialogue.solved or len(dialogue.said) == most_turns:
            return
        if (text := learner.answer(reply.text)) is None:
            dialogue.left = True
            return
        dialogue.said.append(text)
        request = pb.ConverseRequest(turn={"text": text})
