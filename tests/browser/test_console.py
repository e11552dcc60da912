"""The console page, by real clicks, on a host that keeps running."""

import json
import re
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
import trio

from driftlands.world.entries import Structure
from tests.support.console import host_console, post
from tests.support.operating import inspected, make_world, player_row, turned_away
from tests.support.pilot import FEW_PIXELS, PATIENCE_S
from tests.support.processes import DRIFTLANDS, hosting
from tests.support.qr import scanned
from transport.records import Close, player_id

pytestmark = pytest.mark.browser

MARKUP = "<img src=x onerror=f()>"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("worlds")
    rows = (player_row(player_id(b"old." * 4).hex(), MARKUP), player_row("ab" * 16, "Zoë"))
    make_world(folder / "first", players=rows, structures=(Structure(1, "wall", 3, 3, 1, 1),))
    with hosting("--worlds", folder) as host:
        host.folder, host.console = folder, host_console(host.port, folder)
        yield host


@pytest.fixture
def open_console(browser):
    """An uncaught error fails the test, and so does a request that strays or shows the token."""
    pages, faults = [], []

    def open_console(console, **options):
        link, token = console("console").values()
        origin = link.partition("/console")[0]
        page = browser.new_page(device_scale_factor=FEW_PIXELS, **options)
        page.set_default_timeout(PATIENCE_S * 1000)
        page.on("pageerror", lambda error: faults.append(error.stack))

        def watch(request):
            if token in request.url or not request.url.startswith((origin, "blob:")):
                faults.append(request.url)

        page.on("request", watch)
        page.goto(link)
        pages.append(page)
        return page

    yield open_console
    for page in pages:
        page.close()
    assert faults == []


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def turn_to(page, name):
    page.get_by_role("link", name=name).click()


def see(within, text):
    within.get_by_text(text).locator("visible=true").first.wait_for()


def agree(page, verb):
    """With a double click, as people do."""
    button(page.get_by_role("dialog"), verb).dblclick()


def knock(link, key):
    """In a thread, since Playwright's own loop is running in this one."""
    with ThreadPoolExecutor() as pool:
        return pool.submit(trio.run, lambda: turned_away(link, key=key)).result()


def acts(host, world):
    return [line["action"] for line in host.logged("admin", world=world)]


