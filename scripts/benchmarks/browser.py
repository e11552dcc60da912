"""How the browser client plays on a slow link in a busy world. Run it to print JSON.

One page and four bots, each at 180 ms RTT with 30 ms jitter, play for a minute on a land with 20
enemies. The page walks, strikes and fires with real key and mouse events. It needs the test
extra and Chromium, and a machine that is otherwise quiet. With --phone the page has a phone's
screen, and its CPU is slowed four times.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

RTT_MS, JITTER_MS = 180, 30
TARGETS = {"largest_jump_units": 0.5, "own_movement_frames": 1, "script_ms_p95": 4}
DESKTOP: Any = {"viewport": {"width": 1280, "height": 720}, "device_scale_factor": 1}
PHONE: Any = {
    "viewport": {"width": 390, "height": 720},
    "device_scale_factor": 3,
    "has_touch": True,
}
PHONE_SLOWDOWN, PHONE_TARGETS = 4, {"frames_per_s": 30}
CROWD = {"enemies": {"dummy": None, "leviathan": 1, "husk": 6, "rusher": 9, "spitter": 4}}
OVERLAY = {
    "lands": dict.fromkeys(["gym_coral", "gym_sand", "gym_slate"], CROWD),
    # So that nobody dies: a respawn is a jump on purpose.
    "frames": {"harpooner": {"hp": 60_000}, "bathynaut": {"hp": 60_000}},
    "combat": {"enemy_respawn_s": 1},
}
# Times every animation frame's callback from outside, and watches what it drew.
PROBE = """
window.probe = { on: false, scriptMs: [], jumps: [], rawJumps: [], enemies: [], players: [] };
const request = requestAnimationFrame;
let [drawn, drawnMs] = [new Map(), 0];
window.requestAnimationFrame = (callback) => request((nowMs) => {
  const beganMs = performance.now();
  callback(nowMs);
  const scriptMs = performance.now() - beganMs;
  const { scene, session } = window.driftlands ?? {};
  if (!scene) return;
  const remote = [...scene.players.filter((it) => !it.own), ...scene.enemies];
  // By track, since ids are used again.
  const now = new Map(remote.map((it) => [session.mirror.tracks.get(it.id), it]));
  const moved = (to, from = to) => Math.hypot(to.x - from.x, to.y - from.y);
  const jump = Math.max(0, ...[...now].map(([track, it]) => moved(it, drawn.get(track))));
  if (probe.on) {
    probe.scriptMs.push(scriptMs);
    probe.rawJumps.push(jump);
    probe.jumps.push(jump * Math.min(1, 1000 / 60 / (nowMs - drawnMs)));
    probe.enemies.push(scene.enemies.length);
    probe.players.push(scene.players.length);
  }
  if (probe.press && !probe.press.done) {
    probe.press.frames++;
    probe.press.done = moved(scene.focus, probe.press.at) > 0;
  }
  [drawn, drawnMs] = [now, nowMs];
});
addEventListener("keydown", () => (probe.press = { at: driftlands.scene.focus, frames: 0 }));
"""


@contextmanager
def driftlands(log: Path, *arguments: object) -> Iterator["subprocess.Popen[bytes]"]:
    command = [sys.executable, "-m", "driftlands", *map(str, arguments)]
    with log.open("wb") as output, subprocess.Popen(command, stdout=output) as process:
        try:
            yield process
        finally:
            process.terminate()


def measure(seconds: float, scale: float | None, phone: bool) -> dict[str, Any]:
    chromium = os.environ.get("DRIFTLANDS_CHROMIUM") or shutil.which("chromium")
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        hosted(Path(folder)) as link,
    ):
        browser = playwright.chromium.launch(executable_path=chromium)
        device = PHONE if phone else DESKTOP
        page = browser.new_page(**device | ({"device_scale_factor": scale} if scale else {}))
        page.add_init_script(PROBE)
        page.goto(link.replace("#", f"?name=Bench&rtt={RTT_MS}&jitter={JITTER_MS}#"))
        wait_until(page, "window.driftlands?.scene?.lands.length")
        frames_to_move = [frames_until_moved(page, key) for key in ["KeyA", "KeyD"] * 3]
        if phone:
            devtools = page.context.new_cdp_session(page)
            devtools.send("Emulation.setCPUThrottlingRate", {"rate": PHONE_SLOWDOWN})
        lag = ["--rtt-ms", RTT_MS, "--jitter-ms", JITTER_MS]
        crew = ["bots", link, "--count", 4, "--seconds", seconds + 120, *lag]
        with driftlands(Path(folder, "bots.log"), *crew):
            probe = fight(page, seconds)
        density = page.evaluate("document.querySelector('#world').width / innerWidth")
        trace = json.loads(browser.stop_tracing())["traceEvents"]
        browser.close()
    percentiles = statistics.quantiles(probe["scriptMs"], n=100)
    cpu_ms = [
        it["tdur"] / 1000 for it in trace if it["name"] == "FireAnimationFrame" and "tdur" in it
    ]
    return {
        "seconds": seconds,
        "players": statistics.median_low(probe["players"]),
        "enemies": statistics.median_low(probe["enemies"]),
        "frames_per_s": round(len(probe["scriptMs"]) / seconds, 1),
        "pixels_drawn_to_a_css_pixel": round(density, 2),
        "own_movement_frames": max(frames_to_move),
        # A frame that took longer than 1/60 s is scaled to that; the raw figure is not.
        "largest_jump_units": round(max(probe["jumps"]), 3),
        "largest_raw_jump_units": round(max(probe["rawJumps"]), 3),
        "script_ms_p50": round(percentiles[49], 2),
        "script_ms_p95": round(percentiles[94], 2),
        # Without the time for which the page's thread had no core.
        "script_cpu_ms_p50": round(statistics.median(cpu_ms), 2),
        "script_cpu_ms_p95": round(statistics.quantiles(cpu_ms, n=100)[94], 2),
        "targets": PHONE_TARGETS if phone else TARGETS,
    }


@contextmanager
def hosted(folder: Path) -> Iterator[str]:
    """Gives the join link."""
    config, log = folder / "config", folder / "host.log"
    config.mkdir()
    for stem, overlay in OVERLAY.items():
        (config / f"{stem}.json").write_text(json.dumps(overlay))
    world = ["--world", folder / "world", "--seed", 1, "--profile", "gym", "--config", config]
    with driftlands(log, "host", "--port", 0, *world) as host:
        while not (ready := [it for it in log.read_text().split("\n")[:-1] if "host_ready" in it]):
            if host.poll() is not None:
                sys.exit("The host did not start.")
            time.sleep(0.1)
        yield json.loads(ready[0])["worlds"][0]["link"]


def wait_until(page: Page, expression: str) -> None:
    """Polled from here: Playwright's own wait would use the animation frames being timed."""
    ends_s = time.monotonic() + 60
    while time.monotonic() < ends_s:
        if page.evaluate(f"() => {expression}"):
            return
        page.wait_for_timeout(50)
    sys.exit(f"After a minute, it is still not so that {expression}")


