import json

from wellposed.client import Addresses
from wellposed_cli.host.embedded import embedded
from wellposed_cli.host.settings import Settings
from wellposed_generator import bundled


def test_json_lists_every_schema_from_a_generator_that_has_no_peers(run, tmp_path):
    nobody = f"unix:{tmp_path}/nobody"
    with embedded(Settings(("generator",), Addresses(None, nobody, nobody))) as address:
        done = run("schemas", "--json", env={"WELLPOSED_GENERATOR_ADDRESS": address})
    rows = {row["name"]: row for row in json.loads(done.stdout)}
    assert sorted(rows) == bundled.names()
    assert next(iter(rows)) == "one_step_add"
    row = rows["quadratic"]
    assert (row["grade"], row["family"], row["size"]) == (9, "quadratic", 171)
    assert row["title"] == "Solving quadratics by factoring"
    assert row["sample"]["statement"].startswith("x^2") and len(row["sample"]["answers"]) == 2


def test_the_text_goes_by_grade_in_the_language_asked_for(run):
    out = run("schemas", "--lang", "zh").stdout
    assert out.startswith("6 年级\n  one_step_add ")
    assert "用因式分解法解一元二次方程" in out and "(quadratic, 171 题)" in out
