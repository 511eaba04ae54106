"""Cuts the verifier's MathML of an equation into terms, so that those that change can be marked."""

from collections import Counter
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, fromstring, tostring

from wellposed_tutor.path.lessons.standard import Span
from wellposed_tutor.path.lessons.videos.scenes import Mark

_SIGNS = ("+", "−")


def marked(line: Span, mark: Mark | None) -> list[list[tuple[str, bool]]]:
    """Each side's terms, and whether they are highlighted."""
    both = sides(line.mathml)
    flags = []
    if mark and mark.against:
        flags = list(map(changed, both, sides(mark.against)))
    elif mark and mark.unknown:
        flags = [[mark.unknown in _value(term).split() for term in terms] for terms in both]
    # Where terms have only gone away, the news is the whole of what is left.
    if not any(map(any, flags)):
        flags = [[mark is not None] * len(terms) for terms in both]
    return [list(zip(*pair, strict=True)) for pair in zip(both, flags, strict=True)]


def sides(mathml: str) -> tuple[list[str], list[str]]:
    """The terms on the left and on the right, each with its sign, as MathML."""
    left, equals, right = fromstring(mathml)[0]
    if equals.text != "=":
        raise ValueError("only an equation can be a line of a video")
    return _terms(left), _terms(right)


def changed(terms: Sequence[str], others: Sequence[str]) -> list[bool]:
    """Which terms are not among the others. A term that has moved to the front is the same term.

    >>> x, plus_x, ten = "<mi>x</mi>", "<mrow><mo>+</mo><mi>x</mi></mrow>", "<mn>10</mn>"
    >>> changed([ten, plus_x], [x]), changed([x, plus_x], [x])
    ([True, False], [False, True])
    """
    left = Counter(map(_value, others))
    marks = []
    for value in map(_value, terms):
        marks.append(left[value] <= 0)
        left[value] -= 1
    return marks


def _value(term: str) -> str:
    return " ".join(fromstring(term).itertext()).removeprefix("+ ")


def _terms(side: Element) -> list[str]:
    terms: list[Element] = []
    for part in _flattened(side):
        if not terms or _is_sign(part):
            terms.append(Element("mrow"))
        terms[-1].append(part)
    return [tostring(term, encoding="unicode") for term in terms]


def _flattened(node: Element) -> Iterator[Element]:
    if node.tag == "mrow" and node[0].text != "(" and any(map(_is_sign, node)):
        for child in node:
            yield from _flattened(child)
    else:
        yield node


def _is_sign(node: Element) -> bool:
    return node.tag == "mo" and node.text in _SIGNS
