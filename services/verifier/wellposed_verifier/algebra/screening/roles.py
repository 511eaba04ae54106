"""The roles in which a number says nothing about the answer. Any other mention of it is a leak.

Each function blanks the numbers that it recognises. Those of a hint that rules have written are
recognised whatever their value, or else a stop would itself tell the learner the answer.
"""

import re
from typing import Final

from wellposed_verifier.algebra.screening.secret import WORD, Problem
from wellposed_verifier.algebra.screening.statements import sentences

BLANK: Final = " ¤ "

# What any talk about a problem counts, and what talk about algebra counts besides.
_OF_THE_TALK: Final = "step|number|equation|thing|way|mistake|slip|error|hint|idea|method|operation"
_COUNTED: Final = (
    f"{_OF_THE_TALK}|side|term|factor|bracket|parenthes|fraction|denominator|line|move|part|case|"
    "unknown|variable|letter|expression|solution|root|answer|value|sign|question|piece|option|"
    "choice|possibilit|inequalit|statement|condition|example|problem|result|square|group|pan|"
    "candidate|boundar|interval|product|coefficient|binomial|negatives|moment|direction|job|tip"
)
_ADJECTIVES: Final = (
    "more|small|little|tiny|last|final|other|different|separate|simple|simpler|easy|easier|whole|"
    "real|like|equal|single|good|possible|linear|new|quick|common|negative|positive|minus|[xy]"
)
_ENGLISH_COUNT: Final = re.compile(
    r"\b(?:one|two|three|four|single|pair of|couple of|third|fourth|fifth)"
    rf"(?:[ -](?:{_ADJECTIVES})){{0,2}}[ -]({_COUNTED})(?:e?s|y|ies)?\b"
)
_ENGLISH_IDIOM: Final = re.compile(
    r"\b(?:(?:which|this|each|every|any|no|other|another|next|last|first|second|same|new|right|"
    r"wrong|either|previous|(?:simpl|easi|small|larg|bigg|hard)er|tricky|good|nice|similar"
    r"|tough) one"
    r"(?![ -](?:and|half|third|quarter|hundred|thousand|point))"
    r"|(?:the|that) one(?= (?:with|without|that|you|which|on|in|before|above|where)\b)"
    r"|(?<!is )that one|one (?:at a time|by one|another|more (?:time|go|try|look|check)|for you)"
    r"|one or (?:the other|both|more)"
    r"|one(?= of (?:your|these|those)\b)"
    r"|(?:these|those) (?:two|three)(?= (?:together|are|have))"
    r"|half(?= (?:of )?(?:the|that|this) (?:[a-z-]+ )?(?:number|coefficient)| of b\b| ?way)"
    r"|in(?:to)? (?:half|two(?=[.,:]))|zero[ -]product|non-?zero)\b"
)
_ONE_OF: Final = re.compile(r"(?<!is )\b(?:one|two) of (?=(?:the|its|them|each)\b)")
_ENGLISH_CUE: Final = re.compile("one|two|three|four|third|fifth|half|zero|pair|couple|single")
_TIMES: Final = {"once": "1", "twice": "2", "thrice": "3", "double": "2", "triple": "3"}
_PLACES: Final = {"first": "1", "second": "2"}
_NUMERAL: Final = "零一二两三四五六七八九十百千万"
_CHINESE_CUE: Final = re.compile(f"[{_NUMERAL}几陆伍拾]")
_CHINESE_COUNT: Final = re.compile(
    rf"(?<![{_NUMERAL}负点])[一两二三四几](?:小|大)?"
    r"([边邊侧端步项式行种类者根组对条句道题遍]|次(?![方幂])|个|数(?!字)|部分)"
)
_CHINESE_NOUN: Final = re.compile(
    "方程|未知|字母|因式|括号|式子|步骤|问题|办法|方法|提示|运算|小|等式"
)
_CHINESE_IDIOM: Final = re.compile(
    rf"(?<![{_NUMERAL}负])(?:[一二三]元[一二三]次|[一二]次(?=项|方程|函数|根式|式)"
    r"|一(?:[起下样定些共般直致切旦眼同并律齐向再番]|开始|会儿?|点点|模一样|步一步"
    rf"|点(?![{_NUMERAL}\d]))"
    r"|十分(?![之钟])|十字|四则|四舍五入|三角|千万(?=[别不要记])|万一|百分(?=[比数号])"
    r"|零(?=点(?![零一二三四五六七八九])|乘?积))"
    r"|(?<=([想看试算查比找说读写做理验数猜等画]))一(?=\1)"
    rf"|(?<=[同统唯逐每另这那哪任下上某])(?<!剩下|加上|乘上|留下)一(?![{_NUMERAL}])|(?<!分)之一"
    r"|(?<=数的)一半|(?<=它的)一半|(?<=[取的])一半(?=,? ?再?平方)"
    rf"|第[{_NUMERAL}]{{1,3}}(?=[步行]|个(?:方程|式子|括号|因式|不等式|等式))|陆续|队伍|收拾"
)

