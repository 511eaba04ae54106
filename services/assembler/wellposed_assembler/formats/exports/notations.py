"""Respells the verifier's MathML for Typst and for Word, element by element.

That MathML is the verifier's parse of the certified text, with every choice of layout already
made. Nothing here reads a statement, and an element that is not known is an error, never left out.
"""

from xml.etree.ElementTree import Element, fromstring
from xml.sax.saxutils import escape

# Typst would pair these up by itself, or take a comma for the end of an argument.
_TYPST_SIGNS = {
    "(": "paren.l",
    ")": "paren.r",
    "[": "bracket.l",
    "]": "bracket.r",
    "|": "bar.v",
    ",": "comma",
}
_WORD_FONT = '<w:rPr><w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/></w:rPr>'


def typst(mathml: str) -> str:
    """The body of a Typst equation.

    >>> typst("<math><mfrac><mn>1</mn><msqrt><mi>x</mi></msqrt></mfrac></math>")
    'display(frac(1, sqrt(x)))'
    """
    return _typst(fromstring(mathml))


def office(mathml: str) -> str:
    """An Office Math element, which Word edits as an equation."""
    return f"<m:oMath>{_office(fromstring(mathml))}</m:oMath>"


def _typst(node: Element) -> str:
    if rows := _system(node):
        return f"display(cases(gap: #0.6em, {', '.join(map(_typst, rows))}))"
    text, parts = node.text or "", [_typst(child) for child in node]
    match node.tag:
        case "mrow" if _is_fenced(node) and node[0].text == "|":
            return f"abs({parts[1]})"
        case "mrow" if _is_fenced(node):
            return f"lr({' '.join(parts)})"
        case "math" | "mrow":
            return " ".join(parts)
        case "mi" | "mn" | "mo":
            return _TYPST_SIGNS.get(text, text)
        case "mtext":
            return f'"{text}"'
        case "mfrac":
            return f"display(frac({parts[0]}, {parts[1]}))"
        case "msup":
            return f"attach({parts[0]}, tr: {parts[1]})"
        case "msqrt":
            return f"sqrt({parts[0]})"
        case "mroot":
            return f"root({parts[1]}, {parts[0]})"
    raise ValueError(f"the verifier's MathML has an unknown element, {node.tag}")


def _office(node: Element) -> str:
    if rows := _system(node):
        # A matrix, since Word centres the lines of an equation array.
        column = '<m:mcPr><m:count m:val="1"/><m:mcJc m:val="left"/></m:mcPr>'
        lines = "".join(f"<m:mr><m:e>{_office(row)}</m:e></m:mr>" for row in rows)
        matrix = f"<m:m><m:mPr><m:mcs><m:mc>{column}</m:mc></m:mcs></m:mPr>{lines}</m:m>"
        return _delimited("{", matrix, "")
    text, parts = escape(node.text or ""), [_office(child) for child in node]
    match node.tag:
        # LibreOffice draws brackets that can grow so thin that they pass for bars.
        case "mrow" if _is_fenced(node) and (node[0].text == "|" or "<m:f>" in parts[1]):
            return _delimited(node[0].text or "", parts[1], node[2].text or "")
        case "math" | "mrow":
            return "".join(parts)
        case "mi" | "mn" | "mo":
            return f"<m:r>{_WORD_FONT}<m:t>{text}</m:t></m:r>"
        case "mtext":
            return f'<m:r><m:rPr><m:nor/></m:rPr><m:t xml:space="preserve">{text}</m:t></m:r>'
        case "mfrac":
            return f"<m:f><m:num>{parts[0]}</m:num><m:den>{parts[1]}</m:den></m:f>"
        case "msup":
            return f"<m:sSup><m:e>{parts[0]}</m:e><m:sup>{parts[1]}</m:sup></m:sSup>"
        case "msqrt":
            hidden = '<m:radPr><m:degHide m:val="1"/></m:radPr><m:deg/>'
            return f"<m:rad>{hidden}<m:e>{parts[0]}</m:e></m:rad>"
        case "mroot":
            return f"<m:rad><m:deg>{parts[1]}</m:deg><m:e>{parts[0]}</m:e></m:rad>"
    raise ValueError(f"the verifier's MathML has an unknown element, {node.tag}")


def _delimited(opening: str, inner: str, closing: str) -> str:
    ends = f'<m:dPr><m:begChr m:val="{opening}"/><m:endChr m:val="{closing}"/></m:dPr>'
    return f"<m:d>{ends}<m:e>{inner}</m:e></m:d>"


def _system(node: Element) -> list[Element]:
    """The equations behind a brace, if that is what this is."""
    return node.findall("mtable/mtr/mtd/*")


def _is_fenced(row: Element) -> bool:
    return len(row) == 3 and row[0].tag == "mo" and row[0].text in ("(", "[", "|")
