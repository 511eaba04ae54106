"""JSON whose decimals keep the digits that they were written with.

A float would round a long answer, and spell 0.00001 in a way that no answer may be spelt.
"""

import json
from dataclasses import dataclass
from typing import Final


@dataclass(frozen=True)
class Numeral:
    text: str


DECODER: Final = json.JSONDecoder(parse_float=Numeral)


def dumps(value: object) -> str:
    """
    >>> dumps(DECODER.decode('{"a":[0.00001,2.50,"x"]}'))
    '{"a": [0.00001, 2.50, "x"]}'
    """
    match value:
        case Numeral(text):
            return text
        case list():
            return f"[{', '.join(map(dumps, value))}]"
        case dict():
            members = (f"{dumps(name)}: {dumps(member)}" for name, member in value.items())
            return f"{{{', '.join(members)}}}"
    # Half of a surrogate pair must stay escaped, as UTF-8 cannot hold it.
    return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace").decode()
