import pytest
from hypothesis import given
from hypothesis import strategies as st

from wellposed_generator.chain import shapes, written_calls
from wellposed_generator.chain.extraction import extract


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("First 3, then 42.", "42"),
        ("It is 1/2, or rather 3/4, in 5 steps", "3/4"),
        ("6/8", "3/4"),
        ("8 / 4", "2"),
        ("7, and 5/0", "7"),
        ("so x = -7", "-7"),
        ("The answer is -7.", "-7"),
        ("x = −7", "-7"),
        ("x = –7", "-7"),
        ("x = - 7", "-7"),
        ("**-7**", "-7"),
        ("a loss, -$7", "-7"),
        ("roots 5, -3", "-3"),
        ("Step 2\n-3", "-3"),
        ("答案是－１２。", "-12"),
        ("+7", "7"),
        ("It is negative 7", "-7"),
        ("答案是负7", "-7"),
        ("-3/4", "-3/4"),
        ("3/-4", "-3/4"),
        (r"$\frac{3}{4}$", "3/4"),
        (r"\boxed{-\dfrac{ 6 }{ 8 }}", "-3/4"),
        (r"2 \cdot \frac{−3}{4}", "-3/4"),
        (r"-\frac{-3}{4}", "3/4"),
        (r"\tfrac12", "1/2"),
        (r"1 - \frac{1}{4}", "1/4"),
        (r"x \approx -7", "-7"),
        (r"2\times3", "3"),
        ("7, which is not 3.14", "7"),
        ("3.14", None),
        ("-0.25 or .5", None),
        ("1.5/2 or 3/4.5", None),
        (r"\frac{1.5}{2}", None),
        ("1e-5", None),
        ("9, on 1/2/2030", "9"),
        ("so it is...12", "12"),
        ("1,234,567", "1234567"),
        ("-1,234.", "-1234"),
        (r"1{,}234 or 5\,678", "5678"),
        ("1,000/3", "1000/3"),
        ("1,234.56", None),
        ("1,2,3", "3"),
        ("12, 345", "345"),
        ("1,2345", "2345"),
        ("pages 10-20", "20"),
        ("10–20", "20"),
        ("10 - 3", "3"),
        ("10 −3", "3"),
        ("x-3", "3"),
        ("x -3", "3"),
        ("(a+b)-3", "3"),
        ("1-1/2", "1/2"),
        ("10 - -3", "-3"),
        ("Steps:\n- 3 apples", "3"),
        ("5 is x_1, or x2", "5"),
        ("25 m²", "25"),
        ("9" * 5000, None),
        ("No idea.", None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_the_fall_back_takes_the_last_fraction_or_else_the_last_integer(text, expected):
    kind = "fraction" if "/" in (expected or "") else "number"
    assert extract(text) == (expected and (kind, expected))


@given(st.lists(st.sampled_from([*"0123456789-−/., {}x٣", r"\frac"])).map("".join))
def test_whatever_is_extracted_has_the_shape_of_its_type(text):
    found = extract(text)
    assert found is None or not shapes.complaint(*found)


@pytest.mark.parametrize(
    ("kind", "good", "bad"),
    [
        ("number", ["0", "-12", "2.50"], ["3/4", "4/2", "1e3", "1,000", "７", "5 m", "nan", "5\n"]),
        ("fraction", ["3/4", "-7/2"], ["6/8", "3/-4", "4/1", "4", "0.75", "1/0", "0/5", "03/4"]),
        ("list", ["[]", '[1, "1/2", [2.5]]'], ["1, 2", "{}", "[null]", "[NaN]", "[" * 1500]),
        ("string", ["无解", "3/4"], ["", " ", "x" * 2001]),
        ("integer", [], ["3"]),
    ],
)
def test_each_type_has_its_shape(kind, good, bad):
    assert [each for each in good + bad if not shapes.complaint(kind, each)] == good


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ('```json\n{"name": "ncr", "arguments": {"n": 5}}\n```', ["ncr"]),
        ('<tool_call>{"name": "a"}</tool_call> {"tool": "b", "parameters": {}}', ["a", "b"]),
        ('{"answer_type": "number", "final_answer": 7}', ["commit_answer"]),
        ('{"x": 1} and the set {1, 2}', []),
        ('{"name": "ncr", "arguments": {"n": ', []),
        ('{"a":' * 5000, []),
    ],
    ids=lambda value: str(value)[:30],
)
def test_calls_are_read_out_of_text(text, names):
    assert [call.name for call in written_calls.split(text)[1]] == names
