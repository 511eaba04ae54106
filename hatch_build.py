"""What a build adds to the sources: the package `wellposed.v1`, and the compiled kernel."""

import compileall
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.resources import files
from pathlib import Path
from typing import Any

from grpc_tools import protoc
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_KERNEL = Path("wellposed_verifier", "kernel")
_INTERPRETED = ("__init__.py", "pauses.py")
# Higher levels take far longer to compile, and gain little: the time goes to Python's own library.
_SETUP = """
from mypyc.build import mypycify
from setuptools import setup

modules = mypycify({paths!r}, opt_level="1", debug_level="0", group_name={library!r})
setup(packages=[], ext_modules=modules, script_args=["--quiet", "build_ext", "--inplace"])
"""


class CompileError(RuntimeError):
    """The kernel cannot be compiled on this machine."""


class Compile(BuildHookInterface):  # type: ignore[type-arg]
    _scratch: tempfile.TemporaryDirectory[str] | None = None

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        wanted = os.environ.get("WELLPOSED_KERNEL", "")
        if wanted not in ("", "compiled", "python"):
            raise ValueError(f"WELLPOSED_KERNEL is `compiled` or `python`, not {wanted!r}")
        _compile_contracts(Path(self.root))
        if version == "editable":
            # pip writes the bytecode of what it copies. Without any, every start compiles our
            # sources again where Python is told not to write it.
            for folder in ("cli", "libs", "services"):
                compileall.compile_dir(Path(self.root, folder), quiet=2)
        # In an editable install, compiled modules would hide each edit of their sources.
        if version == "editable" or wanted == "python":
            return
        self._scratch = tempfile.TemporaryDirectory()
        try:
            modules = _compile_kernel(Path(self.root), Path(self._scratch.name))
        except CompileError as error:
            if wanted:
                raise CompileError(f"WELLPOSED_KERNEL is `compiled`, but {error}") from None
            self.app.display_warning(f"The kernel stays in Python, and is slower: {error}")
            return
        build_data["force_include"].update(modules)
        build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if self._scratch:
            self._scratch.cleanup()


def _compile_contracts(root: Path) -> None:
    protos, libs = root / "protos", root / "libs"
    package = libs / "wellposed" / "v1"
    shutil.rmtree(package, ignore_errors=True)
    # protoc finds mypy-protobuf's plugins on PATH, which lacks them in an inactive venv.
    os.environ["PATH"] += os.pathsep + str(Path(sys.executable).parent)
    status = protoc.main(
        [
            "protoc",
            f"--proto_path={protos}",
            f"--proto_path={files('grpc_tools') / '_proto'}",
            f"--python_out={libs}",
            f"--grpc_python_out={libs}",
            f"--mypy_out=quiet:{libs}",
            f"--mypy_grpc_out=quiet:{libs}",
            *map(str, sorted(protos.rglob("*.proto"))),
        ]
    )
    if status:
        raise RuntimeError("protoc could not compile protos/; its messages are above")
    (package / "__init__.py").write_text('"""Built from protos/wellposed/v1."""\n')


def _compile_kernel(root: Path, scratch: Path) -> dict[str, str]:
    """Compile a copy of the kernel. Return each new file, with its place in the wheel."""
    # Asking first saves translating the kernel to C for nothing. Windows names no compiler here.
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "")
    if compiler and not shutil.which(compiler[0]):
        raise CompileError(f"the C compiler, {compiler[0]}, is not installed")
    copy = shutil.copytree(root / "services" / "verifier" / _KERNEL, scratch / _KERNEL)
    (copy.parent / "__init__.py").touch()
    names = sorted(path.name for path in copy.glob("*.py") if path.name not in _INTERPRETED)
    setup = _SETUP.format(
        paths=[str(_KERNEL / name) for name in names], library=".".join([*_KERNEL.parts, "all"])
    )
    for program in (setup, "import wellposed_verifier.kernel.verdicts"):
        done = subprocess.run(
            [sys.executable, "-c", program], cwd=scratch, capture_output=True, text=True
        )
        if done.returncode:
            raise CompileError(f"compiling failed:\n{(done.stdout + done.stderr)[-2000:]}")
    modules = sorted(copy.glob(f"*{EXTENSION_SUFFIXES[0]}"))
    return {str(path): path.relative_to(scratch).as_posix() for path in modules}
