"""Fills the lessons' template, and stamps the page."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict
from typing import Final

from sqlalchemy import Connection, select

from wellposed_tutor import packaged
from wellposed_tutor.guard.gate import Gate
from wellposed_tutor.guard.lessons.confirming import Confirmed
from wellposed_tutor.guard.passes import Screened, Unscreened
from wellposed_tutor.guard.stamp import STAMP
from wellposed_tutor.hints.tables import dialogues
from wellposed_tutor.path import atoms
from wellposed_tutor.path.lessons import content, standard
from wellposed_tutor.quizzes import hint_support

_PACKAGE: Final = "wellposed_tutor.path.lessons"
_POLICY: Final = (
    "default-src 'none'; style-src {style}; script-src {script}; base-uri 'none'; "
    "form-action 'none'; require-trusted-types-for 'script'"
)


def own_problems(connection: Connection, learner_id: int) -> frozenset[str]:
    """The fingerprints of what the learner has been assigned, or has asked for hints on."""
    asked = connection.scalars(select(dialogues.c.fingerprint).filter_by(learner_id=learner_id))
    return hint_support.assigned(connection, learner_id).union(asked)


def page(
    atom: str,
    which: content.Which,
    language: str,
    own: Collection[str],
    *,
    boards: Sequence[Confirmed] = (),
    framing: Screened | None = None,
    stories: Mapping[str, Screened] | None = None,
    analogy: Screened | None = None,
) -> Screened:
    """Without boards, it is the standard lesson. `stories` are by their examples' statements."""
    stories = stories or {}
    if any(type(board) is not Confirmed for board in boards):
        raise Unscreened("a board has not been confirmed")
    lesson = standard.lesson(atom, which, language, without=own)
    names = ["parts.js", f"{content.board(atom)}.js", "lesson.js"] if boards else []
    script = "\n".join(map(_asset, names))
    styles = ["lesson.css", *(["play.css", f"{content.board(atom)}.css"] if boards else [])]
    style = "\n".join(map(_asset, styles))
    html = packaged.template(_PACKAGE, "page/lesson.html.jinja").render(
        language=language,
        title=Gate.prose(atoms.load()[atom].title[language]).text,
        explanation=_prose(asdict(lesson.explanation)),
        words=_prose(content.page_words(language)),
        analogy=analogy and _passed(analogy),
        framing=framing and _passed(framing),
        stories={statement: _passed(story) for statement, story in stories.items()},
        examples=lesson.examples,
        boards={board.statement: board for board in boards},
        policy=_POLICY.format(
            style=packaged.policy_hash(style),
            script=packaged.policy_hash(script) if script else "'none'",
        ),
        style=style,
        script=script,
    )
    return Screened(STAMP, html)


def _passed(text: Screened) -> str:
    if type(text) is not Screened:
        raise Unscreened("a lesson holds a text that has not passed the gate")
    return text.text


def _prose(texts: Mapping[str, str]) -> dict[str, str]:
    return {name: Gate.prose(text).text for name, text in texts.items()}


def _asset(name: str) -> str:
    return packaged.text(_PACKAGE, f"page/{name}")
