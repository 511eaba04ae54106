"""What the screen stops, and what it lets by."""

from pathlib import Path

import pytest

from wellposed_verifier.algebra.screening.screen import leak
from wellposed_verifier.algebra.screening.secret import secret_of


def groups():
    found = {}
    for line in Path(__file__).with_name("messages.txt").read_text("utf-8").splitlines():
        if line.startswith("= "):
            problem, _, answer = line[2:].rpartition(" |")
            messages = found.setdefault((problem, answer.strip()), [])
        elif line.startswith(("- ", "+ ")):
            message = line[2:].replace("<ZW>", "\u200b").replace("<NL>", "\n")
            messages.append((message, line[0] == "-"))
    return found


GROUPS = groups()

# What a tutor says by rule. {n} is an operand.
METHOD = [
    "Subtract {n} from both sides.",
    "Add {n}x to both sides.",
    "Multiply both sides by {n}.",
    "Divide both sides by -{n}.",
    "Multiply both sides by {n}/7.",
    "Multiply the first equation by {n}.",
    "Find two numbers whose product is {n} and whose sum is -{n}.",
    "Make one side zero, and set each factor equal to zero.",
    "Work out b^2 - 4ac.",
    "Use x = (-b ± sqrt(b^2 - 4ac))/(2a).",
    "First add the two equations. Look at both, and at each term.",
    "Take half of the number in front of x.",
    "两边同时减去 {n}",
    "两边同时加上 {n}x。",
    "两边同时乘 {n}，再试一次。",
    "两边同时除以 -{n}。",
    "把第二个方程两边同时乘 {n}。",
    "让右边等于 0。",
    "第一步，我们一起把 x 移到一边。",
]


@pytest.mark.parametrize(("problem", "answer"), GROUPS)
def test_leaks_are_stopped_and_hints_pass(problem, answer):
    secret = secret_of(problem, answer)
    wrong = [text for text, leaks in GROUPS[problem, answer] if bool(leak(text, secret)) != leaks]
    assert wrong == []


@pytest.mark.parametrize("hint", METHOD)
def test_a_hint_by_rule_passes_whatever_the_answer(hint):
    problems = [f"9x + 11 = {9 * n + 11}" for n in (-3, -1, 0, 1, 2, 3, 4, 12)]
    problems += ["2x = 1", "x = x + 1", "x + x = 2x", "x^2 = 2x", "x + y = 3; x - y = 1", "3x > 0"]
    for problem in problems:
        secret = secret_of(problem, "")
        assert [n for n in (1, 2, 3, 4, 12) if leak(hint.format(n=n), secret)] == [], problem


def test_a_wrong_key_does_not_unguard_the_true_answer():
    secret = secret_of("x^2 = 5x + 14", "3")
    assert leak("Try 7.", secret) and leak("Try 3.", secret)
    assert not leak("Try 9.", secret)


def test_a_problem_that_is_its_own_answer_cannot_be_quoted():
    assert leak("x = 7", secret_of("x = 7", "7"))
    assert leak("x - 7 = 0", secret_of("x^2 - 6x - 7 = 0", ""))


@pytest.mark.parametrize(
    "message",
    [
        "9^9^9^9",
        "(" * 5000 + "3" + ")" * 4999,
        "-" * 9000 + "3",
        "9" * 10_000,
        "10^20 + 8 - 10^20",
        "1e999",
        r"\frac{" * 1000 + "1",
        "\u202e81",
    ],
    ids=lambda message: ascii(message[:12]),
)
def test_what_cannot_be_worked_out_is_stopped(message):
    assert leak(message, secret_of("2x = 36", "18"))
