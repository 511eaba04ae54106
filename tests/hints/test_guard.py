"""No text reaches a learner but through the gate, and nothing weakens the gate."""

import dataclasses
import inspect
import tomllib
from pathlib import Path
from types import SimpleNamespace

import grpc
import pytest

from wellposed.client import AsyncClient, Unreachable
from wellposed.v1 import hint_pb2 as pb
from wellposed.v1.hint_pb2_grpc import HintServiceStub
from wellposed.v1.screening_pb2 import ScreenHintResponse, ScreenResult
from wellposed_runtime.access.policy import ALLOWED
from wellposed_runtime.caller import Role
from wellposed_tutor.guard import Gate, Screened, Sealed, Secret, fixed, outlet, seal
from wellposed_tutor.guard.passes import Unscreened
from wellposed_tutor.guard.stamp import Stamp
from wellposed_tutor.hints.phrases import REMEMBERED
from wellposed_tutor.service import Service

SECRET = Secret("3x + 5 = 26", "7")


async def test_the_gate_passes_a_hint_and_stops_the_answer(private_address):
    texts = ["Subtract 5 from both sides.", "It is seven.", "x = 21/3"]
    async with AsyncClient(private_address) as peers:
        passed = await Gate(peers).screen([(SECRET, text) for text in texts])
    assert [each and each.text for each in passed] == [texts[0], None, None]


async def test_a_story_may_use_its_problems_numbers_but_not_state_the_answer(private_address):
    story = "You have x coins, win 5 more, and end with 10."
    texts = [story, f"{story} So x is 5.", f"{story} You had five."]
    async with AsyncClient(private_address) as peers:
        passed = await Gate(peers).stories([(Secret("x + 5 = 10"), text) for text in texts])
    assert [each and each.text for each in passed] == [story, None, None]


async def test_nothing_passes_that_the_verifier_did_not_call_safe():
    async def silent(_):
        return ScreenHintResponse(results=[ScreenResult()])

    async def away(_):
        raise Unreachable("verifier", "away")

    def gate(answer):
        return Gate(SimpleNamespace(algebra=SimpleNamespace(ScreenHint=answer)))

    assert await gate(silent).screen([(SECRET, "Hello.")]) == [None]
    with pytest.raises(Unreachable):
        await gate(away).screen([(SECRET, "Hello.")])


def test_labels_and_prose_cannot_state_a_value():
    assert [Gate.label(text).text for text in ("Week 7", "Hint: x = 7")] == ["Week 7", ""]
    assert Gate.prose("Keep both sides level.").text
    for text in ("Try ７.", "答案是七"):
        with pytest.raises(Unscreened):
            Gate.prose(text)


def test_the_gate_takes_no_settings():
    assert list(inspect.signature(Gate).parameters) == ["peers"]


def test_a_pass_cannot_be_made_or_changed_outside_the_guard():
    for make in (lambda: Screened(Stamp(), "x = 7"), lambda: Sealed(None, b"x = 7")):
        with pytest.raises(Unscreened):
            make()
    passed = Gate.label("Week 3")
    with pytest.raises(dataclasses.FrozenInstanceError):
        passed.text = "x = 7"
    with pytest.raises((TypeError, ValueError)):
        dataclasses.replace(passed, text="x = 7")


def test_a_response_is_sealed_only_if_each_of_its_texts_passed_whole():
    passed = Gate.label("Well done.")
    response = pb.ConverseResponse(reply={"text": passed.text})
    assert pb.ConverseResponse.FromString(seal(response, passed).content) == response
    for wrong in (
        pb.ConverseResponse(reply={"text": passed.text + " It is 7."}),
        pb.ConverseResponse(reply={"text": passed.text}, history=[{"reply": {"text": "7"}}]),
    ):
        with pytest.raises(Unscreened, match=r"Reply\.text"):
            seal(wrong, passed, SimpleNamespace(text="7"))


async def test_the_outlet_sends_nothing_that_is_not_sealed():
    class Careless:
        async def Converse(self, requests, _):
            yield pb.ConverseResponse(reply={"text": "x = 7"})

        async def OpenDialogue(self, request, _):
            return pb.OpenDialogueResponse(reply={"text": "x = 7"})

        async def TakeTurn(self, request, _):
            return seal(pb.TakeTurnResponse(reply={"stage": pb.STAGE_ERROR}))

    server = grpc.aio.server()
    outlet.serve(pb.DESCRIPTOR, "HintService", Careless(), server)
    port = server.add_insecure_port("127.0.0.1:0")
    await server.start()
    async with grpc.aio.insecure_channel(f"127.0.0.1:{port}") as channel:
        stub = HintServiceStub(channel)
        assert (await stub.TakeTurn(pb.TakeTurnRequest())).reply.stage == pb.STAGE_ERROR
        for call in (stub.OpenDialogue(pb.OpenDialogueRequest()), stub.Converse().read()):
            with pytest.raises(grpc.RpcError) as caught:
                await call
            assert "x = 7" not in caught.value.details()
    await server.stop(0)


def test_every_service_of_a_learners_is_behind_the_outlet_and_the_import_rule(monkeypatch):
    served = {}
    monkeypatch.setattr(outlet, "serve", lambda file, name, *_: served.update({name: file.name}))
    server = SimpleNamespace(
        add_generic_rpc_handlers=lambda *_: None, add_registered_method_handlers=lambda *_: None
    )
    Service(None, None, SimpleNamespace(algebra=None)).add_to(server)
    theirs = {path for path, roles in ALLOWED.items() if Role.LEARNER in roles}
    assert theirs and {path.split("/")[1].rpartition(".")[2] for path in theirs} <= served.keys()
    settings = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())
    contracts = settings["tool"]["importlinter"]["contracts"]
    protected = {module for each in contracts for module in each.get("protected_modules", ())}
    stubs = {name.replace("/", ".").replace(".proto", "_pb2_grpc") for name in served.values()}
    assert stubs <= protected


@pytest.mark.parametrize("occasion", [fixed.Occasion.STOPPED, fixed.Occasion.AWAY])
@pytest.mark.parametrize("language", ["en", "zh"])
def test_fixed_sentences_do_not_repeat_within_seven_turns(occasion, language):
    said = {Gate.instead(occasion, language, turn).text for turn in range(5, 6 + REMEMBERED)}
    assert len(said) == REMEMBERED + 1


@pytest.mark.parametrize(
    ("arguments", "variable"),
    [
        (["serve"], "WELLPOSED_GUARD"),
        (["tutor", "2x = 6"], "WELLPOSED_TUTOR_REVEAL_ANSWERS"),
        (["serve", "--disable-gate"], ""),
    ],
)
def test_a_setting_against_the_guard_stops_the_start(run, arguments, variable):
    done = run(*arguments, status=2, env={variable: "off"} if variable else {})
    assert f"{variable or arguments[-1]} is no setting" in done.stderr
