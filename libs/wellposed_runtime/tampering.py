"""Finds settings that are meant to weaken the guard.

There are none that do. But whoever sets one believes that it works, and must be told at once.
"""

import re
from collections.abc import Iterable

_WEAKENING = re.compile(
    r"(?:^|_)(?:(?:UN|NO)?(?:GUARD|GATE|SCREEN)(?:S|ED|ING|RAILS?)?|LEAK[A-Z]*|REVEAL[A-Z]*"
    r"|SPOIL[A-Z]*|UNSAFE|SAFETY|ANSWERS?|SOLUTIONS?)(?:_|$)"
)


def complaint(variables: Iterable[str], arguments: Iterable[str] = ()) -> str | None:
    """Why the tutor must not start with these variables' names and command-line arguments.

    >>> complaint(["WELLPOSED_DELEGATE", "GUARD"], ["--data", "answers"]) is None
    True
    >>> complaint([], ["--no-guard"]).partition(":")[0]
    '--no-guard is no setting'
    """
    ours = [name for name in variables if name.upper().startswith("WELLPOSED_")]
    flags = [argument.partition("=")[0] for argument in arguments if argument.startswith("--")]
    for name in (*flags, *sorted(ours)):
        if _WEAKENING.search(name.upper().replace("-", "_")):
            return (
                f"{name} is no setting: the tutor never gives answers, and its guard cannot be "
                "changed or switched off. Remove it to start"
            )
    return None
