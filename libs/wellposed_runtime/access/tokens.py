"""Bearer tokens: JWTs signed with the shared secret, or by an identity provider."""

import asyncio
import time
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

import jwt

from wellposed_runtime.addresses import is_loopback
from wellposed_runtime.caller import SHARED_TENANT, TENANT, Caller, Role
from wellposed_runtime.errors import Unauthenticated, Unavailable
from wellposed_runtime.resources import MAX_ID_LENGTH, is_plain

MIN_SECRET_BYTES = 32

_SHARED = "HS256"
# A public key must never be taken for a shared secret, so each kind of key has its own list.
_PUBLIC = [f"{kind}{bits}" for kind in ("RS", "PS", "ES") for bits in (256, 384, 512)] + ["EdDSA"]
_CLOCK_SKEW_SECONDS = 10
_KEYS_FRESH_SECONDS = 300
_KEYS_STALE_SECONDS = 3600
_REFETCH_SECONDS = 5
_REMEMBERED = 1024


@dataclass(frozen=True)
class Provider:
    jwks_url: str
    issuer: str
    audience: str

    def __post_init__(self) -> None:
        url = urlsplit(self.jwks_url)
        if url.scheme != "https" and not (url.scheme == "http" and is_loopback(url.hostname or "")):
            raise ValueError("the JWKS URL must be https, or else anyone on the way could be admin")
        if not (self.issuer and self.audience):
            raise ValueError(
                "a JWKS URL needs WELLPOSED_JWT_ISSUER and WELLPOSED_JWT_AUDIENCE too, or tokens "
                "that the provider made for other programs would work here"
            )


@dataclass(frozen=True)
class Secret:
    value: str = field(repr=False)

    def __post_init__(self) -> None:
        if len(self.value.encode()) < MIN_SECRET_BYTES:
            raise ValueError(f"WELLPOSED_JWT_SECRET must be at least {MIN_SECRET_BYTES} bytes long")

    def mint(self, caller: Caller, seconds: float) -> str:
        claims = {"tenant": caller.tenant, "sub": caller.subject, "role": caller.role.value}
        return jwt.encode(claims | {"exp": int(time.time() + seconds)}, self.value, _SHARED)


class TokenReader:
    def __init__(self, secret: Secret, provider: Provider | None) -> None:
        self._secret = secret
        self._keys = _Keys(provider) if provider else None
        # Reading a token costs as much as a small call, and the same ones come again and again.
        self._read_shared = lru_cache(_REMEMBERED)(self._decode_shared)

    async def __call__(self, token: str) -> Caller:
        try:
            if shared := self._read_shared(token):
                caller, expiry = shared
                if expiry <= time.time() - _CLOCK_SKEW_SECONDS:
                    raise jwt.ExpiredSignatureError
                return caller
            assert self._keys
            header = jwt.get_unverified_header(token)
            provider, key = self._keys.provider, await self._keys.find(header.get("kid"))
            caller = _caller(_decode(token, key, _PUBLIC, provider.issuer, provider.audience))
        except jwt.ExpiredSignatureError:
            raise Unauthenticated("TOKEN_EXPIRED", "the token has expired") from None
        except (jwt.PyJWTError, TypeError) as error:
            raise _invalid(str(error)) from None
        if caller.role is Role.SERVICE:
            raise _invalid("an identity provider cannot give the role service")
        return caller

    def _decode_shared(self, token: str) -> tuple[Caller, int] | None:
        """Its caller and its expiry, or None if it is for the provider's keys, which can change."""
        if self._keys and jwt.get_unverified_header(token).get("alg") != _SHARED:
            return None
        claims = _decode(token, self._secret.value, [_SHARED])
        return _caller(claims), int(claims["exp"])


class _Keys:
    """The provider's keys. Tokens with unknown key ids cannot make us flood it with requests."""

    def __init__(self, provider: Provider) -> None:
        self.provider = provider
        self._client = jwt.PyJWKClient(provider.jwks_url, cache_jwk_set=False, timeout=5)
        self._keys: dict[str | None, Any] = {}
        self._fetched = self._tried = float("-inf")
        self._lock = asyncio.Lock()

    async def find(self, key_id: str | None) -> Any:
        if key_id not in self._keys or time.monotonic() - self._fetched > _KEYS_FRESH_SECONDS:
            await self._refresh()
        # A short outage of the provider must not lock everyone out.
        if time.monotonic() - self._fetched > _KEYS_STALE_SECONDS:
            message = "the identity provider's keys cannot be fetched"
            raise Unavailable("PEER_UNAVAILABLE", message, service="identity provider")
        if key_id not in self._keys:
            raise _invalid("its key is not one of the identity provider's")
        return self._keys[key_id]

    async def _refresh(self) -> None:
        async with self._lock:
            if time.monotonic() - self._tried < _REFETCH_SECONDS:
                return
            try:
                keys = await asyncio.to_thread(self._client.get_signing_keys)
            except (jwt.PyJWTError, ValueError, OSError):
                return
            finally:
                self._tried = time.monotonic()
            self._keys, self._fetched = {key.key_id: key.key for key in keys}, self._tried


def _decode(
    token: str,
    key: Any,
    algorithms: list[str],
    issuer: str | None = None,
    audience: str | None = None,
) -> dict[str, Any]:
    return jwt.decode(
        token,
        key,
        algorithms,
        options={"require": ["exp", "sub", "tenant", "role"]},
        issuer=issuer,
        audience=audience,
        leeway=_CLOCK_SKEW_SECONDS,
    )


def _caller(claims: dict[str, Any]) -> Caller:
    tenant, subject, role = claims["tenant"], claims["sub"], claims["role"]
    if not isinstance(tenant, str) or not TENANT.fullmatch(tenant):
        raise _invalid("its tenant must be 1 to 64 letters, digits, hyphens or underscores")
    if tenant == SHARED_TENANT:
        raise _invalid(f"the tenant {SHARED_TENANT} is reserved")
    if not is_plain(subject, MAX_ID_LENGTH):
        raise _invalid(f"its subject must be one line of at most {MAX_ID_LENGTH} characters")
    if role not in list(Role):
        raise _invalid(f"its role must be one of {', '.join(Role)}")
    return Caller(tenant, subject, Role(role))


def _invalid(cause: str) -> Unauthenticated:
    return Unauthenticated("TOKEN_INVALID", f"the token is not valid: {cause}")
