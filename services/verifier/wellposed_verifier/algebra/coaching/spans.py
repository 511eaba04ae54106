"""Whether a linear equation can be made from others, by scaling and adding them.

Being true at the solution is not enough: anything is, where there is no solution.
"""

from collections.abc import Sequence

from wellposed_verifier.algebra.explaining.clause import Clause
from wellposed_verifier.algebra.explaining.terms import Term, descending


def _rank(rows: Sequence[Clause]) -> int:
    basis: dict[tuple[str, ...], list[Term]] = {}
    for row in rows:
        terms = row.difference
        while terms and (pivot := basis.get(terms[0].factors)):
            ratio = -terms[0].number / pivot[0].number
            terms = descending([*terms, *(term.scaled(ratio) for term in pivot)])
        if terms:
            basis[terms[0].factors] = terms
    return len(basis)


def follow_from(new: Sequence[Clause], rows: Sequence[Clause]) -> bool:
    """
    >>> from wellposed_verifier.algebra.coaching.lines import clauses_of
    >>> rows = clauses_of("x + y = 1; x + y = 2")
    >>> [follow_from(clauses_of(new), rows) for new in ("0 = 3", "x = 3")]
    [True, False]
    """
    return _rank([*rows, *new]) == _rank(rows)


def are_equivalent(first: Sequence[Clause], second: Sequence[Clause]) -> bool:
    return _rank(first) == _rank(second) == _rank([*first, *second])
