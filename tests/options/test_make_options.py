from itertools import combinations

import pytest

from wellposed.client import Client
from wellposed.client.errors import WellposedError
from wellposed.v1.explaining_pb2 import WorkedStep
from wellposed.v1.item_pb2 import VERDICT_IDENTITY, VERDICT_NO_SOLUTION
from wellposed.v1.options_pb2 import MakeOptionsRequest, OptionsRow
from wellposed_verifier.algebra.options.call import make_all
from wellposed_verifier.algebra.typeset import typeset
from wellposed_verifier.algebra.working.rules import RULES
from wellposed_verifier.kernel.analysis import analyse
from wellposed_verifier.kernel.answers import read_answers, same_set
from wellposed_verifier.kernel.parser import parse_statement

STATEMENTS = [
    "3(x - 2) = 9",
    "x = 0",
    "6t = 5",
    "0.4x + 1.2 = 2.2",
    "2(x + 1) = 2x + 2",
    "2(x + 1) = 2x + 5",
    "x^2 - 7x + 10 = 0",
    "x^2 - 6x + 9 = 0",
    "x^2 + 4 = 0",
    "2x^2 - 3x - 4 = 0",
    "x^4 - 5x^2 + 6 = 0",
    "x^3 = 5",
    "x^3 + 2 > 0",
    "x/(x - 3) = 3/(x - 3)",
    "(x - 1)/(x - 1) = 1",
    "sqrt(x + 6) = x",
    "|x - 1| = x - 1",
    "|2x + 1| > 5",
    "x^2 + 1 > 0",
    "x(x - 2)^2 <= 0",
    "x^2 < 2",
    "-1 < 3 - 2x <= 7",
    "x > 4; 2x < 2",
    "a + 2b = 7; a - b = 1",
    "x + y = 1; x + y = 2",
    "x + y + z = 6; x - y = 1; y - z = 1",
    "7x = 10^400",
]


def solved(line):
    return analyse(parse_statement(line)).solution.answers


def made(statement, **fields):
    (result,) = make_all([OptionsRow(statement=statement, **fields)]).results
    return result


@pytest.mark.parametrize("statement", STATEMENTS)
def test_one_option_is_right_and_all_differ(statement):
    right, unknowns = solved(statement), len(parse_statement(statement).letters)
    allow = [VERDICT_NO_SOLUTION, VERDICT_IDENTITY]
    rows = [
        OptionsRow(statement=statement, seed=n, count=2 + n % 5, allow=allow[: max(0, n - 4) % 3])
        for n in range(10)
    ]
    for row, result in zip(rows, make_all(rows).results, strict=True):
        assert (result.error, len(result.options)) == ("", row.count)
        sets = [read_answers(list(option.answers), unknowns) for option in result.options]
        assert [n for n, each in enumerate(sets) if same_set(each, right)] == [result.key]
        assert not any(same_set(*pair) for pair in combinations(sets, 2))
        assert not result.options[result.key].mistake
        assert same_set(solved(result.claim.option.line), right) == result.claim.is_true
        for option, answers in zip(result.options, sets, strict=True):
            assert same_set(solved(option.line), answers)
            assert typeset(option.line).mathml
    assert len({tuple(slip.answers) for slip in result.slips}) == len(result.slips) <= 12
    for slip in result.slips:
        assert slip.mistake in RULES
        assert not same_set(read_answers(list(slip.answers), unknowns), right)


