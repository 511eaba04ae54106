"""An installed copy runs the main job, with nothing of the checkout in reach."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from local_cluster.process import find
from support.goldens import GOLDEN, REQUESTS
from support.programs import environment

ROOT = Path(__file__).parents[1]


def call(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=environment(), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def checkout(tmp_path):
    """A repository of the files as they are now, without anything that git ignores."""
    git, copy = find("git"), tmp_path / "checkout"
    if not (ROOT / ".git").exists():
        pytest.skip("the sources are not a git checkout")
    for name in call(git, "ls-files", "-zco", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    call(git, "init", cwd=copy)
    call(git, "add", ".", cwd=copy)
    call(git, "-c", "user.name=t", "-c", "user.email=t@example.org", "commit", "-m.", cwd=copy)
    return copy


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_writes_the_golden_paper(checkout, tmp_path, source):
    requirement = f"wellposed[all] @ git+file://localhost{checkout}"
    if source == "wheel":
        call(sys.executable, "-m", "build", "--outdir", tmp_path, cwd=checkout)
        [requirement] = tmp_path.glob("*.whl")
    call(sys.executable, "-m", "venv", "--without-pip", "env", cwd=tmp_path)
    pip = (sys.executable, "-m", "pip", "--python", "env/bin/python")
    call(*pip, "install", "--no-compile", requirement, cwd=tmp_path)
    shutil.rmtree(checkout)
    call("env/bin/wellposed", "gen", *REQUESTS["quadratic"].split(), "--out", "out", cwd=tmp_path)
    for golden in (GOLDEN / "quadratic").iterdir():
        assert (tmp_path / "out" / golden.name).read_bytes() == golden.read_bytes()
    [package] = tmp_path.glob("env/lib/*/site-packages/wellposed")
    assert (package / "py.typed").exists() and (package / "v1/item_pb2.pyi").exists()
