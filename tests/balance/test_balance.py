"""Short runs, since a real one takes a minute. `docs/balance.md` has those."""

import json

import pandas
import pytest
from click.testing import CliRunner

from driftlands.balance.batch import load_side
from driftlands.balance.evenings import play_evenings
from driftlands.balance.plan import Plan
from driftlands.cli.main import main
from driftlands.config_files import recorded_content
from driftlands.playtest.csv_reader import read_playtest
from tests.support.processes import write_overlay


def run(*arguments):
    return CliRunner().invoke(main, ["balance", *map(str, arguments)], catch_exceptions=False)


def balance(*arguments):
    result = run(*arguments, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


@pytest.fixture(scope="module")
def recoloured(tmp_path_factory):
    """One seed, against an overlay that changes nothing but a colour."""
    folder = tmp_path_factory.mktemp("balance")
    overlay = write_overlay(folder / "blue", enemies={"rusher": {"colour": "#0000ff"}})
    found = balance("--seeds", 1, "--minutes", 1.5, "--against", overlay, "--out", folder / "out")
    return found, folder / "out"


def test_the_same_rules_give_the_same_figures_in_any_process(recoloured):
    found, _ = recoloured
    assert found["measures"]["income"]["median"] > 0
    assert found["measures"] == found["against"]["measures"]
    assert found["changes"] == []
    assert "iron_plate" in found["never_used"]["recipes"]


def test_the_figures_agree_with_the_csvs(recoloured):
    found, out = recoloured
    medians = {name: estimate["median"] for name, estimate in found["measures"].items()}
    economy, combat, sessions = (
        pandas.read_csv(out / f"{table}.csv") for table in ("economy", "combat", "sessions")
    )
    joined_s, left_s = sessions.elapsed_s.min(), sessions.elapsed_s.max()
    hours = (left_s - joined_s) / 3600
    harvested = economy[economy.kind == "harvest"].groupby("item")["count"].sum()
    dealt = combat[combat.kind == "hit"].groupby("source").amount_hp.sum()
    by_hand = {f"income.{item}": count / hours for item, count in harvested.items()}
    by_hand |= {f"damage_dealt.{source}": hp / hours for source, hp in dealt.items()}
    picks = economy[(economy.kind == "craft") & (economy["item"] == "stone_pick")]
    by_hand["minutes_to.first_tool"] = (picks.elapsed_s.min() - joined_s) / 60
    assert by_hand == pytest.approx({name: medians[name] for name in by_hand}, abs=0.001)
    assert read_playtest(out).worlds["seed-1"].figures() == pytest.approx(medians, abs=0.001)


def test_a_tougher_enemy_is_found_in_staged_fights(tmp_path):
    overlay = write_overlay(tmp_path / "tough", enemies={"rusher": {"hp": 80}})
    found = balance("--fight", "rusher", "--bots", 1, "--seeds", 10, "--against", overlay)
    changes = {each["measure"]: (each["before"], each["after"]) for each in found["changes"]}
    assert changes["hp_dealt"] == (40, 80)
    assert found["measures"]["won"]["median"] == 1


def test_a_warden_is_fought_on_its_own_land_as_the_lenses_make_it(tmp_path):
    overlay = write_overlay(tmp_path / "frail", enemies={"kilnheart": {"hp": 100}})
    chosen = "--lenses", 6, "--config", overlay, "--out", tmp_path / "out"
    run("--fight", "kilnheart", "--seeds", 1, *chosen)
    combat = pandas.read_csv(tmp_path / "out" / "combat.csv")
    assert set(combat.land) == {"cinder"}
    turns = combat[combat.player.isna()]
    assert list(turns.kind + " " + turns.target) == ["form form 2", "fall shard"]
    assert combat[combat.kind == "hit"].amount_hp.sum() > 150


def test_a_fighter_has_the_gear_and_sparks_that_were_chosen(tmp_path):
    chosen = "--gear", "Iron_Cutlass", "--sparks", "", "--skill", 0
    result = run("--fight", "Husk", "--bots", 1, "--seeds", 1, *chosen, "--out", tmp_path)
    assert "Share of fights won" in result.stdout
    hits = pandas.read_csv(tmp_path / "combat.csv").query("kind == 'hit'")
    assert set(hits.source) == {"strike"}
    assert hits.amount_hp.iloc[0] == 21  # 10 with bare hands


def test_against_says_all_that_differs_from_config(tmp_path):
    mine = write_overlay(tmp_path / "mine", enemies={"husk": {"hp": 9}})
    tweak = write_overlay(tmp_path / "tweak", enemies={"rusher": {"hp": 80}})
    said = run("--fight", "husk", "--seeds", 1, "--config", mine, "--against", tweak).stdout
    assert "  enemies.husk.hp: 9 to 110\n  enemies.rusher.hp: 40 to 80\n" in said
    assert "95%" not in said


def test_evenings_are_days_apart_and_the_gaps_are_not_played():
    plan = Plan(seeds=1, bots=1, minutes=0.1, evenings=3, skill=1, rtt_ms=0, tick_rate=20)
    content = recorded_content(load_side(plan, None, None, None, False).resolved)
    log = play_evenings(content, plan, 1, lambda: None)
    joins = [each for each in log if each.event.__struct_config__.tag == "player_joined"]
    assert [round(join.elapsed_s / 3600) for join in joins] == [0, 48, 120]
    assert log[-1].tick < 3 * 7 * 20
    docks = [each for each in log if getattr(each.event, "kind", "") == "dock"]
    assert [round(dock.elapsed_s / 3600) for dock in docks] == [0, 48, 120]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--fight", "Rushr"], "did you mean 'rusher'?"),
        (["--fight", "husk", "--gear", "stone"], "--gear: the config has no 'stone'"),
        (["--fight", "husk", "--gear", "iron_pick, stone_pick"], "one piece for each"),
        (["--fight", "husk", "--lenses", 7], "lighthouse takes 6"),
        (["--fight", "husk", "--evenings", 2], "no --evenings"),
        (["--gear", "iron_pick"], "are for a --fight"),
        (["--bots", 6], "max_players is 5"),
        (["--minutes", "nan"], "--minutes"),
    ],
)
def test_a_mistake_is_named_before_anything_is_played(arguments, words):
    result = run(*arguments)
    assert (result.exit_code > 0, words in result.stderr) == (True, True)
