"""Which decimal mark a language tag stands for."""

import re
from typing import Final

from wellposed_verifier.algebra.grading.reasons import BadRowError
from wellposed_verifier.algebra.tokens import DecimalMark

_TAG: Final = re.compile(r"([a-z]{2,3})(?:[-_][a-z]{4})?(?:[-_]([a-z]{2}|\d{3}))?(?:[-_.@].*)?")
_COMMA_LANGUAGES: Final = (
    "af az be bg bs ca cs da de el es et eu fi fo fr gl hr hu hy id is it ka kk ky lb lt lv mk nb "
    "nl nn no pl pt ro ru sk sl sq sr sv tr uk uz vi"
)
# Regions that differ from the rest of their language. Swiss schools teach either mark, and a
# point is understood beside the comma, so Switzerland is not among them.
_OTHERWISE: Final = "en-za es-419 es-do es-gt es-hn es-mx es-ni es-pa es-pe es-pr es-sv es-us"


def decimal_mark(locale: str) -> DecimalMark:
    """The mark of a tag such as `de`, `pt_BR` or `zh-Hans-CN`.

    >>> [decimal_mark(tag).value for tag in ("", "es", "es-MX")]
    ['.', ',', '.']
    """
    if not locale:
        return DecimalMark.POINT
    if not (tag := _TAG.fullmatch(locale.strip().lower())):
        raise BadRowError(f"the locale '{locale[:30]}' is not a language tag, such as de or en-GB")
    comma = (tag[1] in _COMMA_LANGUAGES.split()) != (f"{tag[1]}-{tag[2]}" in _OTHERWISE.split())
    return DecimalMark.COMMA if comma else DecimalMark.POINT