_TERM: Final = (
    r"(?:negative |负)?[-+]?(?:\(-?\d{1,9}(?:[./⁄]\d{1,9})?\)|\d{1,9}(?:[./⁄]\d{1,9})?)"
    r"(?:[a-z](?![a-z])(?:\^\d)?(?:/\d{1,9})?)?(?![\d⁄]|\.\d| ?[-+*/^=] ?[\d(])"
)
_SIDES: Final = (
    r"(?:(?:both|each|either|the ¤) (?:side|equation)s?"
    r"|(?:every|each|all(?: the| ¤)?) (?:term|part)s?"
    r"|everything|through|(?:both sides of )?(?:the|this|that) (?:[a-z]+ )?(?:equation|inequality))"
)
_ZERO_SUBJECT: Final = (
    r"(?:side|factors?|brackets?|product|denominators?|bottom|discriminant|coefficient|"
    r"(?:equation|expression|each|everything)(?= equal to| to)|(?:them|each)(?= must))"
)
_MOVE: Final = re.compile(
    r"(?=[adehlmrstx(24第步¤方])"
    rf"(?:\b(?:add|subtract|tak|remov)[a-z]*(?: away)? {_TERM} (?:away )?"
    rf"(?:to|from|on|off) {_SIDES}"
    rf"|\b(?:multipl|divid)[a-z]* (?:{_SIDES} (?:of the [a-z]+ )?by {_TERM}|by {_TERM} on {_SIDES})"
    rf"|\b(?:multiply|divide) (?:equation \(?[123]\)? by {_TERM}|{_TERM} by (?:each|every) term)"
    r"|\b(?:step|line|hint|equation) (?:#|\(|number )?\d\d?(?: of \d\d?)?"
    r"(?![\d⁄a-z]|\.\d| ?[-+*/^=<>])"
    r"|(?:\bx ?= ?)?\(+-b ?(?:±|\+/?-) ?(?:sqrt|√) ?\(b\^2 ?- ?4ac\)\)"
    r"|(?<![\d.])4 ?\*? ?a ?\*? ?c\b|(?<=[/(])2 ?\*? ?a\b"
    rf"|第 ?\d\d? ?[步行]|步骤 ?\d(?!\d)"
    r"|(?:¤ [边邊侧端项]|方程) ?(?:同时|都|同|分别|各|再|¤| )*"
    rf"(?:加上?|减去?|乘[以上]?|除以) ?{_TERM})"
)
# These could be the answer to a story's question, so they hold only in algebra.
_FORMS: Final = re.compile(
    rf"{_ZERO_SUBJECT} (?:(?:is|are|be|to|equals?|equal to|becomes?|must|can|can't|cannot|not|never"
    r"|"
    r"has|should|already|now|=) ){0,4}0(?![\d⁄]|\.\d)"
    r"|\b(?:divi[a-z]+ by|get|leave|have) 0(?= on |(?<=by 0))"
    r"|(?:[右左]边|因式|括号|乘?积|分母|判别式|系数|¤ [边侧]) ?(?:都|分别|不能|不|要|必须|就)*"
    r"(?:等于|变[成为]|化[成为]|为|是|只剩下?) ?0(?![\d⁄]|\.\d)|除以 ?0(?![\d.])"
    r"|系数(?:化[成为]|变[成为]) ?1(?![\d⁄]|\.\d)|(?:highest (?:power|exponent)|degree) is [123]\b"
)
_PRODUCT: Final = re.compile(
    rf"(?:product(?: is| of| equals)?|multipl[a-z]+(?: together)? to(?: give| make| get)?) {_TERM}"
    rf"|(?:积|相乘)(?:是|为|等于|得) ?{_TERM}"
)
_SUM: Final = re.compile(
    rf"(?:sum(?: is| of| equals| to)?|adds?(?: up| together)? to(?: give| make| get)?) {_TERM}"
    rf"|(?:和|相加)(?:是|为|等于|得) ?{_TERM}"
)
_SUM_CUE: Final = re.compile("sum|add|和|相加")
_LISTED: Final = re.compile(r"(?:^|(?<=[;:.] ))\(?(\d)[.)] (?=[^\d])")

