import pytest

from wellposed.client import Client
from wellposed.names import VERDICT_NAMES
from wellposed.v1.algebra_pb2 import (
    DECIMAL_MARK_COMMA,
    DECIMAL_MARK_UNSURE,
    AuditRow,
    Problem,
    SolveRequest,
)
from wellposed_verifier.algebra import auditing


def audit(statement, key="", **problem):
    row = AuditRow(problem=Problem(statement=statement, **problem), key=key)
    return auditing.audit_all([row]).results[0]


def key_ok(result):
    return result.key_ok if result.HasField("key_ok") else None


@pytest.mark.parametrize(
    ("statement", "key", "verdict"),
    [
        ("x² = 11", "±√11", "well-posed"),
        ("x^2 - 9x + 14 = 0", "(2, 7)", "well-posed"),
        ("x^2 - 9x + 14 < 0", "(2, 7)", "well-posed"),
        ("x + y = 9, y - x = 5", "(2, 7)", "well-posed"),
        ("|x - 2| + |x - 7| = 5", "[2, 7]", "well-posed"),
        ("√x = 40", "1,600", "well-posed"),
        ("(x - 1)(x - 600) = 0", "1,600", "well-posed"),
        ("x³ = 16", "2∛2", "well-posed"),
        ("x³ > 16", "x > 2∛2 and x > 0", "well-posed"),
        ("x² = 9 (x < 0)", "-3", "well-posed"),
        ("x³ = 2", "root(3, 2)", "well-posed"),
        ("x² = 9, x > 5", "none", "no-solution"),
        ("'4x = 1", "'1/4", "well-posed"),
        ("4x = 1", '="1/4"', "well-posed"),
        ("√(x + 12) = x", "4", "extraneous-root"),
        ("x² + 5 = 0", "无实数根", "no-solution"),
        ("2(x + 4) = 2x + 8", "infinitely many", "identity"),
        ("(x - 6)/(x - 6) = 1", "x ≠ 6", "identity"),
        ("x + y = 4; 2x + 2y = 8", "dependent", "infinitely-many"),
    ],
)
def test_a_right_key_leaves_the_statements_verdict(statement, key, verdict):
    result = audit(statement, key)
    assert (key_ok(result), result.key_reason) == (True, "")
    assert VERDICT_NAMES[result.verdict] == verdict


@pytest.mark.parametrize(
    ("statement", "key", "verdict", "reason"),
    [
        ("5x = 35", "30", "answer-mismatch", "not the solution set"),
        ("x² = 121", "11", "answer-mismatch", "incomplete"),
        ("x² = 121", "0, ±11", "answer-mismatch", "also has values"),
        ("7x = 1", "0.143", "answer-mismatch", "only rounded"),
        ("7x = 1", "0.145", "answer-mismatch", "not the solution set"),
        ("x² = 11", "±3.32", "answer-mismatch", "only rounded"),
        ("x³ = 2", "1.26", "answer-mismatch", "only rounded"),
        ("7x > 1", "x > 0.14", "answer-mismatch", "only rounded"),
        ("3x = y; y = 1", "(0.33, 1)", "answer-mismatch", "only rounded"),
        ("x > 8", "x ≥ 8", "answer-mismatch", "also has values"),
        ("x > 8", "infinitely many", "answer-mismatch", "which numbers"),
        ("x² < 4", "(2, -2)", "answer-mismatch", "first end"),
        ("5x = 35", "no solution", "answer-mismatch", "has a solution"),
        ("5x = 35", "t = 6", "answer-mismatch", "names t"),
        ("2x = 1", "46024", "answer-mismatch", "count of days"),
        ("√(x + 12) = x", "4, -3", "extraneous-root", "extraneous root -3"),
        ("x + 1 = x", "0", "no-solution", "has no solution"),
        ("x/x = 1", "all real numbers", "identity", "also has values"),
        ("x + y = 4; 2x + 2y = 8", "(1, 3)", "infinitely-many", "infinitely many"),
        ("x + y = 4; 2x + 2y = 8", "no solution", "infinitely-many", "infinitely many"),
    ],
)
def test_a_wrong_key_is_explained(statement, key, verdict, reason):
    result = audit(statement, key)
    assert key_ok(result) is False
    assert reason in result.key_reason
    assert VERDICT_NAMES[result.verdict] == verdict


@pytest.mark.parametrize(
    "key",
    [
        "2-Jan", "Jan-02", "02. Mrz", "2-Jan-26", "January 2, 2026", "1月2日", "2026年1月2日",
        "2026-01-02", "2026/1/2", "1/2/2026", "1/2/26", "02.01.2026", "2026-01-02 00:00:00",
    ],
)  # fmt: skip
def test_a_date_is_named_and_never_evaluated(key):
    result = audit("x = 2023", key)
    assert key_ok(result) is None
    assert "turned it into a date" in result.key_reason


@pytest.mark.parametrize(
    ("key", "reason"),
    [("#NAME?", "spreadsheet's error"), ("t = 7", "names t"), ("9^99999", "limit"), ("", "")],
)
def test_a_key_that_is_not_read_is_neither_right_nor_wrong(key, reason):
    result = audit("5x = 35", key)
    assert key_ok(result) is None
    assert reason in result.key_reason
    assert VERDICT_NAMES[result.verdict] == "well-posed"


def test_an_unsure_decimal_mark_stops_only_the_keys_that_depend_on_it():
    assert key_ok(audit("2x = 7", "3,5", decimal_mark=DECIMAL_MARK_COMMA)) is True
    assert "decimal mark" in audit("2x = 7", "3,5", decimal_mark=DECIMAL_MARK_UNSURE).key_reason
    assert key_ok(audit("2x = 7", "3.5", decimal_mark=DECIMAL_MARK_UNSURE)) is True
    assert key_ok(audit("x = 3; y = 5", "(3,5)", decimal_mark=DECIMAL_MARK_UNSURE)) is True


def test_tuples_follow_the_order_of_the_unknowns():
    result = audit("θ + r = 9; θ - r = 5", "(7, 2)", unknowns=["θ", "r"])
    assert (key_ok(result), result.solved.answers) == (True, ["(7, 2)"])
    assert audit("θ + r = 9; θ - r = 5").solved.answers == ["(2, 7)"]


def test_a_fault_of_ours_costs_one_row(monkeypatch):
    monkeypatch.setattr(auditing, "check_key", lambda *_: 1 / 0)
    rows = [AuditRow(problem=Problem(statement="x = 1"), key=key) for key in ("1", "")]
    verdicts = [VERDICT_NAMES[result.verdict] for result in auditing.audit_all(rows).results]
    assert verdicts == ["undecidable", "well-posed"]


def test_a_batch_goes_on_past_bad_problems(private_address):
    texts = ["sin x = 0", "x + y = 1", "x = 1/0", r"\frac{\alpha^2}{\alpha-3} = \frac{9}{\alpha-3}"]
    request = SolveRequest(problems=[Problem(statement=text) for text in texts])
    with Client(private_address) as client:
        results = client.algebra.Solve(request).results
    verdicts = [VERDICT_NAMES[result.verdict] for result in results]
    assert verdicts == ["malformed", "undecidable", "malformed", "extraneous-root"]
    assert results[3].answers == ["-3"]
    assert results[3].certificate.normal_form == "α^2 - 9 = 0"
    assert results[3].certificate.discarded_candidates == ["3"]
