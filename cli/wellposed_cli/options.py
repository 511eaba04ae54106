"""The options that several commands share."""

from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import BadParameter, Option

_WHERE = "Where the services run"
_LEDGERS = "Not repeating problems"


def _up_to(most: int) -> Callable[[int | None], int | None]:
    """Typer's own `max` would print these long numbers in the help."""

    def check(value: int | None) -> int | None:
        if value is not None and not 0 <= value <= most:
            raise BadParameter(f"{value} is not from 0 to {most}")
        return value

    return check


class Language(StrEnum):
    EN = "en"
    ZH = "zh"


Server = Annotated[
    str | None,
    Option(
        metavar="HOST:PORT",
        envvar="WELLPOSED_SERVER",
        help="A running `wellposed serve`. Without one, the services run inside this command.",
        rich_help_panel=_WHERE,
    ),
]
Data = Annotated[
    Path | None,
    Option(
        metavar="DIR",
        file_okay=False,
        help="Keep pools, papers and stored ledgers in this folder. Otherwise none are kept.",
        rich_help_panel=_WHERE,
    ),
]
DatabaseUrl = Annotated[
    str | None,
    Option(
        metavar="URL",
        envvar="WELLPOSED_DATABASE_URL",
        help="Keep everything in PostgreSQL: `postgresql://USER:PASSWORD@HOST/NAME`.",
        rich_help_panel=_WHERE,
    ),
]
Schemas = Annotated[
    list[str],
    Option(
        "--schema",
        metavar="FILE|NAME",
        help="A .kiln file, or a bundled schema such as `quadratic`. Repeat it to mix several.",
    ),
]
Limit = Annotated[
    int,
    Option(
        metavar="N",
        callback=_up_to(10**18),
        help="Judge at most N candidates of a schema, as a fixed sample. 0 means all.",
    ),
]
Out = Annotated[
    Path, Option(metavar="DIR", file_okay=False, help="The folder for the paper's four files.")
]
Seed = Annotated[
    int | None,
    Option(
        metavar="S",
        callback=_up_to(2**64 - 1),
        help="The same seed gives the same paper. Without it, one is picked and printed.",
    ),
]
Title = Annotated[str, Option(metavar="TEXT", help="The heading of the pages.", show_default=False)]
Lang = Annotated[Language | None, Option(help="The language of the pages.")]
RobustFirst = Annotated[
    bool,
    Option("--robust-first", help="Avoid quadratics whose root count a misprint would change."),
]
Force = Annotated[bool, Option("--force", help="Overwrite another paper in the folder.")]
Exclude = Annotated[
    list[Path] | None,
    Option(
        metavar="FILE",
        dir_okay=False,
        help="Leave out the problems in this ledger file. May repeat.",
        rich_help_panel=_LEDGERS,
    ),
]
Record = Annotated[
    Path | None,
    Option(
        metavar="FILE",
        dir_okay=False,
        help="Add the paper's problems to this ledger file. Usually the one that is excluded.",
        rich_help_panel=_LEDGERS,
    ),
]
Ledger = Annotated[
    list[str] | None,
    Option(
        metavar="NAME",
        help="Exclude and record in a stored ledger. Needs `--data` or a server. May repeat.",
        rich_help_panel=_LEDGERS,
    ),
]
MaxAge = Annotated[
    int | None,
    Option(
        metavar="DAYS",
        callback=_up_to(1_000_000),
        help="Let a stored ledger's problems come again after so many days.",
        rich_help_panel=_LEDGERS,
    ),
]
Preview = Annotated[
    bool,
    Option("--preview", help="Write the paper, but record it nowhere.", rich_help_panel=_LEDGERS),
]
