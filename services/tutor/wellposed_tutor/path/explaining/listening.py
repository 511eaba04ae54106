"""A model's part: it may point at an idea that the rules missed, and reword a question.

It is shown listed words alone, so no number and no name. It is believed only as far as it quotes
the learner, and whatever goes wrong, the rules' outcome stands.
"""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING, Final

from wellposed_runtime.models import prompts
from wellposed_runtime.models.failures import ModelFailed
from wellposed_tutor.guard import Gate, Screened, blind, vocabulary
from wellposed_tutor.guard.masking import MASK
from wellposed_tutor.guard.vocabulary import Kind, Word
from wellposed_tutor.languages import HAN
from wellposed_tutor.path.explaining import content, judge, patterns, reading
from wellposed_tutor.path.explaining.classmate import Reply
from wellposed_tutor.path.explaining.patterns import Text

if TYPE_CHECKING:
    from wellposed_tutor.hints.voice import Voice

_VERSION: Final = 1
_MOST_TOKENS: Final = 300
_SHORTEST_QUOTE: Final = {"en": 4, "zh": 6}
_UNIT: Final = {"en": re.compile(r"[^\s.,]+|[.,]"), "zh": re.compile(rf"[{HAN}.,]|[^{HAN}.,]+")}
_SHOWN: Final = (Kind.HEARD, Kind.PLAIN, Kind.SUBJECT)
# Almost any sentence has one of these, so they do not tie a quotation to an idea.
_LOOSE: Final = frozenset({"because", "not", "only", "operate", "move", "find", "every", "number"})


@dataclass(frozen=True)
class Listener:
    voice: Voice

    async def recognise(
        self, own: Text, missing: Collection[str], private: Sequence[str]
    ) -> frozenset[str]:
        """Those of the missing ideas for which the model has a sound quotation."""
        shown = Text(masked(own, private), own.language)
        if len(reading.units(shown.plain)) < _SHORTEST_QUOTE[own.language]:
            return frozenset()
        ideas = "\n".join(f"{idea}: {content.meaning(idea)}" for idea in missing)
        try:
            reply = await self._ask("recognise", ideas=ideas, words=shown.plain)
        except ModelFailed as error:
            self.voice.count(error.failure)
            return frozenset()
        found = frozenset(supported(reply, shown, missing))
        self.voice.count("used" if found else "dropped_unsupported")
        return found

    async def reword(
        self, reply: Reply, atom: str, language: str, recent: Sequence[str]
    ) -> Screened | None:
        hidden = blind.Hidden(reply.question, language, ())
        if not reading.units(hidden.text):
            return None
        try:
            words = await self._ask(f"reword.{language}", question=hidden.text)
            spoken = Gate.reworded(Gate.prose(reply.text), hidden, words, recent)
            plain = Text(reading.plain(spoken.text, language), language)
            if any(judge.shows(plain, idea) for idea in content.ideas_of(atom)):
                raise blind.Dropped(blind.Fault.CLAIM)
        except ModelFailed as error:
            self.voice.count(error.failure)
            return None
        except blind.Dropped as error:
            self.voice.count(f"dropped_{error.fault}")
            return None
        self.voice.count("used")
        return spoken

    async def _ask(self, task: str, **values: str) -> str:
        prompt = prompts.load(f"{__package__}.prompts", task, _VERSION)
        return await self.voice.model.complete(prompt.render(**values), _MOST_TOKENS)


def masked(text: Text, private: Sequence[str]) -> str:
    """As the guard's masking, with the words that explanations need, and for a whole message.

    >>> masked(Text("im will and i times 3x by seven", "en"), ["Will Zhou"])
    'im […] and i times […] by […]'
    """
    known = _vocabulary(text.language)
    names = set(reading.units(reading.plain(" ".join(private), text.language)))
    units = [MASK if unit in names else unit for unit in _UNIT[text.language].findall(text.plain)]
    words = (word.text if word.kind in _SHOWN else MASK for word in known.split(units))
    return known.space.join(word for word, _ in groupby(words))


def supported(reply: str, shown: Text, missing: Collection[str]) -> Iterator[str]:
    """A quotation must be the learner's, undenied, near the idea's subject, and used once."""
    taken: set[int] = set()
    for idea, quote in _claims(reply):
        start = shown.plain.find(quote)
        place = set(range(start, start + len(quote)))
        long = len(reading.units(quote)) >= _SHORTEST_QUOTE[shown.language]
        if idea not in missing or start < 0 or not long or place & taken:
            continue
        ways = judge.ways_of(idea, shown.language)
        cues = [f"{{{name}}}" for name in patterns.concepts_in(ways) - _LOOSE]
        if any(start <= at < start + len(quote) for at, _ in shown.find(cues)):
            taken |= place
            yield idea


def _claims(reply: str) -> list[tuple[str, str]]:
    try:
        # Many models put a fence, or a sentence, around it.
        found = json.loads(reply[reply.find("{") : reply.rfind("}") + 1])
    except (ValueError, RecursionError):
        return []
    return [
        (idea, quote.strip().lower()) for idea, quote in found.items() if isinstance(quote, str)
    ]


@cache
def _vocabulary(language: str) -> vocabulary.Vocabulary:
    guards = vocabulary.load(language)
    more = reading.listed(language, "spelled", "ordinary", "glue") | {".", ","}
    ours = {word: Word(word, Kind.HEARD) for word in more}
    return replace(guards, words={**guards.words, **ours})
