"""Renders the kernel's parse as MathML Core and LaTeX, so that what is shown was certified.

Nothing is simplified or reordered. The only marks left out are those that ASCII needs and print
does not: brackets that a fraction bar replaces, and the `*` of `2*sqrt(3)`.

Both notations come from one walk of the tree, so they cannot disagree. All that reaches them from
the text is digits and ASCII letters, so nothing needs escaping.
"""

from dataclasses import dataclass
from typing import Final, assert_never

from wellposed_verifier.algebra.symbols import LETTER
from wellposed_verifier.kernel.limits import MalformedError
from wellposed_verifier.kernel.parser import parse_answer, parse_statement
from wellposed_verifier.kernel.tree import (
    Absolute,
    Brackets,
    Decimal,
    Infinity,
    Listing,
    Negative,
    Node,
    Power,
    Product,
    Quotient,
    Relation,
    Root,
    Statement,
    Sum,
)


@dataclass(frozen=True, slots=True)
class Rendering:
    """One MathML element, and the same in LaTeX for math mode with amsmath."""

    mathml: str
    latex: str


_SYMBOLS: Final = {
    "+": Rendering("<mo>+</mo>", " + "),
    "-": Rendering("<mo>−</mo>", " - "),
    "=": Rendering("<mo>=</mo>", " = "),
    "<": Rendering("<mo>&lt;</mo>", " < "),
    ">": Rendering("<mo>&gt;</mo>", " > "),
    "<=": Rendering("<mo>≤</mo>", r" \le "),
    ">=": Rendering("<mo>≥</mo>", r" \ge "),
    ",": Rendering("<mo>,</mo>", ", "),
    "and": Rendering("<mtext>\u2002and\u2002</mtext>", r" \text{ and } "),
    "or": Rendering("<mtext>\u2002or\u2002</mtext>", r" \text{ or } "),
}
_UNARY_MINUS: Final = Rendering('<mo form="prefix" lspace="0" rspace="0">−</mo>', "-")
_DOT: Final = Rendering("<mo>⋅</mo>", r" \cdot ")
_CROSS: Final = Rendering("<mo>×</mo>", r" \times ")
_INFINITY: Final = Rendering('<mi mathvariant="normal">∞</mi>', r"\infty")


def typeset(text: str) -> Rendering:
    r"""Render a statement, an answer or an expression, or raise the kernel's `MalformedError`.

    >>> print(typeset("(1/2)x^2 - 3/2 = 0").latex)
    \dfrac{1}{2}x^2 - \dfrac{3}{2} = 0
    >>> print(typeset("sqrt(2)").mathml)
    <math displaystyle="true"><msqrt><mn>2</mn></msqrt></math>
    """
    if any(sign in text for sign in "=<>"):
        body = _statement(parse_statement(text))
    elif LETTER.search(text) and (expression := _with_unknowns(text)):
        body = expression
    else:
        answer = parse_answer(text)
        body = _listing(answer) if isinstance(answer, Listing) else _expression(answer)
    return Rendering(f'<math displaystyle="true">{body.mathml}</math>', body.latex)


def _with_unknowns(text: str) -> Rendering | None:
    """The kernel reads such an expression only as a side, as a move's operand was."""
    try:
        return _expression(parse_statement(f"{text}=0").relations[0].sides[0])
    except MalformedError:
        return None


def _statement(statement: Statement) -> Rendering:
    relations = [_relation(relation) for relation in statement.relations]
    if statement.joiner != ";":
        return _joined(relations, [statement.joiner] * (len(relations) - 1))
    # MathML Core has no columnalign, and Chromium centres a cell unless it is told in CSS.
    cell = '<mtr><mtd style="text-align:left;padding:0.2em">{}</mtd></mtr>'
    rows = "".join(cell.format(relation.mathml) for relation in relations)
    # TeX lets the fractions of two lines run into each other.
    tall = any("<mfrac" in relation.mathml for relation in relations)
    lines = (r" \\[2ex] " if tall else r" \\ ").join(relation.latex for relation in relations)
    return Rendering(
        f'<mrow><mo>{{</mo><mtable displaystyle="true">{rows}</mtable></mrow>',
        rf"\begin{{cases}} {lines} \end{{cases}}",
    )


def _relation(relation: Relation) -> Rendering:
    return _joined([_expression(side) for side in relation.sides], relation.signs)


def _listing(listing: Listing) -> Rendering:
    entries = [_entry(entry) for entry in listing.entries]
    return _fenced(listing.opening, _joined(entries, [","] * (len(entries) - 1)), listing.closing)


def _entry(entry: Node | Infinity) -> Rendering:
    if isinstance(entry, Infinity):
        return _row([_UNARY_MINUS, _INFINITY]) if entry.negative else _INFINITY
    return _expression(entry)


