"""Read an item of a `kiln.paper/1` file, which has coefficients in place of a statement."""

import re
from fractions import Fraction

from wellposed.names import FAMILIES
from wellposed.papers.fields import Fields
from wellposed.v1.item_pb2 import FAMILY_UNSPECIFIED, Item

FORMAT = "kiln.paper/1"

_NUMBER = re.compile(r"[-+]?[0-9]{1,1000}(\.[0-9]{1,1000}|/[1-9][0-9]{0,999})?")


def read_item(fields: Fields) -> Item:
    family = fields.get("family", str).strip()
    statement = _statement(family, fields.texts("payload"))
    return Item(
        prompt="{statement}",
        statement=statement,
        unknowns=["x"],
        family=FAMILIES.get(family, FAMILY_UNSPECIFIED),
        # kiln's other fingerprints follow a scheme of its own, which a verifier does not know.
        fingerprint=fields.get("fingerprint", str, "") if family == "quadratic" else "",
    )


def _statement(family: str, payload: list[str]) -> str:
    """The equation that a payload stands for, or nothing, which is malformed.

    It is spelled as the generator would spell it, so that equal problems share a fingerprint.

    >>> _statement("rational", ["3", "1", "-1", "1", "2"])
    '(x + 3)/(x - 1) = 2'
    """
    if not all(map(_NUMBER.fullmatch, payload)):
        return ""
    match family, [Fraction(text) for text in payload]:
        case "quadratic", [a, b, c]:
            return f"{_sum((a, 'x^2'), (b, 'x'), (c, ''))} = 0"
        case "rational", [n0, n1, d0, d1, q]:
            above, below = _sum((n1, "x"), (n0, "")), _sum((d1, "x"), (d0, ""))
            return f"{_bracketed(above)}/{_bracketed(below)} = {q}"
    return ""


def _sum(*terms: tuple[Fraction, str]) -> str:
    text = ""
    for coefficient, power in terms:
        if coefficient:
            size = str(abs(coefficient))
            if power:
                size = "" if size == "1" else _bracketed(size)
            text += f" {'-' if coefficient < 0 else '+'} {size}{power}"
    return (text[3:] if text.startswith(" +") else text.replace(" - ", "-", 1)) or "0"


def _bracketed(text: str) -> str:
    return text if text == "x" or text.isdigit() else f"({text})"
