"""Finds the first wrong line in a piece of working."""

from collections.abc import Sequence
from typing import Final

from wellposed_verifier.algebra.working.chains import check_chain, is_chain
from wellposed_verifier.algebra.working.curves import check_curves
from wellposed_verifier.algebra.working.findings import Finding, UncheckableError, at_line
from wellposed_verifier.algebra.working.formulas import check_formula
from wellposed_verifier.algebra.working.one_unknown import check_one_unknown
from wellposed_verifier.algebra.working.reading import continued, read_statement, tidied
from wellposed_verifier.algebra.working.systems import check_system, is_linear
from wellposed_verifier.kernel.limits import MAX_CHARACTERS

MAX_LINES: Final = 100


def check(lines: Sequence[str]) -> Finding:
    """Check lines as people type them, the problem first. Raises `UncheckableError` if it cannot.

    >>> finding = check(["3x + 1 = 10", "3x = 11"])
    >>> finding.first_error, finding.mistake
    (1, 'moved-without-sign-change')
    """
    if len(lines) > MAX_LINES:
        raise UncheckableError(f"the working is past the limit of {MAX_LINES} lines")
    for index, text in enumerate(lines):
        if len(text) > MAX_CHARACTERS:
            raise UncheckableError(
                f"line {index}: it is past the limit of {MAX_CHARACTERS:,} characters"
            )
    written = tidied(lines)
    if len(written) > MAX_LINES:
        raise UncheckableError(f"the working is past the limit of {MAX_LINES} steps")
    if not written:
        raise UncheckableError("there are no lines")
    if is_chain(written):
        return check_chain(written)
    with at_line(written[0][0]):
        statement, letters = read_statement(written[0][1])
        if len(letters) == 1:
            checker = check_one_unknown
        elif is_linear(statement):
            checker = check_system
        else:
            checker = check_formula if len(statement.relations) == 1 else check_curves
    return checker(statement, letters, continued(written))
