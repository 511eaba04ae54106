"""The roles in which a number says nothing about the answer. Any other mention of it is a leak.

Each function blanks the numbers that it recognises. Those of a hint that rules have written are
recognised whatever their value, or else a stop would itself tell the learner the answer.
"""

import re
from typing import Final

from wellposed_verifier.algebra.screening.secret import WORD, Problem
from wellposed_verifier.algebra.screening.statements import sentences

BLANK: Final = " ¤ "

_COUNTED: Final = (
    "side|step|number|equation|term|factor|bracket|parenthes|fraction|denominator|line|way|thing|"
    "move|operation|method|part|case|unknown|variable|letter|expression|solution|root|answer|value|"
    "sign|question|hint|idea|mistake|slip|error|try|tries|look|piece|option|choice|possibilit|"
    "inequalit|statement|condition|example|problem|result|square|group|candidate|boundar|interval|"
    "point|product|coefficient|binomial|minus sign|negatives|positives|check|moment|direction"
)
_ADJECTIVES: Final = (
    "more|small|little|tiny|last|final|other|different|separate|simple|simpler|easy|easier|whole|"
    "real|like|equal|single|good|possible|linear|new|quick|negative|positive|[xy]"
)
_ENGLISH_COUNT: Final = re.compile(
    r"\b(?:one|two|three|four|pair of|couple of|third|fourth|fifth)"
    rf"(?:[ -](?:{_ADJECTIVES})){{0,2}}[ -]({_COUNTED})(?:e?s|y|ies)?\b"
    r"(?! (?:zero|one|two|three|four|five|six|seven|eight|nine|\d))"
)
_ENGLISH_IDIOM: Final = re.compile(
    r"\b(?:(?:which|this|each|every|any|no|other|another|next|last|first|second|same|new|right|"
    r"wrong|either|previous|(?:simpl|easi|small|larg|bigg|hard)er|tricky|good|nice|similar|tough) one"
    r"(?![ -](?:and|half|third|quarter|hundred|thousand|point))"
    r"|(?:the|that) one(?= (?:with|without|that|you|which|on|in|before|above|where)\b)"
    r"|one (?:at a time|by one|another|more time|more go|or (?:the other|both|more))"
    r"|one(?= of (?:the|them|these|those|your|its|each|two)\b)|(?:at least|only) one(?= (?:of|is|has)\b)"
    r"|(?:the|these|those|all) (?:two|three)(?= (?:of them|together|are|have|sides))"
    r"|half(?= (?:of )?(?:the|that|this) (?:[a-z-]+ )?(?:number|coefficient)| of b\b| ?way)"
    r"|in(?:to)? (?:half|two(?=[.,:]))|zero[ -]product|non-?zero)\b"
)
_ENGLISH_CUE: Final = re.compile("one|two|three|four|third|fifth|half|zero|pair|couple")
_NUMERAL: Final = "零一二两三四五六七八九十百千万"
_CHINESE_COUNT: Final = re.compile(
    rf"(?<![{_NUMERAL}负点])[一两二三四几](?:小|大)?"
    r"([边邊侧端步项式行种类者根组对条句道题遍次](?![方幂])|个|数(?!字)|部分)"
)
_CHINESE_NOUN: Final = re.compile("方程|未知|字母|因式|括号|式子|步骤|问题|办法|方法|提示|运算|小|等式")
_CHINESE_IDIOM: Final = re.compile(
    rf"(?<![{_NUMERAL}负])(?:[一二三]元[一二三]次|[一二]次(?=项|方程|函数|根式|式)"
    rf"|一(?:[起下样定些共般直致切旦眼同并律齐向再番]|开始|会儿?|点点|模一样|步一步|点(?![{_NUMERAL}\d]))"
    r"|十分(?![之钟])|十字|四则|四舍五入|三角|千万(?=[别不要记])|万一|百分(?=[比数号])|零(?=点(?![零一二三四五六七八九])|乘?积))"
    r"|(?<=([想看试算查比找说读写做理验数猜等画]))一(?=\1)"
    rf"|(?<=[同统唯逐每另这那哪任下上某])一(?![{_NUMERAL}])|(?<!分)之一|(?<=数的)一半|(?<=它的)一半|(?<=[取的])一半(?=,? ?再?平方)"
    rf"|第[{_NUMERAL}]{{1,3}}(?=[步行]|个(?:方程|式子|括号|因式|不等式|等式))|陆续|队伍|收拾"
)

