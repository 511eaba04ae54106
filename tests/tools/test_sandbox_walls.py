"""Each wall, shown on things that the test makes. Every program is harmless without its wall."""

import os
import socket
import sys

import pytest

import wellposed_generator
from support.sandbox import needs_bubblewrap
from wellposed_generator.sandbox import process, workspace
from wellposed_generator.sandbox.refusal import ToolRefused
from wellposed_generator.sandbox.running import Program, Sandbox

pytestmark = needs_bubblewrap
SANDBOX = Sandbox()


async def run(code, files=None, **more):
    return await SANDBOX.run(Program(code, **more), files or {})


async def refusal(code, **more):
    with pytest.raises(ToolRefused) as refused:
        await run(code, **more)
    return refused.value


async def failure(code):
    """The last line of the traceback."""
    done = await run(code)
    assert done.exit_code == 1, done
    return done.stderr.splitlines()[-1]


@pytest.fixture
def secret(tmp_path):
    (path := tmp_path / "secret.txt").write_text("the test's own")
    return path


async def test_it_gives_both_outputs_and_the_exit_code():
    done = await run("print(input()); print('é', file=sys.stderr); sys.exit(4)", stdin="解\n")
    assert (done.stdout, done.stderr, done.exit_code) == ("解\n", "é\n", 4)


async def test_a_traceback_shows_the_codes_own_lines_alone():
    done = await run("x = 1\nprint(x / 0)")
    assert done.stderr.count("File ") == 1
    assert "line 2" in done.stderr
    assert "print(x / 0)" in done.stderr


async def test_the_usual_imports_are_ready_before_the_clock_starts():
    code = "print(Fraction(2, 4), math.comb(5, 2), np.eye(2).sum(), sp.factorint(12))"
    assert (await run(code, seconds=1)).stdout == "1/2 10 2.0 {2: 2, 3: 1}\n"


async def test_hashes_are_not_random():
    first, second = [await run("print(sys.flags.hash_randomization, hash('a'))") for _ in range(2)]
    assert first.stdout == second.stdout
    assert first.stdout.startswith("0 ")


@pytest.mark.parametrize("prelude", ["", "os.closerange(0, 64)"])
async def test_code_that_overruns_is_stopped(prelude):
    refused = await refusal(f"import os, time\n{prelude}\ntime.sleep(8)", seconds=0.2)
    assert (refused.code, str(refused)) == ("timeout", "the code ran for more than 0.2 s")


async def test_the_limit_is_three_seconds_by_default():
    assert "more than 3 s" in str(await refusal("import time; time.sleep(8)"))


async def test_memory_is_capped():
    assert (await run("print(len(bytes(10**8)))")).stdout == "100000000\n"
    assert await failure("bytes(10**9)") == "MemoryError"


async def test_a_limit_cannot_be_raised():
    code = "import resource; resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))"
    assert "not allowed to raise" in await failure(code)


async def test_memory_that_the_cap_would_not_count_is_not_to_be_had():
    assert "PermissionError" in await failure("import os; os.memfd_create('more')")


async def test_output_is_cut_off():
    done = await run("print('o' * 10**6); print('e' * 10**6, file=sys.stderr)")
    assert len(done.stdout) == len(done.stderr) == process.MOST_OUTPUT_BYTES
    assert [note.split(" at ")[0] for note in done.notes] == [
        "stdout was cut off",
        "stderr was cut off",
    ]


async def test_a_files_size_is_capped():
    code = "with open('big', 'wb') as file: file.write(bytes(2 * 1024 * 1024))"
    assert "File too large" in await failure(code)


async def test_the_workspaces_size_is_capped():
    code = "import pathlib\nfor n in range(20): pathlib.Path(str(n)).write_bytes(bytes(10**6))"
    assert "No space left" in await failure(code)


async def test_empty_files_are_capped():
    code = "import time\nfor n in range(3000): open(str(n), 'w').close()\ntime.sleep(8)"
    assert (await refusal(code, seconds=10)).code == "too_large"


