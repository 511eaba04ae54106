import asyncio
import gzip
import traceback
from email.utils import formatdate
from time import time

import pytest

from support.models import Response, ScriptedModel, as_json, completion
from wellposed_runtime.models.client import MOST_BYTES, connected
from wellposed_runtime.models.failures import Failure, ModelFailed
from wellposed_runtime.models.resting import FAILURES_IN_A_ROW
from wellposed_runtime.models.settings import ModelSettings, from_environment

MESSAGES = [{"role": "user", "content": "你好"}]
KEY = "sk-" + "secret"


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def server():
    with ScriptedModel() as scripted:
        yield scripted


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def model(server, clock):
    async with connected(ModelSettings(server.url, "any-name", KEY, 20, 2), clock) as client:
        yield client


async def outcome(model):
    try:
        return await model.complete(MESSAGES, 50)
    except ModelFailed as error:
        assert KEY not in "".join(traceback.format_exception(error))
        return error.failure


async def until(condition):
    while not condition():  # noqa: ASYNC110
        await asyncio.sleep(0.01)


async def test_a_call_is_a_chat_completion(server, model):
    server.script = " Hello. "
    assert await outcome(model) == "Hello."
    [request] = server.requests
    assert request.path == "/v1/chat/completions"
    assert request.headers["Authorization"] == f"Bearer {KEY}"
    assert request.json == {"model": "any-name", "messages": MESSAGES, "max_tokens": 50}


async def test_no_name_or_key_is_made_up(server):
    async with connected(ModelSettings(server.url)) as model:
        await outcome(model)
    assert "Authorization" not in server.requests[0].headers
    assert "model" not in server.requests[0].json


def raw(data):
    return lambda _request: lambda socket: socket.write(data)


BAD = {
    "null choices": (as_json({"choices": None}), Failure.EMPTY),
    "no choices": (as_json({"choices": []}), Failure.EMPTY),
    "null content": (completion(None), Failure.EMPTY),
    "blank content": (completion(" \n"), Failure.EMPTY),
    "cut off": (completion("Try this.", "length"), Failure.CUT_OFF),
    "filtered": (completion("Try this.", "content_filter"), Failure.CUT_OFF),
    "a number as content": (completion(7), Failure.MALFORMED),
    "an error with 200": (as_json({"error": {"message": KEY}}), Failure.MALFORMED),
    "a list": (as_json([]), Failure.MALFORMED),
    "html": (Response(b"<html>"), Failure.MALFORMED),
    "not utf-8": (Response(b'{"a": "\xff"}'), Failure.MALFORMED),
    "deep": (Response(b"[" * 100_000), Failure.MALFORMED),
    "compressed": (
        Response(gzip.compress(completion("Hi.").body), headers={"Content-Encoding": "gzip"}),
        Failure.MALFORMED,
    ),
    "huge": (completion("a" * MOST_BYTES), Failure.TOO_LARGE),
    "bad request": (as_json({"error": "no"}, 400), Failure.REFUSED),
    "bad key": (as_json({"error": f"{KEY} is wrong"}, 401), Failure.REFUSED),
    "broken": (Response(status=500), Failure.REFUSED),
    "redirect": (Response(status=307, headers={"Location": "/elsewhere"}), Failure.REFUSED),
    "rate limit": (Response(status=429), Failure.RATE_LIMITED),
    "hung up": (raw(b""), Failure.UNREACHABLE),
    "not http": (raw(b"hello\r\n\r\n"), Failure.UNREACHABLE),
    "short body": (raw(b"HTTP/1.0 200 OK\r\nContent-Length: 9\r\n\r\n{"), Failure.UNREACHABLE),
}


@pytest.mark.parametrize("case", BAD)
async def test_each_bad_response_is_one_named_failure(server, model, case):
    server.script, failure = BAD[case]
    assert await outcome(model) is failure
    assert len(server.requests) == 1


@pytest.mark.capped
async def test_a_response_of_256_kib(server, model):
    room = MOST_BYTES - len(completion("").body)
    server.script = completion("a" * room)
    assert await outcome(model) == "a" * room
    server.script = completion("a" * (room + 1))
    assert await outcome(model) is Failure.TOO_LARGE


@pytest.mark.parametrize("script", ["hang", "drip"])
async def test_the_deadline_is_for_the_whole_call(server, script):
    server.script = getattr(server, script)
    async with connected(ModelSettings(server.url, seconds=0.2)) as model:
        assert await outcome(model) is Failure.TIMEOUT


