"""All the services in this process, with a scripted model behind the generator."""

import pytest

from support.models import ScriptedModel
from support.writing import Author
from wellposed.client import Addresses, Client
from wellposed.v1.tenant_pb2 import Limits, SetLimitsRequest
from wellposed_cli.host.embedded import embedded
from wellposed_cli.host.settings import SERVICES, Settings
from wellposed_runtime.models import resting
from wellposed_runtime.models.settings import ModelSettings


@pytest.fixture(scope="module")
def server():
    with ScriptedModel() as scripted:
        yield scripted


@pytest.fixture
def model(server):
    server.requests.clear()
    server.released.clear()
    yield server
    server.released.set()


@pytest.fixture(scope="module")
def address(server):
    settings = Settings(SERVICES, Addresses(), model=ModelSettings(server.url, "scripted"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(resting, "_FIRST_REST", 0.01)
        with embedded(settings) as private:
            yield private


@pytest.fixture
def author(address, model):
    with Client(address) as client:
        client.tenant.SetLimits(SetLimitsRequest(limits=Limits(model_jobs=True)))
        yield Author(client)
