"""The one list of stubs, against the contracts and against its own annotations."""

import pkgutil
from importlib import import_module

import pytest

from wellposed import v1
from wellposed.client import AsyncClient, Client
from wellposed.client.stubs import Stub, Stubs

STUBS = {name: stub for name, stub in vars(Stubs).items() if isinstance(stub, Stub)}


def test_every_service_of_the_contracts_has_one_stub():
    files = [m.name for m in pkgutil.iter_modules(v1.__path__) if m.name.endswith("_pb2")]
    services = [
        service
        for file in files
        for service in import_module(f"wellposed.v1.{file}").DESCRIPTOR.services_by_name
    ]
    assert sorted(stub.service for stub in STUBS.values()) == sorted(services)


@pytest.mark.parametrize("kind", [Client, AsyncClient])
def test_each_stub_is_what_its_annotation_says_and_is_made_once(kind):
    client = kind("127.0.0.1:1")
    for name in STUBS:
        made = getattr(client, name)
        service = type(made).__name__.removesuffix("Stub")
        assert Stubs.__annotations__[name] == f"Stub[{service}Stub, {service}AsyncStub]"
        assert getattr(client, name) is made
