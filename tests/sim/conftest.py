import pytest

from driftlands.sim.scenario import hurried_content


@pytest.fixture(scope="session")
def hurried():
    return hurried_content()
