"""`driftlands admin`, for a world's players."""

import click

from driftlands.cli.admin_actions import Answer, Target, action, phrase
from driftlands.cli.terminal import local_time, show_qr_code

_player = click.argument("player")
_STATES = {
    "ok": "running",
    "failed": "stopped by a bug: see the host's log",
    "closed": "closed",
    "stored": "stored, and opens when somebody joins",
}


@action("status", line=Target.world_open_or_not)
def _status(answer: Answer) -> list[str]:
    """Print the join link, whether the world is saving, its players, and who is asking in."""
    if answer.get("error"):
        return ["The world could not be opened.", *answer["error"].splitlines()]
    health = _STATES.get(answer["state"]) or f"not saving ({answer['save_error']})"
    if "players" not in answer:
        return [f"The world is {health}."]
    return [
        f"The world is {health}. Restarts: {answer['restarts']}.",
        f"Join at {answer['link']}",
        f"Players: {len(answer['players']) or 'none'}",
        *(
            f"  {it['id'][:8]}  {_standing(it):9}  {it['items']:4} items  {it['name']}{_seen(it)}"
            for it in answer["players"]
        ),
        *(
            f"Waiting to be approved: {it['id'][:8]}  {it['name']}"
            for it in answer.get("waiting", ())
        ),
        *(
            f"With the short code {it['short_code']}, someone asks to be {it['name']} again."
            for it in answer.get("reclaims", ())
        ),
    ]


def _seen(player: Answer) -> str:
    if player.get("rtt_ms") is not None:
        return f"  (round trip {player['rtt_ms']:.0f} ms)"
    is_away = player.get("seen_utc") and not player["connected"]
    return f"  (last seen {local_time(player['seen_utc'])})" if is_away else ""


def _standing(player: Answer) -> str:
    return "banned" if player["banned"] else "connected" if player["connected"] else "away"


@action("kick", "Ada", _player)
def _kick(answer: Answer) -> list[str]:
    """Disconnect a player. They may join again."""
    return [f"Kicked {answer['name']}."]


@action("ban", "Ada", _player)
def _ban(answer: Answer) -> list[str]:
    """Disconnect a player and refuse their key. Their things are kept."""
    return [f"Banned {answer['name']}. Run rotate-code too, or they can come back as a new player."]


@action("unban", "Ada", _player)
def _unban(answer: Answer) -> list[str]:
    """Lift a ban."""
    return [f"{answer['name'] or answer['player']} may join again."]


@action("rotate-code")
def _rotate_code(answer: Answer) -> list[str]:
    """Replace the join code, and void every recovery link. Nobody is disconnected."""
    return [f"Join at {answer['link']}", "Everyone needs this link the next time that they join."]


@action("recover", "Ada", _player)
def _recover(answer: Answer) -> list[str]:
    """Make a one-use link for a player who has lost their key."""
    return [answer["link"], f"The first browser to open this link becomes {answer['name']}."]


@action("forget", "Ada", _player)
def _forget(answer: Answer) -> list[str]:
    """Remove a player who is away. All that they had goes into the chests. A ban stays."""
    goods = ", ".join(f"{count} {item}" for item, count in answer["items"].items())
    return [f"Forgot {answer['name']}. Put into the chests: {goods or 'nothing'}."]


@action("invitation")
def _invitation(answer: Answer) -> list[str]:
    """Print the join link and, on a terminal, its QR code."""
    show_qr_code(answer["link"])
    return [answer["link"]]


@action("approve", "Ada", _player)
def _approve(answer: Answer) -> list[str]:
    """Let in a newcomer who is waiting. To turn one away, ban them."""
    return [f"{answer['name']} may join, and comes in within a few seconds."]


@action("rename", "Ada Addie", _player, phrase("name", required=False))
def _rename(answer: Answer) -> list[str]:
    """Give a player a name, whatever they type. With no NAME, they choose their own again."""
    if answer["new_name"]:
        return [f"{answer['name']} is now {answer['new_name']}."]
    return [f"{answer['name']} chooses their own name the next time that they join."]


@action("recover-all")
def _recover_all(answer: Answer) -> list[str]:
    """Make a one-use link for every player, as after a change of address."""
    return [f"{each['link']}  {each['name']}" for each in answer["links"]] or ["Nobody has played."]


@action(
    "grant",
    "482913",
    phrase("short_code"),
    click.option("--player", help="Which one, if several have the name."),
)
def _grant(answer: Answer) -> list[str]:
    """Give a character to whoever is asking for it with this code. Hear the code from them."""
    return [f"The screen that shows that code is now {answer['name']}."]


@action("refuse", "482913", phrase("short_code"))
def _refuse(answer: Answer) -> list[str]:
    """Turn down whoever is asking for a character with this code."""
    return [f"Refused. {answer['name']} stays as before."]


@action("announce", "Back in five minutes", phrase("text"))
def _announce(answer: Answer) -> list[str]:
    """Show a line to everyone in the world."""
    return [f"Players told: {answer['told']}."]
