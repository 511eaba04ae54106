"""Lets a model warm a report's sentences. It sees placeholders, and never a name or a figure.

A reply may add or drop only a few listed words. The other words and the placeholders must all be
there, in order, so no figure can be invented, moved or denied.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Final

from wellposed_runtime.models import prompts
from wellposed_runtime.models.failures import ModelFailed
from wellposed_tutor.parents import wording
from wellposed_tutor.parents.reports import letter
from wellposed_tutor.parents.sharing import Shared
from wellposed_tutor.parents.wording import Words

if TYPE_CHECKING:
    from wellposed_runtime.models.client import Model

_MOST_TOKENS: Final = 600
_MOST_ADDED: Final = 30
# "Good news" must not be put before a difficulty.
_GLAD: Final = ("headline.new", "headline.days", "headline.finished", "growth.", "next.")
_MARKS: Final = frozenset(",.:!，。：！")


async def polish(model: Model | None, view: Shared, words: Words) -> dict[str, str]:
    """The new wording of each sentence whose rewording passes, by its old wording."""
    if model is None:
        return {}
    headline, sections = letter.outline(view, words)
    sentences = [headline, *(each for lines in sections.values() for each in lines)]
    ours = list(dict.fromkeys(words.template(s) for s in sentences if s.key.startswith(_GLAD)))
    prompt = prompts.load(f"{__package__}.prompts", f"polish.{words.language}", 1)
    messages = prompt.render(free=" ".join(_free(words.language)), lines="\n".join(ours))
    try:
        reply = await model.complete(messages, _MOST_TOKENS)
    except ModelFailed:
        return {}
    lines = [" ".join(line.split()) for line in reply.splitlines()[: 3 * len(ours)]]
    return {old: new for old in ours for new in lines if is_faithful(new, old, words.language)}


def is_faithful(new: str, old: str, language: str) -> bool:
    """
    >>> old = "{Name} got {right} of {count}."
    >>> replies = "Good news: {Name} got {right} of {count}!", "{Name} got {count} of {right}."
    >>> [is_faithful(new, old, "en") for new in replies]
    [True, False]
    """
    same_stress = new.count("!") + new.count("！") <= 1
    short = len(new) <= len(old) + _MOST_ADDED
    return new != old and short and same_stress and _facts(new, language) == _facts(old, language)


def _facts(sentence: str, language: str) -> list[str]:
    free = _free(language)
    word = "[A-Za-z]+" if language == "en" else "|".join(sorted(free, key=len, reverse=True))
    tokens = re.findall(rf"\{{\w+\}}|{word}|\S", sentence)
    folded = (token if token.startswith("{") else token.lower() for token in tokens)
    return [token for token in folded if token not in _MARKS and token not in free]


def _free(language: str) -> Sequence[str]:
    return str(wording.load(language)["polish"]["free"]).split()
