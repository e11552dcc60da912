"""What a later host sends, and this client does not know, gets a plain stand-in."""

import json

import pytest
from msgspec.structs import replace

from driftlands.client import Rejected
from driftlands.world.outcomes import CommandRejected
from driftlands.world.rows import EnemyRow, Life, Phase, VitalsRow
from tests.support.stage import Stage, content_with
from transport import codec
from transport.records import Chunk, OutcomeRecord, State


def test_unknown_words_in_the_content_are_played_as_plain_ones():
    content = content_with("gym")
    sent = json.loads(content.document)
    sent["items"]["rope"]["icon"] = sent["structures"]["door"]["kind"] = "later"
    sent["enemies"]["husk"]["attacks"][0]["style"] = sent["sparks"]["hook"]["archetype"] = "later"
    stage = Stage(replace(content, document=json.dumps(sent).encode()))
    ada = stage.join()
    read = ada.mirror.content
    assert (read.items["rope"].icon, read.structures["door"].kind) == ("stone", "wall")
    assert read.enemies["husk"].attacks[0].style == "slam"
    stage.answer(ada.socket(0, "hook"))
    assert stage.answer(ada.fire(0)).accepted


def test_unknown_values_in_rows_read_as_plain_ones():
    stage = Stage(content_with("gym"))
    ada = stage.join()
    first, second, *_ = ada.mirror.rows[EnemyRow].values()
    rows = [
        replace(first, phase=99),
        replace(second, phase=Phase.TELEGRAPH, attack=8),
        replace(ada.mirror.rows[VitalsRow][ada.player_id], life=99),
    ]
    ada.receive(b"".join(codec.encode_state(ada.mirror.tick, rows)), stage.now_s)
    assert ada.mirror.enemy(first.id).phase == Phase.IDLE
    assert ada.mirror.enemy(second.id).attack is None
    assert ada.mirror.player(ada.player_id).life == Life.ALIVE


def test_unknown_records_rows_outcomes_and_documents_are_skipped():
    stage = Stage()
    ada = stage.join()
    later = [State(0, b"\xc8\x02\x00hi"), OutcomeRecord(200, 0, b"hi"), Chunk(9, 0, 1, 1, b"?")]
    ada.receive(b"\xf0\x02\x00hi" + b"".join(map(codec.encode_record, later)), stage.now_s)
    assert stage.answer(ada.mark(1, 1)).accepted


async def test_an_unknown_reason_is_still_a_rejection_in_words():
    stage = Stage()
    ada = stage.join()
    ticket = ada.mark(1, 1)
    ada.receive(codec.encode_outcome(ada.slot, CommandRejected(ticket.seq, 250)), stage.now_s)
    with pytest.raises(Rejected, match="The host refused that") as rejected:
        await ticket
    assert rejected.value.reason == 250
