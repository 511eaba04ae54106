"""The `wellposed` command."""

import gc
import io
import logging
import os
import signal
import sys
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from wellposed_cli import exits

# Each is a module of commands/ with a function, or a Typer `app`, of that name.
_FOR_EVERYONE = (
    *("gen", "parallel", "verify", "export", "schemas", "check", "audit"),
    *("grade", "steps", "screen", "tool", "solve", "tutor", "learn", "mastery"),
)
_FOR_OPERATORS = ("serve", "migrate", "token", "recertify", "videos", "conformance")
_COMMANDS = (*_FOR_EVERYONE, *_FOR_OPERATORS)
_TAKING_A_STATEMENT = ("solve", "tutor")
_OBJECTS_OF_A_START = 200_000


class _Commands(TyperGroup):
    """Loads a command when it is asked for."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        # The suggestion for a mistyped name is made from those that are loaded.
        for name in [cmd_name] if cmd_name in _COMMANDS else _COMMANDS:
            if name not in self.commands:
                self.add_command(_load(name), name)
        return self.commands.get(cmd_name)


def _load(name: str) -> Any:
    module = import_module(f"wellposed_cli.commands.{name}")
    parent = typer.Typer(rich_markup_mode="markdown")
    if hasattr(module, "app"):
        parent.add_typer(module.app)
    else:
        parent.command(
            # A statement may begin with a minus sign.
            context_settings={"ignore_unknown_options": name in _TAKING_A_STATEMENT},
            rich_help_panel="For operators" if name in _FOR_OPERATORS else None,
        )(getattr(module, name))
    return typer.main.get_group(parent).commands[name]


app = typer.Typer(
    cls=_Commands,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode="markdown",
)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        from wellposed_verifier.builds import kernel_build

        print("wellposed", version("wellposed"))
        print("kernel:", kernel_build())
        raise typer.Exit


@app.callback()
def about(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Algebra worksheets in which an independent verifier has solved every problem again.

    Try: `wellposed gen --schema quadratic --count 10 --out out`

    Exit status: 0 done; 1 the mathematics says no; 2 bad input; 3 a service cannot be reached;
    130 interrupted; 141 the output was closed.
    """


def _refuse_tampering() -> None:
    """A flag against the guard gets the same message as a variable, and not "no such option"."""
    if sys.argv[1:2] in (["serve"], ["tutor"], ["learn"]):
        from wellposed_runtime.tampering import complaint

        if found := complaint((), sys.argv[2:]):
            raise exits.BadInput(found)


def _put_off_collecting() -> None:
    """Python would search for cycles hundreds of times while modules load, and find next to none.

    Only the first search is put off, so that garbage does not pile up in a long run.
    """
    usual = gc.get_threshold()

    def resume(*_: object) -> None:
        gc.set_threshold(*usual)
        gc.callbacks.remove(resume)

    gc.callbacks.append(resume)
    gc.set_threshold(_OBJECTS_OF_A_START)


def _run() -> None:
    _refuse_tampering()
    app(prog_name="wellposed")


def main() -> None:
    _put_off_collecting()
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
        sys.exit(exits.status_of(_run))
    finally:
        # Everything is closed by now. Otherwise Python would take each module apart as it exits.
        gc.freeze()
