"""Passwords, credentials files and TLS."""

import asyncio
import base64
import json
import os
import time
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import nkeys
import pytest

from local_cluster.process import free_port
from support import certificates
from support.buses import emptied, joined, nats_server, until
from wellposed_runtime.bus import Queue
from wellposed_runtime.bus.settings import NatsSettings
from wellposed_runtime.errors import Unavailable

USER = 'authorization { user: ann, password: "s3cret,@/" }'


@pytest.fixture
def serve(tmp_path):
    with ExitStack() as stack:
        yield lambda config: stack.enter_context(nats_server(tmp_path, config))


async def carried(settings):
    async with joined(settings) as bus:
        await bus.send(Queue.PROPOSED, "a", b"a")
        return await emptied(bus) == [b"a"]


async def refusal(bus, cause):
    """A server that refuses also hangs up, and on some tries that is all that a client sees."""
    async with asyncio.timeout(30):
        while True:
            with pytest.raises(Unavailable) as raised:
                await bus.backlog(Queue.PROPOSED)
            if cause in str(raised.value):
                return str(raised.value)
            await asyncio.sleep(0.005)


async def refused(settings, cause):
    async with joined(settings, ready=False) as bus:
        return await refusal(bus, cause)


async def test_a_password_may_be_in_the_url_or_beside_it(serve):
    url = serve(USER).url
    assert await carried(NatsSettings(url, "ann", "s3cret,@/"))
    assert await carried(NatsSettings(url.replace("//", "//ann:s3cret%2C%40%2F@")))


async def test_a_refused_password_is_tried_again_and_never_shown(serve, tmp_path, caplog):
    caplog.set_level("DEBUG")
    server = serve(USER)
    settings = NatsSettings(server.url.replace("//", "//ann:hunter2@"), password="hunter2")
    async with joined(settings, ready=False) as bus:
        message = await refusal(bus, "Authorization Violation")
        config = tmp_path / "nats.conf"
        config.write_text(config.read_text().replace("s3cret,@/", "hunter2"))
        server.kill()
        server.start()
        await until(bus.is_ready)
    assert "hunter2" not in f"{message} {settings} {[vars(record) for record in caplog.records]}"


async def test_tls_checks_both_sides(serve, tmp_path):
    ours, other = certificates.make(tmp_path / "ours"), certificates.make(tmp_path / "other")
    files = f'cert_file: "{ours.cert}", key_file: "{ours.key}", ca_file: "{ours.ca}"'
    url = serve(f"tls {{ {files}, verify: true }}").url
    settings = NatsSettings(url, ca=ours.ca, cert=ours.cert, key=ours.key)
    assert await carried(settings)
    assert await carried(replace(settings, url=url.replace("nats:", "tls:")))
    assert await refused(replace(settings, ca=other.ca), "CERTIFICATE_VERIFY_FAILED")
    assert await refused(NatsSettings(url, ca=ours.ca), "127.0.0.1")


async def test_plaintext_is_never_a_fallback(serve, tmp_path):
    url = serve("").url
    assert await refused(NatsSettings(url, ca=certificates.make(tmp_path).ca), "secure")
    assert await refused(NatsSettings(url.replace("nats:", "tls:")), "secure")


def key_pair(kind):
    return nkeys.from_seed(nkeys.encode_seed(os.urandom(32), kind))


def signed(issuer, subject, **claims):
    def encoded(data):
        return base64.urlsafe_b64encode(data).rstrip(b"=")

    head = {"typ": "JWT", "alg": "ed25519-nkey"}
    body = {
        "iss": issuer.public_key.decode(),
        "sub": subject.public_key.decode(),
        "iat": int(time.time()),
        "nats": {"version": 2, **claims},
    }
    text = b".".join(encoded(json.dumps(part).encode()) for part in (head, body))
    return (text + b"." + encoded(issuer.sign(text))).decode()


async def test_a_credentials_file_signs_in(serve, tmp_path):
    operator, user = key_pair(nkeys.PREFIX_BYTE_OPERATOR), key_pair(nkeys.PREFIX_BYTE_USER)
    system, account = (key_pair(nkeys.PREFIX_BYTE_ACCOUNT) for _ in range(2))
    unlimited = dict.fromkeys(["subs", "data", "payload"], -1)
    limits = unlimited | dict.fromkeys(["conn", "disk_storage", "streams", "consumer"], -1)
    accounts = {
        system.public_key.decode(): signed(operator, system, type="account"),
        account.public_key.decode(): signed(operator, account, type="account", limits=limits),
    }
    server = serve(
        f'operator: "{signed(operator, operator, type="operator")}"\n'
        f"system_account: {system.public_key.decode()}\n"
        f"resolver: MEMORY\nresolver_preload: {json.dumps(accounts, indent=1)}"
    )
    file = tmp_path / "user.creds"
    file.write_text(
        f"-----BEGIN NATS USER JWT-----\n{signed(account, user, type='user', **unlimited)}\n"
        "------END NATS USER JWT------\n\n"
        f"-----BEGIN USER NKEY SEED-----\n{user.seed.decode()}\n------END USER NKEY SEED------\n"
    )
    assert await carried(NatsSettings(server.url, credentials=file))
    assert await refused(NatsSettings(server.url), "Authorization Violation")


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"url": ""}, "a NATS URL is"),
        ({"url": "http://ann:hunter2@127.0.0.1"}, "a NATS URL is"),
        ({"url": "nats://ann:hunter2"}, "a NATS URL is"),
        ({"url": "nats://ann:1,hunter2@127.0.0.1"}, "a NATS URL is"),
        ({"url": "nats://127.0.0.1:99999"}, "a NATS URL is"),
        ({"password": "hunter2"}, "both a user and a password"),
        ({"credentials": Path("missing.creds")}, "cannot read .* missing.creds"),
        ({"credentials": Path(__file__).with_name("test_bus.py")}, "not a NATS credentials file"),
        ({"ca": Path("missing.pem")}, "missing.pem"),
        ({"ca": Path(__file__)}, "as the CA"),
        ({"cert": Path(__file__)}, "cannot use the NATS certificate"),
        ({"key": Path(__file__)}, "needs its certificate"),
        ({"replicas": 0}, "from 1 to 5"),
    ],
)
async def test_settings_that_can_never_work_are_refused_at_once(change, complaint):
    settings = replace(NatsSettings(f"nats://127.0.0.1:{free_port()}"), **change)
    with pytest.raises(ValueError, match=complaint) as raised:
        async with joined(settings, ready=False):
            pass
    assert "hunter2" not in str(raised.value)
