"""Where an operator keeps the videos, and which atoms have a video of the operator's own."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from wellposed_tutor.languages import LANGUAGES


@dataclass(frozen=True)
class VideoSettings:
    folder: Path | None = None
    addresses: Mapping[tuple[str, str], str] = field(default_factory=dict)
    """By an atom's id and a language."""


def checked(folder: Path | None, address_file: Path | None) -> VideoSettings:
    """Raises `ValueError`, with the setting or the file, and the cause."""
    if folder and not folder.is_dir():
        raise ValueError(f"WELLPOSED_VIDEOS: {folder} is not a folder")
    if address_file is None:
        return VideoSettings(folder)
    try:
        return VideoSettings(folder, addresses(address_file.read_text("utf-8-sig")))
    except ValueError as error:
        raise ValueError(f"{address_file}: {error}") from None


def addresses(toml: str) -> dict[tuple[str, str], str]:
    """
    >>> addresses('two-step.zh = "https://example.org/v"')
    {('two-step', 'zh'): 'https://example.org/v'}
    """
    from wellposed_tutor.path.lessons import content

    found = {}
    for atom, by_language in tomllib.loads(toml).items():
        if atom not in content.atom_ids():
            raise ValueError(f"there is no atom {atom!r}")
        if not isinstance(by_language, dict):
            raise ValueError(f'{atom} needs a language, as in {atom}.en = "https://..."')
        for language, address in by_language.items():
            if language not in LANGUAGES:
                known = " or ".join(LANGUAGES)
                raise ValueError(f"{atom}.{language}: the language must be {known}")
            if not isinstance(address, str) or not _is_address(address):
                raise ValueError(
                    f"{atom}.{language} must be an https or http address, "
                    "with no space, user name or password"
                )
            found[atom, language] = address
    return found


def _is_address(text: str) -> bool:
    try:
        parts = urlsplit(text)
        reachable = parts.scheme in ("https", "http") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return reachable and "@" not in parts.netloc and text.isprintable() and " " not in text
