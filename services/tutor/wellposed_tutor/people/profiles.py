"""What may be said about a person or a class, and how a row of a batch changes it."""

import re
import zoneinfo
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import TypeVar

from wellposed.v1 import people_pb2 as pb
from wellposed_runtime.errors import invalid
from wellposed_runtime.resources import is_plain
from wellposed_tutor.languages import LANGUAGES

Profile = TypeVar("Profile", pb.Learner, pb.Class, pb.ParentLink)

MAX_DISPLAY_NAME = 200

PERSON_FIELDS = ("display_name", "language", "locale", "time_zone", "contact")
CLASS_FIELDS = ("display_name", "language", "time_zone", "learners")

_TAG = re.compile(r"([A-Za-z]{2,3})(?:[-_][A-Za-z0-9]{1,8}){0,8}")
_ATOM = r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
_LABEL = r"[^\W_]+(?:-+[^\W_]+)*"
_EMAIL = re.compile(rf"{_ATOM}(?:\.{_ATOM})*@{_LABEL}(?:\.{_LABEL})+")
_MAX_EMAIL = 254
# This also keeps out "@all" and "a|b", which WeCom reads as several recipients.
_WECOM_USER_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_@.-]{0,63}")


def masked(paths: Sequence[str], writable: Sequence[str]) -> Sequence[str]:
    """The fields that an update mask names."""
    if list(paths) == ["*"]:
        return writable
    for path in paths:
        if path not in writable:
            choices = ", ".join(writable)
            raise invalid(f'update_mask names {path[:80]!r}: it takes {choices}, or "*" alone')
    return list(paths)


def filled(row: Profile, writable: Sequence[str]) -> Sequence[str]:
    """The fields that a row does not leave empty.

    >>> filled(pb.Learner(locale="de", contact=pb.Contact(email="")), PERSON_FIELDS)
    ['locale']
    """
    values = {field: getattr(row, field) for field in writable}
    if contact := values.get("contact"):
        values["contact"] = contact.email or contact.wecom_user_id
    return [field for field, value in values.items() if value]


def updated(before: Profile, row: Profile, fields: Sequence[str]) -> Profile:
    """`before`, with these of the row's fields checked and written. A roster is kept elsewhere.

    >>> after = updated(pb.Learner(locale="de"), pb.Learner(language="zh-CN"), ["language"])
    >>> after.language, after.locale, after.time_zone
    ('zh', 'de', 'UTC')
    """
    after = type(before)(language="en", time_zone="UTC")
    after.MergeFrom(before)
    for field in fields:
        if field in _TEXTS:
            setattr(after, field, _TEXTS[field](getattr(row, field).strip()))
    if "contact" in fields and not isinstance(after, pb.Class) and not isinstance(row, pb.Class):
        after.ClearField("contact")
        if contact := _contact(row.contact):
            after.contact.CopyFrom(contact)
    return after


def _display_name(text: str) -> str:
    if text and not is_plain(text, MAX_DISPLAY_NAME):
        raise invalid(f"display_name must be one line of at most {MAX_DISPLAY_NAME} characters")
    return text


def _language(text: str) -> str:
    tag = _TAG.fullmatch(text or "en")
    if not tag or tag[1].lower() not in LANGUAGES:
        raise invalid(f"the language {text[:40]!r} is not en or zh, or a tag such as zh-CN")
    return tag[1].lower()


def _locale(text: str) -> str:
    if text and not _TAG.fullmatch(text):
        raise invalid(f"the locale {text[:40]!r} is not a language tag, such as de or en-GB")
    return text.replace("_", "-")


def _time_zone(text: str) -> str:
    if zone := _zones().get(text.lower() or "utc"):
        return zone
    raise invalid(f"the time_zone {text[:40]!r} is not an IANA name, such as Asia/Shanghai")


@cache
def _zones() -> Mapping[str, str]:
    # Some systems list these two files, which stand for no place.
    return {z.lower(): z for z in zoneinfo.available_timezones() - {"localtime", "Factory"}}


def _contact(contact: pb.Contact) -> pb.Contact | None:
    if email := contact.email.strip():
        if len(email) > _MAX_EMAIL:
            raise invalid(f"contact.email is past the limit of {_MAX_EMAIL} characters")
        if not _EMAIL.fullmatch(email):
            raise invalid("contact.email is not one bare address, such as ada@example.org")
        return pb.Contact(email=email)
    if user_id := contact.wecom_user_id.strip():
        if not _WECOM_USER_ID.fullmatch(user_id):
            raise invalid(
                'contact.wecom_user_id must be 1 to 64 letters, digits and "_-@.", '
                "starting with a letter or a digit"
            )
        return pb.Contact(wecom_user_id=user_id)
    return None


_TEXTS: Mapping[str, Callable[[str], str]] = {
    "display_name": _display_name,
    "language": _language,
    "locale": _locale,
    "time_zone": _time_zone,
}
