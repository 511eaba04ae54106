"""The `wellposed` command."""

import io
import logging
import os
import signal
import sys
from typing import Annotated

import typer

from wellposed_cli import exits
from wellposed_cli.commands import (
    audit,
    check,
    conformance,
    export,
    gen,
    grade,
    learn,
    mastery,
    migrate,
    parallel,
    recertify,
    schemas,
    screen,
    serve,
    solve,
    steps,
    token,
    tool,
    tutor,
    verify,
    videos,
)

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode="markdown",
)
for command in (
    gen.gen,
    parallel.parallel,
    verify.verify,
    export.export,
    schemas.schemas,
    check.check,
    audit.audit,
    grade.grade,
    steps.steps,
    screen.screen,
    tool.tool,
):
    app.command()(command)
# A statement may begin with a minus sign.
for asker in (solve.solve, tutor.tutor):
    app.command(context_settings={"ignore_unknown_options": True})(asker)
app.command()(learn.learn)
app.add_typer(mastery.app)
for chore in (
    serve.serve,
    migrate.migrate,
    token.token,
    recertify.recertify,
    videos.videos,
    conformance.conformance,
):
    app.command(rich_help_panel="For operators")(chore)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print("wellposed", version("wellposed"))
        raise typer.Exit


@app.callback()
def about(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Algebra worksheets in which an independent verifier has solved every problem again.

    Try: `wellposed gen --schema quadratic --count 10 --out out`

    Exit status: 0 done; 1 the mathematics says no; 2 bad input; 3 a service cannot be reached.
    """


def _refuse_tampering() -> None:
    """A flag against the guard gets the same message as a variable, and not "no such option"."""
    if sys.argv[1:2] in (["serve"], ["tutor"], ["learn"]):
        from wellposed_runtime.tampering import complaint

        if found := complaint((), sys.argv[2:]):
            raise exits.BadInput(found)


def main() -> None:
    # gRPC's core would print its own account of errors that we explain better.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    # Hosted services report through their errors. Only `serve` shows their logs.
    logging.getLogger().addHandler(logging.NullHandler())
    # Being told to end, or losing the terminal, tidies up just as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:
        signal.signal(signal.SIGHUP, signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        _refuse_tampering()
        app(prog_name="wellposed")
    except Exception as error:
        sys.exit(exits.report(error))
