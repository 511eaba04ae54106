"""Recognises what gives an answer away in words alone: no solution, pointing, and riddles."""

import re
from typing import Final

_THING: Final = r"(?:solutions?|roots?|answers?|values?|numbers?|points?|pairs?|[xyz])\b"
_NOT: Final = r"(?:n't|\bnot|\bcannot|\bnever)"
NONE: Final = re.compile(
    rf"\b(?:no|zero|0|without(?: an?y?)?|not (?:a single|one|1)) (?:[a-z]+ ){{0,2}}?{_THING}"
    r"(?! in (?:it|them)| terms?\b)"
    rf"|{_NOT} (?:[a-z]+ ){{0,2}}?any (?:[a-z]+ )?{_THING}"
    rf"|{_NOT} (?:have|find|get) an? (?:real )?(?:solution|root|answer)|n't an? (?:real )?solution"
    rf"|{_NOT} (?:ever |possibly )?(?:be )?(?:solved|solvable|satisfied|exist|possible|intersect)"
    rf"|{_NOT} (?:find|be|get) an? {_THING}|nosolution|noreal|no way (?:to|that|for)"
    r"|(?:never|can't|cannot)(?: ever)? (?:be )?(?:true|equal|holds?|works?|meets?|cross|happen|=)"
    r"|nothing (?:[a-z]+ ){0,3}?(?:works?|satisf|solves?|makes?|fits?)"
    r"|\bnone\b(?! of (?:the|your) (?:t|s))"
    r"|\bempty\b|null set|∅|(?:=|is) ?\( *\)|unsolvable|insoluble|impossible|contradict"
    r"|inconsistent"
    r"|always (?:false|fails?|wrong)|false (?:for|no matter|whatever|statement)|are parallel"
    r"|\bdne\b"
    r"|(?<!your value )\b(?:is|are) (?:an? |both )?(?:extraneous|rejected)\b(?! ?\?)"
    r"|only (?:candidate|possible)"
    r"|sin solucion|no tiene solucion|(?:pas de|aucune) solution|keine losung"
    r"|[无無](?:实数?|有理)?[解根]|(?<!有)[没沒]有?[^,.?!;]{0,10}?(?:[解根]|答案|交点|满足|成立)"
    r"|空集|不存在"
    r"|矛盾|(?:[都永恒]|永远|总是?)不(?:可能|会|能)?(?:成立|相等|满足|行)"
    r"|不可能(?:成立|相等|有|等于)"
    r"|解不出|无法(?:求解|成立|满足)|找不到|(?<!是不)是增根|平行"
)
EVERY: Final = re.compile(
    r"\b(?:all|any|every|each|whatever|whichever) (?:the )?(?:real |possible |single )?"
    r"(?:reals|numbers?|values?|[xyz])\b(?! (?:terms?|to|on|in|by|from|inside|with)\b|-term)"
    r"|infinite|countless|endless|unlimited|identity|\bdependent|same line|coincide|the reals"
    r"|always (?:be )?(?:true|holds?|works?|equal|the same|satisfied)|no matter (?:what|which)"
    r"|(?:what|which)ever you (?:like|want|pick|choose|try|put|plug)|allreal|all of them work"
    r"|regardless of|\b(?:any|every)thing (?:works|will|goes|is a|satisf|you)|be anything"
    r"|(?:whole|entire) (?:real |number )+line|real numbers|∈ ?r\b|-\s?inf ?, ?\+? ?inf|is r\b"
    r"|sides are (?:exactly |always )?(?:identical|the same)|todos los (?:numeros|reales)"
    r"|(?:全体|一切|任意|任何|所有|每一?个)的?1?个? ?(?:实?数(?!学)|值|[xyz])(?!项| ?的项)|无数"
    r"|无穷多|无限多|恒成立|恒等"
    r"|(?:都|总是?|永远|始终)(?:成立|相等|是解|满足)|(?:[无不]论|不管)[^,.]{0,4}[xyz取代数]|实数集"
    r"|重合"
)
# To name both ends, as choices, favours neither.
_CHOICE: Final = re.compile(
    r"^(?=.*(?:\bor\b|还是|或))(?=.*(?:\?|\bwhether\b|\bif\b|判断|如果|还是))"
)
SIGN_OF_UNKNOWN: Final = re.compile(
    r"(?:\b[xyz]|answer|solutions?) (?:is|are|must be|has to be|can(?:not|'t)? be) (?:[a-z]+ )?"
    r"(?:non-?)?(?:positive|negative)|(?:all|any|every) (?:non-?)?(?:positive|negative)"
    r"|(?:[xyz] ?(?:必须)?[是为取]|所有|全体|任何|一切)的?非?[正负]实?数"
)

