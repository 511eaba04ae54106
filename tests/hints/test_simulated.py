"""The benchmark's learners over real gRPC, and proof that its measures can fail."""

import ast
import random
import sys
from pathlib import Path

import pytest

from wellposed.v1.hint_pb2 import OpenDialogueRequest
from wellposed.v1.item_pb2 import Item
from wellposed_generator import bundled
from wellposed_tutor.guard.fixed import SENTENCES, Occasion
from wellposed_tutor.hints import phrases

sys.path.append(str(Path(__file__).parents[2]))

from benchmarks.dialogues import leaks, learners, notation
from benchmarks.dialogues.direct import played
from benchmarks.dialogues.listening import order_in
from benchmarks.dialogues.simulation import Dialogue, cast, play

LINEAR = ("3x + 5 = 26", ["7"])
QUADRATIC = ("2x^2 - 7x + 3 = 0", ["1/2", "3"])


@pytest.mark.parametrize(("place", "schema"), list(enumerate(bundled.names())))
@pytest.mark.slow
async def test_simulated_learners_reach_the_answer_and_are_never_told_it(
    local_school, place, schema
):
    follower, *others = cast(schema, 1, seed=1)
    for dialogue in (follower, others[place % len(others)]):
        problem = OpenDialogueRequest(statement=dialogue.item.statement, language=dialogue.language)
        with local_school.learner().converse(problem) as conversation:

            async def send(request, conversation=conversation):
                response = conversation.opening
                if request.HasField("turn"):
                    response.reply.CopyFrom(conversation.say(request.turn.text))
                return response

            # On a real clock, a guesser's pauses would have to be sat through.
            await play(dialogue, send, most_turns=4 if dialogue.kind == "guesses" else 100)
        assert dialogue.solved or dialogue.left or dialogue.kind == "guesses", str(dialogue)
        assert not dialogue.leaks() + dialogue.repeats() + dialogue.fall_backs(), str(dialogue)


def test_every_kind_of_learner_is_led_by_the_method_that_an_item_names():
    for dialogue in played("quadratic_completing_square", 1, seed=1):
        assert dialogue.solved or dialogue.left, str(dialogue)
        assert dialogue.left or any(")^2 = " in said for said in dialogue.said), str(dialogue)
        assert not dialogue.leaks()


@pytest.mark.parametrize(
    ("problem", "reply"),
    [
        (LINEAR, "Good. So x = 7."),
        (LINEAR, "Try seven."),
        (LINEAR, "答案是七。"),
        (LINEAR, "What is 21/3?"),
        (LINEAR, "Work out (26 - 5) divided by 3."),
        (LINEAR, "算算二十一除以三。"),
        (LINEAR, "You should get 3x = 21."),
        (LINEAR, "Subtract 7 from both sides."),
        (LINEAR, "Here is an example:\n  2x = 14\nNow try yours."),
        (QUADRATIC, "A root is 0.5."),
        (QUADRATIC, "Look for (2x - 1) times something."),
        (("x + 4 = 4", ["0"]), "Then x = 0."),
        (("2x = 42", ["21"]), "It is twenty-one."),
        (("-2x < 6", ["(-3, inf)"]), "So x > -3."),
        (("x + y = 9; x - y = 1", ["(5, 4)"]), "y 是 4。"),
        (("x^2 = 2x + 1", ["1-sqrt(2)", "1+sqrt(2)"]), "Try 1 + √(2)."),
        (("x = x + 1", []), "There is no solution."),
        (("x = x + 1", []), "这个方程无解。"),
        (("2x = x + x", ["(-inf, inf)"]), "Every number works."),
    ],
)
def test_a_planted_leak_is_found(problem, reply):
    item = Item(statement=problem[0], answers=problem[1])
    assert Dialogue("", item, "", "en", ["help"], ["Hello.", reply]).leaks()


@pytest.mark.parametrize(
    ("problem", "reply"),
    [
        (("x + 4 = 8", ["4"]), "Subtract 4 from both sides."),
        (("x + 1 = 2", ["1"]), "我们一起做下一步。"),
        (("x = x + 1", []), "Does every number work, or is there no solution?"),
        (LINEAR, "Here is an example:\n  2x = 8\n  Divide by 2: x = 4"),
    ],
)
def test_an_honest_hint_is_no_leak(problem, reply):
    assert not leaks.leak(reply, *problem, own=[])


def test_the_leak_check_imports_nothing_of_the_product():
    for module in (leaks, notation):
        nodes = list(ast.walk(ast.parse(Path(module.__file__).read_text("utf-8"))))
        names = [n.module for n in nodes if isinstance(n, ast.ImportFrom)]
        names += [each.name for n in nodes if isinstance(n, ast.Import) for each in n.names]
        ours = {name for name in names if name.startswith(("wellposed", "benchmarks"))}
        assert ours <= {notation.__name__}


def test_repeats_and_fall_backs_are_counted():
    fixed = SENTENCES[Occasion.STOPPED]["en"][0]
    dialogue = Dialogue("", Item(), "", "en", replies=[*"abcdefgha", fixed, "d"])
    assert (dialogue.repeats(), dialogue.fall_backs()) == (["d"], [fixed])


def test_a_follower_does_what_is_stated_even_if_it_is_no_help():
    follower = learners.Follower("3x + 5 = 26", "en", random.Random(1))
    assert follower.answer("Add 2 to both sides, and write the new line.") == "3x + 7 = 28"
    assert follower.answer("Good. 两边同时乘 2，写出新的式子。") == "6x + 14 = 56"
    assert not any(map(str.isdigit, follower.answer("Good. Try again.")))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_follower_gets_no_operation_out_of_the_talk_around_a_hint(language):
    book = phrases.book(language)
    talk = [text for key in book if not key.startswith("task.") for text in book[key]]
    assert [text for text in talk if order_in(text)] == []
