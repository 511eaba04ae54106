import pytest

from support.models import ScriptedModel, as_json, completion
from wellposed_runtime.models import structured
from wellposed_runtime.models.client import connected
from wellposed_runtime.models.failures import ModelFailed
from wellposed_runtime.models.settings import ModelSettings

SCHEMA = {"type": "object", "properties": {"n": {"type": "number"}}, "required": ["n"]}


async def ask(script, times=1):
    with ScriptedModel() as server:
        server.script = script
        async with connected(ModelSettings(server.url, seconds=60)) as model:
            for _ in range(times):
                found = await structured.ask(model, [], 50, "count", SCHEMA)
    return found, server.requests


def format_of(request):
    return request.json.get("response_format", {}).get("type")


@pytest.mark.parametrize("refused", [0, 1, 2])
async def test_it_falls_back_to_what_the_server_takes_and_never_rests_for_that(refused):
    formats = ["json_schema", "json_object", None]
    refusal = as_json({"error": "response_format is not supported"}, 400)
    found, requests = await ask(
        lambda request: refusal if format_of(request) in formats[:refused] else '{"n": 2}', times=4
    )
    assert (found.value, found.fault) == ({"n": 2}, "")
    assert list(map(format_of, requests)) == formats[: refused + 1] * 4
    assert requests[0].json["response_format"]["json_schema"]["schema"] == SCHEMA


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        ('{"n": "2"}', "$.n"),
        ("{}", "required"),
        ('{"n": ', "not valid JSON"),
        ('{"n": NaN}', "not valid JSON"),
        ('{"n": 1e999}', "not valid JSON"),
        (completion('{"n": 2}', "length"), "cut off"),
    ],
)
async def test_a_reply_that_does_not_fit_has_a_fault_and_no_value(reply, fault):
    found, _ = await ask(reply)
    assert found.value is None
    assert fault in found.fault


async def test_a_fence_is_taken_off():
    assert (await ask('```json\n{"n": 2}\n```'))[0].value == {"n": 2}


async def test_another_refusal_is_a_failure():
    with pytest.raises(ModelFailed, match="400"):
        await ask(as_json({"error": "the prompt is too long"}, 400))
