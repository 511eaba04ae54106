import pytest

from wellposed.client import Client
from wellposed.v1.explaining_pb2 import ExplainRequest, ExplainRow, WorkedMove, WorkedStep


@pytest.fixture
def explain(private_address):
    with Client(private_address) as client:
        yield lambda *rows: client.algebra.Explain(ExplainRequest(rows=rows)).solutions


def test_a_bad_row_leaves_the_others_in_order(explain):
    bad, unread, good = explain(
        ExplainRow(statement="2x ="),
        ExplainRow(statement="sin(x) = 1", typed=True),
        ExplainRow(statement="-2x > 6"),
    )
    assert ("column" in bad.obstacle, "sin" in unread.obstacle) == (True, True)
    moves = [WorkedMove(operands=["-2"])]
    assert list(good.steps) == [WorkedStep(kind="divide-and-turn-sign", moves=moves, line="x < -3")]


def test_typed_lines_keep_their_unknowns_names(explain):
    row = ExplainRow(statement="x₁ + x₂ = 10, x₁ − x₂ = 2", reached="２x₂＝8", typed=True)
    (worked,) = explain(row)
    assert worked.start == "2x_2 = 8; x_1 + x_2 = 10"
    assert worked.steps[-1].line == "x_2 = 4; x_1 = 6"


def test_a_typed_line_in_another_unknown_is_refused(explain):
    (worked,) = explain(ExplainRow(statement="2θ = 6", reached="a = 3", typed=True))
    assert "a is not an unknown" in worked.obstacle


def test_an_ending_in_words_is_marked(explain):
    never, always = explain(ExplainRow(statement="x = x + 1"), ExplainRow(statement="x < x + 1"))
    assert never.steps[-1].conclusion == WorkedStep.CONCLUSION_NO_SOLUTION
    (discarded,) = explain(ExplainRow(statement="x/(x - 2) = 2/(x - 2)"))
    assert discarded.steps[-1].conclusion == WorkedStep.CONCLUSION_NO_SOLUTION
    assert always.steps[-1].conclusion == WorkedStep.CONCLUSION_EVERY_NUMBER
    (many,) = explain(ExplainRow(statement="x + y = 1; 2x + 2y = 2"))
    assert many.steps[-1].conclusion == WorkedStep.CONCLUSION_INFINITELY_MANY
