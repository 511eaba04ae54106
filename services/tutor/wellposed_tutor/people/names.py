"""The names of people and classes, and of their ledgers."""

import unicodedata

from wellposed_runtime.resources import checked_name

# "learners/" and the id must together fit in a ledger's id.
MAX_ID_LENGTH = 190


def checked(collection: str, name: str) -> str:
    return checked_name(collection, name, MAX_ID_LENGTH)


def of_subject(collection: str, subject: str) -> str:
    """The name that a token's `sub` stands for. Nobody need have it."""
    return unicodedata.normalize("NFC", f"{collection}/{subject}")


def ledger_of(name: str) -> str:
    """The ledger of a learner or a class.

    >>> ledger_of("learners/ada")
    'ledgers/learners/ada'
    """
    return f"ledgers/{name}"
