"""What every test shares: seeded property tests, a browser, and no silent skips in CI."""

import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.browser import browser, run_js  # noqa: F401 (fixtures)
from tests.support.dotnet import dotnet  # noqa: F401 (fixture)

settings.register_profile(
    "driftlands",
    derandomize=True,
    database=None,
    max_examples=50,
    deadline=None,  # a loaded machine must not fail a test
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("driftlands")

# Tracing would double the time of the rest, and the pure packages must earn their coverage in tests
# that check them directly.
TRACED_FOLDERS = {"tests", "tide", "content", "rules", "save", "actors"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)
        if item.path.parent.name not in TRACED_FOLDERS:
            item.add_marker(pytest.mark.no_cover)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"CI skips nothing. {report.longrepr[-1]}"
    return report
