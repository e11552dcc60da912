"""One seed, from an empty world through each evening. The world sleeps through the gaps."""

from collections.abc import Callable

from driftlands.balance.plan import Plan
from driftlands.balance.table import Logged, Table, bot_clients, empty_world
from driftlands.client.bots import Bot
from driftlands.content.model import Content

GAPS_H = (48, 72)
"""From the start of one evening to that of the next, in turn: three evenings a week, roughly."""


def play_evenings(
    content: Content, plan: Plan, seed: int, on_second: Callable[[], None]
) -> list[Logged]:
    table = Table(empty_world(content, seed), content, plan)
    clients = bot_clients(content, plan.bots)
    bots = [Bot(client, seed << 8 | n, skill=plan.skill) for n, client in enumerate(clients)]
    for evening in range(plan.evenings):
        began_s = table.now_s
        for client, bot in zip(clients, bots, strict=True):
            table.seat(client, bot)
        table.play(round(plan.minutes * 60), on_second)
        table.leave()
        table.sleep(max(0, began_s + GAPS_H[evening % len(GAPS_H)] * 3600 - table.now_s))
    return table.log
