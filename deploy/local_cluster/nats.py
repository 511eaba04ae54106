"""A NATS server with JetStream."""

import shutil
from collections.abc import Mapping
from pathlib import Path

from local_cluster.process import Process, find, free_port, listens


class Nats(Process):
    def __init__(
        self, folder: Path, config: str = "", environment: Mapping[str, str] | None = None
    ) -> None:
        """`config` is more of the server's configuration, such as its users or TLS."""
        program = find("nats-server", "/usr/sbin")
        self.port, self.monitor_port = free_port(), free_port()
        self.url = f"nats://127.0.0.1:{self.port}"
        self.store = folder / "jetstream"
        (folder / "nats.conf").write_text(
            f"listen: 127.0.0.1:{self.port}\n"
            f"http: 127.0.0.1:{self.monitor_port}\n"
            f'jetstream {{ store_dir: "{self.store}" }}\n{config}\n'
        )
        super().__init__(
            [program, "--config", str(folder / "nats.conf")],
            folder / "nats.log",
            lambda: listens(self.port),
            environment or {},
        )

    def wipe(self) -> None:
        """Lose everything that the stopped server had stored."""
        shutil.rmtree(self.store)
