"""Number words of the commonest other languages in Latin letters, without their accents."""

import re
from typing import Final

# From zero to twenty, and then the tens to a hundred. A dash is a gap, and a slash parts spellings.
_COUNTING: Final = {
    "Spanish": "cero uno/una dos tres cuatro cinco seis siete ocho nueve diez once doce trece "
    "catorce quince dieciseis diecisiete dieciocho diecinueve veinte/veinti treinta cuarenta "
    "cincuenta sesenta setenta ochenta noventa cien/ciento/cientos",
    "French": "- un/une deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze "
    "quinze seize - - - vingt/vingts trente quarante cinquante soixante septante quatrevingt "
    "nonante cent",
    "German": "null eins/ein zwei/zwo drei vier funf/fuenf sechs sieben acht neun zehn elf "
    "zwolf/zwoelf - - - sechzehn siebzehn - - zwanzig dreissig vierzig funfzig sechzig siebzig "
    "achtzig neunzig hundert",
    "Italian": "- - due tre quattro cinque sei sette otto nove dieci undici dodici tredici "
    "quattordici quindici sedici diciassette diciotto diciannove venti/vent trenta/trent "
    "quaranta/quarant cinquanta/cinquant sessanta/sessant settanta/settant ottanta/ottant "
    "novanta/novant cento/centos",
    "Portuguese": "- um/uma dois/duas - quatro - - sete oito - dez - doze treze catorze - "
    "dezesseis/dezasseis dezessete/dezassete dezoito dezenove/dezanove "
    "vinte trinta quarenta cinquenta sessenta - oitenta - cem",
    "Dutch": "nul een twee drie - vijf zes zeven - negen tien - twaalf dertien veertien - - - - - "
    "twintig dertig veertig vijftig zestig zeventig tachtig negentig honderd",
    "Indonesian": "nol satu dua tiga empat lima enam tujuh delapan sembilan sepuluh sebelas",
    "Turkish": "sifir bir iki uc dort bes alti yedi sekiz dokuz",
    "Polish": "- jeden dwa trzy cztery piec szesc siedem osiem dziewiec dziesiec",
    "Latin": "- unus duo tria quattuor quinque - septem octo novem decem",
    "Pinyin": "ling yi er/liang san si wu liu qi ba jiu shi",
    "Japanese": "- ichi ni - yon - roku nana/shichi hachi kyuu juu",
}
_VALUES: Final = (*range(21), *range(30, 101, 10))
NUMBERS: Final = {
    spelling: value
    for words in _COUNTING.values()
    for word, value in zip(words.split(), _VALUES, strict=False)
    for spelling in word.split("/")
    if spelling != "-"
} | {
    **dict.fromkeys(("mil", "mille", "mila", "tausend", "duizend"), 1000),
    "cents": 100,
    "duzentos": 200,
    "trezentos": 300,
    "quinientos": 500,
    "quinhentos": 500,
}

# These are English too, so they count only where nothing but a value would stand.
_ENGLISH: Final = ("once", "due", "cent", "seize", "um", "er", "un", "null", "elf", "vent", "cents")
_JOINERS: Final = "und|en|et|y|e"
# Short syllables would join up into English words.
_PIECE: Final = "|".join(sorted((w for w in NUMBERS if len(w) > 2), key=len, reverse=True))
_COMPOUND: Final = re.compile(rf"(?:{_PIECE})(?:(?:{_JOINERS})?(?:{_PIECE})){{1,9}}")
_ANY: Final = "|".join(sorted(NUMBERS, key=len, reverse=True))
_WORD: Final = rf"(?:{_COMPOUND.pattern}|{_ANY})\b"
_SPAN: Final = re.compile(rf"\b{_WORD}(?:[ -](?:(?:{_JOINERS})[ -])?{_WORD}){{0,9}}")
_PLACE_OF_A_VALUE: Final = re.compile(r"(?:^|=|\b(?:is|es|est|e|ist|vale|vaut|a|gleich)) ?$")


def is_number(word: str) -> bool:
    return (word in NUMBERS and word != "six") or (
        len(word) > 6 and bool(_COMPOUND.fullmatch(word))
    )


def with_digits(text: str) -> str:
    """Several words give their total, and then each by itself. Other words stay as they are.

    >>> with_digits("x ist einundzwanzig, quatre-vingt-dix, or treinta y dos, once more")
    'x ist 21, 90, 80, 10, or 32, 30, 2, once more'
    """
    return _SPAN.sub(_span, re.sub("quatre[ -]vingts?", "quatrevingt", text))


def _span(match: re.Match[str]) -> str:
    before = match.string[max(0, match.start() - 9) : match.start()]
    ends = match.string[match.end() :][:1] in ("", ".", "!")
    words = re.split("[ -]", match[0])
    english = all(word in _ENGLISH for word in words)
    if words[0] == "six" or (english and not (ends and _PLACE_OF_A_VALUE.search(before))):
        return match[0]
    values = [NUMBERS[p] for w in words for p in ([w] if w in NUMBERS else re.findall(_PIECE, w))]
    total = 0
    for value in values:
        multiplies = value >= 100 or (value == 10 and "shi" in match[0])
        total += (total % value or 1) * value - total % value if multiplies else value
    # "Dos y tres" may be two roots.
    return ", ".join(map(str, [total, *values] if len(words) > 1 else [total]))
