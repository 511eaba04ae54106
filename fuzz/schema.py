"""Fuzz schemas, from their text to their items. Only SchemaError may come of any text."""

import re
import sys
import tempfile
from itertools import islice
from pathlib import Path

import atheris
import harness

with atheris.instrument_imports(include=["wellposed_generator"]):
    from wellposed_generator import bundled, expansion, schema
    from wellposed_generator.expansion.shuffle import shuffled
    from wellposed_generator.expansion.space import Space
    from wellposed_generator.schema.limits import MAX_STRING

TRIES = 12
FRAME = 'schema"s"family linear ask"{poly}"answer{r:int in[-2,2]}'
SMALL = [
    'param{a:in{1/2,-3,0.25}b:a^r}statement"{a as decimal}x^{r}=root({r},{b})"',
    'statement"|x/{r}|<{gcd(r,6)}"when r!=0 and 1/r>0,"x=1"solution"(-inf,{9^(r*400)}]"when r<2',
    'statement"x={r}"tags{"t":soft cap 1 when is_square(r/2)or not r<0}difficulty{"d"zh"难":-1}',
    'param{n:10^999}require{min(n*r,1)<max(abs(r),2)}statement"{n}x=-{n*r}^2;(y)=sqrt(2)"',
]
WORDS = [
    *(" and ", " or ", " not ", " when ", " as decimal", " in{", " int in[", "solution none"),
    *("abs(", "gcd(", "min(", "is_integer(", "is_square(", "sqrt(", "root(", "inf", "{r}"),
    *("^999", "^-1", "^0", "/0", "/r", "*0", "(1/3)", "<=", "!=", "≥", "“", "”", "（", "−", "\r"),
]


def attempt(data: bytes) -> None:
    text = data.decode(errors="replace")
    try:
        expand(schema.load(text))
    except schema.SchemaError as error:
        assert error.line >= 1 and error.column >= 1
        error.message.encode()


def expand(loaded: schema.Schema) -> None:
    expansion.describe(loaded)
    space = Space(loaded)
    if space.size <= TRIES:
        indices = expansion.plan(loaded, 4).indices
    else:
        indices = list(space.candidates(islice(shuffled(space.size), TRIES)))
    items = expansion.build(loaded, indices)
    for item in items:
        assert 1 <= item.level <= 5
        for text in (item.statement, *item.answers):
            assert text.isascii() and not re.search(r"[{}]|[-+] -", text), text
        assert 0 < len(item.statement) <= MAX_STRING
    if items:
        assert expansion.build(loaded, indices[-1:]) == items[-1:]
        expansion.values_of(loaded, indices[-1])


def main() -> None:
    whole = [re.sub(r"#.*\n", "", bundled.source(name)) for name in bundled.names()[::4]]
    seeds = [*whole, bundled.source("quadratic"), *(FRAME + rest for rest in SMALL)]
    with tempfile.TemporaryDirectory() as folder:
        words = Path(folder, "words")
        escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in WORDS)
        words.write_text("".join(f'"{word}"\n' for word in escaped))
        sys.argv.append(f"-dict={words}")
        harness.run("schema", attempt, map(str.encode, seeds))


if __name__ == "__main__":
    main()
