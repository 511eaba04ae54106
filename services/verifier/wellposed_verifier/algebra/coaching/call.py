"""The calls OpenProblem, Coach and MakeTwins."""

import asyncio
import logging
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Final, NoReturn

import grpc

from wellposed.v1 import coaching_pb2 as pb
from wellposed.v1.explaining_pb2 import ExplainRow
from wellposed_verifier.algebra.coaching import slips, turns
from wellposed_verifier.algebra.coaching.given import Given, Progress, given_of
from wellposed_verifier.algebra.coaching.hearing import Claim, claims_in
from wellposed_verifier.algebra.coaching.plans import plan_for
from wellposed_verifier.algebra.coaching.tasks import Task
from wellposed_verifier.algebra.coaching.twins import twins
from wellposed_verifier.algebra.coaching.verdicts import Finding, Verdict
from wellposed_verifier.algebra.explaining.call import METHODS, worked_step
from wellposed_verifier.algebra.explaining.moves import REFUSALS
from wellposed_verifier.algebra.grading.locales import decimal_mark
from wellposed_verifier.algebra.grading.reasons import BadRowError
from wellposed_verifier.algebra.solving import solve
from wellposed_verifier.algebra.statements import translate
from wellposed_verifier.algebra.tokens import DecimalMark
from wellposed_verifier.batches import refuse
from wellposed_verifier.kernel.limits import MAX_CHARACTERS

_log: Final = logging.getLogger(__name__)

_MOST_ENTRIES: Final = 100
_QUICK_TEXT: Final = 120
# Short lines of small numbers and squares, where the length bounds the kernel's work tightly.
_QUICK: Final = re.compile(
    r"(?:[-+*/=<>()., ;]|\d{1,4}(?!\d)|[A-Za-z]\b|[a-z]\^2(?!\d)|\)\^2(?![\d)])|or|and){0,60}"
)
_METHOD_NUMBERS: Final = {kind: number for number, kind in METHODS.items()}
_FINDINGS: Final = dict(pb.CoachResponse.Finding.items())
_PLACES: Final = dict(pb.CoachResponse.Place.items())
_Context = grpc.aio.ServicerContext[Any, Any]


class BadPositionError(ValueError):
    """The position is none that the verifier gave."""


async def open_problem(request: pb.OpenProblemRequest, context: _Context) -> pb.OpenProblemResponse:
    try:
        return await asyncio.to_thread(opened, request)
    except BadRowError as error:
        await _refuse(error, context)


async def coach(request: pb.CoachRequest, context: _Context) -> pb.CoachResponse:
    try:
        if len(request.text) > _QUICK_TEXT:
            return await asyncio.to_thread(coached, request)
        claims = claims_in(request.text)
        lines = request.position.lines
        if not (claims or request.piece_asked or request.position.move.kind.startswith("conclude")):
            return pb.CoachResponse(finding=pb.CoachResponse.FINDING_WORDS)
        if all(map(_QUICK.fullmatch, (*lines[:1], *lines[-1:], *(each.text for each in claims)))):
            given, verdict = _judged(request, claims)
            if verdict.suspect:
                verdict = await asyncio.to_thread(slips.diagnosed, verdict)
            return _response(given, verdict)
        return await asyncio.to_thread(coached, request, claims)
    except (BadRowError, BadPositionError) as error:
        await _refuse(error, context)


async def make_twins(request: pb.MakeTwinsRequest, context: _Context) -> pb.MakeTwinsResponse:
    try:
        return await asyncio.to_thread(made_twins, request)
    except BadPositionError as error:
        await _refuse(error, context)


async def _refuse(error: Exception, context: _Context) -> NoReturn:
    reason = "POSITION_INVALID" if isinstance(error, BadPositionError) else "LOCALE_INVALID"
    await refuse(reason, str(error), context)


def opened(request: pb.OpenProblemRequest) -> pb.OpenProblemResponse:
    """It blocks: call it off the event loop."""
    response, mark = pb.OpenProblemResponse, _mark(request.locale)
    try:
        solved = solve(translate(request.statement, (), mark))
    except REFUSALS:
        return response(obstacle=response.OBSTACLE_UNREADABLE)
    translation, method = solved.translation, METHODS.get(request.method)
    if solved.verdict == "malformed":
        return response(obstacle=response.OBSTACLE_UNREADABLE)
    given = given_of(
        translation.strict, *map(tuple, zip(*translation.letters.items(), strict=True))
    )
    progress = Progress((translation.strict,), method=method)
    try:
        if not given.problem.statement.letters:
            return response(obstacle=response.OBSTACLE_UNREADABLE)
        if not solved.decided or not turns.rehearse(given, progress):
            return response(obstacle=response.OBSTACLE_TOO_HARD)
        if plan_for(given, progress) is None:
            return response(obstacle=response.OBSTACLE_ALREADY_SOLVED)
    except REFUSALS:
        return response(obstacle=response.OBSTACLE_TOO_HARD)
    return response(
        statement=translation.restore(translation.strict),
        answer=_answer(given),
        fingerprint=solved.analysis.fingerprint,
        position=_position(given, progress),
    )


