"""What it costs to open the page, from the link to asking for a body. Run it to print JSON.

Chromium visits twice through a relay on loopback that has TCP's handshake and slow start: with no
delay, and at 180 ms RTT. The difference, in round trips, is what the link adds. It needs the test
extra, Chromium, and a machine that is otherwise quiet.
"""

import argparse
import json
import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

sys.path.insert(0, str(Path(__file__).parents[2]))

from tests.support.browser import find_chromium
from tests.support.pilot import FEW_PIXELS
from tests.support.processes import HostProcess, hosting
from tests.support.relay import relaying

# Whatever a client first sends after its Hello, whose kind is 1, asks for a body.
PROBE = """
const send = WebSocket.prototype.send;
window.askedMs = new Promise((asked) => {
  WebSocket.prototype.send = function (bytes) {
    if (bytes[0] !== 1) asked(performance.now());
    send.call(this, bytes);
  };
});
"""


def two_visits(browser: Browser, host: HostProcess, rtt_s: float) -> list[dict[str, float]]:
    visits = []
    with browser.new_context(device_scale_factor=FEW_PIXELS) as profile:
        profile.add_init_script(PROBE)
        with relaying(host.port, rtt_s) as relay:
            for _ in range(2):
                with profile.new_page() as page:
                    page.goto(f"http://127.0.0.1:{relay.port}/?name=Ada#{host.join_code}")
                    seconds = page.evaluate("askedMs") / 1000
                    visits.append(
                        {"seconds": seconds, "requests": len(relay.requests), "bytes": relay.bytes}
                    )
                relay.hang_up()  # as after a day away
                relay.reset()
    return visits


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--rtt-ms", type=int, default=180, help="a longer one drowns out noise")
    asked = parser.parse_args()
    rounds, far_s = range(asked.rounds), asked.rtt_ms / 1000
    with (
        tempfile.TemporaryDirectory() as world,
        hosting("--world", world) as host,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_chromium())
        two_visits(browser, host, 0)  # Both are slower the first time.
        near, far = ([two_visits(browser, host, rtt_s) for _ in rounds] for rtt_s in (0, far_s))
    report = {}
    for visit, name in enumerate(("first_visit", "second_visit")):
        figures = {key: statistics.median(run[visit][key] for run in far) for key in far[0][0]}
        added_s = figures["seconds"] - statistics.median(run[visit]["seconds"] for run in near)
        report[name] = {**figures, "round_trips": round(added_s / far_s, 1)}
    print(json.dumps(report, indent=2))


if __name__ == "__main__":
    main()
