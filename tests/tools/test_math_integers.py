import json
import math
import random

import pytest
import sympy
from sympy.ntheory.modular import solve_congruence
from sympy.ntheory.residue_ntheory import binomial_mod

from wellposed_verifier.algebra.tools import counting
from wellposed_verifier.algebra.tools.catalogue import use
from wellposed_verifier.algebra.tools.outcomes import ToolError

MODULI = [1, 2, 4, 8, 9, 16, 27, 97, 360, 1024, 3**5 * 2**7, 10**6, 10**9 + 7, 2**61 - 1, 10**40]
MODULI += [(2**31 - 1) * (2**61 - 1) * 12, 101**2 * 103]


def outcome(name, **arguments):
    try:
        return use(name, json.dumps(arguments)).value
    except ToolError as error:
        return error.code


def test_powers_and_inverses_agree_with_sympy():
    rng = random.Random(1)
    for _ in range(400):
        a, b, m = rng.randint(-(10**20), 10**20), rng.randint(-40, 40), rng.randint(2, 10**20)
        inverse = sympy.mod_inverse(a, m) if sympy.gcd(a, m) == 1 else None
        assert outcome("modinv", a=a, m=m) == (inverse or "no_inverse")
        base = a if b >= 0 else inverse
        assert outcome("powmod", a=a, b=b, m=m) == (base ** abs(b) % m if base else "no_inverse")


def test_crt_agrees_with_sympy_whether_or_not_the_moduli_are_coprime():
    rng, solved = random.Random(2), 0
    for _ in range(400):
        pairs = [(rng.randint(-99, 99), rng.randint(1, 40)) for _ in range(rng.randint(1, 4))]
        if expected := solve_congruence(*pairs):
            found = use("crt", json.dumps({"pairs": pairs}))
            assert (found.value, found.detail) == (expected[0], "x = {} (mod {})".format(*expected))
            solved += 1
        else:
            assert outcome("crt", pairs=pairs) == "no_solution"
    assert 100 < solved < 300


def test_exact_counts_agree_with_sympy():
    rng = random.Random(3)
    for _ in range(200):
        n, r, mod = rng.randint(0, 300), rng.randint(-5, 305), rng.choice(MODULI)
        assert outcome("ncr", n=n, r=r) == sympy.binomial(n, r)
        assert outcome("ncr", n=n, r=r, mod=mod) == sympy.binomial(n, r) % mod
        assert outcome("catalan", n=n) == sympy.catalan(n)


def test_prime_powers_give_what_the_exact_count_does(monkeypatch):
    monkeypatch.setattr(counting, "_binomial", lambda n, r: None)
    monkeypatch.setattr(counting, "_LARGEST_TRIAL", 701)
    rng = random.Random(4)
    for _ in range(2000):
        n, mod = rng.randint(0, 700), rng.choice([*MODULI, rng.randint(1, 5000)])
        r = rng.randint(0, n)
        assert outcome("ncr", n=n, r=r, mod=mod) == math.comb(n, r) % mod
        assert outcome("catalan", n=n, mod=mod) == math.comb(2 * n, n) // (n + 1) % mod


def test_huge_counts_agree_with_sympy():
    rng, residues = random.Random(5), set()
    for _ in range(60):
        prime, exponent = rng.choice([(2, 5), (3, 3), (7, 2), (101, 1)])
        # With few carries, the prime does not divide the count so often as to leave only 0.
        digits = [rng.randrange(prime) for _ in range(40)]
        n = sum(digit * prime**place for place, digit in enumerate(digits))
        r = sum(rng.randint(0, digit) * prime**place for place, digit in enumerate(digits)) + 1
        mod = prime**exponent * rng.choice([1, 5, 11])
        residues.add(found := outcome("ncr", n=n, r=r, mod=mod))
        assert found == binomial_mod(n, r, mod)
    assert len(residues) > 20


def test_a_large_prime_needs_only_a_small_r():
    prime, n, r = 10**9 + 7, 10**18, 3000
    assert outcome("ncr", n=n, r=r, mod=prime) == math.comb(n, r) % prime
    assert outcome("ncr", n=n // 10**10, r=r, mod=prime) == math.comb(n // 10**10, r) % prime


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("powmod", {"a": 0, "b": 0, "m": 7}, 1),
        ("powmod", {"a": 6, "b": -2, "m": 1}, 0),
        ("powmod", {"a": 2, "b": 3, "m": 0}, "bad_arguments"),
        ("powmod", {"a": "2", "b": 1e3, "m": 1001.0}, 2**1000 % 1001),
        ("powmod", {"a": 10**1000 - 1, "b": 1, "m": 10}, 9),
        ("powmod", {"a": 10**1000, "b": 1, "m": 10}, "too_large"),
        ("modinv", {"a": 0, "m": 1}, 0),
        ("modinv", {"a": 0, "m": 5}, "no_inverse"),
        ("modinv", {"a": 3, "m": -5}, "bad_arguments"),
        ("crt", {"pairs": [[5, 1]]}, 0),
        ("crt", {"pairs": [[5, 0]]}, "bad_arguments"),
        ("crt", {"pairs": [[1, 2]] * 1000}, 1),
        ("crt", {"pairs": [[1, 2]] * 1001}, "too_large"),
        ("crt", {"pairs": [[1, 10**1000 - k] for k in (1, 2, 3, 5)]}, 1),
        ("crt", {"pairs": [[1, 10**1000 - k] for k in (1, 2, 3, 5)] + [[1, 16]]}, "too_large"),
        ("ncr", {"n": -1, "r": 1}, "bad_arguments"),
        ("ncr", {"n": 5, "r": 2, "mod": None}, 10),
        ("ncr", {"n": 5, "r": 2, "mod": 0}, "bad_arguments"),
        ("ncr", {"n": 10**900, "r": 10**900 - 1}, 10**900),
        ("ncr", {"n": 10**900, "r": 10**899}, "too_large"),
        ("ncr", {"n": 10**900, "r": 10**899, "mod": 1}, 0),
        ("catalan", {"n": 2**200 - 1, "mod": 2}, 1),
        ("catalan", {"n": 2**200, "mod": 2}, 0),
        ("catalan", {"n": 10**8, "mod": 10**9 + 7}, "too_large"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_edges(name, arguments, expected):
    assert outcome(name, **arguments) == expected


@pytest.mark.capped
def test_an_exact_result_has_at_most_4000_digits():
    assert len(str(outcome("catalan", n=6653))) == 4000
    assert outcome("catalan", n=6654) == "too_large"
    assert outcome("catalan", n=6654, mod=10**9) == sympy.catalan(6654) % 10**9


@pytest.mark.capped
def test_the_arguments_may_reach_their_limits():
    assert outcome("powmod", a=10**1000 - 1, b=1, m=10) == 9
    assert outcome("crt", pairs=[[1, 2]] * 1000) == 1
    assert outcome("solve_equations", exprs="x = 1".ljust(2000)) == [{"x": "1"}]
    assert outcome("solve_equations", exprs="x = 1".ljust(2001)) == "too_large"


@pytest.mark.capped
def test_the_work_on_a_modulus_is_limited():
    prime = 10**9 + 7
    # Choosing r of p - 1 things leaves (-1)^r.
    assert outcome("ncr", n=prime - 1, r=1_999_991, mod=prime) == prime - 1
    assert outcome("ncr", n=prime - 1, r=2_000_001, mod=prime) == "too_large"
