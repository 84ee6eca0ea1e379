"""Gathers each game's events as they arrive, so that the game can be counted when it is won."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from engine.events import Dealt, Event, Won
from gorilla_tui.storage.people import People
from gorilla_tui.storage.standings import StandingsFile, counted
from net.api.scene import GameEvents, Notification
from net.model.scores import one_each
from net.model.table import Setup


class WonGame(NamedTuple):
    """A whole game, as one screen saw it."""

    setup: Setup
    events: list[Event]
    bot_won: str | None

    def count_in(self, standings: StandingsFile, people: People) -> None:
        """Count the game now, since a game that the laptop only watches is never saved."""
        if (game := counted(*self, date.today())).scores:
            scores = one_each(game.scores, lambda id: known.id if (known := people.get(id)) else id)
            standings.count(game._replace(scores=scores))


class WonGames:
    """Follows one screen's notifications, and yields each game as it is won."""

    def __init__(self) -> None:
        self._events: list[Event] = []

    def among(self, notifications: Iterable[Notification]) -> Iterator[WonGame]:
        for happened in (each for each in notifications if isinstance(each, GameEvents)):
            for event in happened.events:
                if isinstance(event, Dealt):
                    self._events = []
                self._events.append(event)
                if isinstance(event, Won):
                    yield WonGame(happened.setup, self._events, happened.bot_won)
