"""Each limit of AlgebraService, from both sides. Those of the tools are tested with them."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from string import ascii_letters

import pytest

from wellposed.client import Client, WellposedError
from wellposed.v1.algebra_pb2 import (
    AuditRequest,
    AuditRow,
    Problem,
    SolveRequest,
    TypesetRequest,
)
from wellposed.v1.coaching_pb2 import (
    CoachRequest,
    CoachResponse,
    OpenProblemRequest,
    OpenProblemResponse,
)
from wellposed.v1.explaining_pb2 import ExplainRequest, ExplainRow
from wellposed.v1.grading_pb2 import GradeRequest, GradeRow
from wellposed.v1.screening_pb2 import ScreenHintRequest, ScreenRow
from wellposed.v1.working_pb2 import CheckWorkingRequest, Working
from wellposed_verifier.algebra import turns
from wellposed_verifier.algebra.auditing import solve_all
from wellposed_verifier.algebra.coaching import turns as coaching_turns
from wellposed_verifier.algebra.coaching.call import BadPositionError, coached, opened
from wellposed_verifier.algebra.explaining import method
from wellposed_verifier.algebra.explaining.call import explain_all
from wellposed_verifier.algebra.grading.grader import grade
from wellposed_verifier.algebra.grading.reasons import BadRowError
from wellposed_verifier.algebra.screening.call import screen_all
from wellposed_verifier.algebra.servicer import typeset_all
from wellposed_verifier.algebra.working.call import check_all

pytestmark = pytest.mark.capped


# Each of these gives the reason for a refusal, or nothing.


def graded(response, key="1"):
    try:
        found = grade(key, response, lambda *_: False)
    except BadRowError as error:
        return str(error)
    return "" if found.correct is not None else found.detail or found.reason


def solved(statement):
    (result,) = solve_all([Problem(statement=statement)]).results
    return "" if result.answers else result.detail


def checked(*lines):
    return check_all([Working(lines=lines)]).results[0].error


def explained(statement, reached=""):
    row = ExplainRow(statement=statement, reached=reached, typed=True)
    return explain_all([row]).solutions[0].obstacle


def screened(**fields):
    (result,) = screen_all(
        [ScreenRow(**{"problem": "x = 7", "message": "Go on."} | fields)]
    ).results
    return result.error or result.reason


def nested(depth, inner="1"):
    return "(" * depth + inner + ")" * depth


def listed(count):
    return ", ".join(map(str, range(10, 10 + count)))


def system(count):
    return "; ".join(f"{letter} = 1" for letter in ascii_letters[:count])


def subscripted(count):
    return " + ".join(f"x_{n}" for n in range(count))


def multiplied(term, count):
    """Two brackets that multiply out to `count` terms."""
    first = next(size for size in (10, 3) if count % size == 0)
    return "".join(f"({' + '.join([term] * size)})" for size in (first, count // first))


LIMITS = {
    "an answer's length": (2000, lambda n: graded("1".ljust(n)), "2,000 characters"),
    "a key's length": (2000, lambda n: graded("1", "1".ljust(n)), "2,000 characters"),
    "an answer written out": (500, lambda n: graded("+".join("1" * n)), "2,000 characters"),
    "an answer's depth": (50, lambda n: graded(nested(n, "x"), "x"), "50 deep"),
    "a number's depth": (50, lambda n: graded("2*" + nested(n)), "50 deep"),
    "bare roots": (50, lambda n: graded("√" * n + "1"), "50 deep"),
    "digits typed": (1000, lambda n: graded("9" * n), "1,000 digits"),
    "digits of a power": (999, lambda n: graded(f"10^{n}"), "1,000 digits"),
    "an answer's degree": (250, lambda n: graded(f"x^{n}", "x"), "degree 250"),
    "a key's degree": (250, lambda n: graded("x", f"x^{n}"), "degree 250"),
    "a root's index": (12, lambda n: graded(f"root({n}, 2)"), "from 2 to 12"),
    "values": (100, lambda n: graded(listed(n)), "100 values"),
    "letters": (52, lambda n: graded(subscripted(n), "x_1"), "52 letters"),
    "values with π": (12, lambda n: graded(listed(n), "π"), "12 values"),
    "a statement's length": (2000, lambda n: solved("x = 1".ljust(n)), "2,000 characters"),
    "a statement's depth": (50, lambda n: solved(f"x = {nested(n)}"), "50 deep"),
    "a statement's digits": (1000, lambda n: solved(f"x = {'9' * n}"), "1,000 digits"),
    "a statement's degree": (12, lambda n: solved(f"x^{n} = 1"), "degree 12"),
    "a line's length": (2000, lambda n: checked("x = 1", "x = 1".ljust(n)), "2,000 characters"),
    "lines": (100, lambda n: checked(*["x = 1"] * n), "100 lines"),
    "steps": (100, lambda n: checked(" → ".join(["x = 1"] * n)), "100 steps"),
    "a system's unknowns": (12, lambda n: checked(system(n), "a = 1"), "12 unknowns"),
    "a chain's letters": (52, lambda n: checked(subscripted(n), subscripted(n)), "52 letters"),
    "a definition": (
        199,
        lambda n: checked("x = 1", "let u = x" + "+1" * (n - 1), "x = 1"),
        "200 symbols",
    ),
    "a line to go on from": (2000, lambda n: explained("2x = 2", "x = 1".ljust(n)), "2,000"),
    "its cases": (
        8,
        lambda n: explained("x = 1", "x > 0 and x = 1" + " or x = 1" * (n - 2)),
        "8 parts",
    ),
    "a method's cases": (
        24,
        lambda n: explained(" or ".join(f"2x = {2 * k}" for k in range(n))),
        "24 cases",
    ),
    "terms multiplied out": (200, lambda n: explained(f"{multiplied('x', n)} = {n}"), "200 terms"),
    "fractions multiplied out": (
        200,
        lambda n: explained(f"{multiplied('1/x', n)} = {n}"),
        "200 terms",
    ),
    "pairs of bars": (
        5,
        lambda n: explained(" + ".join(f"|x - {k + 1}|" for k in range(n)) + " = 40"),
        "5 pairs",
    ),
    "a message": (10_000, lambda n: screened(message="Go on.".ljust(n)), "10,000 characters"),
    "a problem": (10_000, lambda n: screened(problem="?".ljust(n), answer="7"), "10,000"),
    "a kept answer": (2000, lambda n: screened(answer="7".ljust(n)), "2,000 characters"),
    "its parts": (50, lambda n: screened(problem="?", answer=listed(n)), "50 parts"),
    "a message's depth": (19, lambda n: screened(message=nested(n)), "too deep"),
}


@pytest.mark.parametrize(("most", "attempt", "name"), LIMITS.values(), ids=LIMITS)
def test_a_limit_is_reached_and_one_more_is_refused_by_name(most, attempt, name):
    assert attempt(most) == ""
    assert name in attempt(most + 1)


@pytest.mark.parametrize("response", ["9^(9^9)", "(9^999)^999", "1e999999", "(x+y+z+a+b)^200"])
def test_what_would_never_end_is_refused(response):
    assert "past the limit" in graded(response, "x")


def test_a_reading_is_cut_where_it_would_swamp_the_reply():
    assert len(grade("1", "(2^(1/3) + 1)^3000", lambda *_: False).read) == 2001


def test_a_line_to_coach_and_a_position_have_limits():
    position = opened(OpenProblemRequest(statement="3x + 5 = 26")).position

    def finding(text):
        return coached(CoachRequest(position=position, text=text)).finding

    assert finding("3x = 21".ljust(2000)) == CoachResponse.FINDING_RIGHT_LINE
    assert finding("3x = 21".ljust(2001)) == CoachResponse.FINDING_UNCLEAR
    position.lines.extend(position.lines[:1] * 99)
    assert finding("3x = 21") == CoachResponse.FINDING_RIGHT_LINE
    position.lines.append(position.lines[0])
    with pytest.raises(BadPositionError):
        finding("3x = 21")


def test_steps_in_a_worked_solution(monkeypatch):
    """The limit is lowered to what a short solution needs."""
    row = ExplainRow(statement="3(x + 1) + 5 = 26")
    monkeypatch.setattr(method, "MAX_STEPS", 4)
    (within,) = explain_all([row]).solutions
    assert (len(within.steps), within.steps[-1].line) == (4, "x = 6")
    monkeypatch.setattr(method, "MAX_STEPS", 3)
    (past,) = explain_all([row]).solutions
    assert not past.steps and "within 3 steps" in past.obstacle


def test_claims_in_a_turn():
    position = opened(OpenProblemRequest(statement="3x + 5 = 26")).position
    within, past = (
        coached(CoachRequest(position=position, text="3x = 21\n" * n)) for n in (20, 21)
    )
    assert within.finding == CoachResponse.FINDING_RIGHT_LINE
    assert past.finding == CoachResponse.FINDING_UNCLEAR and not past.HasField("position")


def test_moves_in_a_problem_to_coach(monkeypatch):
    """The limit is lowered to what this needs. Finding that the end is reached counts as a move."""
    request = OpenProblemRequest(statement="3x + 5 = 26")
    monkeypatch.setattr(coaching_turns, "_MOST_MOVES", 3)
    assert opened(request).answer == "7"
    monkeypatch.setattr(coaching_turns, "_MOST_MOVES", 2)
    assert opened(request) == OpenProblemResponse(obstacle=OpenProblemResponse.OBSTACLE_TOO_HARD)


def test_a_row_has_at_most_52_unknowns(private_address):
    names = [f"x_{n}" for n in range(53)]
    rows = [GradeRow(key="x_1", response="x_1", unknowns=names[:count]) for count in (52, 53)]
    with Client(private_address) as client:
        within, past = client.algebra.Grade(GradeRequest(rows=rows)).results
    assert within.correct and "52 unknowns" in past.error


CALLS = {
    "Typeset": lambda n: TypesetRequest(texts=["1"] * n),
    "Solve": lambda n: SolveRequest(problems=[Problem()] * n),
    "Audit": lambda n: AuditRequest(rows=[AuditRow()] * n),
    "Grade": lambda n: GradeRequest(rows=[GradeRow()] * n),
    "CheckWorking": lambda n: CheckWorkingRequest(workings=[Working()] * n),
    "Explain": lambda n: ExplainRequest(rows=[ExplainRow()] * n),
    "ScreenHint": lambda n: ScreenHintRequest(rows=[ScreenRow()] * n),
}


def test_a_call_takes_a_thousand_rows(private_address):
    with Client(private_address) as client:
        for name, request in CALLS.items():
            call = getattr(client.algebra, name)
            ((_, results),) = call(request(1000)).ListFields()
            assert len(results) == 1000
            with pytest.raises(WellposedError, match="at most 1,000") as refusal:
                call(request(1001))
            assert refusal.value.reason == "TOO_MANY_ITEMS"


async def test_a_long_batch_lets_another_call_have_its_thread_and_ends_with_its_caller(monkeypatch):
    monkeypatch.setattr(turns, "_SECONDS", -1)
    one_thread, done = ThreadPoolExecutor(1), []
    monkeypatch.setattr(
        asyncio, "to_thread", lambda *job: asyncio.wrap_future(one_thread.submit(*job))
    )

    def answer_all(texts):
        done.extend(taken := list(texts))
        return typeset_all(taken)

    with one_thread:
        long = asyncio.create_task(turns.in_turns(answer_all, ["1"] * 1000, None))
        await asyncio.sleep(0)
        short = await turns.in_turns(answer_all, ["2", "3"], None)
        long.cancel()
        await asyncio.wait([long])
    assert [formula.latex for formula in short.formulas] == ["2", "3"]
    assert 0 < done.count("1") < 10
