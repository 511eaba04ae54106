"""Fuzzes the reader of typed answers, through to a grade.

With --lines, the same texts go to the checker of working and to the screen instead.
"""

import sys
from contextlib import suppress
from pathlib import Path

import atheris
import harness

# The kernel has a fuzzer of its own, and its arithmetic would be slowed for nothing.
import wellposed_verifier.kernel.verdicts  # noqa: F401

TESTS = Path(__file__).parents[1] / "tests"
sys.path.append(str(TESTS))

with atheris.instrument_imports(include=["wellposed_verifier"]):
    from support.long_way import the_long_way
    from wellposed_verifier.algebra.grading.grader import grade
    from wellposed_verifier.algebra.grading.reasons import BadRowError
    from wellposed_verifier.algebra.screening.screen import leak
    from wellposed_verifier.algebra.screening.secret import secret_of
    from wellposed_verifier.algebra.working.checking import check
    from wellposed_verifier.algebra.working.findings import UncheckableError

# Two keys of one kind, in the same letters, and the unknowns that may be given with them.
KEYS = [
    ("3", "-5/2", "x"),
    ("x = 1200", "x = sqrt(2)", "x"),
    ("{1, 200}", "{-4, 4}", "x"),
    ("(1, 2)", "(-3, 1/2)", "xy"),
    ("x = 1, y = 2", "x = 0, y = -7", "xy"),
    ("x > 1", "-2 <= x < 5", "x"),
    ("x^2 - 1", "(x + 2)/x", "x"),
    ("2a + b", "a*b", "ab"),
    ("y = 2x", "y = 1 - x^2", "y"),
    ("2x + 1 = 7", "x^2 = 2x", "x"),
    ("12 cm", "1/2 cm", "x"),
    ("2pi", "pi/6", "x"),
]
FORMS = ["", "solved", "lowest-terms", "factored", "expanded"]
LOCALES = ["", "de", "zh-CN"]
PROBLEMS = [
    "2x + 1 = 7",
    "x^2 - 5x + 6 = 0",
    "sqrt(x + 2) = x",
    "3 - x < 2",
    "x + y = 3; x - y = 1",
    "y = x^2; y = x + 2",
    "A = l*w",
    "2(a + 3) - a",
]
# A byte past ASCII stands for one of these, since random bytes would never spell them.
WORDS = (
    r"\frac{ }{ \sqrt \sqrt[3]{ sqrt( root( abs( \left( \right) \left| \right| \{ \} \le \infty "
    r"inf \pm \cup \in \cdot \pi \overline{ \text{ \\ {,} x_1 ^2 ² ⁻¹ ₁ ½ √ ∛ ± ∓ × ÷ − ≤ ≠ ≈ ∞ "
    r"∪ ∅ ℝ π θ ° １ ， ٣ 000 999999999 ~or~ ~and~ ~but~ ~is~ no~solution all~real~numbers "
    r"infinitely~many except (extraneous) negative~ plus~ minus~ ~over~ one~ two~ twenty~ "
    r"hundred~ thousand~ a~ half thirds point~ million at~least~ greater~than~ square~root~of~ "
    r"squared percent ~recurring ~cm ~metres let~ reject~ ⇒ 零 一 二 两 五 十 百 千 万 亿 点 负 "
    r"又 分之 根号 倍 大于 等于 不 或 且 但 无解 全体实数 舍去 厘米 平方 半 成 加 是"
)
PIECES = [*map(chr, range(128)), *(word.replace("~", " ") for word in WORDS.split())]


def typed(data: bytes) -> str:
    return "".join(PIECES[byte] for byte in data if byte < len(PIECES))


def no_proof(question: str, nodes: list) -> bool:
    return False


def graded(data: bytes) -> None:
    choice, text = int.from_bytes(data[:2]), typed(data[2:])
    choice, (key, other, names) = choice // len(KEYS), KEYS[choice % len(KEYS)]
    choice, form = choice // len(FORMS), FORMS[choice % len(FORMS)]
    choice, locale = choice // len(LOCALES), LOCALES[choice % len(LOCALES)]
    unknowns, tolerance = tuple(names) if choice & 1 else (), "1%" if choice & 2 else ""

    def mark(key: str, form: str = ""):
        return grade(key, text, no_proof, form, unknowns, locale, tolerance)

    loose = mark(key)
    match choice >> 2 & 3:
        case 0:
            second = mark(other)
            assert (loose.read, loose.notes) == (second.read, second.notes), "the key was peeked at"
        case 1:
            strict = mark(key, form)
            assert loose.correct or strict.reason == loose.reason, "a form changed a wrong answer"
        case 2:
            quick = mark(key, form)
            with the_long_way():
                assert mark(key, form) == quick, "a short cut changed the grade"
        case 3:
            with suppress(BadRowError):
                mark(text, form)
                assert grade(text, text, no_proof).correct is not False, "it differs from itself"


def as_lines(data: bytes) -> None:
    choice, text = int.from_bytes(data[:2]), typed(data[2:])
    problem = PROBLEMS[choice % len(PROBLEMS)]
    match choice // len(PROBLEMS) % 3:
        case 0:
            leak(text, SECRETS[choice % len(SECRETS)])
        case mode:
            lines = [*([problem] if mode == 1 else []), *text.split("\n")]
            with suppress(UncheckableError):
                assert check(lines).first_error in (None, *range(len(lines)))


def seeds():
    table = (TESTS / "grading" / "answers.txt").read_text("utf-8").splitlines()
    rows = [line.split(": ", 1)[1] for line in table if line[:1].isalpha()]
    for number, text in enumerate(text for row in rows for text in row.split(" ¦ ")):
        if all(character in PIECES for character in text):
            yield (number * 37 % 2**16).to_bytes(2) + bytes(map(PIECES.index, text))


SECRETS = [secret_of(problem, "") for problem in PROBLEMS[:5]]

if __name__ == "__main__":
    if "--lines" in sys.argv:
        harness.run("typed_line", as_lines, seeds())
    else:
        harness.run("typed_answer", graded, seeds())
