"""All that the tutor can say without the verifier. In a dialogue, none repeats soon."""

from enum import Enum, auto
from typing import Final


class Occasion(Enum):
    STOPPED = auto()
    """A hint did not pass."""
    AWAY = auto()
    """A service that the turn needs cannot be reached."""
    REWRITE = auto()
    """A response in a quiz is unclear. An example's number might be the answer, so it has none."""


def _each(starts: list[str], ends: list[str], space: str) -> list[str]:
    return [f"{start}{space}{end}" for end in ends for start in starts]


SENTENCES: Final = {
    Occasion.REWRITE: {
        "en": [
            "I am not sure how to read this. Please write it again: just your final answer, "
            "fully worked out, with its letter and without units."
        ],
        "zh": ["这个答案我没看明白，请重新写：只写算到最后的结果，写上未知数，不带单位。"],
    },
    Occasion.STOPPED: {
        "en": _each(
            [
                "Look at your last line.",
                "Read your last line slowly.",
                "Go back to the last line that you are sure of.",
                "Think about what your last line says.",
            ],
            ["What could you do next? Write the line that you get.", "How could it get simpler?"],
            " ",
        ),
        "zh": _each(
            [
                "看看你刚写的式子。",
                "慢慢读你刚写的式子。",
                "回到你最有把握的那个式子。",
                "想想刚才的式子是什么意思。",
            ],
            ["接下来可以做什么？把得到的式子写出来。", "怎样能让它更简单？"],
            "",
        ),
    },
    Occasion.AWAY: {
        "en": _each(
            [
                "I can't check that just now.",
                "My checker is not answering.",
                "Something has gone wrong on my side.",
                "I'm still unable to check.",
            ],
            ["Please send it again in a moment.", "It isn't your fault. Try again soon."],
            " ",
        ),
        "zh": _each(
            [
                "我暂时没法检查。",
                "我的检查工具没有回应。",
                "我这边出了点问题。",
                "我还是没法检查。",
            ],
            ["请稍后再发给我。", "这不是你的错，过会儿再试试。"],
            "",
        ),
    },
}
