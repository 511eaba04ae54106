"""A PostgreSQL server."""

import os
import secrets
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

from local_cluster.process import Process, as_user, find, free_port

# Debian keeps the server's programs off PATH.
_FOLDERS = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)


class Postgres(Process):
    def __init__(self, under: Path | None = None) -> None:
        """It gets a folder of its own, since it will not run as root and must reach its files."""
        self.programs = Path(find("initdb", *_FOLDERS)).resolve().parent
        self.folder = Path(tempfile.mkdtemp(prefix="wellposed-postgres-", dir=under))
        self.port = free_port()
        self._password = secrets.token_hex(12)
        data, password_file = str(self.folder / "data"), self.folder / "password"
        password_file.write_text(self._password)
        settings = ["listen_addresses=127.0.0.1", f"port={self.port}", "unix_socket_directories="]
        super().__init__(
            [str(self.programs / "postgres"), "-D", data, *(f"--{line}" for line in settings)],
            self.folder / "postgres.log",
            lambda: self.run("pg_isready", "-d", self.url(), check=False).returncode == 0,
            user="nobody" if os.geteuid() == 0 else None,
            stop_signal=signal.SIGINT,
        )
        if self.user:
            for path in (self.folder, password_file):
                shutil.chown(path, self.user)
        options = ["--auth=scram-sha-256", f"--pwfile={password_file}", "--no-sync", "-EUTF8"]
        self.run("initdb", "-D", data, "-Uwellposed", "--no-locale", *options)

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://wellposed:{self._password}@127.0.0.1:{self.port}/{database}"

    def new_database(self) -> str:
        """The URL of an empty database."""
        name = f"wellposed_{secrets.token_hex(6)}"
        self.run("psql", "-d", self.url(), "-c", f"CREATE DATABASE {name}")
        return self.url(name)

    def run(
        self, program: str, *arguments: str, check: bool = True, feed: bytes = b""
    ) -> subprocess.CompletedProcess[bytes]:
        """Run one of PostgreSQL's own programs."""
        return subprocess.run(
            [*as_user(self.user), self.programs / program, *arguments],
            input=feed,
            capture_output=True,
            check=check,
            cwd=self.folder,
        )

    def recover(self) -> None:
        """Start after a kill. That fails until the old server's children have noticed and gone."""
        for _ in range(100):
            try:
                return self.start()
            except ChildProcessError:
                time.sleep(0.2)
        return self.start()

    def remove(self) -> None:
        self.stop()
        shutil.rmtree(self.folder)