def coached(request: pb.CoachRequest, claims: Sequence[Claim] | None = None) -> pb.CoachResponse:
    """It blocks: call it off the event loop."""
    given, verdict = _judged(request, claims)
    return _response(given, slips.diagnosed(verdict))


def _judged(request: pb.CoachRequest, claims: Sequence[Claim] | None) -> tuple[Given, Verdict]:
    given, progress = _read(request.position)
    comma, text = _mark(request.locale) is DecimalMark.COMMA, request.text
    if len(text) > MAX_CHARACTERS:
        return given, Verdict(Finding.UNCLEAR)
    try:
        claims = claims_in(text) if claims is None else claims
        asked = request.piece_asked
        return given, turns.judge(given, progress, text, claims, asked=asked, decimal_comma=comma)
    except Exception:
        # A fault of ours must not end a dialogue, or count against the learner.
        _log.exception("coaching failed on a line of %r", given.problem.text)
        return given, Verdict(Finding.UNCLEAR)


def _response(given: Given, verdict: Verdict) -> pb.CoachResponse:
    return pb.CoachResponse(
        finding=_FINDINGS[f"FINDING_{verdict.finding.name}"],
        position=_position(given, verdict.progress) if verdict.progress else None,
        is_value=verdict.is_value,
        derived=verdict.derived,
        mistake=verdict.mistake,
        place=_PLACES[f"PLACE_{verdict.place.upper() or 'UNSPECIFIED'}"],
        part=verdict.part,
        line_number=verdict.line_number,
    )


def made_twins(request: pb.MakeTwinsRequest) -> pb.MakeTwinsResponse:
    """It blocks: call it off the event loop."""
    given, progress = _read(request.position)
    response, excluded = pb.MakeTwinsResponse(), set(request.exclude_fingerprints)
    try:
        found = twins(given, _answer(given), progress.method, request.seed, excluded)
    except REFUSALS as error:
        raise BadPositionError(f"the position's statement cannot be used: {error}") from None
    for twin in found:
        response.twins.add(
            statement=twin.statement,
            unknowns=given.problem.letters,
            fingerprint=twin.fingerprint,
            steps=[worked_step(step, translate(twin.statement)) for step in twin.steps],
        )
    return response


_mark: Final = lru_cache(maxsize=256)(decimal_mark)


def _answer(given: Given) -> str:
    answers = solve(given.translation).answers
    if answers is None:
        return "infinitely many solutions"
    return " or ".join(map(str, answers)) or "no solution"


def _read(position: pb.Position) -> tuple[Given, Progress]:
    lines, found = tuple(position.lines), tuple(position.found)
    if not lines or not 0 < len(position.unknowns) == len(position.letters):
        raise BadPositionError("the position must be one that OpenProblem or Coach gave")
    entries = lines + found
    if len(entries) > _MOST_ENTRIES or max(map(len, entries)) > MAX_CHARACTERS:
        raise BadPositionError("the position is longer than any that OpenProblem or Coach gives")
    given = given_of(lines[0], tuple(position.unknowns), tuple(position.letters))
    method = METHODS.get(position.method)
    return given, Progress(lines, found, method, max(position.pieces_done, 0), position.focus)


def _position(given: Given, progress: Progress) -> pb.Position:
    names = given.translation.letters
    position = pb.Position(
        lines=progress.lines,
        unknowns=names,
        letters=names.values(),
        found=progress.found,
        method=_METHOD_NUMBERS[progress.method]
        if progress.method
        else ExplainRow.METHOD_UNSPECIFIED,
        pieces_done=progress.done,
        focus=progress.focus,
    )

    def fill(message: pb.Task, task: Task, part: int) -> None:
        message.kind, message.part, message.source = task.kind, part, task.source
        if task.operands:
            message.operands.extend(map(given.translation.restore, task.operands))

    if plan := plan_for(given, progress):
        position.compound = plan.cut.compound
        fill(position.move, plan.cut.move, plan.part)
        for task in plan.cut.pieces:
            fill(position.pieces.add(), task, plan.part)
    return position
