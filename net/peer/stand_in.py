"""Plays for a phone that is away, under a host too old to know that it is."""

from collections.abc import Callable

from engine.bots import TEMPERS, Level
from net.api.intents import Intent
from net.api.scene import Scene
from net.bots.seat_bot import SeatBot
from net.bots.slapper import Slapper
from net.host.standins import ABSENCE_WAIT
from net.wire.world import Alarms, World


class StandIn:
    """As a host's does, it slaps at once, and waits on the first turn for a player who may wake."""

    def __init__(self, world: World, do: Callable[[Intent], None], level: Level) -> None:
        temper = TEMPERS[level]
        self._bot, self._slapper = SeatBot(world, temper, do), Slapper(world, temper, do)
        self._alarms = Alarms(world)
        self._playing = False

    def see(self, scene: Scene, waits: bool) -> None:
        self._scene = scene
        self._playing |= not waits
        self._slapper.see(scene.gorilla)
        if (view := scene.view) is None:
            return
        if self._playing:
            self._bot.see(view, not scene.held_up)
        elif view.my_turn and not scene.held_up:
            self._alarms.ensure("turn", ABSENCE_WAIT, lambda: self.see(self._scene, waits=False))
        else:
            self._alarms.cancel("turn")

    def stop(self) -> None:
        for part in (self._alarms, self._bot, self._slapper):
            part.stop()
