"""Turn settings into what nats-py connects with. No error here quotes a URL or a secret."""

import re
import ssl
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

from nats.aio.client import RawCredentials

from wellposed_runtime.bus.settings import NatsSettings

_CREDENTIALS = re.compile(r"BEGIN NATS USER JWT-+\n\S+\n.*BEGIN USER NKEY SEED-+\nSU\w{56}\n", re.S)


def servers(settings: NatsSettings) -> list[str]:
    """The URLs without their passwords, and so fit for a log. Raises ValueError."""
    return [f"{url.scheme}://{url.netloc.rpartition('@')[2]}" for url in _urls(settings)]


def options(settings: NatsSettings) -> dict[str, Any]:
    """Files are read on each call, so a renewed one needs no restart. Raises ValueError."""
    urls = _urls(settings)
    named = next((url for url in urls if url.username), urls[0])
    user = settings.user or unquote(named.username or "")
    password = settings.password or unquote(named.password or "")
    if not settings.credentials and bool(user) != bool(password):
        raise ValueError("NATS needs both a user and a password, or neither")
    wants_tls = settings.ca or settings.cert or settings.key or "tls" in {u.scheme for u in urls}
    return {
        "user": user or None,
        "password": password or None,
        "user_credentials": _credentials(settings.credentials) if settings.credentials else None,
        "tls": _tls(settings) if wants_tls else None,
        # Messages arrive in inboxes, so a user who could read another's would see its queue.
        "inbox_prefix": "_INBOX_" + re.sub(r"[^\w-]", "_", user) if user else "_INBOX",
    }


def _urls(settings: NatsSettings) -> list[SplitResult]:
    try:
        urls = [urlsplit(text.strip()) for text in settings.url.split(",")]
        if all(map(_is_server, urls)):
            return urls
    except ValueError:
        pass
    raise ValueError(
        "a NATS URL is nats://[USER:PASSWORD@]HOST[:PORT] or tls://..., with commas between "
        "several, and any punctuation in the password percent-encoded"
    )


def _is_server(url: SplitResult) -> bool:
    return (
        url.scheme in ("nats", "tls")
        and bool(re.fullmatch(r"[\w.:%-]+", url.hostname or ""))
        and url.port != 0
        and url.path + url.query + url.fragment in ("", "/")
    )


def _credentials(file: Path) -> RawCredentials:
    try:
        text = file.read_text("utf-8", errors="replace")
    except OSError as error:
        raise ValueError(f"cannot read the NATS credentials {file}: {error.strerror}") from None
    # Given a file with no JWT, nats-py looks for one for ever, and blocks the event loop.
    if not _CREDENTIALS.search(text):
        raise ValueError(f"{file} is not a NATS credentials file, with a user's JWT and seed")
    return RawCredentials(text)


def _tls(settings: NatsSettings) -> ssl.SSLContext:
    try:
        context = ssl.create_default_context(cafile=settings.ca)
    except OSError as error:
        raise ValueError(f"cannot use {settings.ca} as the CA of NATS: {error}") from None
    if settings.key and not settings.cert:
        raise ValueError(f"the NATS key {settings.key} needs its certificate")
    if settings.cert:
        try:
            # Without a password, OpenSSL would prompt for that of an encrypted key.
            context.load_cert_chain(settings.cert, settings.key, password="")
        except OSError as error:
            raise ValueError(
                f"cannot use the NATS certificate {settings.cert} "
                f"with the key in {settings.key or settings.cert}: {error}"
            ) from None
    return context
