"""The explanations, the worked examples, and the boards that are proposed for them."""

from dataclasses import astuple, replace
from fractions import Fraction
from itertools import product

import pytest

from wellposed.client import AsyncClient
from wellposed.v1.verifier_pb2 import VerifyRequest
from wellposed_generator import bundled
from wellposed_generator.expansion import build, plan
from wellposed_generator.schema import load
from wellposed_tutor.guard import Gate
from wellposed_tutor.guard.lessons import claims
from wellposed_tutor.languages import LANGUAGES
from wellposed_tutor.path import atoms
from wellposed_tutor.path.lessons import balance, content, standard, terms, worked
from wellposed_tutor.path.lessons.boards import Gesture
from wellposed_tutor.path.lessons.making import proposal

IDS = [atom.id for atom in atoms.load()]


@pytest.fixture
async def peers(private_address):
    async with AsyncClient(private_address) as client:
        yield client


def test_the_lessons_are_those_of_the_maps_atoms():
    assert sorted(content.atom_ids()) == sorted(IDS)


@pytest.mark.parametrize(("atom", "language"), list(product(IDS, LANGUAGES)))
def test_an_atom_has_two_different_explanations_with_examples_of_their_own(atom, language):
    first, second = (standard.lesson(atom, which, language) for which in content.EXPLANATIONS)
    texts = [*astuple(first.explanation), *astuple(second.explanation)]
    assert len({Gate.prose(text).text for text in texts}) == 8
    assert {text.isascii() for text in texts} == {language == "en"}
    assert len({example.fingerprint for example in first.examples + second.examples}) == 6


def test_the_page_has_the_same_words_in_both_languages():
    assert content.page_words("en").keys() == content.page_words("zh").keys()


async def test_the_stored_examples_are_just_what_the_verifier_works_out(peers, pytestconfig):
    fresh = await worked.fresh_copy(peers)
    if pytestconfig.getoption("--update-goldens"):
        worked.COPY.write_text(fresh, "utf-8")
    assert worked.COPY.read_text("utf-8").splitlines() == fresh.splitlines()


@pytest.mark.slow
async def test_no_example_is_in_any_atoms_pool(peers):
    examples, shared = standard.example_fingerprints(), []
    for name in {schema for atom in atoms.load() for schema in atom.schemas}:
        schema = load(bundled.source(name))
        items = list(build(schema, plan(schema, 0).indices))
        for start in range(0, len(items), 1000):
            judged = await peers.verifier.Verify(VerifyRequest(items=items[start : start + 1000]))
            assert all(each.fingerprint for each in judged.judgements)
            pairs = zip(items[start:], judged.judgements, strict=False)
            shared += [item.statement for item, each in pairs if each.fingerprint in examples]
    assert shared == []


def test_a_standard_lesson_is_plain_data_with_typeset_steps():
    example = standard.lesson("system-elimination", "first", "zh").examples[0]
    assert (example.statement, example.answers) == ("x + y = 10; x - y = 2", ("(6, 4)",))
    assert "".join(span.text for span in example.steps[0].move) == "(2) + (1)，消去 y"
    assert [span.latex for span in example.result] == ["x = 6", "y = 4"]
    assert all(span.mathml.startswith("<math") for span in example.equations)


@pytest.mark.parametrize("atom", [atom for atom in IDS if content.board(atom) == "balance"])
def test_the_hints_lead_to_the_end_from_wherever_a_learner_has_got_to(atom):
    for statement in content.statements(atom, "first") + content.statements(atom, "second"):
        states = proposal(atom, statement).states
        for state in states:
            for _ in range(15):
                state = states[state.moves[0].to] if state.moves else state
            assert sorted(state.pans) == [tuple(worked.stored(statement).item.answers), ("x",)]


@pytest.mark.parametrize(
    ("statement", "x", "term", "tilt"),
    [("x + 5 = 8", 3, 1, -1), ("x - 5 = 8", 13, 1, 1), ("2x + 9 = 1", -4, 0, 1)],
)
def test_the_beam_tips_by_what_the_term_is_worth_and_not_by_its_sign(statement, x, term, tilt):
    states = balance.propose(statement, Fraction(x)).states
    [off] = [m for m in states[0].moves if (m.gesture, m.pan, m.term) == (Gesture.OFF, 0, term)]
    assert states[off.to].tilt == tilt


def test_an_example_that_cannot_be_put_on_a_balance_is_refused():
    with pytest.raises(ValueError, match="not a sum of terms"):
        terms.read("x^2 + 1")
    with pytest.raises(ValueError, match="use fewer terms"):
        balance.propose("x + 2x + 3x + 4x + 1 = 5 + 6 + 10", Fraction(2))


def with_state(board, wanted, change):
    place, state = next((n, each) for n, each in enumerate(board.states) if wanted(each))
    return replace(board, states=(*board.states[:place], change(state), *board.states[place + 1 :]))


def with_track(board, **changes):
    return replace(board, tracks=(replace(board.tracks[0], **changes), board.tracks[1]))


def faulty_boards():
    scale = proposal("two-step", "2x + 10 = 16")
    grid = proposal("system-elimination", "x + y = 10; x - y = 2")
    first, track = scale.states[0].moves[0], grid.tracks[0]
    solved = next(n for n, state in enumerate(scale.states) if not state.moves)

    def moving(**changes):
        return with_state(scale, bool, lambda s: replace(s, moves=(replace(first, **changes),)))

    return {
        "a wrong answer": with_state(
            scale, lambda s: not s.moves, lambda s: replace(s, pans=(("x",), ("4",)))
        ),
        "tipping the wrong way": with_state(
            scale, lambda s: s.tilt, lambda s: replace(s, tilt=-s.tilt)
        ),
        "not tipping": with_state(scale, lambda s: s.tilt, lambda s: replace(s, tilt=0)),
        "a misnamed move": moving(operation=("+", "10")),
        "a true line that the move does not give": moving(to=solved),
        "another equation": replace(scale, statement="3x - 5 = 25"),
        "a line in the wrong place": with_track(grid, goal=track.goal + 1),
        "a point off its line": with_track(grid, heights=(Fraction(0), *track.heights[1:])),
        "a misnamed line": with_track(
            grid, stops=(replace(track.stops[0], equation="x + y = 1"), *track.stops[1:])
        ),
    }


@pytest.mark.parametrize("fault", faulty_boards())
async def test_the_verifier_refuses_a_board_with(fault, peers):
    board = faulty_boards()[fault]
    with pytest.raises(worked.NotVerified):
        await worked.verify(claims.of(board, worked.stored(board.statement).item.answers), peers)
