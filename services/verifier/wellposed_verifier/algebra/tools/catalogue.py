"""The table of tools. What a model is told of each, and what is checked, both come from it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Final

from wellposed_verifier.algebra.tools import arguments, arrays, counting, modular, texts
from wellposed_verifier.algebra.tools.arguments import (
    BOOLEAN,
    CONGRUENCE,
    MAX_DIMENSIONS,
    TEXT,
    Kind,
    array,
    choice,
    integer,
    list_of,
)
from wellposed_verifier.algebra.tools.outcomes import Found, ToolError, bad

MAX_PAIRS: Final = 1_000


@dataclass(frozen=True, slots=True)
class Tool:
    function: Callable[..., Found]
    description: str
    parameters: Mapping[str, Kind]
    defaults: Mapping[str, object] = field(default_factory=dict)

    @property
    def schema(self) -> dict[str, object]:
        properties = {name: dict(kind.schema) for name, kind in self.parameters.items()}
        for name, default in self.defaults.items():
            if default is not None:
                properties[name]["default"] = default
        return {
            "type": "object",
            "properties": properties,
            "required": [name for name in self.parameters if name not in self.defaults],
            "additionalProperties": False,
        }


_ORDER: Final = choice("C", "F")
_TOOLS: Final = (
    Tool(
        texts.solve_equations,
        'All real solutions of equations such as "2x + y = 7", exactly: one object a solution.',
        {"exprs": list_of(TEXT, texts.MAX_EQUATIONS), "vars": list_of(TEXT, texts.MAX_UNKNOWNS)},
        {"vars": None},
    ),
    Tool(
        texts.simplify,
        'Simplify an expression over the reals, or work out a sum such as "2/3 + 1/4" exactly.',
        {"expr": TEXT},
    ),
    Tool(
        texts.limit,
        'The limit of expr as var tends to a point such as "0" or "oo"; "0+" is from the right.',
        {"expr": TEXT, "var": TEXT, "to": TEXT},
    ),
    Tool(
        modular.crt,
        "The least x >= 0 that fits every [remainder, modulus]; the moduli need not be coprime.",
        {"pairs": list_of(CONGRUENCE, MAX_PAIRS)},
    ),
    Tool(
        modular.powmod,
        "a to the power b, modulo m; b may be negative.",
        {"a": integer(), "b": integer(), "m": integer(1)},
    ),
    Tool(modular.modinv, "The inverse of a modulo m.", {"a": integer(), "m": integer(1)}),
    Tool(
        counting.ncr,
        "The number of ways to choose r of n things, modulo mod if given (prime or not).",
        {"n": integer(0), "r": integer(), "mod": integer(1)},
        {"mod": None},
    ),
    Tool(
        counting.catalan,
        "The nth Catalan number (1, 1, 2, 5 from n = 0), modulo mod if given (prime or not).",
        {"n": integer(0), "mod": integer(1)},
        {"mod": None},
    ),
    Tool(
        arrays.reshape,
        "Give an array of numbers another shape, as NumPy does; one length may be -1.",
        {"a": array(), "shape": list_of(integer(-1), MAX_DIMENSIONS), "order": _ORDER},
        {"order": "C"},
    ),
    Tool(
        arrays.flatten,
        "List the numbers of an array row by row (order C) or column by column (order F).",
        {"a": array(), "order": _ORDER},
        {"order": "C"},
    ),
    Tool(
        arrays.topk,
        "The indices (from 0) and values of the k largest or smallest numbers of a list.",
        {"a": array(1), "k": integer(0), "largest": BOOLEAN},
        {"largest": True},
    ),
    Tool(
        arrays.convolve2d,
        "Convolve the matrix a with the kernel k, as SciPy does: k is flipped, a padded with 0.",
        {"a": array(2), "k": array(2), "mode": choice("valid", "same", "full")},
        {"mode": "full"},
    ),
)
TOOLS: Final = {tool.function.__name__: tool for tool in _TOOLS}


def use(name: str, arguments_json: str) -> Found:
    """Run a tool, or raise `ToolError`. An argument that is null counts as left out.

    >>> use("powmod", '{"a": 2, "b": 10, "m": 1000}').value
    24
    """
    if name not in TOOLS:
        raise ToolError("unknown_tool", f"{name[:40]!r} is not one of {', '.join(TOOLS)}")
    tool, given = TOOLS[name], arguments.parse(arguments_json)
    takes = f"{name} takes {', '.join(tool.parameters)}"
    if extra := [key for key in given if key not in tool.parameters]:
        raise bad(f"there is no argument {extra[0][:40]!r}: {takes}")
    values = dict(tool.defaults)
    for key, kind in tool.parameters.items():
        if given.get(key) is not None:
            values[key] = kind.read(key, given[key])
        elif key not in values:
            raise bad(f"{key} is missing: {takes}")
    return tool.function(**values)
