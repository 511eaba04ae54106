"""Where reports are pushed. Nothing is, unless the environment says so."""

import re
import ssl
from collections.abc import Mapping
from dataclasses import dataclass, field
from email.utils import parseaddr
from urllib.parse import urlsplit

from wellposed_runtime import addresses
from wellposed_runtime.caller import DEFAULT_TENANT, TENANT


@dataclass(frozen=True)
class SmtpSettings:
    host: str
    port: int
    sender: str
    sender_name: str = ""
    security: str = "starttls"
    ca: str = ""
    user: str = ""
    password: str = field(default="", repr=False)


@dataclass(frozen=True)
class WeComSettings:
    url: str
    corp_id: str
    agent_id: int
    secret: str = field(repr=False)
    tenants: frozenset[str]
    """A parent's id means something only in one school, so other tenants must not use it."""


@dataclass(frozen=True)
class DeliverySettings:
    smtp: SmtpSettings | None = None
    wecom: WeComSettings | None = None


def from_environment(environment: Mapping[str, str]) -> DeliverySettings:
    """Raises a ValueError that names the variable. It quotes no value, as any may hold a secret."""

    def under(prefix: str) -> dict[str, str]:
        given = ((name, value) for name, value in environment.items() if value.strip())
        return {name.removeprefix(prefix): v for name, v in given if name.startswith(prefix)}

    smtp, wecom = under("WELLPOSED_SMTP_"), under("WELLPOSED_WECOM_")
    return DeliverySettings(_smtp(smtp) if smtp else None, _wecom(wecom) if wecom else None)


def _smtp(given: Mapping[str, str]) -> SmtpSettings:
    server = given.get("SERVER", "").strip()
    if not re.fullmatch(r"([\w.-]+|\[[\da-fA-F:.]+\]):[1-9]\d{0,4}", server, re.ASCII):
        raise ValueError("WELLPOSED_SMTP_SERVER must be HOST:PORT")
    try:
        host, port = addresses.split(server)
    except ValueError:
        raise ValueError("WELLPOSED_SMTP_SERVER has a port above 65535") from None
    written = given.get("FROM", "").strip()
    name, sender = parseaddr(written)
    if not (written.isprintable() and re.fullmatch(r"[\w.+-]+@[\w.-]+", sender, re.ASCII)):
        raise ValueError("WELLPOSED_SMTP_FROM must be an address, or Name <address>")
    security = given.get("SECURITY", "starttls").strip().lower()
    if security not in ("starttls", "tls", "none"):
        raise ValueError("WELLPOSED_SMTP_SECURITY must be starttls, tls or none")
    user, password = given.get("USER", "").strip(), given.get("PASSWORD", "")
    if bool(user) != bool(password):
        raise ValueError("WELLPOSED_SMTP_USER and WELLPOSED_SMTP_PASSWORD go together")
    if password and security == "none" and not addresses.is_loopback(host):
        raise ValueError("WELLPOSED_SMTP_SECURITY is none, so the password would go in the clear")
    if ca := given.get("CA", "").strip():
        try:
            ssl.create_default_context(cafile=ca)
        except OSError:
            raise ValueError("WELLPOSED_SMTP_CA must name a readable PEM file") from None
    return SmtpSettings(host, port, sender, name, security, ca, user, password)


def _wecom(given: Mapping[str, str]) -> WeComSettings:
    for name in ("CORP_ID", "AGENT_ID", "SECRET"):
        if name not in given:
            raise ValueError(f"WELLPOSED_WECOM_{name} must be set too")
    corp_id, agent_id, secret = (given[name].strip() for name in ("CORP_ID", "AGENT_ID", "SECRET"))
    if not re.fullmatch("[0-9]{1,18}", agent_id):
        raise ValueError("WELLPOSED_WECOM_AGENT_ID must be a whole number")
    url = given.get("URL", "https://qyapi.weixin.qq.com").strip().rstrip("/")
    if not _keeps_secrets(url):
        raise ValueError("WELLPOSED_WECOM_URL must be an https URL, or an http one on loopback")
    tenants = frozenset(each.strip() for each in given.get("TENANTS", DEFAULT_TENANT).split(","))
    if not all(map(TENANT.fullmatch, tenants)):
        raise ValueError("WELLPOSED_WECOM_TENANTS must be tenants' names, with commas between")
    return WeComSettings(url, corp_id, int(agent_id), secret, tenants)


def _keeps_secrets(url: str) -> bool:
    try:
        parts = urlsplit(url)
        host = parts.hostname if parts.port != 0 and not set(url) & set(" ?#@") else None
    except ValueError:
        return False
    schemes = ("http", "https") if addresses.is_loopback(host or "") else ("https",)
    return bool(host) and parts.scheme in schemes
