"""Puts signs for operations that are said in words, once the numbers are in digits."""

import re
from typing import Final

_N: Final = r"(-?\d{1,20}(?:[./⁄]\d{1,20})?|\([-+*/.⁄\d ]{1,40}\))"
_IT: Final = r"(?: (?:it|that|this|them|(?:the|that|your) (?:result|total|answer|number|sum)))?"
_NUMBER_NEXT: Final = r"(?= ?[-(√]?\d)"

# A rule is tried only if one of its cues is in the text. Order matters: each sees the one before.
_RULES: Final = (
    ("negative 负", r"(?:\bnegative |(?<!正)负的?)(?=\d|根号|root|square)", "-"),
    (
        "minus 正负 加减",
        r"(?:plus|positive)(?: or |[ /-])(?:minus |-)|正负|加减(?= ?[\d根])",
        " ± ",
    ),
    ("+-", r"\+-(?=√|sqrt)", "±"),
    ("+/-", r"\+/-", "±"),
    ("cbrt cube", r"(?:the )?cube root of |cbrt", "∛"),
    ("root sqrt 根", r"(?:the )?(?:square )?root (?:of )?(?=\d)|sqrt ?|倍?根[号號]下? ?", "√"),
    ("point 点", r"(?<=\d) ?(?:point|点) ?(?=\d)", "."),
    ("cent", r" ?per ?cent\b", "%"),
    ("squared 平方", r" squared| ?的平方(?!根)", "^2"),
    ("cubed 立方", r" cubed| ?的立方(?!根)", "^3"),
    ("power", r" (?:raised )?to the (?:power (?:of )?(\d+)|(\d+)[a-z]{0,2} power)", r"^\1\2"),
    ("次", r" ?的 ?(\d+) ?次[方幂]", r"^\1"),
    ("平方", rf"{_N} ?(?:的(?:算术)?平方根|开平方)", r"√\1"),
    ("立方根", rf"{_N} ?的立方根", r"∛\1"),
    ("square", rf"square (?:of )?{_N}", r"(\1^2)"),
    ("cube", rf"cube (?:of )?{_N}", r"(\1^3)"),
    ("reciprocal", rf"reciprocal of {_N}", r"(1/\1)"),
    ("倒数", rf"{_N} ?的倒数", r"(1/\1)"),
    ("twice doubl", rf"(?:twice|doubl(?:e|ing))(?: of)? {_N}", r"(2*\1)"),
    ("thrice tripl", rf"(?:thrice|tripl(?:e|ing)) {_N}", r"(3*\1)"),
    ("halv", rf"halv(?:e|ing) {_N}", r"(\1/2)"),
    ("⁄ / %", rf"(?<=[\d%)]) of (?:the )?{_NUMBER_NEXT}", " * "),
    ("的", rf"{_N} ?的 ?{_N} ?倍?", r"(\1*\2)"),
    ("sum total add", rf"(?:sum of|total of|add(?:ing)?(?: up)?) {_N} (?:and|to) {_N}", r"(\1+\2)"),
    ("product multipl", rf"(?:product of|multiply(?:ing)?) {_N} (?:and|by|with) {_N}", r"(\1*\2)"),
    ("difference", rf"difference (?:of|between) {_N} and {_N}", r"(\1-\2)"),
    ("quotient divid", rf"(?:quotient of|divid(?:e|ing)) {_N} (?:and|by|into) {_N}", r"(\1/\2)"),
    (
        "split shar",
        rf"(?:split|shar)[a-z]* {_N} (?:[a-z]+ )?(?:into|among|between) {_N}",
        r"(\1/\2)",
    ),
    ("into", rf"{_N} (?:go|goes|fits?) into {_N}", r"(\2/\1)"),
    ("from", rf"(?:subtract|tak|remov)[a-z]*(?: away)? {_N} (?:away )?from {_N}", r"(\2-\1)"),
    ("average mean way", rf"(?:average of|mean of|way between) {_N} and {_N}", r"((\1+\2)/2)"),
    (
        "than after above",
        rf"{_N} (?:(?:more|greater|bigger|larger) than|after|above) {_N}",
        r"(\2+\1)",
    ),
    (
        "than before below short",
        rf"{_N} (?:(?:less|fewer|smaller) than|before|below|short of) {_N}",
        r"(\2-\1)",
    ),
    (
        "after above follow successor",
        rf"(?:(?:number|integer|comes?|right|just|next) (?:after|above)|follows|successor of) {_N}",
        r"(\1+1)",
    ),
    (
        "before below preced predecessor",
        rf"(?:(?:number|integer|comes?|right|just) (?:before|below)|precedes|predecessor of) {_N}",
        r"(\1-1)",
    ),
    ("比", rf"比 ?{_N} ?[大多] ?{_N}", r"(\1+\2)"),
    ("比", rf"比 ?{_N} ?[小少] ?{_N}", r"(\1-\2)"),
    ("后 下", rf"{_N} ?(?:之?后面?的|的[下后])", r"(\1+1)"),
    ("前 上", rf"{_N} ?(?:之?前面?的|的[上前])", r"(\1-1)"),
    ("和 加", rf"{_N} ?[与和跟] ?{_N} ?(?:[的之]和|相加|加起来)", r"(\1+\2)"),
    ("差 减", rf"{_N} ?[与和跟] ?{_N} ?(?:[的之]差|相减)", r"(\1-\2)"),
    ("积 乘", rf"{_N} ?[与和跟] ?{_N} ?(?:[的之]乘?积|相乘)", r"(\1*\2)"),
    ("商", rf"{_N} ?[与和跟] ?{_N} ?[的之]商", r"(\1/\2)"),
    ("平均数 中间", rf"{_N} ?[与和跟] ?{_N} ?的?(?:平均数|正?中间)", r"((\1+\2)/2)"),
    ("make together", rf"{_N} and {_N} (?:makes?|together)", r"(\1+\2)"),
    ("higher more up", r"(?:go|just|it's|try) (\d{1,9}) (?:higher|more|up)", r" + \1"),
    ("lower less down", r"(?:go|just|it's|try) (\d{1,9}) (?:lower|less|down)", r" - \1"),
    ("doubl 倍", rf"\bdoubled?\b{_IT}(?![ -]?check)|[翻加]倍", " * 2"),
    ("halv 减半", rf"\bhalved?\b{_IT}|减半", " / 2"),
    (
        "plus add increase 加",
        rf"(?:\b(?:plus|add(?:ed to)?|increased? by) |加上?){_NUMBER_NEXT}|\bplus\b",
        " + ",
    ),
    (
        "minus less subtract take decrease 减 去掉",
        rf"(?:\b(?:less|subtract|take (?:away|off)|decreased? by) |减[去掉]?|去掉){_NUMBER_NEXT}"
        r"|\bminus\b",
        " - ",
    ),
    (
        "times multipl lots groups 乘",
        rf"\b(?:times|multipl(?:y|ied){_IT} by|(?:lots|groups) of)\b|乘[以上]?",
        " * ",
    ),
    (
        "divide split over out shared 除 分成",
        rf"\b(?:divided?{_IT} (?:by|into|among|between)|split (?:into|among)|over|out of"
        r"|shared (?:by|among|between))\b|除以?|(?:平均)?分成",
        " / ",
    ),
    ("menos moins meno weniger", r"(?<=\d) (?:menos|moins|meno|weniger) (?=\d)", " - "),
    ("mas piu mais", r"(?<=\d) (?:mas|piu|mais) (?=\d)", " + "),
    ("por fois mal vezes", r"(?<=\d) (?:por|fois|mal|vezes) (?=\d)", " * "),
    ("entre divi durch", r"(?<=\d) (?:entre|divi[a-z]+ p[aeo]r|(?:geteilt )?durch) (?=\d)", " / "),
    ("x", r"(?<=[\d)])(?:x| x )(?=\d|\(-?[\d./]+\))", "*"),
    ("equal 等于", r"\b(?:is )?equal(?:s| to)\b|(?<![不大小])等于", " = "),
    (
        "is 是 为",
        rf"(?:(?<=\b[b-z])|(?<=[\d)])|(?<=\d[a-z]))(?: is | ?[是为]){_NUMBER_NEXT}",
        " ≈ ",
    ),
)
_COMPILED: Final = [(cues.split(), re.compile(words), signs) for cues, words, signs in _RULES]
_CUE: Final = re.compile("|".join(re.escape(cue) for cues, _, _ in _COMPILED for cue in cues))


def with_signs(text: str) -> str:
    """Other words stay as they are. "Is" becomes ≈, since it may not be part of an equation.

    >>> with_signs("subtract 5 from 26, or 比6大1的数")
    '(26-5), or (6+1)的数'
    """
    if _CUE.search(text):
        for cues, words, signs in _COMPILED:
            for cue in cues:
                if cue in text:
                    text = words.sub(signs, text)
                    break
    return text