@contextmanager
def bots_in(link):
    command = [*DRIFTLANDS, "bots", link, "--count", "2", "--json", "--seconds", "600"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as bots:
        try:
            yield bots
        finally:
            bots.kill()


def test_a_world_is_made_run_and_moved_while_bots_play_on_in_another(host, open_console, tmp_path):
    with bots_in(host.console("create", world="bots")["link"]) as bots:
        host.wait_for("player_joined", 2, world="bots")
        page = open_console(host.console)
        button(page, "New world").dblclick()
        page.get_by_label("Name that players see").fill("Tuesday Club")
        page.get_by_label("Those you approve").check()
        agree(page, "Create")
        link = page.get_by_label("Invitation link").input_value()

        assert knock(link, b"ada." * 4) == Close.HOST_STOPPING
        turn_to(page, "Players")
        button(page, "Approve").dblclick()
        see(page, "may come in")
        assert knock(link, b"ada." * 4) is None
        see(page, "Last seen")

        turn_to(page, "Settings")
        page.get_by_label("One sitting").check()
        button(page, "Save settings").click()
        see(page.get_by_role("dialog"), "158400 → 1320")
        agree(page, "Apply")
        see(page, "The settings are saved")
        assert len(inspected(host.folder / "tuesday-club").saved.players) == 1

        turn_to(page, "Snapshots")
        first = page.get_by_role("region", name="As the world opened").last
        first.get_by_role("img", name="Map of the base").wait_for()
        button(first, "Roll back").dblclick()
        agree(page, "Roll back")
        see(page, re.compile("rolled back.*Caller"))

        turn_to(page, "Manage")
        with page.expect_download() as download:
            button(page, "Export").dblclick()
        download.value.save_as(file := tmp_path / download.value.suggested_filename)
        host.wait_for("admin", action="export")
        once_each = ["create", "approve", "configure", "rollback", "export"]
        assert acts(host, "tuesday-club") == once_each
        page.close()

        with hosting("--world", tmp_path / "elsewhere") as second:
            console = host_console(second.port, tmp_path / "elsewhere")
            page = open_console(console)
            button(page, "Import").click()
            page.get_by_label("Exported file").set_input_files(file)
            agree(page, "Import")
            arrived = page.get_by_label("Invitation link").input_value()
            assert arrived == link.replace(str(host.port), str(second.port))
            world = console.of("tuesday-club")
            settings = world("settings")["settings"]
            assert (settings["pace"], settings["joining"]) == ("sitting", "approved")
            assert world("status")["players"] == []

            assert host.logged("player_left", world="bots") == []
            bots.send_signal(signal.SIGTERM)
            summary = json.loads(bots.communicate()[0])
            assert (summary["joined"], summary["disconnects"]) == (2, 0)

            second.kill()
            see(page, "The host is not answering")
            page.get_by_label("Tell everyone").fill("Anyone there?")
            button(page, "Announce").click()
            see(page, "The host did not answer")
            assert page.get_by_label("Tell everyone").input_value() == "Anyone there?"


def test_a_group_runs_its_own_world_from_a_phone_until_its_link_is_revoked(host, open_console):
    world = host.console.of("first")
    page = open_console(world, **PHONE)
    link = page.get_by_label("Invitation link").input_value()
    assert scanned(page, "QR code of the invitation") == link
    assert "token" not in page.url
    page.reload()

    turn_to(page, "Settings")
    page.get_by_label("Message of the day").fill(MARKUP)
    page.get_by_label("Name that players see").fill("x" * 41)
    world("configure", joining="approved")
    asking = {"code": host.join_code, "key": "12" * 16, "name": MARKUP}
    code = post(host.port, "/reclaim", asking)[1]["short_code"]
    page.get_by_role("link", name="Players 1").wait_for()  # so it has refreshed since the typing
    turn_to(page, "Players")
    see(page, f"{code[:3]} {code[3:]}")
    button(page, "Grant").tap()
    see(page, "has their character back")
    assert post(host.port, "/reclaim", asking)[1]["state"] == "granted"
    turn_to(page, "Settings")
    button(page, "Save settings").click()
    see(page, "may have 40 letters at most, and that has 41")
    page.get_by_label("Name that players see").fill(MARKUP)
    page.keyboard.press("Enter")
    page.get_by_role("heading", name=MARKUP).wait_for()
    assert {"motd": MARKUP, "joining": "approved"}.items() <= world("settings")["settings"].items()

    turn_to(page, "Players")
    zoe = page.get_by_role("listitem").filter(has_text="Zoë")
    for verb in ("Forget", "Ban"):
        button(zoe, verb).click()
        page.get_by_role("dialog").wait_for()
        page.keyboard.press("Enter")
        page.get_by_role("dialog").wait_for(state="detached")
        assert verb.lower() not in acts(host, "first")
    button(zoe, "Forget").click()
    agree(page, "Forget")
    zoe.wait_for(state="detached")

    for tab, words in (
        ("Overview", "Join code"),
        ("History", "Search"),
        ("Snapshots", "Roll back"),
    ):
        turn_to(page, tab)
        see(page, words)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, tab
    assert page.locator("img").count() == 0

    turn_to(page, "Manage")
    button(page, "Export").wait_for()
    assert page.get_by_text(re.compile("All worlds|Overlay|Close the world")).count() == 0
    world("revoke")
    see(page, "has been revoked")
    assert page.evaluate("JSON.stringify([sessionStorage, localStorage])").count("token") == 0
    page.get_by_label("Console link").fill(f" {world('console')['link']}. ")
    page.keyboard.press("Enter")
    button(page, "Export").wait_for()


def test_the_host_closes_mends_and_reloads_and_a_wrong_file_is_refused(host, open_console):
    host.console("create", world="spare")
    page = open_console(host.console)
    button(page, "Import").click()
    for data, words in ((b"no zip", "not a whole file"), (bytes(17 << 20), "16 MiB")):
        (file := host.folder / "wrong.zip").write_bytes(data)
        page.get_by_label("Exported file").set_input_files(file)
        button(page.get_by_role("dialog"), "Import").click()
        see(page, words)
    page.keyboard.press("Escape")

    (overlay := host.folder / "spare/overlay.json").write_text('{"player": {"bag_slots": 13}}')
    button(page, "Reload").click()
    see(page, re.compile("player.bag_slots .* → 13"))
    agree(page, "Reload")
    see(page, "Reloaded.")

    turn_to(page, "spare")
    turn_to(page, "Manage")
    button(page, "Close the world").click()
    agree(page, "Close it")
    see(page, "This world is closed")
    overlay.write_text('{"player": {"bag_slot": 12}}')
    button(page, "Reopen").click()
    see(page, "This world has stopped")
    page.get_by_label("Config for this world").fill('{"player": {"bag_slots": 12}}')
    button(page, "Save overlay").click()
    see(page, "The overlay is saved")
    button(page, "Retry").click()
    see(page, "The world is running")
    assert inspected(host.folder / "spare").content().player.bag_slots == 12


def test_another_origin_can_neither_frame_the_console_nor_call_it(host, browser):
    page = browser.new_page()
    page.goto(f"http://localhost:{host.port}/healthz")  # The same host, under another origin.
    link, token = host.console("console").values()
    outcome = page.evaluate(
        """async ([link, token]) => {
          const frame = Object.assign(document.createElement("iframe"), { src: link });
          await new Promise((go) => document.body.append(Object.assign(frame, { onload: go })));
          const request = { method: "POST", headers: { Authorization: `Bearer ${token}` } };
          return Promise.all(["/", link].map((base) =>
            fetch(new URL("admin/host/worlds", new URL(base, location)), request).then(
              (response) => response.status, () => "blocked")));
        }""",
        [link, token],
    )
    assert outcome == [200, "blocked"]
    assert "Driftlands console" not in page.frames[1].content()
    page.goto(link.replace("/console", "/console/"))
    button(page, "New world").wait_for()
    page.close()
