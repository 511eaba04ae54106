"""The consistency gate's rules, and how a link's status changes."""

import pytest

from support.interests import COUNT, MEASURE, MONEY, analogy, story
from wellposed.v1 import interest_link_pb2 as pb
from wellposed.v1.item_pb2 import Item
from wellposed_tutor.path.interests import drafts, fitting, review, sense, shapes, texts


def changed(letter, **fields):
    draft = story()
    next(q for q in draft.quantities if q.letter == letter).MergeFrom(pb.StoryQuantity(**fields))
    return draft


def test_a_story_whose_quantities_map_onto_its_equation_has_no_findings():
    assert drafts.findings(story()) == drafts.findings(analogy()) == []


@pytest.mark.parametrize(
    ("draft", "finding"),
    [
        (story(english="{x} players and {b} more."), "the English does not use {c}"),
        (story(chinese="又来了 {b} 人，一共 {c} 人。"), "the Chinese does not use {x}"),
        (story(english="{x}, {b}, {c} and {d}."), "has {d}, which is not in the shape"),
        (story(english="{x}, {b}, {c} in 2 teams."), "a number of its own: 2"),
        (story(english="{x}, {b}, {c} in Eleven teams."), "a number of its own: eleven"),
        (story(english="{x}, {b}, {c} and ½ a team."), "a number of its own"),
        (story(english="{x}, {b:goal|dozen goals}, {c}."), "a number of its own: dozen"),
        (story(chinese="{x}、{b}、{c}，分成两队。"), "a number of its own: 两"),
        (story(english="{x}, {b}, {c}, {x.__class__}."), "a brace that is not part"),
        (story(chinese="{x}, {b} and {c}."), "the Chinese is in another language"),
        (story(quantities=story().quantities[1:]), "x needs one quantity, and has 0"),
        (story(quantities=[*story().quantities] * 2), "b needs one quantity, and has 2"),
        (story(quantities=[{"letter": "q"}]), "'q' is not in the shape"),
        (story(quantities=[{"letter": "x", "meaning": "players"}]), "x has no kind"),
        (changed("b", meaning=" "), "b does not say what it counts"),
        (changed("x", most="11"), "the unknown x cannot have a range"),
        (changed("x", below="c"), "the unknown x cannot have a range"),
        (changed("b", below="x"), "b can only be below another hole"),
        (changed("b", least="1e9"), "must be decimals"),
        (changed("b", least="5", most="2"), "the range of b is empty"),
        (story(shape=""), "the shape must be"),
        (story(shape="x + 2 = {c}"), "Each number needs a hole"),
        (story(shape="x + {b}"), "must be an equation"),
        (story(shape="{a} + {b} = {c}"), "no unknown"),
        (story(shape="x + {x} = {c}"), "both a hole and an unknown"),
        (story(shape="x + x + x + x + {b} = {c}"), "at most 4 terms"),
        (story(shape="x - {b} = -{c}"), "both could be negative"),
        (story(shape="{a}(x - {b}) + {c} = {d}"), "a bracket that subtracts"),
        (story(shape="x/{a} + x/{b} = {c}"), "might not be whole"),
        (analogy(english="Think of 11 players."), "a number of its own: 11"),
        (analogy(shape="x = {a}"), "an analogy has no shape"),
    ],
)
def test_the_gate_names_what_is_wrong_with_a_draft(draft, finding):
    assert finding in "\n".join(drafts.findings(draft))


@pytest.mark.parametrize(
    ("shape", "statement", "values"),
    [
        ("x + {b} = {c}", "9 + x = 13", {"b": "9", "c": "13"}),
        ("{a}x = {b}x + {c}", "x + 0.5 = 3x", {"a": "3", "b": "1", "c": "0.5"}),
        ("{a}({b}x + {c}) = {d}", "3(x + 5) = 36", {"a": "3", "b": "1", "c": "5", "d": "36"}),
        (
            "x + {a}y = {b}; x - {a}y = {c}",
            "x + 2y = 7; x - 2y = 3",
            {"a": "2", "b": "7", "c": "3"},
        ),
        ("x + {a}y = {b}; x - {a}y = {c}", "x + 2y = 7; x - 3y = 2", None),
        ("x + {b} = {c}", "x + 9 = -3", None),
        ("x + {b} = {c}", "2x + 9 = 13", None),
        ("x + {b} = {c}", "x + 9 = 13; y = 1", None),
    ],
)
def test_a_statement_is_read_as_a_shape_only_with_the_same_terms(shape, statement, values):
    assert next(shapes.readings(shape, statement), None) == values


@pytest.mark.parametrize(
    ("draft", "statement", "misfit"),
    [
        (story(), "x + 1 = 7", ""),
        (story(), "x + 2.5 = 7", "b is not whole"),
        (story(), "x + 3 = 0", "c is not positive"),
        (changed("b", least="4"), "x + 3 = 7", "b is below its range"),
        (changed("c", most="11"), "x + 3 = 11", ""),
        (changed("c", most="11"), "x + 3 = 12", "c is above its range"),
        (changed("b", below="c"), "x + 7 = 7", "b is not below c"),
        (changed("b", kind=MONEY), "x + 0.125 = 7", "b has more than two decimal places"),
        (story(english="{x}, {b} goals, {c}"), "x + 1 = 7", "b is 1, and the English has no"),
    ],
)
def test_the_printed_numbers_must_make_sense(draft, statement, misfit):
    found = fitting.proposed(draft, Item(statement=statement)).misfit
    assert misfit in found
    assert bool(found) == bool(misfit)


@pytest.mark.parametrize(
    ("kind", "answers", "misfit"),
    [
        (COUNT, ["4"], ""),
        (COUNT, ["-4"], "x is not positive"),
        (COUNT, ["0"], "x is not positive"),
        (COUNT, ["9/2"], "x is not whole"),
        (MONEY, ["9/2"], ""),
        (MONEY, ["7/3"], "x has more than two decimal places"),
        (MEASURE, ["7/3"], ""),
        (MEASURE, [], "it has no single solution"),
        (MEASURE, ["(-inf, inf)"], "it has no single solution"),
    ],
)
def test_there_are_no_negative_or_half_players(kind, answers, misfit):
    assert sense.of_answers(changed("x", kind=kind), answers) == misfit


def test_singular_plural_and_money_are_written_as_people_write_them():
    draft = changed("c", kind=MONEY)
    draft.english = "{x:goal|goals}, {b:goal|goals}, ${c}"
    assert texts.told(draft, "en", {"b": "1", "c": "0.5"}) == "x goals, 1 goal, $0.50"
    assert texts.told(draft, "en", {"b": "11", "c": "3"}) == "x goals, 11 goals, $3"


def test_a_reworded_shipped_link_stays_rejected_but_loses_its_approver():
    old = pb.InterestLink(shipped=True, reviewer="model", etag="old")
    new = pb.InterestLink(shipped=True, reviewer="model", etag="new", draft=story())
    assert review.carried_over(old, review.approved(old, "ada")).reviewer == "ada"
    assert review.carried_over(new, review.approved(old, "ada")).reviewer == "model"
    kept = review.carried_over(new, review.rejected(old, "ada"))
    assert (kept.status, kept.draft) == (pb.INTEREST_LINK_STATUS_REJECTED, story())
