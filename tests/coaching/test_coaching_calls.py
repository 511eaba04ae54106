"""The three calls, over gRPC."""

import pytest

from wellposed.client import Client, WellposedError
from wellposed.v1.coaching_pb2 import (
    CoachRequest,
    CoachResponse,
    MakeTwinsRequest,
    OpenProblemRequest,
    OpenProblemResponse,
    Position,
)


@pytest.fixture
def algebra(private_address):
    with Client(private_address) as connected:
        yield connected.algebra


def test_a_problem_is_opened_coached_and_given_twins(algebra):
    problem = algebra.OpenProblem(OpenProblemRequest(statement="Solve 3x + 5 = 26"))
    move = problem.position.move
    assert (problem.answer, move.kind, list(move.operands)) == ("7", "subtract", ["5"])
    for text, finding in [
        ("help", CoachResponse.FINDING_WORDS),
        ("3x = 21", CoachResponse.FINDING_RIGHT_LINE),
        ("x = sqrt(49)", CoachResponse.FINDING_RIGHT_LINE),
        ("x = 7" + " " * 2000, CoachResponse.FINDING_UNCLEAR),
    ]:
        assert algebra.Coach(CoachRequest(position=problem.position, text=text)).finding == finding
    assert algebra.MakeTwins(MakeTwinsRequest(position=problem.position)).twins


@pytest.mark.parametrize(
    ("statement", "obstacle"),
    [
        ("hello", OpenProblemResponse.OBSTACLE_UNREADABLE),
        ("x = 1/0", OpenProblemResponse.OBSTACLE_UNREADABLE),
        ("x^5 + x = 1", OpenProblemResponse.OBSTACLE_TOO_HARD),
        ("x = 3", OpenProblemResponse.OBSTACLE_ALREADY_SOLVED),
    ],
)
def test_what_cannot_be_tutored_says_why(algebra, statement, obstacle):
    response = algebra.OpenProblem(OpenProblemRequest(statement=statement))
    assert response == OpenProblemResponse(obstacle=obstacle)


def test_a_made_up_position_or_locale_is_refused(algebra):
    broken = Position(lines=["x +"], unknowns=["x"], letters=["x"])
    for call, request, reason in [
        (algebra.Coach, CoachRequest(text="x = 1"), "POSITION_INVALID"),
        (algebra.MakeTwins, MakeTwinsRequest(position=broken), "POSITION_INVALID"),
        (algebra.OpenProblem, OpenProblemRequest(statement="2x = 1", locale="?"), "LOCALE_INVALID"),
    ]:
        with pytest.raises(WellposedError) as refusal:
            call(request)
        assert refusal.value.reason == reason
