"""Removes roots from a polynomial by multiplying it by its conjugates: "squaring both sides"."""

from .limits import MAX_CLEARED_DEGREE, Budget, UndecidableError
from .multivariate import ONE, Terms, add, coefficients, degree, divide, gcd, multiply, power
from .polynomial import Polynomial, primitive, trimmed
from .tower import Fraction, Radical, Tower


def normal_form(f: Terms, tower: Tower) -> Terms:
    """Remove the roots that hold the unknown, and leave the constant ones."""
    budget, top, bottom = tower.budget, f, ONE
    for radical in reversed(tower.radicals):
        if radical.value is not None:
            continue
        above, top_scale = _reduce(top, radical, budget)
        below, bottom_scale = ([ONE], ONE) if bottom == ONE else _reduce(bottom, radical, budget)
        if any(above[1:]) or any(below[1:]):
            top, bottom = _norm(above, radical, budget), _norm(below, radical, budget)
            top_scale = power(top_scale, radical.index, budget)
            bottom_scale = power(bottom_scale, radical.index, budget)
        else:
            top, bottom = above[0], below[0]
        top, bottom = multiply(top, bottom_scale, budget), multiply(bottom, top_scale, budget)
    return divide(top, gcd(top, bottom, budget), budget) if top and bottom != ONE else top


def critical_polynomials(f: Terms, radicals: list[Radical], budget: Budget) -> list[Polynomial]:
    """Return polynomials between whose roots f, if it is defined, is always or never zero.

    The product of f's conjugates is zero wherever f is, so it is enough unless it is zero on a
    whole interval, as it is for sqrt(x^2) - x. Then the other symmetric functions of the
    conjugates are taken too, until one is not. Where each of those is always or never zero, the
    number of conjugates that are zero is fixed, so by continuity f cannot join or leave them.

    Zero is among the results if f may be zero on an interval.
    """
    if not radicals or not any(f):
        return [in_one_letter(f)]
    *lower, radical = radicals
    parts = _reduce(f, radical, budget)[0]
    if not any(parts[1:]):
        return critical_polynomials(parts[0], lower, budget)
    found: list[Polynomial] = []
    for function in reversed(_symmetric(parts, radical, budget)):
        more = critical_polynomials(function, lower, budget)
        found += more
        if all(more):
            break
    return found


def in_one_letter(f: Terms) -> Polynomial:
    """Convert a polynomial that holds no other variable than the first, and make it primitive."""
    highest = degree(f, 0)
    if highest > MAX_CLEARED_DEGREE:
        raise UndecidableError(f"clearing roots goes past the limit of degree {MAX_CLEARED_DEGREE}")
    return primitive(trimmed([f.get(exponent, 0) for exponent in range(highest + 1)]))


def _reduce(f: Terms, radical: Radical, budget: Budget) -> tuple[list[Terms], Terms]:
    """Write f times a scale as a polynomial in T of degree below n, and return both.

    T is D times root(n, N/D), so that its n-th power is a polynomial.
    """
    budget.spend(5 + len(f), 0)
    collected = coefficients(f, radical.number)
    parts: list[Terms] = [{} for _ in range(radical.index)]
    numerator, denominator = radical.inside
    turns, last = divmod(len(collected) - 1, radical.index)
    highest = turns + (radical.index - 1 if turns else last)
    for exponent, coefficient in enumerate(collected):
        if coefficient:
            turns, place = divmod(exponent, radical.index)
            term = multiply(coefficient, power(numerator, turns, budget), budget)
            term = multiply(term, power(denominator, highest - turns - place, budget), budget)
            parts[place] = add(parts[place], term)
    return parts, power(denominator, highest, budget)


def _norm(parts: list[Terms], radical: Radical, budget: Budget) -> Terms:
    """Return the product of the conjugates, by a formula where a school problem has one."""
    n = radical.index
    if not any(parts[1:]):
        return power(parts[0], n, budget)
    if any(parts[2:]):
        return _symmetric(parts, radical, budget)[-1]
    # Those of A + BT multiply to A^n - (-BT)^n.
    second = multiply(power(parts[1], n, budget), _nth_power(radical.inside, n, budget), budget)
    return add(power(parts[0], n, budget), second, 1 if n % 2 else -1)


def _symmetric(parts: list[Terms], radical: Radical, budget: Budget) -> list[Terms]:
    """Return the sum of the conjugates, the sum of their products in pairs, ..., their product.

    Newton's identities give these from the sums of the conjugates' powers. In such a sum, all
    that holds T cancels.
    """
    n = radical.index
    wrap = _nth_power(radical.inside, n, budget)
    sums: list[Terms] = []
    functions = [ONE]
    raised = parts
    for k in range(1, n + 1):
        if k > 1:
            raised = _product(raised, parts, wrap, budget)
        sums.append(add({}, raised[0], n))
        total: Terms = {}
        for i in range(k):
            total = add(total, multiply(functions[k - 1 - i], sums[i], budget), -1 if i % 2 else 1)
        functions.append({monomial: value // k for monomial, value in total.items()})
    return functions[1:]


def _nth_power(inside: Fraction, n: int, budget: Budget) -> Terms:
    return multiply(inside[0], power(inside[1], n - 1, budget), budget)


def _product(f: list[Terms], g: list[Terms], wrap: Terms, budget: Budget) -> list[Terms]:
    """Multiply two polynomials in T, whose n-th power is `wrap`."""
    n = len(f)
    budget.spend(n * n, 0)
    product: list[Terms] = [{} for _ in range(2 * n)]
    for i, a in enumerate(f):
        for j, b in enumerate(g):
            if a and b:
                product[i + j] = add(product[i + j], multiply(a, b, budget))
    return [add(product[i], multiply(product[i + n], wrap, budget)) for i in range(n)]
