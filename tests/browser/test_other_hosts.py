"""The page's client on a host that is earlier or later than it is."""

import json

import pytest

from driftlands.conformance.scene import merged
from driftlands.content.released import SCHEMA
from driftlands.world.outcomes import CommandRejected
from driftlands.world.reasons import Reason
from tests.support.scripted_host import ScriptedHost, shipped_document
from tests.support.stepped_browser import SteppedBrowser
from transport import codec, records
from transport.schema import wire_schema

FIELD = {"map": ["........"] * 4, "at": [1.5, 1.5], "enemies": [[4.5, 1.5]]}
WORDS = [
    ("items", "stone", "icon", "pearl", "sack"),
    ("structures", "wall", "kind", "floor", "relic"),
    ("nodes", next(iter(shipped_document()["nodes"])), "look", "reeds", "boulder"),
    ("enemies", "rusher", "look", "boss", "husk"),
    ("frames", "bathynaut", "look", "harpooner", "harpooner"),
    ("lands", "grove", "decor", "snow", "grass"),
    ("sparks", "hook", "archetype", "cone", "plain"),
]
DRAW_ALL = """async (content) => {
  const {Renderer} = await import("/js/render/renderer.js");
  const painters = await import("/js/render/painters.js");
  const {notesFor} = await import("/js/audio/effects.js");
  const {composeScene} = await import("/js/play/compose.js");
  const canvas = document.body.appendChild(document.createElement("canvas"));
  const [renderer, scene] = [new Renderer(canvas), composeScene(session, 0, {})];
  const cue = {type: "spark", body: 1, spark: "hook", x: 1, y: 1, toX: 4, toY: 1};
  scene.effects.push({id: 9, x: 2, y: 2, facing: 0, spark: "hook", caster: 1});
  scene.enemies[0].phase = 2;
  renderer.cue(cue);
  renderer.draw(scene, 0.02);
  painters.paintSpark(canvas, scene.content.sparks.hook);
  painters.paintItem(canvas, scene.content.items.stone);
  return notesFor(cue, scene.content).length;
}"""


def read(run_js, document):
    script = """async (json) => JSON.stringify(
      (await import("/js/content/read.js")).readContent(JSON.parse(json)))"""
    return json.loads(run_js(script, json.dumps(document)))


def test_what_the_first_release_lacks_is_read_as_shipped(run_js):
    today = shipped_document()
    released_keys = SCHEMA["$defs"]["ClientTuning"]["properties"]
    earlier = today | {"client": {key: today["client"][key] for key in released_keys}}
    del earlier["features"]

    seen = read(run_js, earlier)

    assert (seen["client"], seen["features"]) == (today["client"], [])


@pytest.mark.parametrize(("table", "name", "key", "known", "plain"), WORDS)
def test_a_word_is_the_true_one_or_else_the_nearest_or_else_plain(
    run_js, table, name, key, known, plain
):
    def word(**entry):
        return read(run_js, merged(shipped_document(), {table: {name: entry}}))[table][name][key]

    assert word(**{f"true_{key}": known}) == known
    assert word(**{key: known, f"true_{key}": "later"}) == known
    assert word(**{key: "constructor"}) == plain


def test_true_numbers_and_lists_replace_those_that_were_cut_to_fit(run_js):
    attacks = [{"style": "slam", "true_style": "lob"}] * 8 + [{"style": "later"}]
    changes = {"structures": {"wall": {"true_width": 5}}}
    changes |= {"enemies": {"husk": {"true_attacks": attacks}}}

    seen = read(run_js, merged(shipped_document(), changes))

    assert seen["structures"]["wall"]["width"] == 5
    assert [each["style"] for each in seen["enemies"]["husk"]["attacks"]] == ["lob"] * 8 + ["plain"]


def test_a_world_of_unknown_words_rows_and_reasons_is_played_drawn_and_heard(run_js):
    content = shipped_document()
    for table, _, key, *_ in WORDS:
        for entry in content[table].values():
            entry[key] = "later"
    content["enemies"]["husk"]["attacks"][0]["style"] = "later"
    ada = SteppedBrowser(run_js)
    host = ScriptedHost(ada, content, FIELD | {"map": ["..WN....", *FIELD["map"]]})
    unknown = bytes([250, 1, 0, 7])  # as a record, and as a run of rows

    host.say(unknown, codec.encode_record(records.State(1, unknown)))
    host.say(codec.encode_record(records.OutcomeRecord(250, 0, b"?")))
    ada.pressed = ["spark1"]
    for _ in range(10):
        host.step()
    host.tell(CommandRejected(host.commands[0][0], 250))
    host.step()

    assert ada.refusals == ["That can't be done."]
    assert run_js(DRAW_ALL) > 0


@pytest.mark.parametrize(
    ("to_chest", "words"),
    [(False, "That is no longer in the chest."), (True, Reason.MissingItems.words)],
)
def test_the_one_reason_for_a_lack_is_worded_by_where_the_lack_was(run_js, to_chest, words):
    ada = SteppedBrowser(run_js)
    host = ScriptedHost(ada, shipped_document(), FIELD)
    transfer = {"type": "InventoryTransfer", "chest": 1, "item": 0, "gear": 0, "count": 1}

    run_js("(command) => session.submit(command)", transfer | {"to_chest": to_chest})
    host.step()
    host.tell(CommandRejected(host.commands[0][0], Reason.MissingItems))
    host.step()

    assert ada.refusals == [words]


@pytest.mark.parametrize("listed", [[], ["later"]])
def test_nothing_new_is_sent_unless_the_host_lists_it(run_js, listed):
    schema = wire_schema()
    for layout in schema["commands"] + schema["client_records"]:
        if layout["name"] in ("DashStarted", "Say"):
            layout["feature"] = "later"
    ada = SteppedBrowser(run_js, schema)
    host = ScriptedHost(ada, shipped_document() | {"features": listed}, FIELD)

    run_js("session.connection.send({type: 'Say', text: 'Hello'})")
    ada.pressed = ["dash", "spark1"]
    host.step()

    sent = [(seq, type(command).__name__) for seq, command in host.commands]
    assert sent == ([(2, "DashStarted"), (3, "FireSpark")] if listed else [(2, "FireSpark")])
    assert (records.Say("Hello") in host.records) == bool(listed)
    assert len(ada.refusals) == (not listed)
