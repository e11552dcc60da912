"""The logbook: its goals on the browser's real session, and its pages in a real page."""

from msgspec.structs import replace

from driftlands.rules import building
from driftlands.world.entries import Shard, Structure
from driftlands.world.lighthouse import Lighthouse
from driftlands.world.logbook import LogEntry
from tests.support.homestead import FAR_FUTURE, come_home, settled_world
from tests.support.processes import hosting, save_world
from tests.support.stage import Stage
from tests.support.stepped_browser import BrowserClient

GOALS = """async () => {
  const { goalsOf } = await import("/js/play/goals.js");
  return goalsOf(session.mirror, session.body.at).map(({ title }) => title);
}"""
DAY_S = 86_400


def with_ids(names):
    return tuple((name.encode().hex().zfill(32), name) for name in names)


def test_the_goals_lead_from_bare_hands_to_the_light(run_js):
    stage = Stage()
    BrowserClient(run_js, stage)
    content = stage.content
    wardens = [content.lands[land.layout.template].warden for land in stage.view.lands.values()]
    own = ["Arm yourself", "Visit a shrine"]

    def goals_after(*entries):
        with stage.arranging() as world:
            for entry in entries:
                building.erect(world, entry) if isinstance(entry, Structure) else world.put(entry)
        stage.step(2)
        goals = run_js(GOALS)
        assert goals[:2] == own
        return goals[2:]

    hunts = [f"Bring down {content.enemies[warden].title}" for warden in wardens]
    assert goals_after() == [*hunts, "Build the lighthouse"]
    assert goals_after(*map(Shard, wardens)) == ["Build the lighthouse"]
    assert goals_after(Structure(9, "lighthouse", 4, 4, 2, 2)) == ["Set the Dawn Lens"]
    following = f"Set the {content.lighthouse.lenses[len(wardens)].title}"
    assert goals_after(Lighthouse(lenses=tuple(wardens))) == ["Wait for a new warden", following]
    assert goals_after(Lighthouse(lenses=tuple(wardens[:1] * 6))) == ["Light the lighthouse"]
    assert goals_after(Lighthouse(lenses=tuple(wardens[:1] * 6), victories=1)) == []


def test_a_returning_player_reads_the_news_the_atlas_and_the_story(open_page, tmp_path):
    world, bo = settled_world("Ada"), ("<b>{use}</b>",)
    book = [
        (9, "joined", "", 1, ("Ada",), True),
        (2, "beat", "mossback", 1, (*bo, "Cy"), True),
        *((1, "built", "wall", count, bo, False) for count in range(2, 7)),
    ]
    world = replace(
        world,
        known=replace(world.known, templates=("grove",)),
        players=(replace(world.players[0], seen_t=FAR_FUTURE - 3 * DAY_S),),
        shards=(Shard("mossback"),),
        lighthouse=(Lighthouse(victories=1),),
        logbook=tuple(
            LogEntry(number, FAR_FUTURE - days * DAY_S, *what, with_ids(names), lasting)
            for number, (days, *what, names, lasting) in enumerate(book, 1)
        ),
    )
    save_world(tmp_path, world)
    with hosting("--world", tmp_path) as host:
        ada = come_home(open_page(), host)
        ada.expect("While you were away")
        *deeds, land = ada.page.locator("#welcome p").all_text_contents()[:5]
        assert deeds == [
            "<b>{use}</b> and Cy brought down Mossback.",
            *(f"<b>{{use}}</b> built: Driftwood Wall \u00d7 {count}." for count in (4, 5, 6)),
        ]
        assert land.endswith("is docked. Omen: Calm.")
        ada.expect("2 more in the logbook")

        ada.page.keyboard.press("KeyL")
        ada.expect("Day 8")
        ada.click("Atlas")
        grove = ada.page.locator("#logbook .land", has_text="Saltpine Grove").text_content()
        assert all(words in grove for words in ("Mossback", "Shard won", "Amber", "Sinew"))
        ada.page.keyboard.press("KeyL")
        ada.until("!document.querySelector('#welcome').firstChild")

        ada.read("session.tell({ type: 'VoyageWon', victories: 1 })")
        ada.expect("How the lighthouse was lit")
