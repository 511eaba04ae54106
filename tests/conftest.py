import functools

import pytest

from support import programs
from wellposed.client import Addresses, Client
from wellposed_cli.host.embedded import embedded
from wellposed_cli.host.settings import SERVICES, Settings


@pytest.fixture(scope="session")
def private_address():
    with embedded(Settings(SERVICES, Addresses())) as private:
        yield private


@pytest.fixture
def client(private_address):
    with Client(private_address) as connected:
        yield connected


@pytest.fixture
def run(tmp_path, monkeypatch):
    """The command, in an empty folder that is the test's own too."""
    monkeypatch.chdir(tmp_path)
    return functools.partial(programs.wellposed, cwd=tmp_path)