async def test_no_process_can_be_started_even_by_root():
    code = """
import os
made = 0
for _ in range(20):
    try:
        if not os.fork():
            os._exit(0)
        made += 1
    except PermissionError:
        pass
print(made)
"""
    assert (await run(code)).stdout == "0\n"
    assert "can't start" in await failure("import threading; threading.Thread().start()")


async def test_the_network_cannot_be_reached():
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = server.getsockname()
        code = f"import socket; socket.socket().connect({address!r})"
        assert "PermissionError" in await failure(code)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
        # The server was there to be reached.
        socket.create_connection(address).close()


async def test_the_environment_is_not_inherited(monkeypatch):
    monkeypatch.setenv("A_TESTS_SECRET", "swordfish")
    done = await run("import os; print(dict(os.environ))")
    assert "'PYTHONHASHSEED': '0'" in done.stdout
    assert "swordfish" not in done.stdout


async def test_the_hosts_files_can_be_neither_read_nor_written(secret):
    for path in (str(secret), f"../../..{secret}"):
        assert "FileNotFoundError" in await failure(f"open({path!r}).read()")
        assert "FileNotFoundError" in await failure(f"open({path!r}, 'w').write('changed')")
    assert secret.read_text() == "the test's own"


async def test_no_open_file_is_inherited(secret):
    with secret.open() as file:
        os.set_inheritable(file.fileno(), True)
        code = f"import os; print(os.pread({file.fileno()}, 99, 0))"
        assert "OSError" in await failure(code)


async def test_our_own_source_is_nowhere_in_it():
    code = f"""
import os
print(os.path.exists({wellposed_generator.__file__!r}), os.path.exists({sys.prefix + "/bin"!r}))
for folder, folders, files in os.walk("/"):
    folders[:] = [name for name in folders if name not in ("test", "__pycache__", "sympy")]
    if "wellposed" in folder or (folder.endswith("-packages") and folders + files):
        print(folder)
"""
    assert (await run(code, seconds=10)).stdout == "False False\n"
    assert "ModuleNotFoundError" in await failure("import wellposed")


async def test_only_the_workspace_can_be_written():
    code = """
import os
places = ["/", "/python", *filter(os.path.isdir, sys.path), os.path.dirname(np.__file__)]
print([place for place in places if os.access(place, os.W_OK)])
"""
    assert (await run(code)).stdout == "['/workspace']\n"


@pytest.mark.parametrize("kind", ["symlink", "link"])
async def test_no_link_can_be_made_or_swapped_in(secret, kind):
    code = f"""
import os
for target in [{str(secret)!r}, "other"] * 50:
    try:
        os.{kind}(target, "link")
        os.replace("link", "note")
    except OSError:
        pass
"""
    files = {"note": b"mine", "other": b"also mine"}
    done = await run(code, files)
    assert (done.exit_code, done.files) == (0, files)


async def test_files_go_in_and_come_back():
    code = "import os, mine; os.remove('old'); open('in/new', 'w').write(mine.WORD)"
    kept = {"mine.py": b"WORD = 'yes'", "in/raw": bytes(range(256))}
    assert (await run(code, kept | {"old": b""})).files == kept | {"in/new": b"yes"}


async def test_a_forged_report_names_no_file_outside():
    code = """
import os
for descriptor in range(3, 1024):
    try:
        os.write(descriptor, b'{"../out": ""}')
    except OSError:
        pass
os._exit(0)
"""
    files = (await run(code)).files
    assert files == {"../out": b""}
    with pytest.raises(ToolRefused, match="relative"):
        workspace.check(files)


@pytest.mark.parametrize("bubblewrap", [None, "#!/bin/sh\necho 'no namespaces here' >&2; exit 1"])
async def test_without_a_sandbox_nothing_runs(tmp_path, monkeypatch, bubblewrap):
    assert await SANDBOX.works()
    if bubblewrap:
        (program := tmp_path / "bwrap").write_text(bubblewrap)
        program.chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    refused = await refusal(f"open({str(tmp_path / 'ran')!r}, 'w')")
    assert refused.code == "no_sandbox"
    assert ("no namespaces here" if bubblewrap else "not installed") in str(refused)
    assert not (tmp_path / "ran").exists()
    assert not await Sandbox().works()