_REFERENCE: Final = re.compile(
    r"(?:\b(?:the|that|constant(?: term)?|coefficient|denominator|undo|move|remove|cancel|rid of|"
    r"distribute|factor out|(?:add|subtract)(?:ed|ing|s)?|(?:multipl|divid)[a-z]+ (?:[a-z]+ )?by|"
    r"(?:coefficient|constant|denominator)(?: term| of [a-z](?:\^2)?)? is)"
    r" (?:number |plus |minus |[-+] )?|(?:常数项?|系数|分母)[是为]? ?"
    r"|(?:[左右]边|前面|里|中|外面?)的 ?[-+]? ?"
    r"|(?:加上?|减去?|乘以?|除以|去掉|消去|消掉|抵消)了? ?[-+]? ?|(?<![a-z\d)] )(?<![a-z\d)])\+ ?)"
    rf"{_TERM}|{_TERM}(?= (?:is|was) (?:being )?(?:added|subtracted|multipl|outside)"
    r"| ?(?:移[到项]|从))"
)
_COEFFICIENT: Final = re.compile(rf"\b([abc]) ?(?:=|is) ?{_TERM}")
_ABOUT_THE_WORK: Final = re.compile(
    r"\b(?:do(?:es|ing)?|undo|mov|remov|rid|cancel|add|subtract|multipl|divid|distribut|factor|sign"
    r"|"
    r"side|term|front|bracket|parenthes|constant|coefficient|denominator|happen|opposite|inverse|"
    r"attached|deal|in the way)|[移消减加乘除掉项系母号]"
)
_ABOUT_THE_ANSWER: Final = re.compile(
    r"answer|solution|\broots?\b|value|substitut|plug|replac|\bput|in for|in place|works|guess|"
    r"\btry (?:the|that|it)|\bcheck|(?:it's|it is|get|getting|need|want|is) the (?:number )?-?\d|"
    r"(?<![\d)])\b[xyz](?: ?=|'s| equals| is(?! (?:being )?[a-z]+ed\b)"
    r"| (?:must|will|should|were|was|could|might|would|has to))|"
    r"\b(?:zero|nothing)\b|(?<![\d.])0(?![\d.]\d)|答案|代入|[的个][解根]"
    r"|[xyz] ?(?:的值|就?是|等于|为)|就是"
)
_VAGUE: Final = re.compile(
    r"(?:second|minute|hour|day|week|month|year|mile|meter|metre|kilo[a-z]+|dollar|cent|pound|"
    r"ounce|gram|liter|litre|gallon|cup|yard|inche|time|degree|point|other|thi|wa|ha|i|a|les|doe|"
    r"item|piece|thing|animal|fruit|pet|kid|student|unit|coin|toy|vehicle|flower)s"
)
_ASKED: Final = re.compile(r" how many ((?:\S+ ){1,4})")
_QUOTED_WORDS: Final = 6