_TERM: Final = (
    r"(?:negative |负)?[-+]?(?:\(-?\d{1,9}(?:[./⁄]\d{1,9})?\)|\d{1,9}(?:[./⁄]\d{1,9})?)"
    r"(?:[a-z](?![a-z])(?:\^\d)?(?:/\d{1,9})?)?(?![\d⁄]|\.\d| ?[-+*/^=] ?[\d(])"
)
_SIDES: Final = (
    r"(?:(?:both|each|either|the ¤) ?(?:sides?|equations?)?|(?:every|each|all(?: the)?) (?:terms?|parts?)"
    r"|everything|through|(?:both sides of )?(?:the|this|that) (?:[a-z]+ )?(?:equation|inequality))"
)
_ZERO_SUBJECT: Final = (
    r"(?:side|factors?|brackets?|product|denominators?|bottom|discriminant|equation|expression|"
    r"them|each|everything|coefficient|¤)"
)
_MOVE: Final = re.compile(
    rf"\b(?:add|subtract|tak|remov)[a-z]*(?: away)? {_TERM} (?:away )?(?:to|from|on|off) {_SIDES}"
    rf"|\b(?:multipl|divid)[a-z]* (?:{_SIDES} (?:of the [a-z]+ )?by {_TERM}|by {_TERM} on {_SIDES})"
    rf"|\b(?:step|line|hint|equation) (?:#|\(|number )?\d\d?(?: of \d\d?)?(?![\d⁄a-z]|\.\d| ?[-+*/^=<>])"
    r"|(?<![\d.])4 ?\*? ?a ?\*? ?c\b|(?<=[/(])2 ?\*? ?a\b"
    rf"|第 ?\d\d? ?[步行]|步骤 ?\d(?!\d)|¤ (?:同时|都|同|分别|各|一起)+(?:加上?|减去?|乘[以上]?|除以) ?{_TERM}"
    rf"|(?:¤ |方程)(?:加上?|减去?|乘[以上]?|除以) ?{_TERM}"
)
# These could be the answer to a story's question, so they hold only in algebra.
_ZERO: Final = re.compile(
    rf"{_ZERO_SUBJECT} (?:(?:is|are|be|to|equals?|equal to|becomes?|must|can|can't|cannot|not|never|"
    r"has|should|=) ){0,4}0(?![\d⁄]|\.\d)|\b(?:divi[a-z]+ by|get|leave|have) 0(?= on |(?<=by 0))"
    r"|(?:[右左]边|因式|括号|乘?积|分母|判别式|系数|方程|¤) ?(?:都|分别|不能|不|要|必须|就)*"
    r"(?:等于|变[成为]|化[成为]|为|是|只剩下?) ?0(?![\d⁄]|\.\d)|除以 ?0(?![\d.])"
)
_PRODUCT: Final = re.compile(
    rf"(?:product(?: is| of| equals)?|multipl[a-z]+(?: together)? to(?: give| make| get)?) {_TERM}"
    rf"|(?:积|相乘)(?:是|为|等于|得) ?{_TERM}"
)
_SUM: Final = re.compile(
    rf"(?:sum(?: is| of| equals| to)?|adds?(?: up| together)? to(?: give| make| get)?) {_TERM}"
    rf"|(?:和|相加)(?:是|为|等于|得) ?{_TERM}"
)
_LISTED: Final = re.compile(r"(?:^|(?<=[;:.] ))\(?(\d)[.)] (?=[^\d])")

_REFERENCE: Final = re.compile(
    r"(?:\b(?:the|that|constant(?: term)?|coefficient|denominator|undo|move|remove|cancel|rid of|"
    r"distribute|factor out|(?:add|subtract)(?:ed|ing|s)?|(?:multipl|divid)[a-z]+ (?:[a-z]+ )?by|"
    r"(?:coefficient|constant|denominator)(?: term| of [a-z](?:\^2)?)? is|side (?:is|has))"
    r" (?:number |plus |minus |[-+] )?|(?:常数项?|系数|分母)[是为]? ?|(?:[左右]边|前面|里|中|外面?)的 ?[-+]? ?"
    r"|(?:加上?|减去?|乘以?|除以|去掉|消去|消掉|抵消)了? ?[-+]? ?|(?<![\w)] )(?<![\w)])\+ ?)"
    rf"{_TERM}|{_TERM}(?= (?:is|was) (?:being )?(?:added|subtracted|multipl|outside)| ?(?:移[到项]|从))"
)
_COEFFICIENT: Final = re.compile(rf"\b([abc]) ?(?:=|is) ?{_TERM}")
_ABOUT_THE_ANSWER: Final = re.compile(
    r"answer|solution|\broots?\b|value|substitut|plug|replac|\bput|in for|in place|works|guess|"
    r"\btry (?:the|that|it)|\bcheck|(?:it's|it is|get|getting|need|want|is) the (?:number )?-?\d|"
    r"(?<![\d)])\b[xyz](?: ?=|'s| equals| is(?! (?:being )?[a-z]+ed\b)| (?:must|will|should))|"
    r"\b(?:zero|nothing)\b|(?<![\d.])0(?![\d.]\d)|答案|代入|[的个][解根]|[xyz] ?(?:的值|就?是|等于|为)|就是"
)
_MEASURES: Final = re.compile(
    r"(?:second|minute|hour|day|week|month|year|mile|meter|metre|kilo[a-z]+|dollar|cent|pound|"
    r"ounce|gram|liter|litre|gallon|cup|yard|inche|time|degree|point|other|thi|wa|ha|i|a|les)s"
)
_ASKED: Final = re.compile(r" how many ((?:\S+ ){1,4})")
_QUOTED_WORDS: Final = 6


