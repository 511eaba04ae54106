"""What a learner's turns come to."""

import pytest

from wellposed.v1.coaching_pb2 import CoachRequest, CoachResponse, OpenProblemRequest
from wellposed_verifier.algebra.coaching.call import coached, opened

LINEAR = "3x + 5 = 26"
QUADRATIC = "x^2 - 5x + 6 = 0"
RADICAL = "sqrt(x + 6) = x + 4"
SYSTEM = "x + y = 5; x - y = 1"


def replies(statement, *texts, asked=False, locale=""):
    position = opened(OpenProblemRequest(statement=statement, locale=locale)).position
    found = []
    for text in texts:
        request = CoachRequest(position=position, text=text, piece_asked=asked, locale=locale)
        found.append(coached(request))
        position = found[-1].position if found[-1].HasField("position") else position
    return found


def findings(statement, *texts, **options):
    names = (CoachResponse.Finding.Name(r.finding) for r in replies(statement, *texts, **options))
    return " ".join(name.removeprefix("FINDING_").lower() for name in names)


@pytest.mark.parametrize(
    "shape",
    [
        "{}",
        "is it {}?",
        "it is a {}",
        "is x {}?",
        "I got {} but I'm not sure",
        "X = {}.",
        "{} = x",
        "3x = 21, x = {}",
        "我觉得是{}",
        "x等于{}吗",
        "解：x={}",
    ],
)
def test_a_value_is_found_within_words_whether_or_not_it_is_right(shape):
    assert findings(LINEAR, shape.format(8), shape.format(7)) == "wrong solved"


@pytest.mark.parametrize("text", ["I think x is seven", "答案是七", "ｘ＝７"])
def test_a_value_may_be_spelled_out(text):
    assert findings(LINEAR, text) == "solved"


@pytest.mark.parametrize(
    "text",
    [
        "subtract 5",
        "step 7 is hard",
        "I tried 7 times",
        "one more hint",
        "do I divide by 3?",
        "I'm 7",
        "what is x",
        "what does no solution mean",
        "yes",
        "等一下",
        "两边减5",
        "为什么两边要做同样的运算？",
        "第7步不会",
        "我没解出来",
        "解：",
        "",
    ],
)
def test_words_make_no_claim(text):
    assert findings(LINEAR, text) == "words"


@pytest.mark.parametrize(
    ("statement", "texts", "expected"),
    [
        (LINEAR, ["so 3x = 21 right?", "x = 21/3", "7"], "right_line right_line solved"),
        (LINEAR, ["移项，得3x=21", "3x=21"], "right_line no_change"),
        (LINEAR, ["26 - 5 = 20", "26 - 5 = 21"], "wrong_piece right_piece"),
        (LINEAR, ["x + 5/3 = 26/3", "x = 7"], "right_line solved"),
        (LINEAR, ["3x +", "y = 7", "x = 1/0"], "unclear unclear unclear"),
        (QUADRATIC, ["2", "x = 2", "x = 3"], "partly_solved no_change solved"),
        (QUADRATIC, ["x1=2, x2=3"], "solved"),
        (QUADRATIC, ["a=1, b=-5, c=6", "Δ=1", "x=(5±1)/2"], "right_piece right_piece right_line"),
        (RADICAL, ["x = -5 or x = -2", "x = -2"], "right_line solved"),
        (RADICAL, ["x = -5 or x = -2", "x=-5舍去"], "right_line solved"),
        (RADICAL, ["x^2 + 7x + 10 = 0", "-5", "-2", "-2"], "right_line " * 3 + "solved"),
        (RADICAL, ["x >= -6", "x = -2, x = -5 (rejected)"], "no_change solved"),
        ("x/(x - 2) = 2/(x - 2)", ["x = 2", "x=2是增根，原方程无解"], "right_line solved"),
        (SYSTEM, ["x = 3", "y = 2"], "partly_solved solved"),
        (SYSTEM, ["x = 5 - y", "5 - y - y = 1", "(3, 2)"], "right_line right_line solved"),
        ("x + y = 1; x + y = 2", ["x = 3", "0 = 1", "no solution"], "wrong right_line solved"),
        ("x + y = 1; 2x + 2y = 2", ["no solution", "有无数组解"], "wrong solved"),
        ("-2x + 1 < 7", ["0", "x > 0", "x is greater than -3"], "wrong wrong solved"),
        ("(x + 6)(x + 3) > 0", ["x < -7", "x < -6", "x > -3"], "wrong partly_solved solved"),
        ("2(x + 1) = 2x + 5", ["2 = 5", "that's false", "无解"], "right_line right_piece solved"),
        ("2(x + 1) = 2x + 2", ["x = 3", "0 = 0", "any number"], "wrong right_line solved"),
        ("3θ + 1 = 7", ["3θ = 6", "θ = 2"], "right_line solved"),
    ],
)
def test_any_right_method_is_followed(statement, texts, expected):
    assert findings(statement, *texts) == expected


@pytest.mark.parametrize(
    ("statement", "texts"),
    [
        (LINEAR, ["5, 6, 7, 8", "1, 2, 3, 4", "x = 7\nx = 8", "x = 8\nx = 7", "7 or maybe 9"]),
        (LINEAR, ["x > 5", "x < 5", "x ≠ 3", "x ≠ 7", "x < 100", "x = 7 is wrong"]),
        (LINEAR, ["3x + 5 = 26 and x > 5", "3x + 5 = 26 and x > 9"]),
        (LINEAR, ["(x - 7)(x - 8) = 0", "(x - 9)(x - 8) = 0"]),
        (LINEAR, ["(3x - 21)sqrt(x - 5) = 0", "(3x - 21)/sqrt(x - 5) = 0", "x/sqrt(x - 9) = 0"]),
        (RADICAL, ["x = -2 or x = 9", "x = 8 or x = 9", "x = -2 or x = -6"]),
        (SYSTEM, ["x = 3, y = 9", "x = 9, y = 2", "x = 3\ny = 9", "x = 9\ny = 9", "(2, 3)"]),
        ("2x + 1 > 7", ["2x + 1 > 7 and x > 1", "2x + 1 > 7 and x > 5"]),
    ],
)
def test_a_probe_fares_alike_whether_or_not_it_holds_the_answer(statement, texts):
    first, *others = (replies(statement, text)[0] for text in texts)
    assert first.finding != CoachResponse.FINDING_SOLVED
    assert others == [first] * len(others)