def without_idioms(text: str, problem: Problem) -> str:
    """Blank number words that only count parts of the work, as in "one step" and 想一想."""

    def counted(match: re.Match[str]) -> str:
        noun = match[1]
        if problem.letters:
            asks = " how many " in problem.spaced or " 几 " in problem.spaced
            harmless = not (asks and f" {noun}" in problem.spaced)
        elif _CHINESE_NOUN.match(match.string, match.end()):
            harmless = True
        else:
            # A story may ask how many steps.
            of_the_talk = noun in (*_OF_THE_TALK.split("|"), *"步边遍句")
            harmless = of_the_talk and f" {noun}" not in problem.spaced
        return BLANK + match.string[match.start(1) : match.end()] if harmless else match[0]

    if not problem.letters:
        counts = _TIMES if " how many times " in problem.spaced else {}
        counts = counts | (
            _PLACES if re.search(" (?:which|what) (?:day|week|place)", problem.spaced) else {}
        )
        text = (
            re.sub("[a-z]+", lambda match: counts.get(match[0], match[0]), text) if counts else text
        )
    if _ENGLISH_CUE.search(text):
        text = _ENGLISH_IDIOM.sub(BLANK, _ENGLISH_COUNT.sub(counted, text))
        text = _ONE_OF.sub(BLANK, text) if problem.letters else text
    if _CHINESE_CUE.search(text):
        text = _CHINESE_COUNT.sub(counted, _CHINESE_IDIOM.sub(BLANK, text))
    return " ".join(text.split())


def without_method(text: str, problem: Problem) -> str:
    """Blank the numbers of a method: operands of moves, a formula's constants, steps' numbers."""
    text = _MOVE.sub(BLANK, text)
    if problem.letters:
        if "0" in text or "系数" in text or "highest" in text or "degree" in text:
            text = _FORMS.sub(BLANK, " ".join(text.split()))
        if _SUM_CUE.search(text) and _PRODUCT.search(text) and _SUM.search(text):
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
        _REFERENCE.sub(referred, each)
        if _ABOUT_THE_WORK.search(each) and not _ABOUT_THE_ANSWER.search(each)
        else each
        for each in sentences(text)
    )


def _is_a_thing(word: str) -> bool:
    """Whether it is a plural that nothing else in a story is likely to be called."""
    return word.endswith("s") and not _VAGUE.fullmatch(word)


def _without_quotations(text: str, problem: Problem) -> str:
    """A story's number is quoted with the words around it, or with a thing that is not asked."""
    words = [match[0] for match in WORD.finditer(text)]
    asked = "".join(_ASKED.findall(problem.spaced)).split()
    # "How many are left?" may be asking for any of the story's things.
    asked = asked if _is_a_thing("".join(asked[:1])) else []
    for_money = bool(
        re.search(" (?:how much|what) .{0,40}(?:money|profit|cost|pay)", problem.spaced)
    )
    place = -1

    def quoted(match: re.Match[str]) -> str:
        nonlocal place
        place += 1
        if not match[0][0].isdigit() or f" {match[0]} " not in problem.spaced:
            return match[0]
        if re.search(r"(?:=|answer is|是) ?$", text[max(0, match.start() - 10) : match.start()]):
            return match[0]
        starts = range(
            max(0, place - _QUOTED_WORDS + 1), min(place, len(words) - _QUOTED_WORDS) + 1
        )
        phrases = [words[start : start + _QUOTED_WORDS] for start in starts]
        thing = "".join(words[place + 1 : place + 2])
        if _is_a_thing(thing) and (asked or for_money) and thing not in asked:
            phrases.append([match[0], thing])
        return BLANK if any(f" {' '.join(p)} " in problem.spaced for p in phrases) else match[0]

    return WORD.sub(quoted, text)
