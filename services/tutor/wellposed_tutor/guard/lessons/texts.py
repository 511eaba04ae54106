"""A lesson in short, as plain text. It is made of the same parts as the page."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Final

from wellposed_tutor.guard.gate import Gate
from wellposed_tutor.guard.lessons.claims import EVERY_NUMBER
from wellposed_tutor.guard.passes import Screened, Unscreened
from wellposed_tutor.guard.stamp import STAMP
from wellposed_tutor.path.lessons import content, standard
from wellposed_tutor.path.lessons.standard import Example, Span

_ENOUGH_STEPS: Final = 3
_ENOUGH_EXAMPLES: Final = 2


def text(
    atom: str,
    which: content.Which,
    language: str,
    own: Collection[str],
    stories: Mapping[str, Screened],
    analogy: Screened | None = None,
) -> Screened:
    """`stories` are by their examples' statements."""
    opening = [analogy] if analogy else []
    if any(type(each) is not Screened for each in (*stories.values(), *opening)):
        raise Unscreened("a lesson holds a text that has not passed the gate")
    lesson, words = standard.lesson(atom, which, language, own), content.page_words(language)

    def paragraph(*texts: str) -> str:
        return "\n".join(Gate.prose(each).text for each in texts)

    paragraphs = [paragraph(lesson.explanation.heading, lesson.explanation.idea)]
    paragraphs += [each.text for each in opening]
    for example in _few(lesson.examples):
        story = [stories[example.statement].text] if example.statement in stories else []
        paragraphs.append("\n".join([paragraph(words["example"]), *story, *_working(example)]))
    paragraphs.append(paragraph(words["why"], lesson.explanation.why))
    paragraphs.append(paragraph(words["slip"], lesson.explanation.slip))
    return Screened(STAMP, "\n\n".join(paragraphs))


def _few(examples: Sequence[Example]) -> list[Example]:
    """One long example or two short ones, and any that ends in another way than those."""
    kept: list[Example] = []
    for example in examples:
        steps = sum(len(each.steps) for each in kept)
        room = len(kept) < _ENOUGH_EXAMPLES and steps < _ENOUGH_STEPS
        if room or _ending(example) not in map(_ending, kept):
            kept.append(example)
    return kept


def _ending(example: Example) -> tuple[bool, bool]:
    return not example.answers, EVERY_NUMBER in example.answers


def _working(example: Example) -> Iterator[str]:
    system = len(example.equations) > 1
    for number, equation in enumerate(example.equations, 1):
        yield f"    ({number}) {equation.text}" if system else f"    {equation.text}"
    for step in example.steps:
        yield "    " + "  →  ".join(filter(None, [_joined(step.move), _joined(step.line)]))
    if system:
        yield "    " + ", ".join(span.text for span in example.result)


def _joined(spans: Sequence[Span]) -> str:
    return "".join(span.text for span in spans)
