"""The map, and what its loader refuses."""

import re

import pytest

from support.calls import all_pages, refused
from wellposed.client import Client
from wellposed.v1.atom_pb2 import ListAtomsRequest
from wellposed.v1.generator_pb2 import ListSchemasRequest
from wellposed_tutor.path import atoms
from wellposed_tutor.path.atoms import loading


def table(name, *prerequisites, schema=None, **changes):
    fields = {
        "id": repr(name),
        "prerequisites": list(prerequisites),
        "schemas": [schema or name],
        "grade": 7,
        "difficulty": 1,
        "common_core": ["7.EE.B.4.a"],
        "china": ["第四学段"],
        "title": '{en = "A", zh = "甲"}',
        "can_do": '{en = "You can.", zh = "你会。"}',
    } | changes
    return "[[atoms]]\n" + "".join(f"{k} = {v}\n" for k, v in fields.items() if v is not None)


def test_the_map_leads_from_one_step_equations_to_systems_in_both_languages():
    every = list(atoms.load())
    assert len({atom.id for atom in every}) == len(every) >= 16
    assert [atom.id for atom in every if not atom.prerequisites] == ["one-step-add"]
    assert [atom.id for atom in every if not atoms.load().successors(atom)] == ["system-scaling"]
    for atom in every:
        assert all(
            re.fullmatch(r"[678]\.(EE|RP)\.[A-C]\.\d(\.[a-c])?", c) for c in atom.common_core
        )
        assert str(atom.grade) in {code[0] for code in atom.common_core}
        for words in (atom.title, atom.can_do):
            assert words["en"].isascii() and not words["zh"].isascii()


@pytest.mark.parametrize(
    ("tables", "saying"),
    [
        ([table("a", "b"), table("b", "a")], "cycle: a -> b -> a"),
        ([table("a"), table("b", "b")], "cycle: b -> b"),
        ([table("a", "z")], "atom 'a' has the unknown prerequisite 'z'"),
        ([table("a"), table("a", schema="b")], "the id 'a' is used more than once"),
        ([table("a", schema="z")], "atom 'a' has the unknown schema 'z'"),
        ([table("a"), table("b", schema="a")], "the schema 'a' is used more than once"),
        ([table("a", "b"), table("b")], "atom 'a' comes before its prerequisite 'b'"),
        ([table("a", grade=None)], "atom 'a' lacks grade"),
        ([table("a", difficulty=6)], "atom 'a': difficulty must be from 1 to 5"),
        ([table("a", title='{en = "A"}')], "atom 'a' needs title in en and zh"),
        ([table("a", china=[])], "atom 'a' needs a list of china"),
        ([table("A b")], "atom 'A b': an id is"),
        ([], "no atoms"),
    ],
)
def test_a_faulty_map_is_refused_by_name(tables, saying):
    with pytest.raises(loading.BadMap, match=saying):
        loading.parse("".join(tables), {"a", "b"})


def test_the_generator_has_every_schema_that_an_atom_may_name(private_address):
    with Client(private_address) as client:
        listed = all_pages(client.generator.ListSchemas, ListSchemasRequest(), "schemas")
    assert loading.bundled_schemas() <= {each.name for each in listed}


def test_an_author_lists_the_atoms_in_teaching_order(private_address):
    with Client(private_address) as client:
        request = ListAtomsRequest(page_size=5, language="zh")
        listed = all_pages(client.atoms.ListAtoms, request, "atoms")
        with refused("INVALID_ARGUMENT", "language must be"):
            client.atoms.ListAtoms(ListAtomsRequest(language="fr"))
    assert [atom.name for atom in listed] == [atom.name for atom in atoms.load()]
    assert (listed[5].title, listed[5].prerequisites) == ("移项", ["atoms/like-terms"])
