"""Practice over gRPC, and what it leaves in the learning record."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.calls import refused
from support.practice import Pupil
from support.school import TEST, words
from wellposed.v1 import hint_pb2, lesson_pb2, people_pb2
from wellposed.v1 import practice_pb2 as pb
from wellposed_runtime import caller, clock
from wellposed_tutor.hints import store as dialogues
from wellposed_tutor.hints.tables import dialogues as dialogue_rows
from wellposed_tutor.path import atoms, progress
from wellposed_tutor.path.practice import choosing, results
from wellposed_tutor.path.practice.servicer import Practices
from wellposed_tutor.people import store as people
from wellposed_tutor.records import store as records

MAP = atoms.load()


@pytest.fixture
def pupil(cluster_school, tenant):
    found = Pupil(cluster_school)
    token = caller.current.set(caller.Caller(tenant, found.learner.subject, caller.Role.LEARNER))
    yield found
    caller.current.reset(token)


def own_id(connection):
    return people.calling_learner(connection).id


def record(connection):
    return records.of_learner(connection, own_id(connection))


def place(connection, mastered):
    progress.note_diagnosed(connection, own_id(connection), mastered, ())


def turned_round(statement):
    return " = ".join(reversed(statement.replace("x", "y").split(" = ")))


def test_asking_again_returns_the_same_problem_until_it_is_solved(school):
    pupil = Pupil(school, language="zh")
    first = pupil.get()
    assert first == pupil.get() and first.step == pb.PRACTICE_STEP_PROBLEM
    assert words(first.problem.question.prompt) == f"解方程：{pupil.statement(first)}"
    assert not (first.problem.story or first.advice or first.last_result)
    second = pupil.solve(first)
    assert (second.last_result, second.problem.question.number) == (pb.PRACTICE_RESULT_UNAIDED, 2)
    assert (first.standing.problems_needed, second.standing.problems_needed) == (5, 4)
    assert pupil.skip(first) == second


def test_a_locked_atom_and_another_learners_problem_are_refused(local_school):
    with refused("ATOM_LOCKED", "one-step-multiply"):
        Pupil(local_school, "two-step").get()
    with refused("ATOM_NOT_FOUND"):
        Pupil(local_school, "calculus").get()
    with refused("PRACTICE_PROBLEM_NOT_FOUND"):
        Pupil(local_school).skip(Pupil(local_school).get())


async def test_the_item_bank_alone_leads_to_mastery_under_the_same_rule(pupil, database):
    practice = pupil.get()
    for _ in range(5):
        assert practice.step == pb.PRACTICE_STEP_PROBLEM
        practice = pupil.solve(practice)
    assert practice.step == pb.PRACTICE_STEP_EXPLAIN and not practice.unlocked
    assert [line.level for line in await database.read(record)] == [1, 1, 2, 2, 3]
    # With the explanation passed first, it is the solving turn that must record mastery.
    practice = pupil.skip(practice)
    first = MAP["one-step-add"]
    state = await database.write(lambda c: progress.note_explained(c, own_id(c), first))
    assert state.needs == progress.Needs(higher_estimate=True)
    while pupil.standings()["one-step-multiply"].locked:
        practice = pupil.get()
        pupil.say(practice, pupil.answer(practice))
    practice = pupil.get()
    assert practice.step == pb.PRACTICE_STEP_MASTERED and practice.problem.question.number == 9
    assert (
        [a.name for a in practice.unlocked] == [practice.next_atom] == ["atoms/one-step-multiply"]
    )


async def test_each_ending_leaves_one_line_that_says_what_it_earned(pupil, database):
    practice = pupil.solve(pupil.get())

    while not (sum_ := re.fullmatch(r"x \+ (\d+) = ([1-9]\d*)", pupil.statement(practice))):
        # Failing every other one keeps the level low, where such problems are common.
        go_on = pupil.solve if practice.problem.question.number % 2 else pupil.skip
        practice = go_on(practice)
    before = len(await database.read(record))
    pupil.say(practice, f"x = {sum_[2]} + {sum_[1]}")
    solved, answer = practice, pupil.answer(practice)
    practice = pupil.solve(practice)
    assert practice.last_result == pb.PRACTICE_RESULT_HELPED
    pupil.learner.talk(pupil.statement(solved), answer)

    for guess in (9001, 9002, 9003):
        pupil.say(practice, f"x = {guess}")
    practice = pupil.solve(practice)
    assert practice.last_result == pb.PRACTICE_RESULT_GUESSED

    skipped, answer = practice, pupil.answer(practice)
    assert pupil.skip(skipped).last_result == pb.PRACTICE_RESULT_SKIPPED
    pupil.say(skipped, answer)

    lines = await database.read(record)
    assert [(r.answered, r.correct, r.hints, r.mistake) for r in (lines[0], *lines[before:])] == [
        (True, True, 0, ""),
        (True, True, 1, "moved-without-sign-change"),
        (True, False, 3, ""),
        (False, False, 0, ""),
    ]
    assert (lines[-1].schema_name, lines[-1].source) == ("one_step_add", skipped.problem.name)


def test_help_on_the_problem_in_another_spelling_counts_against_it(local_school):
    pupil = Pupil(local_school)
    practice = pupil.get()
    other, _ = pupil.learner.talk(turned_round(pupil.statement(practice)), "help")
    assert other.name != practice.problem.dialogue
    after = pupil.solve(practice)
    assert (after.last_result, after.standing.problems_needed) == (pb.PRACTICE_RESULT_HELPED, 5)


def test_only_the_solving_turn_looks_for_a_practice_problem(local_school, monkeypatch):
    pupil, looks, worked_in = Pupil(local_school), [], results.worked_in
    monkeypatch.setattr(results, "worked_in", lambda *a: looks.append(a) or worked_in(*a))
    practice = pupil.get()
    for text in ("help", "x = 9001", pupil.answer(practice), "thanks"):
        pupil.say(practice, text)
    assert len(looks) == 1


async def test_an_expired_dialogue_comes_back_and_its_help_still_counts(pupil, database):
    practice = pupil.get()
    pupil.say(practice, "help")
    aged = dialogue_rows.update().filter_by(name=practice.problem.dialogue).values(turn_time=0)
    await database.write(lambda c: (c.execute(aged), dialogues.expire(c, clock.SECOND)))
    with refused("DIALOGUE_NOT_FOUND"):
        pupil.say(practice, "hello")
    assert pupil.get() == practice
    assert pupil.solve(practice).last_result == pb.PRACTICE_RESULT_HELPED


async def test_racing_requests_set_one_problem_and_record_it_once(pupil, database):
    with ThreadPoolExecutor(4) as threads:
        for done in range(1, 5):
            practice, *twins = threads.map(lambda _: pupil.get(), range(4))
            assert {each.problem.name for each in twins} == {practice.problem.name}
            answer = pupil.answer(practice)
            calls = [(pupil.say, practice, answer), (pupil.skip, practice)] * 2
            for future in [threads.submit(*call) for call in calls]:
                future.result()
            assert len(await database.read(record)) == done
    pupil.client.people.DeleteLearner(people_pb2.DeleteLearnerRequest(name=pupil.learner.name))
    with refused("LEARNER_NOT_FOUND"):
        pupil.get()


@pytest.mark.slow
async def test_a_problem_of_every_atom_can_be_set_and_solved(pupil, database):
    await database.write(place, [atom.id for atom in MAP])
    for atom in MAP:
        pupil.atom = atom.name
        assert pupil.solve(pupil.get()).last_result == pb.PRACTICE_RESULT_UNAIDED
    assert [line.schema_name for line in await database.read(record)] == [a.schemas[0] for a in MAP]


async def test_a_learner_who_keeps_failing_is_led_out_and_back(pupil, database):
    await database.write(place, ["one-step-add", "one-step-multiply"])
    pupil.atom = "atoms/two-step"
    seen = [pupil.get()]
    while len(seen) < 16:
        seen.append(pupil.skip(seen[-1]))
    told = seen[3::3]
    assert [each.step for each in told] == [
        pb.PRACTICE_STEP_OTHER_EXPLANATION,
        pb.PRACTICE_STEP_OTHER_PROBLEMS,
        pb.PRACTICE_STEP_PREREQUISITE,
        pb.PRACTICE_STEP_BACK,
        pb.PRACTICE_STEP_OTHER_EXPLANATION,
    ]
    assert len({each.advice for each in told}) == sum(bool(each.advice) for each in seen) == 5
    assert (told[0].explanation, told[-1].explanation) == (
        lesson_pb2.LESSON_EXPLANATION_SECOND,
        lesson_pb2.LESSON_EXPLANATION_FIRST,
    )
    assert [n for n, each in enumerate(seen) if each.problem.atom.name != pupil.atom] == [9, 10, 11]
    assert len({choosing.shape(pupil.statement(each)) for each in seen[5:9]}) > 1
    assert len({pupil.statement(each) for each in seen}) == len(seen)
    assert pupil.standings()["one-step-add"].weak


def test_a_problem_that_is_then_set_in_a_test_is_taken_back_without_a_mark(local_school):
    pupil = Pupil(local_school)
    practice = pupil.get()
    statement = pupil.statement(practice)
    value = pupil.answer(practice).removeprefix("x = ")
    schema = (
        f'schema "one"\nfamily linear\nanswer {{ r: in {{{value}}} }}\n'
        f'statement "{statement}"\nask "Solve {{statement}}"\n'
    )
    local_school.assign(local_school.quiz(pupil.client.make_paper(schema, count=1)), TEST)
    with refused("HINTS_NOT_ALLOWED"):
        pupil.say(practice, "help")
    after = pupil.skip(practice)
    assert pupil.statement(after) != statement
    assert not after.last_result and not after.standing.HasField("estimate")
    assert pupil.say(after, pupil.answer(after)).reply.stage == hint_pb2.STAGE_SOLVED


async def test_a_story_is_shown_unless_it_gives_the_answer_away(pupil, database, peers):
    practice = pupil.get()

    async def shown(story):
        async def tell(learner, atom, item):
            assert (atom.name, item.statement) == (pupil.atom, pupil.statement(practice))
            return story

        request = pb.GetPracticeRequest(atom=pupil.atom)
        sealed = await Practices(database, peers, tell).GetPractice(request, None)
        return pb.GetPracticeResponse.FromString(sealed.content).practice.problem.story

    assert await shown("A team has scored x goals.") == "A team has scored x goals."
    assert await shown(f"A team finds that {pupil.answer(practice)}.") == ""
