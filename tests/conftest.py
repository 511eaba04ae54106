import functools
import uuid

import pytest

from support import programs, tokens
from support.clusters import Postgres, cluster_on
from support.school import School
from wellposed.client import Addresses, AsyncClient, Client
from wellposed_cli.host.embedded import embedded
from wellposed_cli.host.settings import SERVICES, Settings
from wellposed_cli.host.stores import database_of


@pytest.fixture(scope="session")
def private_address():
    """All the services in this process, without authentication."""
    with embedded(Settings(SERVICES, Addresses())) as private:
        yield private


@pytest.fixture(scope="session")
def postgres():
    server = Postgres()
    try:
        server.start()
        yield server
    finally:
        server.remove()


@pytest.fixture(scope="session")
def shared_cluster(postgres, tmp_path_factory):
    """A cluster with authentication, which no test may disturb."""
    folder, url = tmp_path_factory.mktemp("cluster"), postgres.new_database()
    with cluster_on(url, folder, WELLPOSED_JWT_SECRET=tokens.SECRET) as cluster:
        cluster.start()
        yield cluster


@pytest.fixture
def tenant():
    return uuid.uuid4().hex


@pytest.fixture(params=["embedded", "cluster"])
def client(request, tenant):
    """The same tests serve both ways of running."""
    if request.param == "embedded":
        connected = Client(request.getfixturevalue("private_address"))
    else:
        addresses = request.getfixturevalue("shared_cluster").addresses
        connected = Client(addresses, token=tokens.mint(tenant))
    with connected:
        yield connected


@pytest.fixture
def run(tmp_path, monkeypatch):
    """The command, in an empty folder that is the test's own too."""
    monkeypatch.chdir(tmp_path)
    return functools.partial(programs.wellposed, cwd=tmp_path)


@pytest.fixture
def school(client):
    """Embedded, and on the cluster."""
    return School(client)


@pytest.fixture
def local_school(private_address):
    """For what does not depend on the database or on tokens."""
    with Client(private_address) as client:
        yield School(client)


@pytest.fixture
def cluster_school(shared_cluster, tenant):
    with Client(shared_cluster.addresses, token=tokens.mint(tenant)) as client:
        yield School(client)


@pytest.fixture
async def database(shared_cluster):
    """The cluster's tutor's own."""
    url = shared_cluster.environment["WELLPOSED_DATABASE_URL"]
    async with database_of("tutor", url) as opened:
        yield opened


@pytest.fixture
async def peers(shared_cluster, tenant):
    async with AsyncClient(shared_cluster.addresses, token=tokens.mint(tenant, "service")) as found:
        yield found
