import gzip
import json
import os
from pathlib import Path

import pytest
from msgspec.structs import replace

from actors.messages import ChangeAccess
from actors.storage.recorder import Recorder
from actors.storage.recording import Ticked, encode_frame, read_frames
from driftlands.client.bots import Bot
from driftlands.errors import UserError
from driftlands.playtest.replay import Replay
from tests.support.processes import hosting, run_driftlands
from tests.support.stage import JOIN_CODE, Stage, content_with, key_for

FAST_TIDE = {"window_s": 14, "gap_s": 4, "preload_lead_s": 2, "eviction_grace_s": 1}
TICKS = 1200
MIDWAY = 700


class Session:
    """Three bots on a fast tide, one of whom leaves, and their recording."""

    def __init__(self, path):
        self.path, self.log = path, []
        content = content_with("playtest", tide=FAST_TIDE)
        recorder = Recorder(path, content, self.log.append)
        stage = Stage(content, witness=recorder)
        clients = [stage.join(f"Bot {number}", rtt_ms=60) for number in range(3)]
        stage.before_step += [Bot(client, seed).step for seed, client in enumerate(clients)]
        stage.step(MIDWAY - stage.view.tick)
        self.midway = {player.id: player.bag for player in stage.view.players.values()}
        stage.drop(clients[0])
        stage.world.tell_session(ChangeAccess(lambda old: replace(old, join_code="R0TATED1")))
        stage.step(TICKS - MIDWAY)
        recorder.close()

    def frames(self):
        with self.path.open("rb") as file:
            return list(read_frames(file))


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    return Session(tmp_path_factory.mktemp("recorded") / "evening.rec")


def replayed(path, *flags, hash_seed="0"):
    environment = os.environ | {"PYTHONHASHSEED": hash_seed}
    done = run_driftlands("replay", path, "--json", *flags, env=environment)
    assert "Traceback" not in done.stderr
    return done, json.loads(done.stdout or "null")


def write_frames(path, frames):
    path.write_bytes(gzip.compress(b"".join(map(encode_frame, frames))))
    return path


def test_a_recording_replays_to_the_same_hashes_under_any_hash_seed(session):
    (done, first), (_, second) = (replayed(session.path, hash_seed=seed) for seed in "12")
    assert done.returncode == 0
    assert (first["ticks"], first["diverged_at"]) == (TICKS, None)
    assert first == second


def test_an_altered_input_is_named_by_its_tick(session, tmp_path):
    frames = session.frames()
    at = next(n for n, f in enumerate(frames) if n > 100 and isinstance(f, Ticked) and f.poses)
    first, *others = frames[at].poses
    frames[at] = replace(frames[at], poses=(replace(first, x=first.x + 0.001), *others))
    done, result = replayed(write_frames(tmp_path / "altered.rec", frames))
    tick = at - 1  # after the header and the start
    assert result["diverged_at"] == tick
    assert done.returncode == 1
    assert f"diverged at tick {tick}" in done.stderr


def test_a_recording_holds_no_key_or_code(session):
    plain = gzip.decompress(session.path.read_bytes())
    key = key_for("Bot 1")
    assert b"Bot 1" in plain
    for secret in (key, key.hex().encode(), JOIN_CODE.encode(), b"R0TATED1"):
        assert secret not in plain


def test_a_recording_cut_short_replays_up_to_the_cut(session, tmp_path):
    whole, cut = session.path.read_bytes(), tmp_path / "cut.rec"
    cut.write_bytes(whole[: len(whole) * 2 // 3])
    done, result = replayed(cut)
    assert done.returncode == 0
    assert TICKS // 3 < result["ticks"] < TICKS
    assert result["diverged_at"] is None
    assert "cut short" in done.stderr


def test_the_world_at_a_tick_is_written_out_and_can_be_hosted(session, tmp_path):
    out = tmp_path / "then"
    _, result = replayed(session.path, "--until", MIDWAY, "--out", out)
    assert result["ticks"] == MIDWAY
    players = json.loads((out / "world.json").read_text())["tables"]["players"]
    bags = {player["id"]: [stack["count"] for stack in player["bag"]] for player in players}
    assert bags == {id: [stack.count for stack in bag] for id, bag in session.midway.items()}
    assert any(bags.values())
    with hosting("--world", out) as host:
        assert host.join_code != JOIN_CODE
    done, _ = replayed(session.path, "--out", out)
    assert "is not empty" in done.stderr


def test_a_tick_past_the_end_is_refused(session):
    done, _ = replayed(session.path, "--until", TICKS + 1)
    assert f"past the recording's last tick, {TICKS}" in done.stderr


def test_replay_follows_a_world_across_its_restart(session, tmp_path):
    header, start, *ticks = session.frames()
    path = write_frames(tmp_path / "twice.rec", [header, start, *ticks[:50], start, *ticks[:70]])
    with path.open("rb") as file:
        replay = Replay(file)
        replay.run()
    assert (replay.ticks, replay.tick, replay.diverged_at) == (120, 70, None)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "is empty"),
        (b'{"event": "host_ready"}\n', "is not a file that"),
        (gzip.compress(b"some other archive", mtime=0), "is not a file that"),
    ],
)
def test_another_kind_of_file_is_named_as_such(tmp_path, data, words):
    (tmp_path / "other").write_bytes(data)
    with (tmp_path / "other").open("rb") as file, pytest.raises(UserError, match=words):
        Replay(file)


def test_a_newer_format_asks_for_an_upgrade(session, tmp_path):
    newer = replace(session.frames()[0], format=99, version="9.0")
    done, _ = replayed(write_frames(tmp_path / "newer.rec", [newer]))
    assert "needs Driftlands 9.0" in done.stderr


def test_a_format_1_recording_matches_whatever_tables_and_fields_came_later():
    """But for a land that was laid out by tick 10, and with its lair and shrine takes until 12."""
    differing = []
    with (Path(__file__).parent / "format-1.rec").open("rb") as file:
        replay = Replay(file)
        replay.run()
        while replay.diverged_at:
            differing.append(replay.diverged_at)
            replay.diverged_at = None
            replay.run()
    assert (replay.ticks, differing) == (100, [10, 12])


def test_a_live_host_records_what_replays_and_never_overwrites(tmp_path):
    path = tmp_path / "live.rec"
    with hosting("--world", tmp_path / "w", "--profile", "playtest", "--record", path) as host:
        assert run_driftlands("bots", host.link, "--count", 2, "--seconds", 2).returncode == 0
        assert host.stop() == 0
    done, result = replayed(path)
    assert (result["ticks"], result["diverged_at"]) == (host.logged("tick_stats")[-1]["tick"], None)
    assert "cut short" not in done.stderr
    again = run_driftlands("host", "--world", tmp_path / "w2", "--port", 0, "--record", path)
    assert "already exists" in again.stderr
    assert not (tmp_path / "w2").exists()
    assert replayed(path)[1] == result