def frames_until_moved(page: Page, key: str) -> int:
    page.wait_for_timeout(400)  # to come to rest
    page.keyboard.down(key)
    wait_until(page, "probe.press.done")
    page.keyboard.up(key)
    return int(page.evaluate("probe.press.frames"))


def fight(page: Page, seconds: float) -> Any:
    page.mouse.move(page.evaluate("innerWidth * 5 / 8"), 360)
    page.keyboard.down("KeyD")
    wait_until(page, "driftlands.scene.focus.x > 23")
    page.keyboard.up("KeyD")
    wait_until(page, "driftlands.scene.players.length === 5")
    page.mouse.down()
    page.context.browser.start_tracing(page=page, categories=["devtools.timeline"])
    page.evaluate("probe.on = true")
    ends_s = time.monotonic() + seconds
    for walk, spark in zip(cycle(["KeyD", "KeyS", "KeyA", "KeyW"]), cycle("123")):
        if time.monotonic() > ends_s:
            break
        page.keyboard.down(walk)
        page.keyboard.press(spark)
        page.wait_for_timeout(500)
        page.keyboard.up(walk)
    return page.evaluate("probe")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--scale", type=float, help="device pixels to a CSS pixel")
    parser.add_argument("--phone", action="store_true", help="390 by 720 at 3x, slowed four times")
    print(json.dumps(measure(**vars(parser.parse_args()))))
