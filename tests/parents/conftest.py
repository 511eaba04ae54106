import pytest

from wellposed_cli.host.stores import database_of
from wellposed_runtime import caller


@pytest.fixture
def admin():
    token = caller.current.set(caller.Caller("default", "backend", caller.Role.ADMIN))
    yield
    caller.current.reset(token)


@pytest.fixture
async def own_store(tmp_path, admin):
    """A tutor's store in which no server makes or pushes reports."""
    async with database_of("tutor", tmp_path / "store", durable=False) as database:
        await database.open()
        yield database