@pytest.mark.parametrize(
    ("statement", "line", "mistake"),
    [
        ("3x + 6 = 21", "x = 9", "moved-without-sign-change"),
        ("4(x + 3) = 20", "x = 17/4", "partial-distribution"),
        ("9 - (x - 2) = 3", "x = 4", "minus-not-distributed"),
        ("7x = 2", "x = 7/2", "inverted-division"),
        ("-2x + 1 < 7", "x < -3", "inequality-not-flipped"),
        ("x^2 = 49", "x = 7", "root-lost"),
        ("x^2 - 5x + 6 = 0", "x = -3 or x = -2", "moved-without-sign-change"),
        ("2x + y = 14; x - y = 1", "x = 4; y = 5", "values-swapped"),
        ("0.5x + 1 = 2.2", "x = 6.4", "moved-without-sign-change"),
    ],
)
def test_a_common_wrong_answer_is_among_the_slips(statement, line, mistake):
    assert (line, mistake) in [(slip.line, slip.mistake) for slip in made(statement).slips]


def test_a_row_decides_its_result_whatever_else_is_in_the_batch():
    rows = [OptionsRow(statement=text, seed=seed) for text in STATEMENTS[:3] for seed in (1, 2)]
    results = make_all(rows).results
    assert list(results) == [made(row.statement, seed=row.seed) for row in rows]
    assert results[0].options != results[1].options
    assert results[0].slips == results[1].slips
    assert made(rows[0].statement, seed=1, count=6).claim == results[0].claim


def test_one_seed_does_not_put_every_key_in_one_place():
    rows = [OptionsRow(statement=f"x + {n} = 30", seed=7) for n in range(1, 21)]
    assert {result.key for result in make_all(rows).results} == {0, 1, 2, 3}


@pytest.mark.parametrize(
    ("statement", "conclusion"),
    [
        ("x + 1 = x", WorkedStep.CONCLUSION_NO_SOLUTION),
        ("x + 1 = 1 + x", WorkedStep.CONCLUSION_EVERY_NUMBER),
        ("x + 1 = 2", WorkedStep.CONCLUSION_UNSPECIFIED),
    ],
)
def test_an_option_in_words_is_marked(statement, conclusion):
    result = made(statement)
    assert result.options[result.key].conclusion == conclusion


@pytest.mark.parametrize(
    ("allow", "words"),
    [
        ([], set()),
        ([VERDICT_NO_SOLUTION], {"0 = 1"}),
        ([VERDICT_NO_SOLUTION, VERDICT_IDENTITY], {"0 = 1", "0 = 0"}),
    ],
)
def test_words_are_wrong_options_only_where_they_could_be_right(allow, words):
    rows = [OptionsRow(statement="3x + 1 = x + 9", seed=n, allow=allow) for n in range(20)]
    shown = [option for result in make_all(rows).results for option in result.options]
    assert {option.line for option in shown if option.conclusion} == words


@pytest.mark.capped
@pytest.mark.parametrize(("count", "fits"), [(1, False), (2, True), (6, True), (7, False)])
def test_a_question_has_two_to_six_options(count, fits):
    result = made("2x = 6", count=count)
    assert (len(result.options), "from 2 to 6" in result.error) == (count * fits, not fits)


def test_a_bad_row_names_its_fault_and_leaves_the_others(private_address):
    faults = {
        "column": OptionsRow(statement="2x ="),
        "no unknown": OptionsRow(statement="1 = 1"),
        "cannot write": OptionsRow(statement="x^3 + x = 1"),
        "infinitely many": OptionsRow(statement="x + y = 1; 2x + 2y = 2"),
        "from 2 to 6": OptionsRow(statement="2x = 6", count=7),
        "unknowns are x": OptionsRow(statement="2x = 6", unknowns=["y"]),
    }
    rows = [*faults.values(), OptionsRow(statement="2x = 6", unknowns=["x"])]
    with Client(private_address) as client:
        *bad, good = client.algebra.MakeOptions(MakeOptionsRequest(rows=rows)).results
        with pytest.raises(WellposedError, match="at most 1,000"):
            client.algebra.MakeOptions(MakeOptionsRequest(rows=rows[:1] * 1001))
    for fault, result in zip(faults, bad, strict=True):
        assert fault in result.error
        assert not result.options
    assert (len(good.options), good.options[good.key].line) == (4, "x = 3")
