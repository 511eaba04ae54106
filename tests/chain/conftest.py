import json
import uuid

import pytest

from support.models import ScriptedModel
from wellposed.client import Addresses, Client
from wellposed.v1 import chain_pb2 as pb
from wellposed.v1.tool_pb2 import CallToolRequest
from wellposed_cli.host.embedded import embedded
from wellposed_cli.host.settings import Settings
from wellposed_runtime.models.settings import ModelSettings


@pytest.fixture(scope="session")
def chain_host():
    """A scripted model, and the address of services that use it and may run code."""
    with ScriptedModel() as model:
        settings = Settings(
            ("generator", "assembler", "verifier"),
            Addresses(),
            model=ModelSettings(model.url, "scripted"),
            run_code=True,
        )
        with embedded(settings) as address:
            yield model, address


@pytest.fixture
def model(chain_host):
    chain_host[0].requests.clear()
    return chain_host[0]


@pytest.fixture
def chain(chain_host):
    with Client(chain_host[1]) as client:
        yield client.chain


@pytest.fixture
def task():
    return f"solveTasks/{uuid.uuid4().hex}"


@pytest.fixture
def use(chain, task):
    """Calls a tool, and gives its result, or else its error."""

    def call(name, /, *, through=chain, task=task, **arguments):
        request = CallToolRequest(name=name, arguments_json=json.dumps(arguments))
        response = through.CallTaskTool(pb.CallTaskToolRequest(task=task, call=request)).response
        return json.loads(response.result_json) if response.ok else response.error

    return call