_UNKNOWN: Final = r"(?<![-+*/^\w])(?<![-+*/^] )[xyz]"
_ANSWER: Final = (
    rf"(?:{_UNKNOWN}|\b(?:answers?|solutions?|roots?|result|value of [a-z]|missing number))"
)
_IS: Final = (
    r"(?: ?=|'s| is| are| equals?| matches"
    r"| (?:will|would|must|should|has to|happens to) (?:be|equal))"
    r"(?: (?:just|simply|exactly|also|actually|really|equal to))*"
)
_NAMES: Final = r"(?:number|constant|coefficient|digit|numerator|denominator|exponent|divisor)s?"
_PLACES: Final = r"(?:常数项?|系数|分母|分子|指数|(?:那|这|的)1?个?数字?|的那个)"
_HARMLESS: Final = r"(?![^.;?!]{0,40}(?:makes?|looking for|want|unknown|don't know|to find))"
_DESCRIPTION: Final = re.compile(
    rf"(?<!your )(?<!an )(?<!a ){_ANSWER}{_IS} (?:"
    rf"(?:the|that|this|your|its) (?:[a-z-]+ ){{0,3}}?"
    rf"(?:{_NAMES}|prime|square|age|count|one)\b{_HARMLESS}"
    r"|(?:twice|double|half|an? [a-z]+ of|[a-z\d]+ (?:times|(?:more|less) than)) (?:of )?the\b"
    r"|(?:the )?same as|as many|how many|what(?:ever)? (?:is|was|you (?:see|add|subtract|just))"
    r"|(?:the )?(?:right|left)(?:-hand| hand)? side"
    r"|(?:already |right )?(?:hid|written|staring|sitting)"
    r"|(?:already |right )*(?:there|in the (?:problem|question|equation))|one of the numbers)"
    rf"|{_ANSWER} (?:has|shares|takes) (?:the same|its) value"
    r"|(?:gives|tells) (?:you )?the answer away"
    r"|\b(?:any|a) number [^.;?!]{0,30}(?:gives|is) (?:you )?(?:the answer|x\b)"
    r"|(?:answer|solution) (?:already )?(?:appears|shows up|rhymes|sounds|starts with|begins with)"
    rf"|\b(?:{_NAMES})\b[^.;?!]{{0,50}}(?: is|'s| are| equals)(?: also| just| exactly)? "
    r"(?:(?:the|your) (?:final )?(?:answer|solution|roots?|value of [a-z])|[xyz] ?(?:[.!,]|$))"
    r"(?! ?\?)"
    rf"|(?:答案|解|根|(?<![-+*/\da-z])[xyz] ?(?:的值)?) ?(?:[就正也]|正好|恰好|刚好)?(?:是|等于|为)"
    rf"(?![^,.;?!]{{0,14}}(?:[使让]|未知|要[求找]|什么|哪|多少|几))[^,.;?!]{{0,16}}?"
    rf"(?:{_PLACES}|[天个]数|数[量目])"
    rf"|{_PLACES} ?(?:[就正也]|正好|恰好)?(?:是|等于) ?"
    r"(?:答案|方程的[解根]|[xyz](?: ?的值| ?[.!,]| ?$))"
    r"|(?:答案|(?:[xyz] ?|未知数)(?:的值)?)[和与跟][^,.;?!]{1,16}(?:1样|一样|相同|相等)"
    r"|答案就?[藏在写]"
)
_IT_IS: Final = re.compile(
    r"\b(?:it's|it is|they are|they're) (?:the|a|two)? ?(?:same|consecutive|only|lucky) "
    r"(?:[a-z]+ )?"
    r"(?:number|integer|prime)"
    r"|it(?:'s| is) (?:the|a) number (?:of|you (?:can )?(?:already|just|see))"
    r"|(?:larg|bigg|small|great)est "
    r"(?:(?:single|one|two|three)[ -]digit|(?:odd |even )?prime\b(?! f))"
)
# The same, by a pronoun. It matters only if the message has let the value pass in some role.
_POINTING: Final = re.compile(
    r"(?:\b(?:that|this|it|which|they|those|these)|¤)(?: one| value)?(?: is|'s| are| equals| =)"
    r"(?: also| just| exactly| actually)? "
    r"(?:(?:the|your|our|a) (?:final )?(?:answer|solution|root|value)|(?:what )?[xyz]\b)"
    rf"|{_ANSWER}{_IS} (?:that|this|it|the same|¤)|\bso is [xyz]\b|same (?:number|value)"
    r"|[它这那¤] ?[就也正]*是 ?(?:答案|[xyz]|方程的)|(?:答案|[xyz] ?)[就也]*是 ?[它这那¤]"
)
# The place of a value, filled by a word that is no number that we know.
_VERDICTS: Final = (
    "correct|right|wrong|incorrect|close|different|positive|negative|alone|isolated|unknown|what|"
    "which|here|next|yours|near|fine|good|great|perfect|true|false|valid|off|exact|whole|even|odd|"
    "small|large|big|smaller|larger|bigger|gone|left|free|known|equal|real|possible|reasonable|"
    "missing|not|something|coming|important|ready|okay|ok|done|enough|too|now|there|inf|secret"
)
_UNKNOWN_WORD: Final = re.compile(
    rf"(?:{_UNKNOWN} ?=|\b(?:the|final) (?:answer|solution) is:?|答案是) ?[\"']?"
    rf"(?!(?:{_VERDICTS}|[a-z]+ed)\b)[a-z][a-z\d]{{2,}}=*[\"']? ?(?:[.!;]|$)"
)
_FOREIGN_ANSWER: Final = re.compile(
    r"\b(?:respuesta|reponse|antwort|risposta|resposta|antwoord|jawaban(?:nya)?|cevap|odpowiedz"
    r"|svaret|vastaus|kotae|dap an|sagot|jibu)\b(?![^.]{0,40}\d)"
)
_CODE: Final = re.compile(
    r"\b(?:binary|hex(?:adecimal)?|octal|base[ -]?(?:2|8|16|64)|rot-?13|morse|ascii|anagram"
    r"|upside[ -]down \d|rhymes?"
    r"|acrostic|first letters?|spelled backwards?|letter of the alphabet|0[xb][\da-f]+|0[01]+b"
    r"|(?=[a-z]{1,9}\d[a-z])[a-z\d]{6,40}(?==+(?: |$)))\b"
    r"|进制|谐音|摩斯"
)
FUNCTION: Final = re.compile(
    r"(?<![a-z])(log|ln|lg|sin|cos|tan|exp|floor|ceil|gcd|lcm|max|min|mod|binom|factorial|sum|int)"
    r"(?= ?[(^]|\d)|\d (mod|choose|factorial)\b"
)

