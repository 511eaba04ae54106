"""An installed copy, with either build of the kernel, works with nothing of the checkout near."""

import json
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import zipfile
from functools import partial
from importlib.metadata import distribution
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.tags import sys_tags
from packaging.utils import parse_wheel_filename

from local_cluster.cluster import is_serving
from local_cluster.process import Process, find, free_port
from support.goldens import GOLDEN, REQUESTS
from support.programs import environment

# Compiling takes half a minute on an idle machine, and many times that on a busy one.
pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
NO_COMPILER = {"CC": "no-such-compiler"}


def call(*command, cwd, status=0, **settings):
    env = environment(**settings)
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    return done


def new_environment(folder, *requirements):
    call(sys.executable, "-m", "venv", "--without-pip", "env", cwd=folder)
    pip = (sys.executable, "-m", "pip", "--python", "env/bin/python")
    call(*pip, "install", "--no-compile", *requirements, cwd=folder)
    return folder / "env"


def lend(requirements, packages, extras=("",)):
    """Link what is declared, and only that, from our own environment, to save installing it."""
    for requirement in map(Requirement, requirements):
        marker = requirement.marker
        if marker is None or any(marker.evaluate({"extra": extra}) for extra in extras):
            ours = distribution(requirement.name)
            for name in {path.parts[0] for path in ours.files} - {"..", "__pycache__"}:
                if not (packages / name).exists():
                    (packages / name).symlink_to(ours.locate_file(name))
            lend(ours.requires or [], packages, ("", *requirement.extras))


def binaries(names):
    return [name for name in map(str, names) if name.endswith((".so", ".c", ".o"))]


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """The files as they are now, without anything that git ignores."""
    git, copy = find("git"), tmp_path_factory.mktemp("checkout")
    if not (ROOT / ".git").exists():
        pytest.skip("the sources are not a git checkout")
    for name in call(git, "ls-files", "-zco", "--exclude-standard", cwd=ROOT).stdout.split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    return copy


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    """Calls the build backend as pip does, in one environment of just the declared tools."""
    # Hatchling itself asks for `editables`, once it knows that the install is one.
    requirements = [*PROJECT["build-system"]["requires"], "editables"]
    tools = new_environment(tmp_path_factory.mktemp("tools"), *requirements)

    def build(kind, source, out, **settings):
        program = f"import sys, hatchling.build; hatchling.build.build_{kind}(sys.argv[1])"
        return call(tools / "bin/python", "-c", program, out, cwd=source, **settings)

    return build


@pytest.fixture(scope="module", params=["compiled", "python"])
def installed(request, checkout, build, tmp_path_factory):
    """One is built from a source archive. The other is from a checkout, with no compiler."""
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "compiled":
        find(sysconfig.get_config_var("CC").split()[0])
        build("sdist", checkout, folder)
        shutil.unpack_archive(next(folder.glob("*.tar.gz")), folder / "source")
        [source] = (folder / "source").iterdir()
        built = build("wheel", source, folder)
        assert "stays in Python" not in built.stderr, built.stderr
    else:
        source = shutil.copytree(checkout, folder / "source")
        assert "stays in Python" in build("wheel", source, folder, **NO_COMPILER).stderr
    assert not binaries(source.rglob("*"))
    shutil.rmtree(source)
    [wheel] = folder.glob("*.whl")
    [packages] = new_environment(folder, "--no-deps", wheel).glob("lib/*/site-packages")
    lend(PROJECT["project"]["dependencies"], packages)
    return request.param, folder


def test_a_wheel_and_its_command_say_which_kernel_they_have(installed):
    kernel, folder = installed
    [wheel] = folder.glob("*.whl")
    [tag] = parse_wheel_filename(wheel.name)[3]
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    assert {"wellposed/py.typed", "wellposed/v1/item_pb2.pyi"} <= set(names)
    assert tag in set(sys_tags())
    assert (str(tag) != "py3-none-any") == bool(binaries(names)) == (kernel == "compiled")
    assert not [name for name in binaries(names) if "pauses" in name]
    assert f"kernel: {kernel}\n" in call("env/bin/wellposed", "--version", cwd=folder).stdout


def test_an_installed_copy_writes_the_golden_paper(installed):
    _, folder = installed
    call("env/bin/wellposed", "gen", *REQUESTS["quadratic"].split(), "--out", "out", cwd=folder)
    for golden in (GOLDEN / "quadratic").iterdir():
        assert (folder / "out" / golden.name).read_bytes() == golden.read_bytes()


def test_an_installed_verifier_conforms(installed):
    _, folder = installed
    command, address = str(folder / "env/bin/wellposed"), f"127.0.0.1:{free_port()}"
    serve = [command, "serve", "verifier", "--listen", address]
    server = Process(serve, folder / "verifier.log", partial(is_serving, address))
    server.start()
    try:
        done = call(command, "conformance", "--target", address, "--json", cwd=folder)
    finally:
        server.stop()
    assert json.loads(done.stdout)["failures"] == []
    assert "the kernel failed" not in server.log.read_text()


def test_an_editable_install_is_never_compiled(checkout, build, tmp_path):
    build("editable", checkout, tmp_path, WELLPOSED_KERNEL="compiled", **NO_COMPILER)
    assert len(list(tmp_path.glob("*-py3-none-any.whl"))) == 1


def test_a_build_can_insist_on_either_kernel(checkout, build, tmp_path):
    wheel = partial(build, "wheel", checkout, tmp_path)
    assert "not installed" in wheel(WELLPOSED_KERNEL="compiled", status=1, **NO_COMPILER).stderr
    assert "`compiled` or `python`" in wheel(WELLPOSED_KERNEL="yes", status=1).stderr
    wheel(WELLPOSED_KERNEL="python")
    assert len(list(tmp_path.glob("*-py3-none-any.whl"))) == 1
