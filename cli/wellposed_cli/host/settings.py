"""What a host is to run."""

from dataclasses import dataclass
from pathlib import Path

from wellposed.client import Addresses

SERVICES = ("generator", "assembler", "verifier")


@dataclass(frozen=True)
class Settings:
    services: tuple[str, ...]
    peers: Addresses
    """Where to call the services that are not hosted here."""
    data: Path | None = None
    listen: str = ""
