"""Slaps for a bot that has no screen, with the intents that a person's screen would send."""

from collections.abc import Callable

from engine.bots import BotSettings
from net.api.intents import GorillaPainted, Intent, SlapKey
from net.api.scene import ShownRace
from net.wire.peer_io import PeerIO, Timers


class Slapper:
    """Reports each gorilla as painted at once, and presses the slap key after a reaction time."""

    def __init__(
        self,
        io: PeerIO,
        bot_settings: BotSettings,
        do: Callable[[Intent], None],
        reaction: float | None = None,
    ) -> None:
        self._io, self._bot_settings, self._do, self._reaction = io, bot_settings, do, reaction
        self._timers = Timers(io)
        self._race: str | None = None

    def see(self, gorilla: ShownRace | None) -> None:
        race = gorilla.race if gorilla and gorilla.slapper else None
        if race == self._race:
            return
        self._race = race
        self._timers.cancel("slap")
        if race:
            io, reaction = self._io, self._reaction
            self._do(GorillaPainted(race, io.now()))
            delay = self._bot_settings.slapping_time(io.rng) if reaction is None else reaction
            self._timers.set("slap", delay, lambda: self._do(SlapKey(io.now())))

    def stop(self) -> None:
        self._timers.stop()
