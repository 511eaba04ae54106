"""What a solution set says in words, in English and Chinese."""

import re
from typing import Final

from wellposed_verifier.algebra.symbols import THIN_SPACE

_SOLUTIONS: Final = r"(?:solutions?|roots?|answers?|values?|solns?|sol)"
_REALS: Final = r"(?:real~(?:numbers?|values?|nos?)|reals?|numbers?|values?)"
_OF: Final = r"(?:~(?:for|of)~[a-z])?"
_SPURIOUS: Final = r"(?:extraneous|rejected|reject|discarded|discard|invalid|not~valid)"

# For each kind of token, its English and its Chinese. A tilde is a space. The first match wins.
_PHRASES: Final = {
    "many": (
        rf"(?:an~)?infinite(?:ly)?(?:~many|~number~of)?(?:~real)?(?:~{_SOLUTIONS})?"
        r"|(?:consistent,?~(?:and~)?)?dependent(?:~system|~equations)?|(?:an~)?identity",
        r"有?(?:无数|无穷|无限)多?[个组]?(?:实数)?[解根]?(?!大)|恒等式",
    ),
    "none": (
        rf"(?:(?:it|[a-z])~has~)?no(?:~real(?:~number)?)?~(?:{_SOLUTIONS}|sol'n){_OF}"
        r"(?:~exists?|~works?)?(?:\s*\(parallel(?:~lines)?\))?"
        r"|none|d\.?n\.?e|unsolvable|no~real~numbers?"
        r"|does(?:~not|n't)~exist|(?:the~)?(?:empty(?:~set)?|null~set)|(?:a~)?contradiction"
        r"|inconsistent(?:~system)?|impossible|not~possible|false|never~true|not~(?:a~)?real(?:~number)?",
        r"(?:在实数范围内|[a-z])?(?:无|没有)(?:实数?)?[解根]|空集|不存在",
    ),
    "all": (
        rf"(?:true~)?(?:for~)?(?:all|any|every)(?:~{_REALS})?(?:(?:~of)?~[a-z](?![a-z]|\s*[!<>=≠\\]))?"
        r"(?:~is~a~solution|~are~solutions|~works?)?|any(?:thing|~real)"
        r"|(?:the~)?(?:real~numbers|reals)|a~real~number|(?:always~)?true",
        r"(?:全体|一切|任意|任何|所有)实?数|实数集|恒成立",
    ),
    "except": (
        r"except(?:~for)?|excluding|other~than|but(?:~not)?",
        r"但是?",
    ),
    "signs": (r"(?:plus|\+)\s*or\s*(?:minus|-)", "正负"),
    "spurious": (
        rf"\(\s*{_SPURIOUS}(?:~{_SOLUTIONS})?\s*\)|(?:is~)?(?:an~)?{_SPURIOUS}(?:~{_SOLUTIONS})?",
        r"\((?:不合题意,?|不符合题意,?|增根,?)?舍去?\)|\(增根\)|[是为](?:原方程的)?增根|舍去",
    ),
}

# Remarks that add nothing to the set.
_REMARKS: Final = (
    r"\(\s*(?:a~)?(?:double|repeated|triple|twice|multiplicity(?:~of)?~\d)(?:~(?:root|solution))?\s*\)"
    r"|(?:a~)?(?:double|repeated)~(?:root|solution)"
    r"|(?:excluded~values?|restrictions?)\s*:\s*-?\d[-\d\s,./]*"
    rf"|(?:the~)?(?:only~)?(?:{_SOLUTIONS}|ans)(?:~set)?(?:~is|~are|\s*[:=])\s*:?"
    r"|conditional(?:~equation)?\s*[:;,]?|there(?:~is|~are|'s)|only|either|both"
    rf"|(?:one|two|three|four|unique)~(?:real~)?{_SOLUTIONS}\s*[:,]|the~set~of"
    r"|(?:the|this)~(?:equation|inequality|system)~(?:has|is)",
    r"\((?:二重根|重根)\)|(?:原|此|该)?(?:方程|不等式)组?的?|(?:解集|解|根)[是为]\s*:?|[答解]\s*:|解得|所以|∴",
)


def _pattern(english: str, chinese: str) -> str:
    words = english.replace("~", rf"[\s{THIN_SPACE}_-]+")
    return rf"(?:{words})(?:(?<![a-z])|(?![a-z]))|{chinese}"


PHRASES: Final = re.compile(
    "|".join(
        [
            *(f"(?P<{kind}>{_pattern(*row)})" for kind, row in _PHRASES.items()),
            _pattern(*_REMARKS),
            r"(?P<where>(?:such\s+that|where|with)\b|的|其中)",
            r"(?P<is>(?:is|can\s+be)\b|(?:可以)?[为是]|可?以?取)",
        ]
    ),
    re.IGNORECASE | re.ASCII,
)
