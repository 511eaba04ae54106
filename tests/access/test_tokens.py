import http.server
import json
import threading
import time
from types import SimpleNamespace

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec, rsa

from support import tokens
from wellposed_runtime.access import tokens as reading
from wellposed_runtime.access.tokens import Provider, Secret, TokenReader
from wellposed_runtime.caller import Caller, Role
from wellposed_runtime.errors import Unauthenticated, Unavailable

RSA_KEY = rsa.generate_private_key(65537, 2048)
EC_KEY = ec.generate_private_key(ec.SECP256R1())


@pytest.fixture
def provider():
    """An identity provider's key set, on loopback."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            server.fetches += 1
            self.send_response(200 if server.keys else 503)
            self.end_headers()
            self.wfile.write(json.dumps({"keys": server.keys}).encode())

    server = http.server.HTTPServer(("127.0.0.1", 0), Handler)
    server.fetches = 0
    server.keys = [jwt.algorithms.RSAAlgorithm.to_jwk(RSA_KEY.public_key(), True) | {"kid": "r"}]
    server.read = TokenReader(
        Secret(tokens.SECRET), Provider(f"http://127.0.0.1:{server.server_port}/", "idp", "us")
    )
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def clock(monkeypatch):
    """The clock by which keys age. It stands still until a test sets `now`."""
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now, time=time.time)
    monkeypatch.setattr(reading, "time", clock)
    return clock


def issued(key=RSA_KEY, algorithm="RS256", kid="r", **changes):
    claims = {"iss": "idp", "aud": "us"} | changes
    return tokens.mint("school", key=key, algorithm=algorithm, headers={"kid": kid}, **claims)


async def test_both_kinds_of_token_give_their_caller(provider):
    assert await provider.read(issued()) == Caller("school", "someone", Role.ADMIN)
    service = Caller("default", "generator", Role.SERVICE)
    assert await provider.read(Secret(tokens.SECRET).mint(service, 60)) == service


@pytest.mark.parametrize(
    "make",
    [
        lambda: "nonsense",
        lambda: tokens.mint("school", key="another secret, and also a long enough one"),
        lambda: tokens.mint("school", key=None, algorithm="none", headers={"kid": "r"}),
        lambda: tokens.mint("school", exp=None),
        lambda: tokens.mint("school", sub=None),
        lambda: tokens.mint("school", sub=7),
        lambda: tokens.mint("school", "root"),
        lambda: tokens.mint("school", ["admin"]),
        lambda: tokens.mint("school.*"),
        lambda: tokens.mint(None),
        lambda: issued(iss="another"),
        lambda: issued(aud="another"),
        lambda: issued(aud=None),
        lambda: issued(role="service"),
        lambda: issued(key=EC_KEY, algorithm="ES256"),
        lambda: issued(key=rsa.generate_private_key(65537, 2048)),
    ],
)
async def test_a_bad_token_is_refused(provider, make):
    with pytest.raises(Unauthenticated) as caught:
        await provider.read(make())
    assert caught.value.reason == "TOKEN_INVALID"


async def test_an_expired_token_says_so(provider):
    with pytest.raises(Unauthenticated) as caught:
        await provider.read(tokens.mint("school", exp=time.time() - 60))
    assert caught.value.reason == "TOKEN_EXPIRED"


async def test_a_new_key_is_fetched_but_unknown_keys_do_not_flood_the_provider(
    provider, monkeypatch
):
    rotated = issued(EC_KEY, "ES256", kid="e")
    for _ in range(20):
        with pytest.raises(Unauthenticated):
            await provider.read(rotated)
    assert provider.fetches == 1
    provider.keys = [jwt.algorithms.ECAlgorithm.to_jwk(EC_KEY.public_key(), True) | {"kid": "e"}]
    monkeypatch.setattr(reading, "_REFETCH_SECONDS", 0)
    assert (await provider.read(rotated)).tenant == "school"
    with pytest.raises(Unauthenticated):
        await provider.read(issued())


async def test_known_keys_outlast_a_short_outage_of_the_provider(provider, monkeypatch):
    await provider.read(issued())
    provider.keys = []
    for name in ("_REFETCH_SECONDS", "_KEYS_FRESH_SECONDS"):
        monkeypatch.setattr(reading, name, 0)
    assert (await provider.read(issued())).tenant == "school"
    monkeypatch.setattr(reading, "_KEYS_STALE_SECONDS", 0)
    with pytest.raises(Unavailable):
        await provider.read(issued())


@pytest.mark.capped
async def test_keys_are_fetched_again_after_five_minutes(provider, clock):
    for clock.now, fetches in [(0, 1), (300, 1), (300.001, 2)]:
        assert await provider.read(issued())
        assert provider.fetches == fetches


@pytest.mark.capped
async def test_an_unknown_key_is_asked_for_once_in_five_seconds(provider, clock):
    for clock.now, fetches in [(0, 1), (4.999, 1), (5, 2)]:
        with pytest.raises(Unauthenticated, match="not one of the identity provider's"):
            await provider.read(issued(kid="unknown"))
        assert provider.fetches == fetches


@pytest.mark.capped
async def test_keys_that_cannot_be_fetched_again_last_an_hour(provider, clock):
    await provider.read(issued())
    provider.keys, clock.now = [], 3600
    assert await provider.read(issued())
    clock.now = 3600.001
    with pytest.raises(Unavailable, match="keys cannot be fetched"):
        await provider.read(issued())