def _expression(node: Node) -> Rendering:
    match node:
        case int():
            return Rendering(f"<mn>{node}</mn>", str(node))
        case Decimal(whole, places):
            return Rendering(f"<mn>{whole}.{places}</mn>", f"{whole}.{places}")
        case str():
            return Rendering(f"<mi>{node}</mi>", node)
        case Sum(terms):
            return _sum(terms)
        case Negative(operand):
            return _row([_UNARY_MINUS, _expression(operand)])
        case Product():
            return _product(node)
        case Quotient(dividend, divisor):
            return _fraction(_expression(_bare(dividend)), _expression(_bare(divisor)))
        case Power(base, exponent):
            return _power(_guarded(base), exponent)
        case Brackets(inner) if isinstance(inner, Quotient):
            return _expression(inner)
        case Brackets(inner):
            return _fenced("(", _expression(inner), ")")
        case Absolute(inner):
            return _fenced("|", _expression(inner), "|")
        case Root(inner, index):
            return _root(_expression(inner), index)
        case _:
            assert_never(node)


def _bare(node: Node) -> Node:
    return node.inner if isinstance(node, Brackets) else node


def _guarded(node: Node) -> Rendering:
    """Keep even a fraction's brackets: without them `2(1/2)` would read as two and a half."""
    if isinstance(node, Brackets):
        return _fenced("(", _expression(node.inner), ")")
    return _expression(node)


def _sum(terms: list[Node]) -> Rendering:
    parts = [_expression(terms[0])]
    for term in terms[1:]:
        if isinstance(term, Negative):
            parts += [_SYMBOLS["-"], _expression(term.operand)]
        else:
            parts += [_SYMBOLS["+"], _expression(term)]
    return _row(parts)


def _product(product: Product) -> Rendering:
    # Answers spell a surd as 3*sqrt(2)/5, which a key should print as a teacher writes it.
    match product.factors:
        # Before an index, a coefficient keeps its dot: the two could be read as a power.
        case [int(coefficient), Root(index=2) as root]:
            return _row([_expression(coefficient), _expression(root)])
        case [int(coefficient), Quotient(Root(index=2) as root, divisor)] if product.starred:
            return _expression(Quotient(Product([coefficient, root], False), divisor))
    parts = [_expression(product.factors[0])]
    for factor in product.factors[1:]:
        if product.starred:
            part = _expression(factor)
            # A dot before a digit can be taken for a decimal point.
            parts += [_CROSS if part.latex[0].isdigit() else _DOT, part]
        else:
            parts.append(_guarded(factor))
    return _row(parts)


def _fraction(top: Rendering, bottom: Rendering) -> Rendering:
    # Set on each fraction, or one inside another would shrink.
    return Rendering(
        f'<mfrac displaystyle="true">{top.mathml}{bottom.mathml}</mfrac>',
        rf"\dfrac{{{top.latex}}}{{{bottom.latex}}}",
    )


def _power(base: Rendering, exponent: int) -> Rendering:
    script = str(exponent) if exponent < 10 else f"{{{exponent}}}"
    return Rendering(f"<msup>{base.mathml}<mn>{exponent}</mn></msup>", f"{base.latex}^{script}")


def _root(radicand: Rendering, index: int) -> Rendering:
    if index == 2:
        return Rendering(f"<msqrt>{radicand.mathml}</msqrt>", rf"\sqrt{{{radicand.latex}}}")
    return Rendering(
        f"<mroot>{radicand.mathml}<mn>{index}</mn></mroot>", rf"\sqrt[{index}]{{{radicand.latex}}}"
    )


def _fenced(opening: str, inner: Rendering, closing: str) -> Rendering:
    # Stretched brackets come out too large or too far apart around a single line.
    tall = "<mfrac" in inner.mathml
    attributes = f'stretchy="{str(tall).lower()}" lspace="0" rspace="0"'
    # TeX takes a bare bar for an operand, and would space the minus of |-x| as a subtraction.
    left, right = (r"\left", r"\right") if tall or opening == "|" else ("", "")
    return _row(
        [
            Rendering(f"<mo {attributes}>{opening}</mo>", left + opening),
            inner,
            Rendering(f"<mo {attributes}>{closing}</mo>", right + closing),
        ]
    )


def _joined(parts: list[Rendering], symbols: list[str]) -> Rendering:
    row = parts[:1]
    for symbol, part in zip(symbols, parts[1:], strict=True):
        row += [_SYMBOLS[symbol], part]
    return _row(row)


def _row(parts: list[Rendering]) -> Rendering:
    if len(parts) == 1:
        return parts[0]
    return Rendering(
        f"<mrow>{''.join(part.mathml for part in parts)}</mrow>",
        "".join(part.latex for part in parts),
    )
