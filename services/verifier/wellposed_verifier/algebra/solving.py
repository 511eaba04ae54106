"""Has the kernel solve a statement as people write it, and gives the result in their names."""

from collections.abc import Sequence
from dataclasses import dataclass

from wellposed_verifier.algebra.claims import Question
from wellposed_verifier.algebra.statements import Translation
from wellposed_verifier.kernel.analysis import Analysis, classify
from wellposed_verifier.kernel.answers import Answer, Interval, Point
from wellposed_verifier.kernel.limits import MalformedError
from wellposed_verifier.kernel.parser import parse_statement
from wellposed_verifier.kernel.verdicts import Verdict, judge


@dataclass(frozen=True, slots=True)
class Solved:
    translation: Translation
    verdict: Verdict
    detail: str
    analysis: Analysis

    @property
    def decided(self) -> bool:
        return self.verdict not in ("malformed", "undecidable")

    @property
    def answers(self) -> list[Answer] | None:
        """None if the statement was not decided, or is a system with infinitely many."""
        solution = self.analysis.solution
        if solution is None or self.verdict == "infinitely-many":
            return None
        letters = list(self.translation.letters.values())
        return [_in_order(answer, letters) for answer in solution.answers]

    @property
    def question(self) -> Question:
        answers = self.answers or []
        ranges = self.analysis.kind == "inequality" or any(isinstance(a, Interval) for a in answers)
        return Question(tuple(self.translation.letters), ranges, len(answers) > 1 and not ranges)


def solve(translation: Translation) -> Solved:
    """Judge the statement in the family that it is written in, with nothing waived.

    >>> from wellposed_verifier.algebra.statements import translate
    >>> solved = solve(translate("x² = 2"))
    >>> print(solved.verdict, *solved.answers)
    well-posed -sqrt(2) sqrt(2)
    """
    try:
        kind = classify(parse_statement(translation.strict))
    except MalformedError as error:
        return Solved(translation, "malformed", str(error), Analysis(None))
    judgement = judge(translation.strict, sorted(translation.letters.values()), [], kind or "", ())
    verdict, detail, analysis = judgement.verdict, judgement.detail, judgement.analysis
    if verdict == "wrong-family":
        # "x^2 = 4 and x > 0" is of no family, and so of no paper, but the kernel solves it.
        verdict, detail = _without_family(analysis)
    elif verdict == "answer-mismatch":
        # No answers were declared, so this says only that nothing else is amiss.
        verdict, detail = "well-posed", ""
    return Solved(translation, verdict, detail, analysis)


def _without_family(analysis: Analysis) -> tuple[Verdict, str]:
    if analysis.solution is None:
        return "undecidable", analysis.obstacle
    if analysis.solution.identity:
        return "identity", "the statement holds wherever it is defined"
    if not analysis.solution.answers:
        return "no-solution", "no real number satisfies the statement"
    return "well-posed", ""


def _in_order(answer: Answer, letters: Sequence[str]) -> Answer:
    if not isinstance(answer, Point):
        return answer
    values = dict(zip(sorted(letters), answer.values, strict=True))
    return Point(tuple(values[letter] for letter in letters))
