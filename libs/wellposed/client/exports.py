"""The request behind both clients' `export`."""

from typing import Literal, TypeAlias, TypedDict, Unpack

from wellposed.v1.assembler_pb2 import ExportFormat, ExportPaperRequest, PageSize
from wellposed.v1.paper_pb2 import Paper

FormatName: TypeAlias = Literal["pdf", "docx", "latex", "moodle", "qti", "csv"]

# Making options for 1,000 items takes longer than other calls may. Five times the default deadline
# is also how long a server lets a call run on a connection that it is closing.
DEADLINES = 5


class ExportOptions(TypedDict, total=False):
    """The fields of ExportPaperRequest, which says what each is for."""

    key: bool
    page_size: Literal["a4", "letter"]
    all_choice: bool


def export_request(
    paper: Paper | str, format: FormatName, **options: Unpack[ExportOptions]
) -> ExportPaperRequest:
    """Raises ValueError for a format or a size that has no such name."""
    if unknown := options.keys() - ExportOptions.__annotations__.keys():
        raise TypeError(f"export() has no option {min(unknown)!r}")
    request = ExportPaperRequest(
        format=ExportFormat.Value(f"EXPORT_FORMAT_{format.upper()}"),
        key=options.get("key", False),
        page_size=PageSize.Value(f"PAGE_SIZE_{options.get('page_size', 'a4').upper()}"),
        all_choice=options.get("all_choice", False),
    )
    if isinstance(paper, str):
        request.name = paper
    else:
        request.paper.CopyFrom(paper)
    return request
