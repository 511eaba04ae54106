import csv
import io

import pytest


def rows(content, **dialect):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), **dialect))


def test_each_item_has_a_row_with_its_statement_and_answer(exported, cases):
    header, *body = rows(exported("en", "csv"))
    read = [dict(zip(header, row, strict=True)) for row in body]
    assert [(row["statement"].lstrip("'"), row["key"].lstrip("'")) for row in read] == [
        (case.statement, case.said) for case in cases
    ]
    assert body[0] == ["1", "Solve -3x + 5 = 26", "'-3x + 5 = 26", "x", "x = -7", "2", "secret-tag"]


def test_audit_reads_it_and_agrees_with_every_key(exported, run, tmp_path, cases):
    (tmp_path / "bank.csv").write_bytes(exported("zh", "csv"))
    assert run("audit", "bank.csv", "--json").stdout.count('"key_ok": true') == len(cases)


@pytest.mark.parametrize(
    "tag", ["=A1", " +A", "-A", "@A", "\t=A", "＝A", "1/2", "3-4", "Mar 1", "1月2日", "1e5", "TRUE"]
)
def test_no_cell_can_become_a_formula_a_date_or_a_number(local, papers, tag):
    papers["hostile"].items[0].tags[:] = [tag]
    [_, row] = rows(local.export(papers["hostile"], "csv"))
    assert row[-1][0] == "'" and row[-1][1:].strip() == tag.strip()


def test_a_prompt_cannot_start_a_formula_whichever_separator_is_assumed(local, papers, hostile):
    papers["hostile"].items[0].prompt += ';=A1;"@B1'
    content = local.export(papers["hostile"], "csv")
    assert rows(content)[1][1].startswith(f"'{hostile}")
    for separator in ",;":
        cells = [cell for row in rows(content, delimiter=separator) for cell in row]
        assert not [cell for cell in cells if cell.lstrip('"').startswith(tuple("=+-@"))]
