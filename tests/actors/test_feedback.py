"""The form's answers reach the log, and a player can learn what the host turned away."""

from actors.observe.events import PlayerFeedback
from tests.support.stage import Stage
from transport import codec
from transport.records import Answer, Feedback, FeedbackTaken, Pose, Telemetry, TurnedAway

TELEMETRY = Telemetry(1, 1, 1, 60, 0, 0)


def heard(stage, client, kind):
    messages = stage.wire_of(client).received
    return [r for each in messages for r in codec.decode_host_message(each) if isinstance(r, kind)]


def test_answers_are_logged_as_plain_text_and_acknowledged():
    stage = Stage()
    ada, bo = stage.join("Ada"), stage.join("Bo")
    ada.send(Feedback(Answer.YES, Answer.NO, Answer.UNANSWERED, "More\x1b crabs,\nplease"))
    stage.step(2)
    assert [event for event in stage.log if isinstance(event, PlayerFeedback)] == [
        PlayerFeedback(ada.player_id.hex(), "Ada", True, False, None, "More crabs, please")
    ]
    assert heard(stage, ada, FeedbackTaken) == [FeedbackTaken(True)]
    assert heard(stage, bo, FeedbackTaken) == []


def test_a_client_cannot_fill_the_log_with_answers():
    stage = Stage()
    ada, burst = stage.join(), stage.content.netcode.chat_burst
    for _ in range(burst + 2):
        ada.send(Feedback(1, 1, 1, ""))
    stage.step(2)
    assert sum(isinstance(event, PlayerFeedback) for event in stage.log) == burst
    assert [each.ok for each in heard(stage, ada, FeedbackTaken)] == [True] * burst + [False] * 2


def test_telemetry_is_answered_with_that_players_own_counts_once():
    stage = Stage()
    ada, bo = stage.join("Ada"), stage.join("Bo")
    for _ in range(3):
        ada.send(Pose(0, 0, 0, 0, 0, 0))
    ada.demolish(99)
    stage.wait(1.1)
    assert heard(stage, ada, TurnedAway) == []
    for client in (ada, bo, ada):
        client.send(TELEMETRY)
    stage.step(2)
    assert set(heard(stage, ada, TurnedAway)) == {
        TurnedAway(3, "dropped", "Pose", "zero_aim"),
        TurnedAway(1, "rejected", "Demolish", "NoSuchStructure"),
    }
    assert (len(heard(stage, ada, TurnedAway)), heard(stage, bo, TurnedAway)) == (2, [])
