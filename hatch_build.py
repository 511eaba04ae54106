"""Compile the contracts in protos/ into the package `wellposed.v1`, whenever a wheel is built."""

import compileall
import os
import shutil
import sys
from importlib.resources import files
from pathlib import Path
from typing import Any

from grpc_tools import protoc
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileContracts(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        protos, libs = Path(self.root, "protos"), Path(self.root, "libs")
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
        if version == "editable":
            # pip compiles only what it copies, and Python may not be allowed to write bytecode.
            for folder in ("cli", "libs", "services"):
                compileall.compile_dir(Path(self.root, folder), quiet=1)
