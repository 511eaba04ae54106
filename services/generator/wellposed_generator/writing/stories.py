"""What can be told about a story without solving it."""

import json
import re
import unicodedata
from collections.abc import Mapping
from fractions import Fraction

from wellposed.v1.generator_pb2 import WritingInput
from wellposed.v1.item_pb2 import FAMILY_INEQUALITY, Item, ModelWritten
from wellposed_generator.writing import proposals
from wellposed_generator.writing.masking import masked
from wellposed_generator.writing.outcomes import Fault

LONGEST = 600
_SOLVERS_REASONS = ("unsolved", "solver-disagrees")
_NUMBER = re.compile(r"\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?")
_EXPONENT = re.compile(r"\^\s*\d+")
_RATIONAL = r"-?\d+(?:/\d+)?"
_NUMBER_OR_POINT = re.compile(rf"{_RATIONAL}|\({_RATIONAL}(?:, {_RATIONAL})+\)")
_MARKUP = re.compile(r"[{}\[\]\\`|#@_~]|</?[a-z]+>|://|www\.", re.IGNORECASE)
_RELATION = re.compile("[=<>≤≥≠^]")
_HAN = re.compile("[\u4e00-\u9fff]")


def suits(item: Item) -> Fault | None:
    """A story asks for one thing, which the solver must be able to commit exactly."""
    single = len(item.answers) == 1 and _NUMBER_OR_POINT.fullmatch(item.answers[0])
    if not single or item.family == FAMILY_INEQUALITY:
        return Fault("unsuitable-item", "its answer is not one rational number, or one point")
    if _answers(item) & _given(item):
        # No check could tell using the number from stating it, or a solver from one that echoes.
        return Fault("unsuitable-item", "its answer is one of its own numbers")
    return None


def fault_of_repeating(story: str, rejected: Mapping[str, str]) -> Fault | None:
    """`rejected` has the reason for each earlier story.

    One that failed the solver gets no second throw by having something tacked on. Any other may
    well be mended that way.
    """
    for earlier, reason in rejected.items():
        if story == earlier or (reason in _SOLVERS_REASONS and earlier in story):
            return Fault("duplicate", "it was rejected before")
    return None


def fault_of_form(story: str, item: Item, language: str) -> Fault | None:
    """Whether it is a paragraph in the right language, which leaves the equation to the learner."""
    plain = unicodedata.normalize("NFKC", story)
    if not 0 < len(story) <= LONGEST:
        return Fault("not-plain-prose", f"a story has 1 to {LONGEST} characters")
    if _MARKUP.search(plain) or not story.isprintable() or masked(story) != story:
        return Fault("not-plain-prose", "it holds markup, an address or a hidden character")
    chinese = len(_HAN.findall(plain)) / max(1, sum(map(str.isalpha, plain)))
    if not (chinese > 0.5 if language == "zh" else chinese == 0):
        return Fault("wrong-language", "it is not in the language that was asked for")
    unknown = f"(?<![A-Za-z])[{''.join(item.unknowns)}](?![A-Za-z])"
    term = rf"\d\(?{unknown}|{unknown} ?[-+*/×÷−] ?\(?\d|\d ?[-+*/×÷−] ?\(?{unknown}"
    if _RELATION.search(plain) or re.search(term, plain):
        return Fault("shows-equation", "it writes out an equation, or a part of one")
    return None


def fault_of_numbers(story: str, item: Item) -> Fault | None:
    """The story has each of the statement's numbers, in digits, and no other but 1."""
    told, given = numbers(story), _given(item)
    if told & _answers(item):
        return Fault("states-answer", "it holds the answer as a number")
    if missing := given - told - {1}:
        return Fault("wrong-numbers", f"it lacks the number {min(missing)}, in digits")
    if told - given - {1}:
        return Fault("wrong-numbers", "it has a number that the equation does not")
    return None


def _given(item: Item) -> set[Fraction]:
    return numbers(_EXPONENT.sub("", item.statement))


def _answers(item: Item) -> set[Fraction]:
    return {abs(Fraction(each)) for each in re.findall(_RATIONAL, item.answers[0])}


def numbers(text: str) -> set[Fraction]:
    """Without their signs, which a story puts into words.

    >>> sorted(map(str, numbers("$1,200 less 2.50, twice ３, or 1/4.")))
    ['1', '1200', '3', '4', '5/2']
    """
    found = _NUMBER.findall(unicodedata.normalize("NFKC", text))
    return {Fraction(each.replace(",", "")) for each in found}


def as_response(answer_type: str, final_answer: str, item: Item) -> str:
    """The solver's answer as a learner would type it.

    >>> as_response("list", '[6, "1/2"]', Item(unknowns="xy")), as_response("list", "[6]", Item())
    ('(6, 1/2)', '6')
    """
    if answer_type != "list":
        return final_answer
    values = ", ".join(map(str, json.loads(final_answer, parse_float=str, parse_int=str)))
    return f"({values})" if len(item.unknowns) > 1 else values


def around(story: str, item: Item, asked: WritingInput) -> Item:
    """The source's tags are left behind, as their caps could keep items out of the quiz."""
    told = Item()
    told.CopyFrom(item)
    told.id, told.prompt = proposals.item_id(item.statement, story), story
    told.tags[:] = [proposals.TAG]
    told.model_written.CopyFrom(
        ModelWritten(model=asked.model, prompt_version=asked.prompt_version, story=True)
    )
    return told
