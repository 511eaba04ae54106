"""Every bundled schema is certified whole, and the catalogue says what its real pool holds."""

import json
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from wellposed.client import Client, WellposedError
from wellposed.v1.generator_pb2 import ListSchemasRequest
from wellposed.v1.item_pb2 import VERDICT_WELL_POSED, Family
from wellposed.v1.verifier_pb2 import VerifyRequest
from wellposed_generator import bundled
from wellposed_generator.bundled import catalogue
from wellposed_generator.expansion import build, plan
from wellposed_generator.schema import load
from wellposed_runtime.paging import write_token

CATALOGUE = Path(catalogue.__file__).with_suffix(".jsonl")
each_schema = pytest.mark.parametrize("name", bundled.names())


@pytest.fixture(scope="module")
def embedded(private_address):
    with Client(private_address) as client:
        yield client


@pytest.fixture(scope="module")
def job_of(embedded):
    return cache(embedded.generate)


@pytest.fixture(scope="module")
def listed(embedded):
    return embedded.generator.ListSchemas(ListSchemasRequest()).schemas


@each_schema
@pytest.mark.slow
def test_a_schema_has_no_rejects_and_fills_a_paper_at_three_levels(name, embedded, job_of):
    job = job_of(name)
    assert not job.report.rejections
    assert job.report.duplicates <= job.report.candidates / 20
    assert 150 <= job.report.unique <= 3000
    assert sum(count >= 20 for count in job.report.levels.values()) >= 3
    paper = embedded.assemble([job.pool], count=20, seed=1, preview=True)
    assert not paper.soft_cap_excess
    assert b"<math" in embedded.render(paper)["answers.html"]


@each_schema
@pytest.mark.slow
def test_every_tag_and_reason_is_used_and_all_prose_is_translated(name, job_of):
    schema, info = load(bundled.source(name)), job_of(name).schema
    items = build(schema, plan(schema, 0).indices)
    reasons = Counter(reason for item in items for reason in item.reasons)
    # What a built-in family brings need not all apply.
    if "\nstatement" in bundled.source(name):
        assert set(reasons) == {reason.text for reason in schema.reasons}
        assert max(reasons.values()) < len(items)
        assert {tag for item in items for tag in item.tags} == {tag.name for tag in schema.tags}
    chinese = info.translations["zh"]
    prose = [chinese.title, chinese.prompt, *(chinese.reasons[reason] for reason in reasons)]
    assert not any(text.isascii() for text in prose)
    assert info.name == name


@pytest.mark.slow
def test_the_catalogue_is_that_of_the_certified_pools(embedded, job_of, pytestconfig):
    """To add a schema, put a line with just its name where it belongs, and update the goldens."""
    lines = []
    for line in CATALOGUE.read_text().splitlines():
        name = json.loads(line)["name"]
        job = job_of(name)
        levels = dict(sorted(job.report.levels.items()))
        level = min(level for level in levels if level >= 2)
        # A sample should be typical, and what a schema caps is not.
        caps = {tag.name: 0 for tag in job.schema.tags if tag.HasField("cap")}
        (item,) = embedded.assemble(
            [job.pool], levels={level: 1}, caps=caps, seed=0, preview=True
        ).items
        sample = {"statement": item.statement, "answers": list(item.answers), "level": item.level}
        lines.append(json.dumps({"name": name, "levels": levels, "sample": sample}) + "\n")
    if pytestconfig.getoption("--update-goldens"):
        CATALOGUE.write_text("".join(lines))
    assert CATALOGUE.read_text().splitlines(keepends=True) == lines


@pytest.mark.slow
def test_the_list_gives_each_pool_its_size_and_a_certified_sample(listed, embedded, job_of):
    assert sorted(entry.name for entry in listed) == bundled.names()
    for entry in listed:
        job = job_of(entry.name)
        assert (entry.size, entry.levels) == (job.report.unique, job.report.levels)
        assert entry.schema == job.schema
    found = embedded.verifier.Verify(VerifyRequest(items=[entry.sample for entry in listed]))
    assert {judgement.verdict for judgement in found.judgements} == {VERDICT_WELL_POSED}


def test_the_list_rises_by_grade_and_has_every_family(listed):
    grades = [entry.grade for entry in listed]
    assert grades == sorted(grades)
    assert grades[0] > 0
    assert {entry.schema.family for entry in listed} == set(Family.values()) - {0}


@pytest.mark.parametrize("size", [7, len(bundled.names())])
def test_the_list_pages(embedded, listed, size):
    request, pages = ListSchemasRequest(page_size=size), []
    while not pages or request.page_token:
        page = embedded.generator.ListSchemas(request)
        pages.append(list(page.schemas))
        request.page_token = page.next_page_token
    assert pages == [listed[first : first + size] for first in range(0, len(listed), size)]


@pytest.mark.parametrize("token", ["nonsense", write_token(["no_such_schema"])])
def test_a_strange_page_token_is_refused(embedded, token):
    with pytest.raises(WellposedError) as caught:
        embedded.generator.ListSchemas(ListSchemasRequest(page_token=token))
    assert caught.value.reason == "PAGE_TOKEN_INVALID"


def test_a_beginner_at_counting_solutions_meets_all_three_endings(embedded, job_of):
    job = job_of("how_many_solutions")
    easiest = embedded.assemble([job.pool], levels={1: job.report.levels[1]}, preview=True).items
    endings = Counter(tuple(item.tags) for item in easiest)
    assert len(endings) == 3 and min(endings.values()) > len(easiest) / 4