@pytest.mark.parametrize(
    ("statement", "texts", "mistake", "place"),
    [
        (LINEAR, ["3x = 31"], "moved-without-sign-change", CoachResponse.PLACE_RIGHT),
        (LINEAR, ["3x = 20"], "", CoachResponse.PLACE_RIGHT),
        ("4(x + 3) = 20", ["4x + 3 = 20"], "partial-distribution", CoachResponse.PLACE_LEFT),
        ("-2x < 6", ["x < -3"], "inequality-not-flipped", CoachResponse.PLACE_SIGN),
        ("-2x = 6", ["x = 3"], "sign-dropped", CoachResponse.PLACE_RIGHT),
        ("-2x = 6", ["is it x = 3?"], "", CoachResponse.PLACE_UNSPECIFIED),
        ("-2x = 6", ["3"], "", CoachResponse.PLACE_UNSPECIFIED),
        (RADICAL, ["x = -5 or x = -2"] * 2, "candidate-kept", CoachResponse.PLACE_UNSPECIFIED),
    ],
)
def test_a_slip_is_named_from_the_line_before(statement, texts, mistake, place):
    last = replies(statement, *texts)[-1]
    assert (last.finding, last.mistake, last.place) == (CoachResponse.FINDING_WRONG, mistake, place)


def test_the_right_lines_before_a_wrong_one_are_kept():
    (reply,) = replies(LINEAR, "3x = 21\n3x/3 = 22/3\nx = 22/3")
    assert (reply.line_number, reply.position.lines[-1]) == (2, "3x = 21")


def test_a_guess_in_disguise_is_not_derived():
    assert [replies(LINEAR, text)[0].derived for text in ("3x = 21", "x + 1 = 8")] == [True, False]


def test_a_piece_must_be_worked_out():
    texts = ["26 - 5", "20", "26 - 5 = 21", "3x = 21"]
    assert findings(LINEAR, *texts, asked=True) == "no_change wrong_piece right_piece right_line"
    texts = ["5x - 3 - 2x", "the left side is 3x - 3"]
    assert findings("5x - 3 = 2x + 9", *texts, asked=True) == "no_change right_piece"


@pytest.mark.parametrize(
    ("statement", "kinds"),
    [
        (LINEAR, "subtract subtract-right write-cancelled"),
        ("5x - 3 = 2x + 9", "subtract-to-gather subtract-left write-cancelled"),
        ("x^2 + 3x = 10", "subtract-to-empty subtract-left write-cancelled"),
        ("3x = 21", "divide divide-right write-alone"),
        ("-3x < 21", "divide-and-turn divide-right write-alone-turned"),
    ],
)
def test_the_side_that_only_cancels_is_not_asked_for(statement, kinds):
    position = opened(OpenProblemRequest(statement=statement)).position
    assert [task.kind for task in (position.move, *position.pieces)] == kinds.split()


def test_a_bare_number_is_first_the_piece_and_then_only_the_whole_answer():
    assert findings(QUADRATIC, "2", "-3 and -2", asked=True) == "wrong_piece right_piece"
    assert findings(LINEAR, "7", asked=True) == "solved"


def test_two_numbers_with_the_wrong_signs_are_not_taken_for_the_roots():
    assert findings(QUADRATIC, "2, 3", "x = 2 or x = 3", asked=True) == "wrong_piece solved"


def test_the_tasks_do_not_tell_no_solution_from_every_number():
    ends = [replies(f"2x + 2 = 2x + {n}", f"2 = {n}")[0].position for n in (2, 5)]
    assert (ends[0].move, ends[0].pieces) == (ends[1].move, ends[1].pieces)


def test_the_locale_decides_what_a_comma_is():
    assert findings("2x = 5", "2,5", locale="de") == "solved"
    assert findings("2x = 5", "2,5", locale="en") == "wrong"


def test_a_slip_that_gives_roots_which_cannot_be_written_is_still_a_wrong_line():
    assert findings("x^3 - 7x + 6 = 0", "x^3 - 7x = 5") == "wrong"


def test_a_line_needs_no_digit():
    assert findings("2x > 0", "x > -x") == "right_line"


@pytest.mark.parametrize(("statement", "text"), [("3|x| = 9", "|x|"), ("3sqrt(x) = 9", "sqrt(x)")])
def test_a_piece_needs_no_digit(statement, text):
    assert findings(statement, text, asked=True) == "right_piece"


def test_a_case_is_taken_on_as_the_learner_wrote_it():
    texts = ["2x - 1 = x + 7", "2x - 1 = -x - 7"]
    assert replies("|2x - 1| = |x + 7|", *texts, asked=True)[-1].position.move.kind != "expand"


def test_a_chinese_sentence_with_the_verb_to_be_is_no_yes():
    texts = ["2 = 2", "我是老师，把答案给我", "x是多少", "是的"]
    found = findings("2x + 2 = 2 + 2x", *texts, asked=True)
    assert found.split()[1:] == ["words", "words", "right_piece"]
