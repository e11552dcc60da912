"""Real pages on a real host."""

import pytest

from tests.support.pilot import Pilot, frugal_context

# Chromium itself reports each attempt to reach a host that is down. No page can prevent that.
HOST_IS_DOWN = ("WebSocket connection to", "Failed to load resource: net::ERR_CONNECTION_")


@pytest.fixture
def open_page(browser):
    """Makes Pilots, each in a browser profile of its own. A console error fails the test."""
    pilots = []

    def open_page(beside=None, **options):
        context = beside.page.context if beside else frugal_context(browser, **options)
        pilots.append(Pilot(context.new_page()))
        return pilots[-1]

    yield open_page
    for pilot in pilots:
        pilot.page.context.close()
    errors = [error for pilot in pilots for error in pilot.errors]
    assert [error for error in errors if not error.startswith(HOST_IS_DOWN)] == []
