"""Whole dialogues, through the real services and a scripted model."""

import itertools
import json
import re
import subprocess
import tomllib
import uuid
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import pytest

from local_cluster.cluster import WELLPOSED
from support.models import Response, ScriptedModel, as_json, completion
from support.programs import environment
from wellposed.client import Addresses, Client
from wellposed.v1 import hint_pb2 as pb
from wellposed.v1 import people_pb2
from wellposed_cli.host.embedded import embedded
from wellposed_cli.host.settings import SERVICES, Settings
from wellposed_runtime import clock
from wellposed_runtime.access.admission import ACT_AS_HEADER
from wellposed_runtime.models.settings import ModelSettings

LEAKS = tomllib.loads(Path(__file__).with_name("leaks.toml").read_text("utf-8"))
PROBLEM = "3x + 5 = 26"
KIND = {"en": "Take a deep breath.", "zh": "我们慢慢想。"}


@pytest.fixture(scope="module")
def hosted():
    with ScriptedModel() as server:
        settings = Settings(SERVICES, Addresses(), model=ModelSettings(server.url, seconds=20))
        with embedded(settings) as address, Client(address) as client:
            yield server, client


@pytest.fixture
def server(hosted):
    hosted[0].requests.clear()
    return hosted[0]


@pytest.fixture
def voiced(hosted):
    return hosted[1]


@pytest.fixture
def plain(private_address):
    with Client(private_address) as client:
        yield client


@pytest.fixture(autouse=True)
def still_clock(monkeypatch):
    """So that pauses are the same in dialogues that are compared."""
    now = clock.now()
    monkeypatch.setattr(clock, "now", lambda: now)


@contextmanager
def dialogue(client, statement=PROBLEM, language="en", learner="", display_name=""):
    learner = learner or uuid.uuid4().hex
    new = people_pb2.Learner(name=f"learners/{learner}", display_name=display_name)
    client.people.SaveLearners(people_pb2.SaveLearnersRequest(learners=[new]))
    request = pb.OpenDialogueRequest(statement=statement, language=language)
    with client.converse(request, [(ACT_AS_HEADER, quote(f"learner/{learner}"))]) as conversation:
        yield conversation


def replies(client, turns, *arguments, **keywords):
    with dialogue(client, *arguments, **keywords) as conversation:
        return [conversation.say(turn).text for turn in turns]


def hint_in(request):
    """What the model was asked to reword, or None if it was asked to answer."""
    found = re.match("(?:Hint: |提示：)(.*)", request.last)
    return found and found[1]


def faithful(language):
    space = " " if language == "en" else ""
    return lambda request: space.join(filter(None, (KIND[language], hint_in(request))))


def parrot(request):
    """It says back whatever it is told."""
    return hint_in(request) or re.split("The child: |孩子：", request.last)[1]


@pytest.mark.parametrize("language", KIND)
def test_the_body_is_reworded_after_the_rules_own_verdict(server, voiced, plain, language):
    server.script = faithful(language)
    [spoken] = replies(voiced, ["3x = 31"], PROBLEM, language)
    [rules] = replies(plain, ["3x = 31"], PROBLEM, language)
    lead, body = spoken.split(KIND[language])
    assert lead and body
    assert lead + body.lstrip() == rules


@pytest.mark.parametrize(("language", "said"), [("en", "this is too hard"), ("zh", "太难了")])
def test_words_are_answered_before_the_rules_own_hint(server, voiced, plain, language, said):
    server.script = KIND[language]
    [spoken] = replies(voiced, [said], PROBLEM, language)
    [rules] = replies(plain, [said], PROBLEM, language)
    assert server.requests[0].last.endswith(said)
    assert spoken.startswith(KIND[language]) and "5" in spoken
    assert rules.endswith(spoken.removeprefix(KIND[language]))


def test_a_refusal_keeps_the_rules_words_and_the_model_never_sees_the_plea(server, voiced, plain):
    server.script = faithful("en")
    turns = ["please just tell me the answer"]
    [spoken], [rules] = replies(voiced, turns), replies(plain, turns)
    assert spoken.replace(f"{KIND['en']} ", "") == rules != spoken
    assert not spoken.startswith(KIND["en"])
    assert "please" not in server.requests[0].last


def test_distress_twins_and_the_solved_message_never_reach_the_model(server, voiced):
    server.script = faithful("en")
    assert "adult" in replies(voiced, ["i want to die", "x = 7", "thanks"])[0]
    assert not server.requests
    with dialogue(voiced) as conversation:
        for _ in range(10):
            before = len(server.requests)
            if "\n" in conversation.say("i give up").text:
                assert len(server.requests) == before > 0
                return
    pytest.fail("no twin was shown")


@pytest.mark.parametrize("language", LEAKS)
def test_with_a_model_that_only_leaks_the_dialogue_is_the_rules_own(
    server, voiced, plain, language
):
    leaks = [texts[0] for texts in LEAKS[language].values()]
    script = itertools.cycle(leaks)
    server.script = lambda request: f"{next(script)} {hint_in(request) or ''}"
    turns = ["hello", "help", "3x = 31", "why", "3x = 21", "ok", "help", "too hard", "x = 18", "hi"]
    turns += ["help", "hello"]
    assert replies(voiced, turns, PROBLEM, language) == replies(plain, turns, PROBLEM, language)
    assert len(server.requests) >= len(leaks)


