import pytest

from support import tokens
from support.school import School
from wellposed.client import AsyncClient, Client
from wellposed_cli.host.stores import database_of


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
