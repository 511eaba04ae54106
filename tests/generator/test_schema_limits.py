"""Each limit of a schema, from both sides."""

from itertools import islice, product
from string import ascii_lowercase

import pytest

from support.calls import refused
from wellposed.client import Client
from wellposed.v1.assembler_pb2 import DeletePoolRequest, OpenPoolRequest
from wellposed.v1.generator_pb2 import JobInput
from wellposed_generator.expansion import build, plan, planning
from wellposed_generator.jobs import snapshot
from wellposed_generator.schema import SchemaError, load
from wellposed_runtime.errors import Invalid

pytestmark = pytest.mark.capped

HEAD = 'schema "s" family linear ask "{poly}" answer { r: 1 }\n'
STATEMENT = 'statement "x = 1"\n'


def text_of(clause):
    return HEAD + ("" if clause.startswith("statement") else STATEMENT) + clause


def each(pattern, count):
    return " ".join(pattern.replace("N", str(n)) for n in range(count))


def languages(pattern, count):
    codes = islice(map("".join, product(ascii_lowercase, repeat=2)), count)
    return " ".join(f'{pattern} {code} "t"' for code in codes)


def padded(size):
    """A comment that brings the schema to this many bytes, most of them in Chinese."""
    threes, ones = divmod(size - len(text_of("#")), 3)
    return "#" + "解" * threes + "." * ones


def operations(count):
    hundreds, rest = divmod(count, 100)
    return "param { " + each("aN: r" + "+1" * 100, hundreds) + " b: r" + "+1" * rest + " }"


LIMITS = {
    "bytes": (padded, 2**20, "limit of 1 MB"),
    "operations": (operations, 5000, "limit of 5,000 operations"),
    "variables": (lambda n: f"param {{ {each('aN: 1', n)} }}", 100, "limit of 100 entries"),
    "requirements": (lambda n: f"require {{ {each('r > -N-1', n)} }}", 100, "100 entries"),
    "tags": (lambda n: "tags {" + each('"tN": when r > 0', n) + "}", 100, "100 entries"),
    "reasons": (lambda n: "difficulty {" + each('"dN": +0', n) + "}", 100, "100 entries"),
    "solutions": (lambda n: "solution " + each('"N"', n), 100, "100 entries"),
    "statements": (
        lambda n: "statement " + each('"x = N" when r < 0,', n - 1) + ' "x = 1"',
        100,
        "100 entries",
    ),
    "translations": (lambda n: 'difficulty {"d" ' + languages("", n) + ": 1}", 100, "100 entries"),
    "clauses": (lambda n: languages("title", n - 5), 100, "100 entries"),
    "arguments": (lambda n: f"param {{ a: min(1{', r' * (n - 1)}) }}", 100, "100 arguments"),
    "string": (lambda n: f'title "{"解" * n}"', 2000, "limit of 2,000 characters"),
    "filled string": (
        lambda n: f'statement "{{10^999}}x = {{10^{n - 1005}}}"',
        2000,
        "limit of 2,000 characters",
    ),
    "name": (lambda n: f"param {{ {'a' * n}: 1 }}", 100, "limit of 100 characters"),
    "tag": (lambda n: f'tags {{ "{"t" * n}": when r > 0 }}', 100, "limit of 100 characters"),
    "reason": (lambda n: f'difficulty {{ "{"d" * n}": 1 }}', 100, "limit of 100 characters"),
    "brackets": (lambda n: f"param {{ a: {'(' * n}r{')' * n} }}", 50, "limit of 50 deep"),
    "printed brackets": (lambda n: f'statement "{"(" * n}x{")" * n} = 1"', 50, "limit of 50 deep"),
    "sum": (lambda n: f"param {{ a: r{'+1' * n} }}", 100, "limit of 100 deep"),
    "sums in brackets": (
        lambda n: f"param {{ a: {'-' * (n - 100)}{'(1+r*' * 50}r{')' * 50} }}",
        100,
        "limit of 100 deep",
    ),
    "arguments of arguments": (
        lambda n: f"param {{ a: max(min(r{', r' * 50}){', r' * (n - 50)}) }}",
        100,
        "limit of 100 deep",
    ),
    "signs": (lambda n: f"param {{ a: {'-' * n}r }}", 100, "limit of 100 deep"),
    "written digits": (lambda n: f"param {{ a: {'9' * n} }}", 1000, "limit of 1,000 digits"),
    "power": (lambda n: f"param {{ a: 10^{n - 1} }}", 1000, "limit of 1,000 digits"),
    "denominator": (lambda n: f"param {{ a: 10^-{n - 1} }}", 1000, "limit of 1,000 digits"),
    "product": (lambda n: f"param {{ a: 10^500 * 10^{n - 501} }}", 1000, "limit of 1,000 digits"),
    "cap": (lambda n: f'tags {{ "t": cap {n} when r > 0 }}', 10**6, "0 to 1,000,000"),
    "weight": (lambda n: f'difficulty {{ "d": -{n} }}', 100, "0 to 100"),
    "grade": (lambda n: f"grade {n}", 13, "1 to 13"),
}


