"""Lets a model put part of a reply in its own words. If that fails, the rule's words stand."""

from __future__ import annotations

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Final

from wellposed_runtime.models import prompts
from wellposed_runtime.models.failures import Failure, ModelFailed
from wellposed_tutor.guard import Gate, Screened, blind
from wellposed_tutor.guard.masking import MASK, masked
from wellposed_tutor.hints.dialogue import Dialogue
from wellposed_tutor.hints.intents import Intent
from wellposed_tutor.hints.ladder import Rung
from wellposed_tutor.hints.phrases import REMEMBERED, Draft, Script

if TYPE_CHECKING:
    from wellposed_runtime.models.client import Model

log = logging.getLogger(__name__)

_VERSIONS: Final = {"reword": 1, "answer": 1}
_MOST_TOKENS: Final = 160
_GIST: Final = {"en": "\n{} is about: {}", "zh": "\n{} 的大意：{}"}
# These leads only acknowledge. Any other is a verdict, a refusal or a definition, and stays.
_SMALL_TALK: Final = frozenset(
    f"heard.{intent}"
    for intent in (Intent.UPSET, Intent.STUCK, Intent.GREETING, Intent.AGREEMENT, Intent.OTHER)
)
_NO_CALL: Final = (Failure.BUSY, Failure.RESTING)


@dataclass(frozen=True)
class Said:
    text: str
    private: Sequence[str]
    """The learner's id and name."""


def may_speak(dialogue: Dialogue, script: Script) -> bool:
    """A reply without a body is for distress, or a solved problem. A twin is all mathematics."""
    return bool(script.body) and dialogue.standing.rung is not Rung.TWIN


@dataclass(frozen=True)
class Voice:
    model: Model
    count: Callable[[str], None]
    """It is told the outcome of each turn that was offered to the model."""

    async def speak(
        self, dialogue: Dialogue, script: Script, draft: Draft, hint: Screened, said: Said
    ) -> Screened | None:
        """What to send in the place of `hint`, which is the draft as it passed the gate."""
        language, unknowns = dialogue.language, dialogue.position.unknowns
        hidden = blind.Hidden(draft.body, language, tuple(unknowns))
        recent = [each.reworded or each.reply for each in dialogue.history[-REMEMBERED:]]
        words = masked(said.text, (*said.private, *unknowns))
        small_talk = len(script.lead) == 1 and script.lead[0].key in _SMALL_TALK
        try:
            if small_talk and any(map(str.isalpha, words.replace(MASK, ""))):
                reply = await self._ask(
                    "answer", language, hint=hidden.gist(draft.body), words=words
                )
                spoken = Gate.answered(hint, hidden, reply, recent)
            else:
                gists = (_GIST[language].format(k, hidden.gist(v)) for k, v in hidden.kept.items())
                reply = await self._ask("reword", language, hint=hidden.text, gists="".join(gists))
                spoken = Gate.reworded(hint, hidden, reply, recent)
        except ModelFailed as error:
            if error.failure not in _NO_CALL:
                log.warning("model failed", extra={"reason": error.failure, "code": error.status})
            self.count(error.failure)
            return None
        except blind.Dropped as error:
            self.count(f"dropped_{error.fault}")
            return None
        self.count("used")
        return spoken

    async def _ask(self, task: str, language: str, **values: str) -> str:
        prompt = prompts.load(f"{__package__}.prompts", f"{task}.{language}", _VERSIONS[task])
        log.debug("model asked", extra={"prompt": prompt.name})
        return await self.model.complete(prompt.render(**values), _MOST_TOKENS)
