import pytest

from tests.support.fleet import needs, new_database, running_postgres, sql


@pytest.fixture(scope="session")
def postgres():
    needs("postgres")
    with running_postgres("--fsync=off") as server:
        yield server


@pytest.fixture(scope="session")
def shared_url(postgres):
    return new_database(postgres)


@pytest.fixture
def url(shared_url):
    """Of an empty database. Emptying one is far quicker than making one."""
    sql(shared_url, "DROP SCHEMA IF EXISTS driftlands CASCADE")
    return shared_url
