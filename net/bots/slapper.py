"""Slaps in a person's place, with the intents that their screen would send."""

from collections.abc import Callable

from engine.bots import Temper
from net.api.intents import Intent, Painted, SlapKey
from net.api.scene import Gorilla
from net.wire.world import Alarms, World


class Slapper:
    def __init__(
        self,
        world: World,
        temper: Temper,
        do: Callable[[Intent], None],
        reaction: float | None = None,
    ) -> None:
        self._world, self._temper, self._do, self._reaction = world, temper, do, reaction
        self._alarms = Alarms(world)
        self._race: str | None = None

    def see(self, gorilla: Gorilla | None) -> None:
        race = gorilla.race if gorilla and gorilla.slapper else None
        if race == self._race:
            return
        self._race = race
        self._alarms.cancel("slap")
        if race:
            world, reaction = self._world, self._reaction
            self._do(Painted(race, world.now()))
            delay = self._temper.slapping_time(world.dice) if reaction is None else reaction
            self._alarms.set("slap", delay, lambda: self._do(SlapKey(world.now())))

    def stop(self) -> None:
        self._alarms.stop()
