import json

from actors.observe import events
from actors.observe.metrics import Metrics
from driftlands.client import connect
from tests.support.operating import fetch, samples, turned_away
from tests.support.processes import hosting


async def test_metrics_agree_with_the_log_and_name_nobody(tmp_path):
    with hosting("--world", tmp_path / "our-island") as host:
        await turned_away(host.link[:-8] + "00000000")
        async with connect(host.link, name="Ada") as client:
            await client.wait_until(lambda: host.logged("link_stats") and host.logged("tick_stats"))
            ticks_before = sum(line["ticks"] for line in host.logged("tick_stats"))
            page = fetch(host.port, "/metrics")[1]
        player = host.wait_for("player_left")["player"]
        after = samples(fetch(host.port, "/metrics")[1])
        status, health = fetch(host.port, "/healthz")
        host.stop()
    during = samples(page)
    assert (during["players",], after["players",], after["worlds", "ok"]) == (1, 0, 1)
    ticks = sum(line["ticks"] for line in host.logged("tick_stats"))
    assert 0 < ticks_before <= during["ticks_total",] <= ticks
    sent = sum(line["bytes_out"] for line in host.logged("link_stats"))
    assert after["player_bytes_total", "out"] == sent
    assert 'action="closed",kind="Hello",rule="unknown_join_code"} 1.0' in page
    assert (status, json.loads(health)["status"]) == (200, "ok")
    for private in ("Ada", "our-island", host.join_code, player):
        assert private not in page + health


def test_trouble_is_counted_and_times_are_in_seconds():
    metrics = Metrics(lambda: {"failed": 2}, lost_log_lines=lambda: 7)
    for event in (
        events.TickStats(50, 1, 2, 3, 4, 5, 6, commands=9, entities=0, save_lag_ms=250),
        events.TicksSkipped(11),
        events.SaveFailed("No space left on device"),
        events.WorldCrashed("", restarting=True),
        events.WorldCrashed("", restarting=False),
        events.ConnectionFault(""),
    ):
        metrics.note(event)
    expected = {
        ("tick_work_seconds_sum", "p99"): 0.002,
        ("tick_lateness_seconds_sum", "max"): 0.006,
        ("save_lag_seconds_sum",): 0.25,
        ("commands_total",): 9,
        ("ticks_skipped_total",): 11,
        ("save_failures_total",): 1,
        ("world_restarts_total",): 1,
        ("connection_faults_total",): 1,
        ("log_lines_lost_total",): 7,
        ("worlds", "failed"): 2,
    }
    assert expected.items() <= samples(metrics.page().decode()).items()
