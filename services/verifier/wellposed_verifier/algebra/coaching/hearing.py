"""Finds the mathematics in a learner's words, in English and Chinese. It never sees the answer."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import Final

from wellposed_verifier.algebra.symbols import plain
from wellposed_verifier.algebra.working.remarks import steps_in


class Sort(Enum):
    MATHEMATICS = auto()
    NONE = auto()
    """That there is no solution."""
    EVERY = auto()
    MANY = auto()
    REJECTION = auto()
    """That a value is not a solution."""


@dataclass(frozen=True, slots=True)
class Claim:
    sort: Sort
    text: str = ""
    line: int = 1


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.ASCII)


_ONLY_MATHEMATICS: Final = re.compile(
    r"(?:[-+*/^=<>()|\d ]|\.\d|\b[b-zB-HJ-Z]\b|(?<=\d)[a-z]\b| or )+"
)
_CUE: Final = _words(
    r"[\d=<>≤≥²√∅ℝ０-９＝零〇一二两三四五六七八九十百半]|(?<!['’])\b[b-hj-z]\b"
    r"|\b(?:zero|one|two|thr|four|fi[fv]|six|seven|eigh|nine|ten\b|eleven|twe|thir|forty|hundred"
    r"|half)"
)
_SETS: Final = {
    Sort.NONE: _words(
        r"\bno (?:real )?(?:solutions?|roots?)\b|there(?: is|'s| are) no answer|empty set|∅"
        r"|\bno (?:real )?(?:numbers?|values?)(?: of \w)? (?:works?|fits?)|never true"
        r"|(?:n't|not) (?:have )?(?:a|any) (?:real )?solution|(?:no|n't|not) overlap"
        r"|\b(?:nothing|neither|none)(?: of them| one)? (?:works?|is left|left|passe[sd]|fits)"
        r"|^ *(?:none|neither|no answer|\{ ?\})[ .?!]*$|不重叠|[没无]有?公共部分|空集|都舍去"
        r"|(?:无|(?<!有)没有?)(?:实数?)?[解根](?![出决开释法题完过])"
    ),
    Sort.MANY: _words(r"\binfinite(?:ly)?\b|无数|无穷多|无限多"),
    Sort.EVERY: _words(
        r"\b(?:all real(?:s| numbers| values)?|(?:any|every) real)\b|always true|an identity|ℝ"
        r"|\b(?:all|any|every) (?:number|value)s?(?: of \w)?(?: works?| (?:is a|are) sol|[ .?!]*$)"
        r"|can be anything|(?:any|every)thing works"
        r"|(?:全体|一切|任意|任何|所有)(?:实数|数(?!字|学))|恒成立"
    ),
}
_ANY_SET: Final = _words("|".join(pattern.pattern for pattern in _SETS.values()))
_ABOUT_WORDS: Final = _words(
    r"\b(?:what|why|how|i (?:don'?t|do not|can'?t|haven'?t|have no))\b|什么|啥|怎么|意思"
)
_ASKING: Final = _words(
    r"[?？吗吧]|\b(?:is it|maybe|perhaps|could it|what about|how about)\b|是不是|对不对"
)

_VALUE: Final = r"(?:[a-z]\w? ?= ?)?(-?[\d./]+)"
_REJECTED: Final = _words(
    rf"\b(?:reject|discard)(?:ed)? {_VALUE}|舍去 ?{_VALUE}"
    rf"|{_VALUE},? ?\(?(?:(?:is )?(?:an )?(?:extraneous|"
    r"rejected|reject\b|invalid)|does ?n[o']?t work|fails|is(?: not|n't) (?:a solution|right|it)"
    r"|is wrong"
    r"|(?:不[符]?合题意,?)?舍去?|[是为]?增根(?:,? ?舍去)?|不是原?(?:方程)?的?[解根]|不成立|不对)\)?"
)
_LETTER: Final = r"(?<![a-z'])([a-z](?:_?\d)?) ?"
_SIGNS: Final = [
    (_words(pattern), sign)
    for pattern, sign in (
        (
            r"(?:is )?(?:greater|more|bigger) than or equal to|(?:is )?at least|大于或?等于|不小于",
            ">=",
        ),
        (r"(?:is )?(?:less|smaller) than or equal to|(?:is )?at most|小于或?等于|不大于", "<="),
        (r"(?:is )?(?:greater|more|bigger|larger) than(?= ?-?\d)|大于", ">"),
        (r"(?:is )?(?:less|smaller) than(?= ?-?\d)|小于", "<"),
        (r"b(?:\^2|²) ?- ?4 ?a ?c ?(?:=|is)", "Δ ="),
        (r"^(?:b(?:\^2|²)|4 ?a ?c) ?(?:=|is)", ""),
        (rf"\bis (?!a ){_LETTER}(?=-?\d|[<>])", r"\1 = "),
        (r"= ([<>])", r"\1"),
        (rf"{_LETTER}(?:is not|isn't|can't be|cannot be|不等于|不是|不能是)(?= ?-?\d)", r"\1 ≠ "),
        (
            rf"{_LETTER}(?:is(?: equal to)?|(?:must|should|would|could|might|has to) be|equals?|be"
            r"|(?:的值)?(?:应该|可能|是不)?(?:就?是|为|等于))(?= ?[-±(√]?(?:\d|sqrt))",
            r"\1 = ",
        ),
        (r"根号", "√"),
        (r"^a (?=\d)| (?= )", ""),
    )
]
# A word, unless it is one that formulas have. "a" and "I" are words where they stand apart.
_WORD: Final = re.compile(
    r"(?P<kept>\\[a-z]+|(?:sqrt|abs|root)(?= ?[(\d])|\b(?:or|and|inf|infinity|oo|OR)\b|或者?|且"
    r"|(?<=[\d)])[和与])"
    r"|[A-Za-z]+(?:['’][a-z]+)+|[A-Za-z]{2,}|\b[Iia](?= +[A-Za-z]{2})|(?<=[a-z] )a(?= \d)"
    r"|[一-鿿①-⑨]+|[?!:\"“”]|\.(?!\d)|[^\x00-⯿、]"
)
_LOOSE_ENDS: Final = re.compile(
    r"^(?:[\s,;、)]|or\b|and\b|或者?|且)+|(?:[\s,;、(]|\bor|\band|或者?|且)+$"
)
_RELATION: Final = re.compile(r"[=<>≤≥≠∈]|\\[lgn]e|\\in")
_SOMETHING: Final = re.compile(r"\d|^[-+]?[A-Za-z]$|[(|√][A-Za-z]|[A-Za-z] ?[-+<>≤≥][= -]*[A-Za-z]")
# Words that can stand around a bare value without making it anything but a claim.
_FILLER: Final = _words(
    r"\b(?:(?:i'?m |i am )?not sure|(?:it|that)'s|they're|what about|i|think|guess|believe|got|get"
    r"|found|say|its?|is|are|was|be|the|my|an?|answers?|solutions?|roots?|result|values?|numbers?"
    r"|they|that|so|then|maybe|perhaps|probably|must|should|could|would|might|right|correct|ok|okay"
    r"|oh|um+|hm+|well|wait|sorry|no|yes|yeah|now|just|only|also|too|other|final|really|actually"
    r"|about|how|but|please|left|side|becomes?|gives?|makes?|leaves?|equals?|comes to|you|we|mean"
    r"|meant|lcd|lcm|common|denominator|discriminant|works?)\b"
    r"|觉得|认为|算出来?|得到?|应该|可能|大概|也许|好像|难道|是不是|对不对|答案|结果|所以|那么?"
    r"|还有"
    r"|[左右]边|变成|剩下?|公分母|判别式|等于|[我猜想算就只是为吗吧呢啊呀哦嗯对的了解答]"
)
_ANY_WORD: Final = re.compile(r"[^\W\d]")
_ANNOUNCING: Final = _words(
    r"(?:answers? (?:is|are)|is it|\b(?:i|and) (?:got|get)|答案是|结果是|得到)[ :]*$"
)
_CLOSING: Final = _words(r"\s*(?:$|[.?!]|but|because|since|then|so\b|right|i\b|吗|吧|对|但|因为)")

_TRUTHS: Final = {
    False: _words(
        r"\b(?:no|nope|false|not|fails?|wrong|doesnt|isnt|undefined)\b|n't|不|否|错|假"
        r"|[无没]有?意义"
    ),
    True: _words(
        r"\b(?:yes|yeah|yep|true|works?|holds|it does|it is)\b|成立|对|真|满足|可以|相等|行"
        r"|是[的啊呀]?[\s,.!，。！]*$|^是的"
    ),
}
_PLAIN_TRUTH: Final = _words(r"\b(?:true|false)\b|成立")
_UNSURE: Final = _words(
    r"know|sure|understand|idea|clue|get it|help|hint|can't|what|how|why|tell|solution|\bor\b"
    r"|知道|懂|会|明白|确定|清楚|提示|什么|怎么|告诉|还是|不想|(.)不\1"
)


def is_asking(text: str) -> bool:
    return bool(_ASKING.search(text))


def truth_in(text: str, asked: bool = True) -> bool | None:
    """Unless it was `asked` for, a "yes" may mean anything, and only "true" and "false" count.

    >>> [truth_in(text) for text in ("Yes!", "it doesn't work", "不成立", "I don't know")]
    [True, False, False, None]
    """
    text = text.replace("’", "'")
    if len(text) > 60 or _UNSURE.search(text) or _ANY_SET.search(text):
        return None
    if not (asked or _PLAIN_TRUTH.search(text)):
        return None
    return next((truth for truth, words in _TRUTHS.items() if words.search(text)), None)


def claims_in(text: str) -> list[Claim]:
    """Nothing, for a text that makes no mathematical claim.

    >>> [[c.text for c in claims_in(t)] for t in ("I think x is seven", "subtract 5", "是负三吗")]
    [['x = 7'], [], ['-3']]
    """
    if _ONLY_MATHEMATICS.fullmatch(text) and _SOMETHING.search(text):
        return [Claim(Sort.MATHEMATICS, text.strip())]
    if not (_CUE.search(text) or _ANY_SET.search(text)):
        return []
    lines = [line for line in plain(text).replace("’", "'").splitlines() if line.strip()]
    return [
        Claim(sort, found, number)
        for number, line in enumerate(lines, 1)
        for sort, found in _in_line(line)
    ]


def _in_line(line: str) -> list[tuple[Sort, str]]:
    sets = [sort for sort, words in _SETS.items() if words.search(line)]
    if sets and not _ABOUT_WORDS.search(line) and (len(sets) == 1 or Sort.NONE not in sets):
        if not re.search(r"except|but|≠|!=|除|[<>]|than|[大小]于", line):
            return [(sets[-1], "")]
        if sets == [Sort.EVERY] and (
            left_out := re.search(r"(?:except|≠|!=) ?(?:\w ?= ?)?(\S+)", line)
        ):
            return [(Sort.MATHEMATICS, f"all real numbers except {left_out[1]}")]
    if rejected := _REJECTED.search(line):
        value = next(filter(None, rejected.groups()))
        return _in_line(_REJECTED.sub(" ", line)) or [(Sort.REJECTION, value)]
    line = re.sub(r"[?!]+(?!=)", " ? ", line)
    steps = steps_in(line, is_problem=False)
    return [(Sort.MATHEMATICS, found) for step in steps for found in _in_step(step)]


def _in_step(step: str) -> list[str]:
    for words, sign in _SIGNS:
        step = words.sub(sign, step)
    marked = _WORD.sub(lambda word: word["kept"] or f"\0{word[0]}\0", step).split("\0")
    runs = {place: _LOOSE_ENDS.sub("", marked[place]) for place in range(0, len(marked), 2)}
    runs = {place: run for place, run in runs.items() if _SOMETHING.search(run) or "=" in run}
    if related := [run for run in runs.values() if _RELATION.search(run.lstrip("="))]:
        return related
    if _ANY_WORD.search(_FILLER.sub("", " ".join(marked[1::2]))):
        runs = {
            place: run
            for place, run in runs.items()
            if _ANNOUNCING.search("".join(marked[:place]))
            and (
                marked[place].rstrip().endswith(",") or _CLOSING.match("".join(marked[place + 1 :]))
            )
        }
    # Several values in one breath are one list, and not a try each.
    values = [run.lstrip("= ") for run in runs.values() if run.strip("= ")]
    return [" or ".join(values)] if values else []