def without_idioms(text: str, problem: Problem) -> str:
    """Blank number words that only count parts of the work, as in "one step" and 想一想."""

    def counted(match: re.Match[str]) -> str:
        # A story may ask how many steps, or how many sides.
        story = not problem.letters and not _CHINESE_NOUN.match(match.string, match.end())
        asks = story or " how many " in problem.spaced or " 几 " in problem.spaced
        asked = asks and (f" {match[1]}" in problem.spaced or match[1] == "个")
        return match[0] if asked else BLANK

    if _ENGLISH_CUE.search(text):
        text = _ENGLISH_IDIOM.sub(BLANK, _ENGLISH_COUNT.sub(counted, text))
    if not text.isascii():
        text = _CHINESE_COUNT.sub(counted, _CHINESE_IDIOM.sub(BLANK, text))
    return " ".join(text.split())


def without_method(text: str, problem: Problem) -> str:
    """Blank the numbers of a method: operands of moves, a formula's constants, steps' numbers."""
    text = _MOVE.sub(BLANK, text)
    if problem.letters:
        if "0" in text:
            text = _ZERO.sub(BLANK, " ".join(text.split()))
        if _PRODUCT.search(text) and _SUM.search(text):
            text = _SUM.sub(BLANK, _PRODUCT.sub(BLANK, text))
    if "2" in text and len(labels := _LISTED.findall(text)) > 1:
        in_order = "123456789".startswith("".join(labels))
        text = _LISTED.sub(BLANK, text) if in_order else text
    return text


def without_references(text: str, problem: Problem) -> str:
    """Blank numbers where they plainly stand for those of the problem, as in "undo the + 4"."""
    if not problem.letters:
        return _without_quotations(text, problem)

    def referred(match: re.Match[str]) -> str:
        known = {1.0, *problem.numbers} if match.re is _COEFFICIENT else problem.numbers
        numbers = {float(digits) for digits in re.findall(r"\d+(?:\.\d+)?", match[0])}
        return BLANK if numbers <= known else match[0]

    if not problem.letters & {*"abc"} and len(_COEFFICIENT.findall(text)) > 1:
        text = _COEFFICIENT.sub(referred, text)
    return "".join(
        each if _ABOUT_THE_ANSWER.search(each) else _REFERENCE.sub(referred, each)
        for each in sentences(text)
    )


def _without_quotations(text: str, problem: Problem) -> str:
    """A story's number is quoted with the words around it, or with a thing that is not asked."""
    words = [match[0] for match in WORD.finditer(text)]
    asked = "".join(_ASKED.findall(problem.spaced)).split()
    for_money = bool(re.search(" (?:how much|what) .{0,40}(?:profit|cost|pay|spend)", problem.spaced))
    place = -1

    def quoted(match: re.Match[str]) -> str:
        nonlocal place
        place += 1
        if not match[0][0].isdigit() or f" {match[0]} " not in problem.spaced:
            return match[0]
        if re.search(r"(?:=|answer is|是) ?$", text[max(0, match.start() - 10) : match.start()]):
            return match[0]
        starts = range(max(0, place - _QUOTED_WORDS + 1), min(place, len(words) - _QUOTED_WORDS) + 1)
        phrases = [words[start : start + _QUOTED_WORDS] for start in starts]
        thing = "".join(words[place + 1 : place + 2])
        countable = thing.endswith("s") and not _MEASURES.fullmatch(thing)
        if countable and (asked or for_money) and thing not in asked:
            phrases.append([match[0], thing])
        return BLANK if any(f" {' '.join(p)} " in problem.spaced for p in phrases) else match[0]

    return WORD.sub(quoted, text)
