"""Turns off the short cuts in reading typed answers, each of which must change nothing."""

import re
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from wellposed_verifier.algebra import claims, number_sets, scanning, symbols, values
from wellposed_verifier.algebra.grading import grader, questions, readings, solutions, spelling

_NEVER = re.compile("(?!)")
_SWITCHES = [
    (grader, "_BARE", _NEVER),
    (grader, "read_key", questions.read_key.__wrapped__),
    (spelling, "_READY", _NEVER),
    (readings, "_PLAIN", _NEVER),
    (solutions, "_is_canonical", lambda _: False),
    (symbols, "_STYLED", re.compile("")),
    (scanning, "_by_pieces", lambda *_: None),
    (claims, "_SETTLED", frozenset()),
    (number_sets, "_TELLING", number_sets._TELLING | {",", ";", "or"}),
    (values, "_LITERAL", _NEVER),
]


@contextmanager
def the_long_way():
    with ExitStack() as stack:
        for switch in _SWITCHES:
            stack.enter_context(patch.object(*switch))
        yield
