"""The names of people and classes, and of their ledgers."""

import unicodedata

from wellposed_runtime.errors import invalid
from wellposed_runtime.resources import is_plain

# "learners/" and the id must together fit in a ledger's id.
MAX_ID_LENGTH = 190


def checked(collection: str, name: str) -> str:
    """The name as it is stored: accents typed as one character or as two name the same person."""
    prefix, _, key = unicodedata.normalize("NFC", name).partition("/")
    if prefix != collection or not is_plain(key, MAX_ID_LENGTH) or key != key.strip():
        raise invalid(
            f'{name[:220]!r} is not "{collection}/" and an id of 1 to {MAX_ID_LENGTH} characters, '
            "without control characters or spaces at its ends"
        )
    return f"{prefix}/{key}"


def of_subject(collection: str, subject: str) -> str:
    """The name that a token's `sub` stands for. Nobody need have it."""
    return unicodedata.normalize("NFC", f"{collection}/{subject}")


def ledger_of(name: str) -> str:
    """The ledger of a learner or a class.

    >>> ledger_of("learners/ada")
    'ledgers/learners/ada'
    """
    return f"ledgers/{name}"
