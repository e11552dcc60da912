"""The judgements of `scripts/bench`, on figures that are made up."""

import importlib
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks need Linux")


@pytest.fixture
def module(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "scripts/benchmarks")
    return importlib.import_module


def machine(holds, driver_holds=1000):
    return lambda worlds: {
        "cpu_percent": min(100, 100 * worlds / max(holds, 0.5)),
        "skipped_percent": max(0, 100 * (1 - holds / worlds)),
        "driver_cpu_percent": 90 * worlds / driver_holds,
        "poses_per_s": 50,
        "fewest_answers_per_s": 5,
    }


@pytest.mark.parametrize("holds", [0, 1, 7, 30, 55])
@pytest.mark.parametrize("first", [1, 20, 90])
def test_the_search_ends_just_under_what_the_core_holds(module, holds, first):
    found = module("capacity").search(machine(holds), first)
    assert 0.9 * holds <= found["worlds"] <= holds < found["too_many"]


def test_a_full_driver_is_not_taken_for_a_full_host(module):
    found = module("capacity").search(machine(50, driver_holds=25), 20)
    assert 20 <= found["worlds"] <= 25 < found["driver_full_at"]
    assert not found["too_many"]


def test_a_world_is_not_held_if_a_player_goes_unanswered(module):
    assert not module("capacity").is_held(machine(30)(8) | {"fewest_answers_per_s": 0})


FIGHT = {
    "looks": 80,
    "players_in_lair": 80,
    "pack_hunting": 80,
    "warden_attacking": 75,
    "cooldown_s": 3,
    "casts": 13,
    "fewest_casts": 2,
    "shots": 39,
    "spark_hits": 30,
}


@pytest.mark.parametrize(
    "lapse",
    [
        {"players_in_lair": 79},
        {"pack_hunting": 70},
        {"warden_attacking": 10},
        {"fewest_casts": 1},
        {"shots": 13},
        {"spark_hits": 0},
    ],
)
def test_each_lapse_in_the_fight_is_a_fault(module, lapse):
    faults = module("fight").faults
    assert not faults(FIGHT, 8)
    assert len(faults(FIGHT | lapse, 8)) == 1


def test_a_ratio_is_of_runs_in_the_same_round_and_shows_its_range(module):
    def runs(*cpu):
        return [
            {"cpu_percent": c, "answer_p99_ms": 20, "memory_mb": 50, "ticks_skipped": 0}
            for c in cpu
        ]

    results = {"driftlands_8": runs(10, 28, 60), "colyseus_8": runs(10, 20, 30)}
    cpu, _ = module("targets").rows(results)
    assert (cpu.driftlands, cpu.met) == ("28.0%, 1.40x (1.00 to 2.00)", True)


def test_a_missing_micromamba_is_explained(module, monkeypatch, tmp_path):
    pythons = module("pythons")
    monkeypatch.setattr(pythons, "ROOT", tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit, match=r"micromamba.*--python PATH"):
        pythons.from_conda_forge("python")
