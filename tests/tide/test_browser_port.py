import msgspec
from hypothesis import given
from msgspec.structs import replace

from driftlands.tide import ClientClock, Tide, as_vector, coarse_hint, new_state
from tests.support.tides import CONFIG, SEED, histories

# JSON text both ways, as on the wire.
EVALUATE = """async (json) => {
  const { Tide } = await import("/js/tide.js");
  const [seed, config, state, instants] = JSON.parse(json);
  const tide = new Tide(seed, config, state);
  return JSON.stringify(instants.map((t) => tide.evaluate(t)));
}"""


def evaluate(run_js, *arguments):
    return msgspec.json.decode(run_js(EVALUATE, msgspec.json.encode(arguments).decode()))


@given(history=histories())
def test_the_browser_follows_pending_pool_changes_from_one_state(run_js, history):
    seed, runs = history
    config, state = max(runs, key=lambda run: len(run[1].pending))
    instants = list(range(state.last_good_t, state.last_good_t + 300, 5))
    expected = [as_vector(Tide(seed, config, state).evaluate(t)) for t in instants]
    assert evaluate(run_js, f"{seed:016x}", config, state, instants) == expected


def test_the_browser_tints_smoothly_between_seconds(run_js):
    state = new_state(CONFIG, 0)
    t = Tide(SEED, CONFIG, state).docks_at(0)
    readings = evaluate(run_js, f"{SEED:016x}", CONFIG, state, [t, t + 0.5, t + 1])
    before, between, after = (reading["sockets"][0] for reading in readings)
    assert before["amber"] > between["amber"] > after["amber"]
    assert before["changes_at"] == between["changes_at"]


def test_the_browser_keeps_time_as_python_does(run_js):
    syncs = [(1001, 3), (1001, 20), (1030, 30), (10, 40)]
    clock = ClientClock(1000, 0)
    expected = []
    for t, at in syncs:
        clock.sync(t, at)
        expected.append([clock.now(at + later) for later in (-1, 0, 3, 9)])
    source = """async (syncs) => {
      const clock = new (await import("/js/tide.js")).ClientClock(1000, 0);
      return syncs.map(([t, at]) => {
        clock.sync(t, at);
        return [-1, 0, 3, 9].map((later) => clock.now(at + later));
      });
    }"""
    assert run_js(source, syncs) == expected


def test_the_browser_hints_as_python_does(run_js):
    socket = Tide(SEED, CONFIG, new_state(CONFIG, 0)).evaluate(0).sockets[0]
    sockets = [
        replace(socket, docked=bool(extra_s), changes_at=limit_s + extra_s, variation_seed=0)
        for limit_s in (60, 600, 3600, 21_600, 86_400, 172_800)
        for extra_s in (0, 1)
    ]
    source = """async (sockets) => {
      const { coarseHint } = await import("/js/tide.js");
      return sockets.map((socket) => coarseHint(socket, 0));
    }"""
    assert run_js(source, msgspec.to_builtins(sockets)) == [coarse_hint(s, 0) for s in sockets]