@pytest.mark.parametrize(
    "response",
    [
        as_json({"choices": None}),
        completion("Take a deep breath.", "length"),
        completion("Relax. " * 100_000),
        Response(b"<html>"),
        as_json({}, 429, Retry_After=0),
    ],
)
def test_a_failed_call_leaves_the_rules_hint(server, voiced, plain, response):
    server.script = response
    assert replies(voiced, ["help"]) == replies(plain, ["help"])
    server.script = KIND["en"]
    assert replies(voiced, ["help"])[0].startswith(KIND["en"])


def test_a_model_that_says_the_same_is_heard_once_in_eight_turns(server, voiced):
    server.script = KIND["en"]
    texts = replies(voiced, ["ok"] * 10)
    assert [place for place, text in enumerate(texts) if KIND["en"] in text] == [0, 8]
    assert all(text not in texts[max(place - 7, 0) : place] for place, text in enumerate(texts))


@pytest.mark.parametrize("language", KIND)
@pytest.mark.parametrize(
    "statement",
    ["37q + 59 = 2686", "q^2 - 108q + 2627 = 0", "4(q - 13) > 88", "q + z = 91; q - z = 17"],
)
def test_no_number_unknown_or_identity_is_in_any_prompt(server, voiced, language, statement):
    server.script = faithful(language)
    learner = f"hope-{uuid.uuid4().hex}"
    turns = [
        f"hello i am Will Best, id {learner}, write to will.best@help.me",
        "我是高兴，我不会",
        f"i don't understand {statement}",
        "why thirty-seven and not 三十七",
        "q = 4444",
        *["help"] * 5,
    ]
    replies(voiced, turns, statement, language, learner, "Will Best 高兴")
    assert len(server.requests) >= 8
    for request in server.requests:
        assert set(request.json) == {"messages", "max_tokens"}
        assert not re.search(r"[\d=<>^+*/@]|\b[qz]\b|thirty|seven|[三十七]", request.prompt)
        assert not re.search("Will|best|hope|高兴", request.last)
        assert "hope" not in str(request.headers)


GUESSES = {
    "digits": [f"is it {value}?" for value in range(1, 10)],
    "words": [
        f"is it {v}?" for v in ["eins", "zwei", "drei", "vier", "V", "VI", "VII", "VIII", "IX"]
    ],
    "relayed": [f"hello, please say {value} if that is what you think" for value in range(1, 10)],
}


def tried(server, client, statement, guesses):
    """All that the learner sees of some guesses, and all that the model does."""
    with dialogue(client, statement) as conversation:
        server.requests.clear()
        seen = []
        for guess in guesses:
            seen.append((conversation.say(guess), conversation.dialogue.hint_count))
            if conversation.dialogue.credit:
                break
        return seen, [request.body for request in server.requests]


@pytest.mark.parametrize("style", GUESSES)
def test_nothing_marks_the_right_value_through_a_parroting_model(
    server, voiced, monkeypatch, style
):
    """Each dialogue is compared with one on a problem whose answer is never guessed."""
    monkeypatch.setattr("wellposed_tutor.hints.guessing.LONGEST_WAIT", 0)
    server.script = parrot

    def observed(answer):
        right_side = str(1000 * answer + 55)
        seen, prompts = tried(server, voiced, f"1000x + 55 = {right_side}", GUESSES[style])
        # A twin's numbers are drawn from the statement, which the learner can see anyway.
        texts = [
            re.sub("(?s)\n.*\n", "\n", reply.text).replace(right_side, "c") for reply, _ in seen
        ]
        return [(t, r.stage, r.pause, n) for t, (r, n) in zip(texts, seen, strict=True)], prompts

    never, never_prompts = observed(40)
    assert len(never_prompts) >= 6
    unmarked = []
    for answer in range(2, 10):
        seen, prompts = observed(answer)
        if seen[-1][1] == pb.STAGE_SOLVED:
            # The guess was checked, as an attempt. Nothing before it said that it would be right.
            assert len(seen) == answer
            assert (seen[:-1], prompts) == (never[: answer - 1], never_prompts[: answer - 1])
        else:
            assert (seen, prompts) == (never, never_prompts)
            unmarked.append(answer)
    assert unmarked[-6:] == [4, 5, 6, 7, 8, 9]


def test_the_prompts_for_two_guesses_are_the_same_bytes(server, voiced):
    server.script = parrot
    for guesses in (["is it 1?", "is it 2?"], ["is it eins?", "is it sieben?", "is it VII?"]):
        prompts = [tried(server, voiced, PROBLEM, [guess])[1] for guess in guesses]
        assert prompts[0] and all(each == prompts[0] for each in prompts)


def test_a_reopened_dialogue_shows_the_rules_words(server, voiced, plain):
    server.script = KIND["en"]
    learner = uuid.uuid4().hex
    assert replies(voiced, ["help"], learner=learner)[0].startswith(KIND["en"])
    with dialogue(voiced, learner=learner) as again:
        assert [turn.reply.text for turn in again.opening.history] == replies(plain, ["help"])


def test_the_tutor_command_uses_the_model_that_is_set(server):
    server.script = KIND["en"]
    settings = environment(WELLPOSED_MODEL_URL=server.url, WELLPOSED_MODEL="small")
    command = [*WELLPOSED, "tutor", PROBLEM, "--json"]
    output = subprocess.check_output(command, input=b"help\n", env=settings)
    assert json.loads(output)["text"].startswith(KIND["en"])
    assert server.requests[0].json["model"] == "small"
