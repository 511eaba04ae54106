"""Every method of every service, against the table of who may call what."""

import grpc
import pytest
from google.protobuf import descriptor_pool
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)

from support import tokens
from support.calls import refused
from wellposed.client import Client
from wellposed.v1.assembler_pb2 import ListPapersRequest
from wellposed.v1.attempt_pb2 import ListAttemptsRequest
from wellposed_runtime.access import admission, policy
from wellposed_runtime.caller import Caller, Role
from wellposed_runtime.errors import Denied

DENIED, ANONYMOUS = grpc.StatusCode.PERMISSION_DENIED, grpc.StatusCode.UNAUTHENTICATED
# What an empty request may get from a method that admits its caller, who is nobody's learner.
ANSWERED = {grpc.StatusCode.OK, grpc.StatusCode.INVALID_ARGUMENT, grpc.StatusCode.NOT_FOUND}


@pytest.fixture(scope="module")
def methods(shared_cluster):
    """What the servers themselves say that they offer, each with a way to call it."""
    channels = [
        grpc.insecure_channel(address) for address in vars(shared_cluster.addresses).values()
    ]
    found = {}
    for channel in channels:
        reflected = ProtoReflectionDescriptorDatabase(channel)
        pool = descriptor_pool.DescriptorPool(reflected)
        for service in reflected.get_services():
            for method in pool.FindServiceByName(service).methods:
                path = f"/{service}/{method.name}"
                found[path] = channel.unary_stream(path)
    yield {path: call for path, call in found.items() if not path.startswith("/grpc.")}
    for channel in channels:
        channel.close()


def outcome(call, token, *headers):
    try:
        list(call(b"", timeout=30, metadata=[("authorization", f"Bearer {token}"), *headers]))
    except grpc.RpcError as error:
        return error.code()
    return grpc.StatusCode.OK


def admitted(methods, token, *headers):
    outcomes = {path: outcome(call, token, *headers) for path, call in methods.items()}
    assert set(outcomes.values()) <= {*ANSWERED, DENIED}
    return {path for path, code in outcomes.items() if code != DENIED}


def test_the_table_lists_just_the_methods_that_are_served(methods):
    assert methods.keys() == policy.ALLOWED.keys()


@pytest.mark.parametrize("role", Role)
def test_each_role_is_admitted_to_just_its_methods(methods, tenant, role):
    expected = {path for path, roles in policy.ALLOWED.items() if role in roles}
    assert admitted(methods, tokens.mint(tenant, role)) == expected


def test_nothing_answers_without_a_token(methods):
    assert {outcome(call, "") for call in methods.values()} == {ANONYMOUS}


@pytest.mark.parametrize("role", ["learner", "parent"])
def test_an_admin_acting_for_a_person_gets_just_what_that_person_would(methods, tenant, role):
    acting = admitted(methods, tokens.mint(tenant), ("wellposed-act-as", f"{role}/7"))
    assert acting == admitted(methods, tokens.mint(tenant, role))


def test_learners_and_parents_share_no_method_with_those_who_may_see_answers():
    for roles in policy.ALLOWED.values():
        assert roles <= {Role.LEARNER, Role.PARENT} or not roles & {Role.LEARNER, Role.PARENT}


def test_only_services_open_pools_and_only_admins_delete_or_set_limits():
    exceptions = {
        "OpenPool": {Role.SERVICE},
        # The tutor deletes a learner's ledger with the learner.
        "DeleteLedger": {Role.ADMIN, Role.SERVICE},
        "DeleteParentLink": {Role.ADMIN, Role.AUTHOR},
        # The method itself keeps an author to drafts.
        "DeleteQuiz": {Role.ADMIN, Role.AUTHOR},
        "SetInterests": {Role.LEARNER},
    }
    for path, roles in policy.ALLOWED.items():
        name = path.rpartition("/")[2]
        if name in exceptions or name.startswith(("Delete", "Set")):
            assert roles == exceptions.get(name, {Role.ADMIN}), name


def test_without_tokens_a_learners_call_must_still_say_for_whom(private_address):
    with Client(private_address) as client, refused("PERMISSION_DENIED", "acting for one"):
        client.attempts.ListAttempts(ListAttemptsRequest())


@pytest.mark.parametrize("role", Role)
def test_a_method_that_is_not_in_the_table_is_denied(role):
    with pytest.raises(Denied):
        admission.authorise(Caller("t", "s", role), "/wellposed.v1.NewService/New")


async def test_acting_for_a_person_keeps_the_tenant_and_takes_their_id():
    async def admin(_):
        return Caller("school", "backend", Role.ADMIN)

    headers = {"authorization": "bearer x", "wellposed-act-as": "learner/%E5%B0%8F%E6%98%8E"}
    assert await admission.identify(headers, admin) == Caller("school", "小明", Role.LEARNER)


@pytest.mark.parametrize(
    ("role", "header", "reason"),
    [
        ("admin", ("wellposed-tenant", "other"), "PERMISSION_DENIED"),
        ("author", ("wellposed-act-as", "learner/7"), "PERMISSION_DENIED"),
        ("admin", ("wellposed-act-as", "service/7"), "INVALID_ARGUMENT"),
        ("admin", ("wellposed-act-as", "learner/"), "INVALID_ARGUMENT"),
    ],
)
def test_a_header_cannot_widen_a_token(shared_cluster, tenant, role, header, reason):
    with (
        Client(shared_cluster.addresses, token=tokens.mint(tenant, role)) as client,
        refused(reason),
    ):
        client.assembler.ListPapers(ListPapersRequest(), metadata=[header])
