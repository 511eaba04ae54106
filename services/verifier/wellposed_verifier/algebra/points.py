"""Reads the solutions of a system: tuples, or values given by name."""

from collections.abc import Sequence

from wellposed_verifier.algebra.tokens import Token, UnreadableError, enclosed, is_name, split
from wellposed_verifier.algebra.values import COMMAS, MisshapenError, Values, entries
from wellposed_verifier.kernel.answers import Answer, Point
from wellposed_verifier.kernel.real import Number


def read_points(tokens: list[Token], names: Sequence[str], values: Values) -> list[Answer]:
    """Each point has its values in the order of `names`."""
    if [token.kind for token in tokens[:3]] == ["name", "=", "{"] and tokens[0].text not in names:
        tokens = tokens[2:]
    if enclosed(tokens) and tokens[0].kind == "{":
        tokens = tokens[1:-1]
        if not tokens:
            return []
    if [token.kind for token in tokens] in (["none"], ["[", "]"]):
        return []
    if [token.kind for token in tokens] == ["all"]:
        raise MisshapenError("a system's solutions are points, and not numbers")
    parts, _ = split(tokens, COMMAS | {"and", "or"})
    if not all(_is_tuple(part) for part in parts):
        parts, _ = split(tokens, {"or"})
    return [_point(part, names, values) for part in parts]


def _is_tuple(tokens: list[Token]) -> bool:
    return enclosed(tokens) and len(entries(tokens[1:-1], several=True)) > 1


def _bare(tokens: list[Token]) -> list[Token]:
    while enclosed(tokens) and tokens[0].kind + tokens[-1].kind in ("()", "[]", "{}"):
        tokens = tokens[1:-1]
    return tokens


def _point(tokens: list[Token], names: Sequence[str], values: Values) -> Point:
    tokens = _bare(tokens)
    sides, signs = split(tokens, {"=", ":"})
    if not signs:
        given = [values.one(entry) for entry in entries(tokens, several=True)]
        if len(given) == 1:
            raise UnreadableError(f"it does not give a value for each of {', '.join(names)}")
        if len(given) != len(names):
            raise MisshapenError(f"it gives {len(given)} values for {len(names)} unknowns")
        return Point(tuple(given))
    pairs = _paired(sides) if len(sides) == 2 else []
    if not pairs:
        for clause in split(tokens, COMMAS | {"and"})[0]:
            pairs += _assigned(_bare(clause))
    found: dict[str, Number] = {}
    for name, written in pairs:
        if name in found:
            raise UnreadableError(f"it gives {name} twice")
        found[name], *others = values.chained(written)
        if others:
            raise UnreadableError("± stands where one value is expected")
    if strangers := [name for name in found if name not in names]:
        raise UnreadableError(f"it names {strangers[0]}, which is not an unknown of the statement")
    if missing := [name for name in names if name not in found]:
        raise MisshapenError(f"it is incomplete: it gives no value for {', '.join(missing)}")
    return Point(tuple(found[name] for name in names))


def _paired(sides: list[list[Token]]) -> list[tuple[str, list[list[Token]]]]:
    """Read `(x, y) = (2, 3)`. Any other form gives nothing."""
    left, right = (entries(_bare(side), several=True) for side in sides)
    if not (1 < len(left) == len(right) and all(map(is_name, left))):
        return []
    return [(name[0].text, [value]) for name, value in zip(left, right, strict=True)]


def _assigned(clause: list[Token]) -> list[tuple[str, list[list[Token]]]]:
    """Read `x = 2`, `2 = x` or `x = y = 4/2 = 2`."""
    sides, _ = split(clause, {"=", ":"})
    written = [side for side in sides if not is_name(side)]
    if len(written) in (0, len(sides)):
        raise UnreadableError("it is not solved: each unknown should stand alone, with its value")
    return [(side[0].text, written) for side in sides if is_name(side)]
