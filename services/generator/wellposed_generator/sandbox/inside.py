"""The program in the sandbox. It is handed over as text, so it imports nothing of ours.

It reads its order from one descriptor. To another it writes a byte as the code starts, and the
workspace's files when it has ended. The code can write there too, so the host trusts none of it.
"""

import binascii
import contextlib
import importlib
import io
import json
import linecache
import os
import re
import resource
import sys
import traceback
from pathlib import Path
from typing import Any

_MODULES = (
    "math cmath itertools functools collections fractions decimal statistics random re json sys "
    "heapq bisect operator string numpy sympy mpmath"
)
_READY = {name: name for name in _MODULES.split(" ")} | {
    "np": "numpy",
    "sp": "sympy",
    "Fraction": "fractions:Fraction",
    "Decimal": "decimal:Decimal",
    "Counter": "collections:Counter",
    "defaultdict": "collections:defaultdict",
    "deque": "collections:deque",
    "exit": "sys:exit",
}


def main(order_descriptor: int, report_descriptor: int) -> int:
    with os.fdopen(order_descriptor, "rb") as file:
        order = json.load(file)
    workspace = Path.cwd()
    for name, content in order["files"].items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(binascii.a2b_base64(content))
    names = _imports(f"{order['code']}\n{order['call']}")
    sys.path.append(str(workspace))
    sys.argv = ["<code>"]
    sys.stdin = io.TextIOWrapper(io.BytesIO(order["stdin"].encode()), "utf-8")
    # Hard limits too, which nothing in here has the right to raise again.
    for name, most in order["limits"].items():
        resource.setrlimit(getattr(resource, name), (most, most))
    os.write(report_descriptor, b"!")
    status = _run(order["code"], order["call"], names)
    with contextlib.suppress(Exception), os.fdopen(report_descriptor, "w") as report:
        files = {
            str(path.relative_to(workspace)): binascii.b2a_base64(path.read_bytes()).decode()
            for path in workspace.rglob("*")
            if path.is_file()
        }
        json.dump(files, report)
    return status


def _imports(code: str) -> dict[str, Any]:
    """Only those that the code mentions, since SymPy alone takes half a second."""
    names: dict[str, Any] = {"__name__": "__main__"}
    for word in _READY.keys() & re.findall(r"\w+", code):
        module, _, member = _READY[word].partition(":")
        with contextlib.suppress(ImportError):
            loaded = importlib.import_module(module)
            names[word] = getattr(loaded, member) if member else loaded
    return names


def _run(code: str, call: str, names: dict[str, Any]) -> int:
    linecache.cache["<code>"] = (len(code), None, code.splitlines(keepends=True), "<code>")
    try:
        # With a call, its value is all the output, and the code is a module that it uses.
        with contextlib.redirect_stdout(sys.stderr if call else sys.stdout):
            names["__name__"] = "code" if call else "__main__"
            exec(compile(code, "<code>", "exec"), names)  # noqa: S102
            value = eval(call, names) if call else None  # noqa: S307
        if call:
            print(value)
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return stop.code or 0
        print(stop.code, file=sys.stderr)
        return 1
    except BaseException as error:
        frames = error.__traceback__
        traceback.print_exception(type(error), error, frames.tb_next if frames else None)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), int(sys.argv[2])))
