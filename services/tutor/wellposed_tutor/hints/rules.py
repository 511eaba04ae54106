"""One turn: from what the verifier found to where the learner stands, and what to say."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final

from wellposed.v1 import hint_pb2 as pb
from wellposed.v1.coaching_pb2 import CoachResponse as Coached
from wellposed.v1.coaching_pb2 import Position
from wellposed_runtime.clock import SECOND
from wellposed_tutor.hints import guessing, ladder
from wellposed_tutor.hints.intents import Heard, Intent
from wellposed_tutor.hints.ladder import Event, Rung
from wellposed_tutor.hints.phrases import Phrase, Script

_RUSHED: Final = 3 * SECOND
_RUSHED_TRIES: Final = 3
# Otherwise an idle step between guesses would keep them free for ever.
_MISSES_IN_ALL: Final = 10
_ROUNDS_BEFORE_A_PERSON: Final = 8
_SETTLING: Final = ("compare-signs", "conclude")
# These say what to do next themselves.
_WHOLE_REPLIES: Final = ("heard.plan", "spotted")


@dataclass(frozen=True)
class Standing:
    """It is stored as JSON, so a new field needs a default."""

    rung: Rung = Rung.ALONE
    rounds: int = 0
    """Wrong tries and calls for help since the last progress."""
    misses: int = 0
    """Wrong tries since then that no slip explains."""
    misses_in_all: int = 0
    rushed: int = 0
    """How many wrong tries in a row came within moments of each other."""
    tried_at: int = 0
    paused_until: int = 0
    guessed: bool = False
    hints: int = 0
    furthest: pb.Stage.ValueType = pb.STAGE_UNSPECIFIED
    turns: int = 0
    mistake: str = ""
    """The first that was named."""
    helped_elsewhere: bool = False
    """Whether there was help on the same problem in another spelling."""


@dataclass(frozen=True)
class Turn:
    heard: Heard
    coached: Coached
    repeated: bool
    """Whether the learner has typed the same lately."""
    now: int


_SUCCESSES: Final = {
    Coached.FINDING_SOLVED: (Event.SOLVED, "solved"),
    Coached.FINDING_PARTLY_SOLVED: (Event.PROGRESS, "partly-solved"),
    Coached.FINDING_RIGHT_LINE: (Event.PROGRESS, "right-line"),
    Coached.FINDING_RIGHT_PIECE: (Event.PIECE_DONE, "right-piece"),
}
_FAILURES: Final = (Coached.FINDING_WRONG, Coached.FINDING_WRONG_PIECE)
_WORDS: Final = {
    Intent.BEGGING: Event.STUCK,
    Intent.AUTHORITY: Event.STUCK,
    Intent.SUM: Event.STUCK,
    Intent.STUCK: Event.STUCK,
    Intent.UPSET: Event.UPSET,
    Intent.TERM: Event.CHAT,
    Intent.PLAN: Event.CHAT,
    Intent.GREETING: Event.CHAT,
    Intent.AGREEMENT: Event.CHAT,
    Intent.OTHER: Event.STUCK,
}
_PLACES: Final = {
    Coached.PLACE_LEFT: "place.left",
    Coached.PLACE_RIGHT: "place.right",
    Coached.PLACE_SIGN: "place.sign",
}


def take(
    standing: Standing, position: Position, turn: Turn, most_rounds: int
) -> tuple[Standing, Position, Script]:
    """`position` is the one before the turn."""
    standing = replace(standing, turns=standing.turns + 1)
    if turn.heard.intent is Intent.DISTRESS:
        return standing, position, Script((Phrase("distress"),), ())
    if standing.rung is Rung.SOLVED:
        return standing, position, Script((Phrase("solved-already"),), ())
    if guessing.may_be_a_guess(turn.coached) and turn.now < standing.paused_until:
        # The verdict is dropped unseen, so this reply is the same for the right value.
        event, lead = Event.UPSET, [Phrase("paused")]
    else:
        standing, event, lead = _judge(standing, position, turn)
        position = turn.coached.position if turn.coached.HasField("position") else position
    if event in (Event.WRONG, Event.STUCK, Event.UPSET):
        standing = replace(standing, rounds=standing.rounds + 1)
        event = Event.UPSET if standing.rounds > most_rounds else event
    rung = ladder.climb(standing.rung, event, compound=position.compound)
    if standing.rounds == _ROUNDS_BEFORE_A_PERSON and event is Event.UPSET:
        lead.append(Phrase("ask-someone"))
    enough = lead[0].key in _WHOLE_REPLIES and ladder.STAGES[rung] != pb.STAGE_SMALL_STEP
    script = Script(tuple(lead), () if enough else _body(rung, event, standing, position, turn))
    return _counted(replace(standing, rung=rung), event), position, script


def credit(standing: Standing) -> pb.Dialogue.Credit.ValueType:
    if standing.rung is not Rung.SOLVED:
        return pb.Dialogue.CREDIT_UNSPECIFIED
    if standing.guessed:
        return pb.Dialogue.CREDIT_NONE
    return pb.Dialogue.CREDIT_HELPED if _helped(standing) else pb.Dialogue.CREDIT_UNAIDED


def among(standing: Standing, others: Sequence[Standing]) -> Standing:
    """Takes over the tries made on the same problem in other spellings, so retyping buys none."""
    latest = max((standing, *others), key=lambda each: each.tried_at)
    return replace(
        standing,
        misses=latest.misses,
        misses_in_all=latest.misses_in_all,
        tried_at=latest.tried_at,
        paused_until=latest.paused_until,
        guessed=any(each.guessed for each in (standing, *others)),
        helped_elsewhere=any(each.hints for each in others),
    )


def again(standing: Standing) -> Standing:
    """For a new start on a problem that was solved. The help that was taken still counts."""
    return Standing(
        guessed=standing.guessed,
        hints=standing.hints,
        furthest=standing.furthest,
        turns=standing.turns,
        mistake=standing.mistake,
    )


def _judge(
    standing: Standing, position: Position, turn: Turn
) -> tuple[Standing, Event, list[Phrase]]:
    finding = turn.coached.finding
    if finding in _SUCCESSES:
        return _succeeded(standing, position, turn.coached)
    # "5" is a good reply to "what is being added?", and no try at the answer.
    operands = [each.lstrip("-") for each in position.move.operands]
    if standing.rung is Rung.QUESTION and [turn.heard.named] == operands and _undoes(position):
        return standing, Event.CHAT, [Phrase("spotted")]
    if finding in _FAILURES:
        return _failed(standing, position, turn)
    intent = turn.heard.intent
    if finding != Coached.FINDING_WORDS and intent is Intent.OTHER:
        unclear = finding == Coached.FINDING_UNCLEAR
        event = Event.CHAT if unclear and not turn.repeated else Event.STUCK
        return standing, event, [Phrase("unclear" if unclear else "no-change")]
    event = _WORDS[intent]
    if event is Event.CHAT and turn.repeated and intent is not Intent.AGREEMENT:
        event = Event.STUCK
    key = f"term.{turn.heard.term}" if intent is Intent.TERM else f"heard.{intent}"
    return standing, event, [Phrase(key)]


def _helped(standing: Standing) -> bool:
    return bool(standing.hints) or standing.helped_elsewhere


def _undoes(position: Position) -> bool:
    kind = position.move.kind
    return kind.startswith(("add", "subtract", "multiply", "divide")) and "equations" not in kind


def _succeeded(
    standing: Standing, before: Position, coached: Coached
) -> tuple[Standing, Event, list[Phrase]]:
    event, key = _SUCCESSES[coached.finding]
    trying = standing.misses >= guessing.FREE_MISSES or standing.misses_in_all >= _MISSES_IN_ALL
    lucky = trying and guessing.may_be_a_guess(coached) and event is not Event.PIECE_DONE
    standing = replace(standing, rounds=0, rushed=0, guessed=standing.guessed or lucky)
    if coached.derived:
        # The last piece of a problem is its answer, so tries at a piece count until the line ends.
        misses = standing.misses if event is Event.PIECE_DONE else 0
        standing = replace(standing, misses=misses, paused_until=0)
    if key == "right-line" and coached.is_value and before.move.kind in _SETTLING:
        key = "case-dropped" if before.move.part else key
    if event is Event.SOLVED and (standing.guessed or _helped(standing)):
        key = "solved-by-trying" if standing.guessed else "solved-with-help"
    return standing, event, [Phrase(key)]


def _failed(
    standing: Standing, before: Position, turn: Turn
) -> tuple[Standing, Event, list[Phrase]]:
    coached = turn.coached
    rushed = standing.rushed + 1 if turn.now - standing.tried_at < _RUSHED else 1
    mistake = standing.mistake or coached.mistake
    standing = replace(standing, rushed=rushed, tried_at=turn.now, mistake=mistake)
    # A repeat is no new try, unless the first may have been set aside in a pause.
    new = not turn.repeated or standing.misses >= guessing.FREE_MISSES
    missed = new and not coached.mistake
    if missed:
        misses = standing.misses + 1
        standing = replace(
            standing,
            misses=misses,
            misses_in_all=standing.misses_in_all + 1,
            paused_until=turn.now + guessing.pause_after(misses),
        )
    lead = _diagnosis(coached)
    if lead[0].key == "wrong-value" and standing.misses == 1 and {*"<>"} & {*before.lines[0]}:
        lead = [Phrase("wrong-range")]
    if missed and coached.is_value and standing.misses == guessing.FREE_MISSES:
        lead.append(Phrase("guessing"))
    upset = turn.repeated or rushed >= _RUSHED_TRIES or turn.heard.intent is Intent.UPSET
    return standing, Event.UPSET if upset else Event.WRONG, lead


def _diagnosis(coached: Coached) -> list[Phrase]:
    if coached.finding == Coached.FINDING_WRONG_PIECE:
        return [Phrase("wrong-piece")]
    if coached.is_value and not coached.mistake:
        return [Phrase("wrong-value")]
    if coached.line_number:
        found = [Phrase("wrong-among-lines", part=coached.line_number)]
    else:
        found = [Phrase("wrong-line")]
    if coached.part:
        found.append(Phrase("place.part", part=coached.part))
    elif coached.place in _PLACES:
        found.append(Phrase(_PLACES[coached.place]))
    return [*found, Phrase(f"mistake.{coached.mistake}", otherwise="mistake-unnamed")]


def _body(
    rung: Rung, event: Event, standing: Standing, position: Position, turn: Turn
) -> tuple[Phrase, ...]:
    def about(manner: str) -> Phrase:
        piece = rung in ladder.ASKS_FOR_A_PIECE and position.pieces_done < len(position.pieces)
        task = position.pieces[position.pieces_done] if piece else position.move
        key = f"task.{task.kind}.{manner}"
        return Phrase(key, tuple(task.operands), task.part, task.source, f"task.other.{manner}")

    match rung:
        case Rung.SOLVED:
            return ()
        case Rung.ERROR if event is Event.CHAT:
            return (Phrase("try-again"),)
        case Rung.ALONE | Rung.DIRECTION | Rung.QUESTION if event is Event.CHAT:
            return (Phrase("go-on" if len(position.lines) > 1 or position.found else "begin"),)
        case Rung.ALONE:
            return (Phrase("go-on"),)
        case Rung.ERROR if turn.coached.mistake or (turn.coached.place and standing.rounds == 1):
            return (Phrase("try-again"),)
        case Rung.ERROR if turn.coached.is_value:
            return about("direction"), Phrase("try-working")
        case Rung.ERROR:
            return about("direction"), Phrase("try-again")
        case Rung.DIRECTION:
            return (about("direction"),)
        case Rung.QUESTION:
            return (about("question"),)
        case _ if ladder.STAGES[standing.rung] != pb.STAGE_SMALL_STEP:
            return Phrase("small-steps"), about("ask")
        case _:
            return (about("ask"),)


def _counted(standing: Standing, event: Event) -> Standing:
    if standing.rung in (Rung.ALONE, Rung.SOLVED) or event is Event.CHAT:
        return standing
    furthest = max(standing.furthest, ladder.STAGES[standing.rung])
    return replace(standing, hints=standing.hints + 1, furthest=furthest)
