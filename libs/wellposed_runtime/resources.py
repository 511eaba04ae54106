"""Names of resources: "papers/{id}"."""

import secrets
import unicodedata

from wellposed_runtime.errors import invalid

MAX_ID_LENGTH = 200


def new_name(collection: str) -> str:
    return f"{collection}/{secrets.token_hex(12)}"


def checked_name(collection: str, name: str, longest: int = MAX_ID_LENGTH) -> str:
    """The name as it is stored: accents typed as one character or as two name the same thing."""
    prefix, _, key = unicodedata.normalize("NFC", name).partition("/")
    if prefix != collection or not is_plain(key, longest) or key != key.strip():
        raise invalid(
            f'{name[:220]!r} is not "{collection}/" and an id of 1 to {longest} characters, '
            "without control characters or spaces at its ends"
        )
    return f"{prefix}/{key}"


def is_plain(text: str, longest: int) -> bool:
    """Whether the text is one line, neither empty nor too long."""
    return 0 < len(text) <= longest and all(
        unicodedata.category(c) not in ("Cc", "Cs") for c in text
    )