async def test_a_server_that_has_gone_is_unreachable():
    with ScriptedModel() as server:
        pass
    async with connected(ModelSettings(server.url)) as model:
        assert await outcome(model) is Failure.UNREACHABLE


@pytest.mark.parametrize("status", [429, 503])
@pytest.mark.parametrize("form", [str, lambda seconds: formatdate(time() + seconds, usegmt=True)])
async def test_no_call_is_made_until_retry_after(server, model, clock, status, form):
    server.script = as_json({}, status, Retry_After=form(600))
    await outcome(model)
    server.script, clock.now = "Back.", 500
    assert await outcome(model) is Failure.RESTING
    assert len(server.requests) == 1
    clock.now = 601
    assert await outcome(model) == "Back."


@pytest.mark.capped
@pytest.mark.parametrize(
    ("asked", "rest"),
    [(3599, 3599), (3600, 3600), (3601, 3600), ("Fri, 31 Dec 9999 00:00:00 GMT", 3600)],
)
async def test_retry_after_is_honoured_for_up_to_an_hour(server, model, clock, asked, rest):
    server.script = as_json({}, 429, Retry_After=asked)
    assert await outcome(model) is Failure.RATE_LIMITED
    server.script, clock.now = "Back.", rest - 0.001
    assert await outcome(model) is Failure.RESTING
    clock.now = rest
    assert await outcome(model) == "Back."


async def test_a_failing_server_is_left_alone_for_longer_and_longer(server, model, clock):
    server.script = Response(status=500)
    called = []
    for clock.now in range(200):
        if await outcome(model) is not Failure.RESTING:
            called.append(clock.now)
    assert called == [0, 1, 2, 7, 17, 37, 77, 137, 197]
    server.script, clock.now = "Back.", 260
    assert [await outcome(model), await outcome(model)] == ["Back."] * 2


async def test_only_one_call_waits_to_see_if_a_server_is_back(server, model, clock):
    server.script = Response(status=500)
    for _ in range(FAILURES_IN_A_ROW):
        await outcome(model)
    server.script, clock.now = server.hang, 100
    trial = asyncio.create_task(outcome(model))
    await until(lambda: len(server.requests) > FAILURES_IN_A_ROW)
    assert await outcome(model) is Failure.RESTING
    server.released.set()
    assert await trial == "At last."


async def test_calls_past_the_cap_fail_and_a_cancelled_one_frees_its_place(server, model):
    server.script = server.hang
    first, second = (asyncio.create_task(outcome(model)) for _ in range(2))
    await until(lambda: len(server.requests) == 2)
    assert await outcome(model) is Failure.BUSY
    first.cancel()
    await asyncio.wait([first])
    server.script = "Room."
    assert await outcome(model) == "Room."
    server.released.set()
    assert await second == "At last."


async def test_the_newer_name_for_the_limit_is_used_once_a_server_asks_for_it(server, model):
    refusal = as_json({"error": {"message": "Use 'max_completion_tokens' instead."}}, 400)
    server.script = lambda request: refusal if "max_tokens" in request.json else "Fine."
    assert [await outcome(model), await outcome(model)] == ["Fine."] * 2
    assert [each.json.get("max_completion_tokens") for each in server.requests] == [None, 50, 50]
    server.script = refusal
    assert await outcome(model) is Failure.REFUSED


@pytest.mark.parametrize(
    ("suffix", "value"),
    [
        ("URL", "localhost:8080"),
        ("URL", "ftp://localhost/v1"),
        ("URL", "http://localhost:port/v1"),
        ("URL", f"http://user:{KEY}@localhost/v1"),
        ("URL", f"http://localhost/v1?key={KEY}"),
        ("KEY", f"{KEY}\nHost: other"),
        ("SECONDS", "nan"),
        ("SECONDS", "600"),
        ("CALLS", "many"),
        ("CALLS", "0"),
    ],
)
def test_a_bad_setting_is_named_and_not_quoted(suffix, value):
    name = f"WELLPOSED_MODEL_{suffix}"
    with pytest.raises(ValueError, match=name) as caught:
        from_environment({"WELLPOSED_MODEL_URL": "http://localhost/v1", name: value})
    assert KEY not in str(caught.value)


def test_settings_need_a_url_and_do_not_show_their_key():
    environment = {"WELLPOSED_MODEL": "small", "WELLPOSED_MODEL_KEY": KEY}
    assert from_environment(environment) is None
    settings = from_environment(environment | {"WELLPOSED_MODEL_URL": "https://localhost/v1"})
    assert (settings.name, settings.key) == ("small", KEY)
    assert KEY not in repr(settings)
