"""From a call's headers to its caller, or to a refusal."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from urllib.parse import unquote

from wellposed_runtime.access.policy import ALLOWED
from wellposed_runtime.caller import DEFAULT_TENANT, TENANT, Caller, Role
from wellposed_runtime.errors import Denied, Unauthenticated, invalid
from wellposed_runtime.resources import MAX_ID_LENGTH, is_plain

TENANT_HEADER = "wellposed-tenant"
ACT_AS_HEADER = "wellposed-act-as"

ReadToken = Callable[[str], Awaitable[Caller]]

_LOCAL = Caller(DEFAULT_TENANT, "local", Role.ADMIN)


async def identify(headers: Mapping[str, str], read_token: ReadToken | None) -> Caller:
    """Without authentication, whoever can reach the server is the default tenant's admin."""
    caller = await read_token(_bearer(headers)) if read_token else _LOCAL
    if TENANT_HEADER in headers:
        if caller.role is not Role.SERVICE:
            raise Denied("PERMISSION_DENIED", "only our own services may name a tenant")
        if not TENANT.fullmatch(headers[TENANT_HEADER]):
            raise invalid(f"{TENANT_HEADER} is not a tenant's name")
        caller = replace(caller, tenant=headers[TENANT_HEADER])
    if ACT_AS_HEADER in headers:
        if caller.role is not Role.ADMIN:
            raise Denied("PERMISSION_DENIED", "only an admin may act for someone")
        caller = _person(caller.tenant, headers[ACT_AS_HEADER])
    return caller


def authorise(caller: Caller, method: str) -> None:
    allowed = ALLOWED.get(method, frozenset())
    # Where there are no tokens, the services cannot be told from anyone else.
    if caller.role not in allowed and not (caller is _LOCAL and allowed):
        name = method.rpartition("/")[2]
        raise Denied("PERMISSION_DENIED", f"the role {caller.role} may not call {name}")


def _bearer(headers: Mapping[str, str]) -> str:
    scheme, _, token = headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise Unauthenticated("TOKEN_MISSING", "this server needs a bearer token (WELLPOSED_TOKEN)")
    return token.strip()


def _person(tenant: str, header: str) -> Caller:
    role, _, subject = unquote(header).partition("/")
    if role not in (Role.LEARNER, Role.PARENT) or not is_plain(subject, MAX_ID_LENGTH):
        raise invalid(
            f'{ACT_AS_HEADER} must be "learner/{{id}}" or "parent/{{id}}", '
            f"with an id of at most {MAX_ID_LENGTH} characters"
        )
    return Caller(tenant, subject, Role(role))
