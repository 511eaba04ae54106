"""A model is set by the environment, and an operator can see how it does."""

import json
import subprocess
import sys

from local_cluster.process import free_port
from support.clusters import Replica
from support.models import ScriptedModel, as_json
from support.programs import environment, log_lines, metrics_of
from wellposed.client import Client
from wellposed.v1.hint_pb2 import OpenDialogueRequest
from wellposed_cli import learners

KEY = "sk-very-secret"


def test_every_outcome_is_counted_and_no_key_or_text_is_logged(tmp_path):
    with ScriptedModel() as model:
        steps = iter(
            [
                lambda _: "Take a deep breath.",
                lambda _: "It is seven.",
                lambda _: as_json({"error": f"{KEY} is wrong"}, 401),
                model.hang,
                lambda _: as_json({}, 429, Retry_After=600),
            ]
        )
        model.script = lambda request: next(steps)(request)
        settings = {
            "WELLPOSED_MODEL_URL": model.url,
            "WELLPOSED_MODEL_KEY": KEY,
            "WELLPOSED_MODEL_SECONDS": "2",
            "WELLPOSED_LOG_LEVEL": "debug",
        }
        server = Replica("", f"127.0.0.1:{free_port()}", tmp_path, settings)
        try:
            server.start()
            request = OpenDialogueRequest(statement="3x + 5 = 26")
            with (
                Client(server.address) as client,
                client.converse(request, learners.headers(client, None)) as conversation,
            ):
                texts = [conversation.say("ok").text for _ in range(6)]
            counted = {
                n.split('"')[1]: v for n, v in metrics_of(server).items() if "turns_total" in n
            }
            assert server.stop() == 0
        finally:
            server.kill()
    assert ["breath" in text for text in texts] == [True, *[False] * 5]
    outcomes = ["used", "dropped_number", "refused", "timeout", "rate_limited", "resting"]
    assert counted == dict.fromkeys(outcomes, 1)
    assert [each.headers["Authorization"] for each in model.requests] == [f"Bearer {KEY}"] * 5
    lines = log_lines(server)
    failures = [line["reason"] for line in lines if line["event"] == "model failed"]
    assert failures == ["refused", "timeout", "rate_limited"]
    assert not any(text in json.dumps(lines) for text in (KEY, "seven", "breath"))


def test_a_bad_setting_stops_the_tutor_at_the_start(run):
    done = run("serve", env={"WELLPOSED_MODEL_URL": "localhost:8080"}, status=2)
    assert "WELLPOSED_MODEL_URL must be an http or https URL" in done.stderr


def test_without_a_model_the_http_library_is_not_loaded():
    code = """
import sys
from wellposed_cli.connect import connect
with connect(("tutor",), None, None):
    print("wellposed_tutor.service" in sys.modules, "aiohttp" in sys.modules)
"""
    output = subprocess.check_output([sys.executable, "-c", code], env=environment())
    assert output.split() == [b"True", b"False"]
