"""What each release left in tests/released, and how it is held against today's program."""

import inspect
import json
from importlib import import_module
from pathlib import Path
from typing import is_typeddict

import typer
from google.protobuf import descriptor_pool, json_format, message_factory

from wellposed.client import Addresses
from wellposed_cli.host.embedded import embedded
from wellposed_cli.host.settings import SERVICES, Settings
from wellposed_tutor.settings import TutorSettings

FOLDER = Path(__file__).parent.parent / "released"
RELEASES = sorted(path.parent for path in FOLDER.glob("*/protos.binpb"))
PUBLIC_MODULES = ("wellposed.client", "wellposed.papers")
# The learners of a recorded store.
ADA, BO = "ada", "bo"


def hosted(**store):
    """Dialogues are kept, however old the store is by now."""
    return embedded(Settings(SERVICES, Addresses(), tutor=TutorSettings(36_500), **store))


def read(client, call, request):
    """`call` is like "quizzes.GetQuiz". Request and response are JSON values."""
    stub, method = call.split(".")
    send = getattr(getattr(client, stub), method)
    described = descriptor_pool.Default().FindMessageTypeByName(f"wellposed.v1.{method}Request")
    message = json_format.ParseDict(request, message_factory.GetMessageClass(described)())
    response = json_format.MessageToDict(send(message), preserving_proto_field_name=True)
    if method == "ExportLearner":
        rows = map(json.loads, response["lines"])
        # When the next report is due moves with the calendar.
        return [row for row in rows if row["table"] != "tutor_report_schedules"]
    return response


def holds(now, then):
    """Whether nothing is lost or changed. A later release may add fields, and rows between."""
    if isinstance(then, dict):
        return isinstance(now, dict) and all(k in now and holds(now[k], then[k]) for k in then)
    if isinstance(then, list):
        rest = iter(now)
        return all(any(holds(each, wanted) for each in rest) for wanted in then)
    return now == then


def surface():
    """A line for each command's flag, each variable, and each public Python name and argument."""
    from wellposed_cli.main import app

    lines = set(_of_command(typer.main.get_command(app), "wellposed"))
    for module in map(import_module, PUBLIC_MODULES):
        for name in module.__all__:
            lines.update(_of_python(getattr(module, name), f"{module.__name__}.{name}"))
    return lines


def _of_command(command, words):
    yield words
    for parameter in command.params:
        if parameter.param_type_name == "option":
            variables = parameter.envvar or []
            variables = [variables] if isinstance(variables, str) else variables
            names = [*parameter.opts, *parameter.secondary_opts, *variables]
            yield from (f"{words} {name}" for name in names)
    for name in command.list_commands(None) if hasattr(command, "list_commands") else ():
        yield from _of_command(command.get_command(None, name), f"{words} {name}")


def _of_python(thing, path):
    yield path
    if is_typeddict(thing):
        yield from (f"{path}[{key}]" for key in thing.__annotations__)
    elif inspect.isclass(thing):
        for name, member in inspect.getmembers_static(thing):
            if name == "__init__" or not (name.startswith("_") or hasattr(Exception, name)):
                yield from _of_python(member, f"{path}.{name}")
    elif inspect.isfunction(thing):
        for place, argument in enumerate(inspect.signature(thing).parameters.values()):
            positional = argument.kind <= argument.POSITIONAL_OR_KEYWORD
            yield f"{path}({place}: {argument.name})" if positional else f"{path}({argument.name})"
