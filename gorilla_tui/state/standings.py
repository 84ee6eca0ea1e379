"""The standings: who has won the most games today, this week and over all time."""

from collections.abc import Callable, Iterable
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from engine.events import Dealt, Event, Won
from gorilla_tui.storage.score_file import RecordError
from gorilla_tui.storage.standings import StandingsFile, StandingsTotals, counted
from gorilla_tui.text import words
from gorilla_tui.text.language import _, pgettext
from net.api.scene import GameEvents, Notification
from net.model.scores import summed
from net.model.table import Score


class StandingsPeriod(NamedTuple):
    """The standings over one span of time, such as today or this week."""

    title: str
    scores: list[Score]  # The player with the most wins comes first.

    def is_led_by(self, score: Score) -> bool:
        return 0 < score.wins == self.scores[0].wins


class LaptopStandings:
    """Keeps the laptop's stored standings up to date as games end. Any thread may read `totals`."""

    def __init__(self, saved_games: Path, warn: Callable[[str], None]) -> None:
        self.totals = StandingsTotals()
        self._file, self._warn = StandingsFile(saved_games), warn
        self._events: list[Event] = []

    def catch_up(self) -> None:
        """Count the saved games that are not counted yet. The first call reads every saved game."""
        self._update_totals(self._file.catch_up)

    def follow(self, notifications: Iterable[Notification]) -> None:
        """Count each game as it ends, since a game that the laptop only watches is never saved."""
        for notification in notifications:
            if isinstance(notification, GameEvents):
                for event in notification.events:
                    self._follow_event(event, notification)

    def _follow_event(self, event: Event, happened: GameEvents) -> None:
        if isinstance(event, Dealt):
            self._events = []
        self._events.append(event)
        if isinstance(event, Won):
            game = counted(happened.setup, self._events, happened.bot_won, date.today())
            if game.scores:
                self._update_totals(lambda: self._file.count(game))

    def _update_totals(self, new_totals: Callable[[], StandingsTotals]) -> None:
        try:
            self.totals = new_totals()
        except RecordError as error:
            self._warn(str(error))


def periods(totals: StandingsTotals, today: date) -> list[StandingsPeriod]:
    """Return the standings for today, for this week (from Monday) and for all time."""

    def since(first: date) -> list[Score]:
        days = (scores for day, scores in totals.days.items() if first <= day <= today)
        return _ranked(summed(score for scores in days for score in scores))

    return [
        StandingsPeriod(_("Today"), since(today)),
        StandingsPeriod(_("This week"), since(today - timedelta(today.weekday()))),
        StandingsPeriod(_("All time"), _ranked(totals.all_time)),
    ]


def grid(period: StandingsPeriod, for_child: bool) -> list[list[str]]:
    """Return a row of headings, then a row for each player. A young child sees no slap times."""
    wins, games = pgettext("column heading", "Wins"), pgettext("column heading", "Games")
    rows = [[_("Player"), wins, games, _("Fastest\nslap")]]
    rows += ([s.name, str(s.wins), str(s.games), words.fastest(s)] for s in period.scores)
    return [row[:3] if for_child else row for row in rows]


def nobody_yet() -> str:
    return _("No games yet. It takes two people.")


def _ranked(scores: Iterable[Score]) -> list[Score]:
    return sorted(scores, key=lambda score: (-score.wins, score.games, score.name))