def items_of(clause):
    schema = load(text_of(clause))
    return build(schema, plan(schema, 0).indices)


@pytest.mark.parametrize("limit", LIMITS)
def test_a_schema_at_a_limit_is_built_and_one_past_it_is_refused_by_name(limit):
    clause_of, most, words = LIMITS[limit]
    assert len(items_of(clause_of(most))) == 1
    with pytest.raises(SchemaError, match=words):
        items_of(clause_of(most + 1))


def test_a_batch_of_texts_that_are_far_too_long_is_refused_within_its_memory():
    holes = "+".join(["{-n}"] * 390)
    clauses = f'statement "x = {holes}" param {{ k: int in [1, 5000]  n: 10^999 + k }}'
    with pytest.raises(SchemaError, match=r"2,000 characters, where k = 1$"):
        items_of(clauses)


def test_the_number_of_combinations_may_have_a_thousand_digits():
    load(text_of("param { a: int in [1, 10^999]  b: int in [1, 9] }"))
    with pytest.raises(SchemaError, match="combinations is over the limit of 1,000 digits"):
        load(text_of("param { a: int in [1, 10^999]  b: int in [1, 10] }"))


def test_all_of_ten_million_combinations_may_be_asked_for_and_one_more_is_refused_at_once():
    def begun():
        raise InterruptedError

    with pytest.raises(InterruptedError):
        plan(load(text_of("param { a: int in [1, 10^7] }")), 0, begun)
    with pytest.raises(SchemaError, match="limit of 10,000,000 combinations"):
        plan(load(text_of("param { a: int in [0, 10^7] }")), 0, begun)


def test_a_sample_tries_exactly_the_most_combinations(monkeypatch):
    monkeypatch.setattr(planning, "MAX_COMBINATIONS", 1000)
    plans = [plan(load(text_of(f"param {{ a: int in [1, {n}] }}")), 5000) for n in (1000, 1001)]
    assert [(len(p.indices), p.sampled) for p in plans] == [(1000, False), (1000, True)]


def test_the_limit_on_candidates_is_never_negative():
    assert snapshot.new_job(JobInput(bundled_schema="quadratic", limit=0)).input.limit == 0
    assert snapshot.new_job(JobInput(bundled_schema="quadratic")).input.limit == 100_000
    with pytest.raises(Invalid, match="cannot be negative"):
        snapshot.new_job(JobInput(bundled_schema="quadratic", limit=-1))


def test_a_pool_has_at_most_ten_million_candidates(private_address):
    request = OpenPoolRequest(name="pools/largest", candidates=10**7, batch_count=10**4)
    with Client(private_address) as client:
        assert client.pools.OpenPool(request).pool.report.candidates == 10**7
        client.pools.DeletePool(DeletePoolRequest(name=request.name))
        request.candidates += 1
        with refused("INVALID_ARGUMENT", "10,000,000"):
            client.pools.OpenPool(request)
