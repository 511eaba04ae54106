"""The check for a short name that a school gave, such as a title. It knows no answer.

"Week 3" must stay, whatever the answers are. Only a label that states a value is stopped.
"""

import re
import unicodedata
from typing import Final

_STATES_A_VALUE: Final = re.compile(
    r"(?:(?:^|[,;:(]|[a-z]{2} |[^\x00-\x7f]) ?[a-z] ?(?:[=<>≤≥]=?|is|equals|等于|是)"
    r"|(?:answer|solution|root|key)s? ?(?:is|are|=|:)|答案 ?[是为:=]?|解[是为])"
    r" ?[-−(\[{负]*[\d一二三四五六七八九十零](?![\d.]* ?[a-z]\b)"
)


def states_a_value(label: str) -> bool:
    """
    >>> [states_a_value(t) for t in ("Week 3", "Solving ax + b = 0", "Lines like y = 2x + 1")]
    [False, False, False]
    >>> [states_a_value(t) for t in ("Hint: x = 7", "The answer is -3", "提示ｘ＝７", "答案是七")]
    [True, True, True, True]
    """
    return bool(_STATES_A_VALUE.search(unicodedata.normalize("NFKC", label).casefold()))
