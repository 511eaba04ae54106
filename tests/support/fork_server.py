"""Imports the product once, and then forks a copy of itself for each start of the command.

Importing is most of what a start costs. This process never starts gRPC, nor any other thread, so
it is safe to fork. It ends when the socket on its standard input closes: see forks.py.
"""

import atexit
import contextlib
import gc
import importlib
import json
import os
import pkgutil
import resource
import runpy
import signal
import socket
import sys
import tempfile

PACKAGES = [
    "wellposed",
    "wellposed_assembler",
    "wellposed_cli",
    "wellposed_generator",
    "wellposed_runtime",
    "wellposed_tutor",
    "wellposed_verifier",
]
# The product imports these inside functions.
LIBRARIES = [
    "alembic.command",
    "grpc._channel",
    "highspy",
    "psycopg",
    "sqlalchemy.dialects.postgresql",
    "sqlalchemy.dialects.sqlite",
    "typer.rich_utils",
]


def preload(name):
    # A module that cannot be imported is left to fail in the command that needs it.
    with contextlib.suppress(Exception):
        module = importlib.import_module(name)
        for child in pkgutil.iter_modules(getattr(module, "__path__", [])):
            if child.name not in ("__main__", "migrating"):
                preload(f"{name}.{child.name}")


def serve(requests):
    """Returns only in a copy that is to be the command, with its request and its three streams."""
    signal.signal(signal.SIGCHLD, reap)
    while True:
        message, files, _, _ = socket.recv_fds(requests, 1 << 20, 4)
        if not message:
            os._exit(0)
        assert len(os.listdir("/proc/self/task")) == 1, "an import started a thread"  # noqa: PTH208
        *streams, news = files
        if os.fork() == 0:
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            os.setsid()
            watch(news)
            return json.loads(message), streams
        for file in files:
            os.close(file)


def reap(*_):
    with contextlib.suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def watch(news):
    """Forks. The child returns, and the parent writes the child's id and then its exit status."""
    if (pid := os.fork()) == 0:
        return os.close(news)
    try:
        os.write(news, b"%d\n" % pid)
        os.write(news, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
    finally:
        os._exit(0)


def become(request, streams):
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    # The old ones remember what kind of file they had.
    sys.stdin = open(0, closefd=False)  # noqa: SIM115
    sys.stdout = open(1, "w", closefd=False)  # noqa: SIM115
    sys.stderr = open(2, "w", 1, errors="backslashreplace", closefd=False)  # noqa: SIM115
    os.chdir(request["cwd"])
    os.environ.clear()
    os.environ.update(request["env"])
    tempfile.tempdir = None
    resource.setrlimit(resource.RLIMIT_DATA, request["memory"])
    sys.argv[1:] = request["arguments"]
    exec(request["prelude"], {})  # noqa: S102


def leave(ending):
    """Skips taking the interpreter apart, which would cost more than most commands do."""
    if ending and isinstance(ending[0], int):
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(ending[0])


if __name__ == "__main__":
    # Registered first, so it runs after every other exit handler.
    atexit.register(leave, ending := [])
    gc.disable()
    for package in PACKAGES:
        preload(package)
    for library in LIBRARIES:
        importlib.import_module(library)
    # Typer imports more as it reads its first arguments.
    with contextlib.suppress(Exception, SystemExit):
        sys.modules["wellposed_cli.main"].app(["--version"])
    # Otherwise each copy's collector would walk, and so copy, every page.
    gc.freeze()
    gc.enable()
    with socket.socket(fileno=os.dup(0)) as listening:
        asked = serve(listening)
    become(*asked)
    try:
        runpy.run_module("wellposed_cli", run_name="__main__")
    except SystemExit as stop:
        ending.append(stop.code)
        raise
