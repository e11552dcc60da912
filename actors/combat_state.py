"""Combat state: the minds of enemies, and whatever falls due for players and Sparks."""

from actors.messages import CombatReport, Tick
from driftlands.rules.minds.arena import Arena
from driftlands.rules.minds.kinds import new_mind
from driftlands.rules.minds.mind import Mind, Turn
from driftlands.rules.minds.schedules import player_timers, run_effects
from driftlands.world.proposals import Notice, Struck
from driftlands.world.rows import Phase
from driftlands.world.view import WorldView


class CombatState:
    def __init__(self, world: WorldView) -> None:
        self._world = world
        self._arenas: dict[int, Arena] = {}
        self._minds: dict[int, Mind] = {}

    def step(self, tick: Tick) -> CombatReport:
        world = self._world
        self._follow_the_world()
        for notice in tick.notices:
            self._hear(notice)
        effects, pulls = run_effects(world, tick.tick)
        winding_up = [enemy for enemy in world.enemies.values() if enemy.phase is Phase.TELEGRAPH]
        telegraphs = sum(not world.content.enemies[enemy.kind].hazard for enemy in winding_up)
        turn = Turn(world, tick.tick, telegraphs)
        for network_id, mind in self._minds.items():
            enemy, pull = world.enemies[network_id], pulls.get(network_id)
            if pull or enemy.phase is not Phase.IDLE or not mind.dormant:
                mind.step(enemy, turn, pull)
        returning = [back for arena in self._arenas.values() for back in arena.returning(world)]
        timers = player_timers(world, tick.tick)
        return CombatReport((*timers, *turn.proposals, *effects, *returning))

    def _follow_the_world(self) -> None:
        """Keep an arena for each docked land and a mind for each enemy on one, and no others."""
        world, arenas = self._world, {}
        for socket in world.lands:
            if land := world.docked(socket):
                known = self._arenas.get(socket)
                arenas[socket] = known if known and known.land is land else Arena(world, land)
                arenas[socket].look_around(world)
        if arenas != self._arenas or world.enemies.keys() != self._minds.keys():
            self._arenas = arenas
            self._minds = {
                network_id: self._minds.get(network_id)
                or new_mind(world, enemy, arenas[enemy.socket])
                for network_id, enemy in world.enemies.items()
                if enemy.socket in arenas
            }

    def _hear(self, notice: Notice) -> None:
        mind = self._minds.get(notice.enemy)
        if mind and isinstance(notice, Struck):
            mind.struck(notice)
        elif mind:
            mind.spared += (notice.player,)
