"""A real disk that is small, and can be filled or made read-only.

Root ignores permission bits, so only a mount is read-only for everyone. It is made in namespaces
of its own: any user may do that, and nothing stays mounted, however a test ends.

    with small_disk(tmp_path / "disk") as disk:
        disk.fill()
        disk.wellposed("gen", "--schema=linear", "--count=3", "--out=week1", status=2)
        assert not (disk.files / "week1").exists()
"""

import errno
import os
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from local_cluster.process import MissingProgram, find
from support import programs

_FILLER = ".filler"
# It holds the namespaces open until its standard input closes.
_HOLDER = 'mount -t tmpfs -o "size=$1k" disk "$0" && echo mounted && exec cat'
# What `inside` does, for a fork.
_JOINING = """
import ctypes, os
for kind in ("user", "mnt"):
    assert ctypes.CDLL(None).setns(os.open("/proc/{holder}/ns/" + kind, os.O_RDONLY), 0) == 0
os.chdir({path!r})
"""


@dataclass(frozen=True)
class Disk:
    path: Path
    """Where a program that is started with `inside` finds the disk."""
    holder: int

    @property
    def files(self):
        """Where the test itself finds it. Not for anything that resolves links, as SQLite does."""
        return Path(f"/proc/{self.holder}/root{self.path}")

    def inside(self, *command):
        """The command line that runs a program in `path`. Its process id is the program's own."""
        joining = [f"--target={self.holder}", "--user", "--mount", "--preserve-credentials"]
        return [find("nsenter"), *joining, "env", f"--chdir={self.path}", *map(str, command)]

    def wellposed(self, *arguments, status=0, env=None, typed=None):
        joining = _JOINING.format(holder=self.holder, path=str(self.path))
        return programs.wellposed(*arguments, status=status, env=env, typed=typed, prelude=joining)

    def fill(self, leaving=0):
        """Take all the room but so many bytes. A file takes whole pages, usually of 4,096."""
        self.free()
        with (self.files / _FILLER).open("wb", buffering=0) as filler:
            try:
                while True:
                    filler.write(bytes(1 << 16))
            except OSError as error:
                if error.errno != errno.ENOSPC:
                    raise
            filler.truncate(os.fstat(filler.fileno()).st_size - leaving)

    def free(self):
        (self.files / _FILLER).unlink(missing_ok=True)

    def make_read_only(self):
        """The kernel refuses while a file is open for writing."""
        self._remount("ro")

    def make_writable(self):
        self._remount("rw")

    def contents(self):
        """Each file's bytes, and None for each folder, to compare before and after."""
        return {
            str(path.relative_to(self.files)): None if path.is_dir() else path.read_bytes()
            for path in self.files.rglob("*")
            if path.name != _FILLER
        }

    def _remount(self, mode):
        subprocess.run(self.inside("mount", "-o", f"remount,bind,{mode}", self.path), check=True)


@contextmanager
def small_disk(folder, kilobytes=2048):
    """An empty disk at `folder`, which is made if need be."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder.resolve()
    command = [find("unshare"), "--map-root-user", "--mount", "sh", "-c", _HOLDER, path]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*command, str(kilobytes)], text=True, **pipes) as holder:
        if not holder.stdout.readline():
            raise MissingProgram(f"no disk can be mounted here: {holder.stderr.read().strip()}")
        yield Disk(path, holder.pid)
