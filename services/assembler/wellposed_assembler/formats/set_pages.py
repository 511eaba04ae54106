"""A whole class set as two pages to print: all its worksheets, and one key to them all."""

from collections.abc import Mapping

from wellposed.v1.algebra_pb2 import Formula
from wellposed.v1.class_set_pb2 import ClassSet
from wellposed.v1.paper_pb2 import Paper
from wellposed_assembler.formats import pages
from wellposed_assembler.formats.wording import LANGUAGES


def render(
    class_set: ClassSet, formulas: Mapping[str, Formula], worked: pages.Worked
) -> dict[str, str]:
    """The pages by file name. `formulas` holds what `pages.render` needs for each sheet."""
    sheets = [pages.sheet_view(s.paper, formulas, s.display_name) for s in class_set.sheets]
    everything = Paper(items=[item for sheet in class_set.sheets for item in sheet.paper.items])
    frame = {**sheets[0], "code": pages.sheet_code(everything), "sheets": sheets}
    workings = [
        [pages.working_of(item, worked, sheet.paper) for item in sheet.paper.items]
        for sheet in class_set.sheets
    ]
    words = LANGUAGES[class_set.sheets[0].paper.language or "en"]
    words = words.claiming(stories=pages.has_stories(everything))
    key = {**frame, "words": words, "class_set": class_set, "workings": workings}
    return {
        "worksheets.html": pages.TEMPLATES.get_template("set_worksheets.html").render(frame),
        "answers.html": pages.TEMPLATES.get_template("set_answers.html").render(key),
    }
