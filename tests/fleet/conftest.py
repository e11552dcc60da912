import pytest

from tests.support.fleet import needs, new_database, running_postgres


@pytest.fixture(scope="session")
def postgres():
    needs("postgres")
    with running_postgres() as server:
        yield server


@pytest.fixture
def url(postgres):
    """Of an empty database."""
    return new_database(postgres)