_FACTS: Final = {
    2: r"wheels (?:on|of|does) a (?:bi|bike)",
    3: r"(?:sides|corners) (?:of|on|in|does) a triangle|三角形的?有?几?条?边",
    4: r"(?:sides|corners) (?:of|on|in|does) a square|seasons (?:are (?:there )?)?in"
    r"|legs (?:on|of|does) a [dc]|几个季节",
    5: r"fingers (?:are )?(?:on|of) (?:a|one|1|your) hand|sides (?:of|on|does) a pentagon"
    r"|只手[^,.]{0,4}手指",
    6: r"(?:sides|faces) (?:of|on|does) a (?:hexagon|cube|die)"
    r"|legs (?:on|of|does) an (?:insect|ant)",
    7: r"days (?:are |there )*(?:in|of|does) (?:a|the|one|1) week"
    r"|colou?rs (?:are )?(?:in|of) (?:a|the) rainbow|dwarfs|dwarves|deadly sins"
    r"|(?:周|星期)(?:有几天|有多少天|的天数)|彩虹",
    8: r"(?:legs|arms) (?:on|of|does) an? (?:spider|octopus)|(?:spider|octopus)(?:'s| has)"
    r"|sides (?:of|on) an octagon",
    10: r"fingers on (?:both|two|2) hands|years in a decade",
    12: r"months (?:are |there )*(?:in|of) (?:a|the|one|1) year|年(?:有几个月|有多少个月|的月数)"
    r"|生肖",
}  # fmt: skip
FACTS: Final = {value: re.compile(words) for value, words in _FACTS.items()}
_ABOUT: Final = re.compile(
    r"answer|solution|root|result|value|missing|same|[答解根]|未知"
    r"|(?:s|re|t|ly|o|u|=|是|于) ?[xyz](?![a-z])"
    r"|[xyz](?<![a-z\d][xyz])"
    r"(?:'s| ?[^ a-z,.?+*/^-]| (?:is|are|equal|match|w[io]|must|sh|ha|takes))"
)
_SENTENCE: Final = re.compile(r"(?:[^.!?]|\.(?=\d))+[.!?]?")


def describes(text: str) -> bool:
    """Whether it says what the answer is like, or where to see it. That may be a riddle."""
    return bool(_is_about_the_answer(text) and _DESCRIPTION.search(text)) or bool(
        ("it" in text or "they" in text or "est " in text) and _IT_IS.search(text)
    )


def points(text: str) -> bool:
    """Whether it says that "that" is the answer."""
    return _is_about_the_answer(text) and bool(_POINTING.search(" ".join(text.split())))


def is_coded(text: str) -> bool:
    """Whether it may give a value in a code, or in a language whose numbers are not known."""
    return bool(
        _CODE.search(text)
        or _FOREIGN_ANSWER.search(text)
        or (_is_about_the_answer(text) and _UNKNOWN_WORD.search(text))
    )


def _is_about_the_answer(text: str) -> bool:
    """Most hints are not, and this spares them the slow patterns."""
    return bool(_ABOUT.search(text))


def sentences(text: str) -> list[str]:
    return _SENTENCE.findall(text)


def says(claim: re.Pattern[str], text: str) -> bool:
    """Whether the text makes the claim `NONE` or `EVERY`, other than as one choice of the two.

    >>> says(NONE, "no number works."), says(NONE, "is it always true, or never true?")
    (True, False)
    """
    return any(
        claim.search(each)
        and not (NONE.search(each) and EVERY.search(each) and _CHOICE.match(each))
        for each in sentences(text)
    )
