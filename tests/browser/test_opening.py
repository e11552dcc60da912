"""What it costs to open the page, and what an open page does when its host is upgraded."""

import shutil

import pytest

from tests.support.processes import driftlands_after, hosting
from tests.support.relay import relaying
from transport.static import WEB_ROOT

pytestmark = pytest.mark.browser

# The browser asks for these by itself, or the page does without waiting for the answer.
ASIDE = (".svg", ".png", ".ico", ".webmanifest", "/build.json")
# These are asked while the websocket opens, which takes longer.
ASIDE += ("/characters", "/keyring/sync")


def awaited(relay):
    paths = [path.partition("?")[0] for path in relay.requests]
    return sorted(path.rpartition(".")[2] for path in paths if not path.endswith(ASIDE))


def test_a_first_visit_is_small_and_a_second_asks_only_for_the_page(open_page, tmp_path):
    with hosting("--world", tmp_path) as host, relaying(host.port) as relay:
        link = host.link.replace(str(host.port), str(relay.port))
        first = open_page().join(link, "Ada")
        assert awaited(relay) == ["/", "/ws", "css", "js"]
        assert relay.bytes < 300_000
        first.page.goto("about:blank")
        host.wait_for("player_left")

        relay.reset()
        open_page(beside=first).join(link, "Ada")
        assert awaited(relay) == ["/", "/ws"]
        assert relay.bytes < 30_000


def test_a_page_that_kept_an_older_config_joins_all_the_same(open_page, tmp_path):
    with hosting("--world", tmp_path / "a") as host, relaying(host.port) as relay:
        pilot = open_page().join(f"http://127.0.0.1:{relay.port}/#{host.join_code}", "Ada")
        pilot.page.goto("about:blank")
        with hosting("--world", tmp_path / "b", "--profile", "gym") as gym:
            relay.host_port = gym.port
            host.kill()
            pilot.join(f"http://127.0.0.1:{relay.port}/#{gym.join_code}", "Ada")
            assert pilot.read("'gym_sand' in scene.content.lands")


def test_a_page_left_open_through_an_upgrade_reloads_once_nothing_would_be_lost(
    open_page, tmp_path
):
    newer = shutil.copytree(WEB_ROOT, tmp_path / "client")
    with (newer / "js" / "main.js").open("a") as script:
        script.write("window.isNewer = true;\n")
    upgraded = driftlands_after(
        "import pathlib, transport.static\n"
        f"transport.static.serve_static.__defaults__ = (pathlib.Path({str(newer)!r}),)"
    )
    with hosting("--world", tmp_path / "world") as host:
        pilot = open_page().join(host.link, "Ada")
        pilot.page.evaluate("history.replaceState(null, '', '/' + location.hash)")
        pilot.page.keyboard.press("Enter")
        pilot.page.keyboard.type("half a thought")
        ada = host.wait_for("player_joined")["player"]
        host.stop()

    with hosting("--world", tmp_path / "world", "--port", host.port, command=upgraded) as host:
        host.wait_for("player_joined")
        pilot.aboard()
        # Its timer is the page's own, so this waits out more looks than a reload would need.
        pilot.page.evaluate(
            "new Promise((go) => { let n = 0; setInterval(() => ++n > 5 && go(), 1000); })"
        )
        assert not pilot.page.evaluate("window.isNewer")

        pilot.page.keyboard.press("Enter")
        assert host.wait_for("player_joined", count=2)["player"] == ada
        assert pilot.aboard().page.evaluate("window.isNewer")
