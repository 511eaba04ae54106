"""The caps of `@pytest.mark.capped`, under which a limit is tested.

They are far above what a test needs, and are there to fail one that runs away.
"""

import resource
from contextlib import contextmanager
from pathlib import Path

SECONDS = 60
MEMORY = 1 << 30


@contextmanager
def memory_capped():
    """This process may grow by MEMORY. Any that it starts inherits the same ceiling."""
    before = resource.getrlimit(resource.RLIMIT_DATA)
    pages = int(Path("/proc/self/statm").read_text().split()[5])
    ceiling = pages * resource.getpagesize() + MEMORY
    resource.setrlimit(resource.RLIMIT_DATA, (ceiling, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, before)
