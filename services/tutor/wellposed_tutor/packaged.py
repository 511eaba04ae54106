"""Reads the files that ship in the tutor's packages, each once."""

import base64
import hashlib
import tomllib
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jinja2 import Template


@cache
def text(package: str, name: str) -> str:
    return (files(package) / name).read_text("utf-8")


@cache
def toml(package: str, stem: str) -> dict[str, Any]:
    """Everyone gets the same tables, so copy one before changing it."""
    return tomllib.loads((files(package) / f"{stem}.toml").read_text("utf-8"))


@cache
def template(package: str, name: str) -> "Template":
    """It escapes every value, and fails on one that is missing."""
    from jinja2 import Environment, StrictUndefined

    jinja = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    jinja.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return jinja.from_string(text(package, name))


def policy_hash(inline: str) -> str:
    """How a Content-Security-Policy admits this one script or style sheet."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()}'"
