"""Who is winning today, this week and in all."""

from collections.abc import Callable, Iterable
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from engine.events import Dealt, Event, Won
from gorilla_tui.storage.score_file import RecordError
from gorilla_tui.storage.standings import StandingsFile, Totals, counted
from gorilla_tui.text import words
from gorilla_tui.text.language import _, pgettext
from net.api.scene import Happened, Notification
from net.model.scores import summed
from net.model.table import Score


class Period(NamedTuple):
    title: str
    scores: list[Score]  # the best first

    def is_led_by(self, score: Score) -> bool:
        return 0 < score.wins == self.scores[0].wins


class LaptopStandings:
    """A laptop's. Any thread may read `totals`."""

    def __init__(self, saved_games: Path, warn: Callable[[str], None]) -> None:
        self.totals = Totals()
        self._file, self._warn = StandingsFile(saved_games), warn
        self._events: list[Event] = []

    def catch_up(self) -> None:
        """The first time, this reads every saved game."""
        self._take(self._file.catch_up)

    def follow(self, notifications: Iterable[Notification]) -> None:
        """A game that the laptop only watches is not saved, so each is counted as it ends."""
        for item in notifications:
            if isinstance(item, Happened):
                for event in item.events:
                    self._note(event, item)

    def _note(self, event: Event, notifications: Happened) -> None:
        if isinstance(event, Dealt):
            self._events = []
        self._events.append(event)
        if isinstance(event, Won):
            game = counted(notifications.setup, self._events, notifications.bot_won, date.today())
            if game.scores:
                self._take(lambda: self._file.count(game))

    def _take(self, latest: Callable[[], Totals]) -> None:
        try:
            self.totals = latest()
        except RecordError as error:
            self._warn(str(error))


def periods(totals: Totals, today: date) -> list[Period]:
    """A week starts on Monday."""

    def since(first: date) -> list[Score]:
        days = (scores for day, scores in totals.days.items() if first <= day <= today)
        return _ranked(summed(score for scores in days for score in scores))

    return [
        Period(_("Today"), since(today)),
        Period(_("This week"), since(today - timedelta(today.weekday()))),
        Period(_("All time"), _ranked(totals.all_time)),
    ]


def grid(period: Period, for_child: bool) -> list[list[str]]:
    """The headings, then a row for each player. A young child is shown no milliseconds."""
    rows = [
        [
            _("Player"),
            pgettext("column heading", "Wins"),
            pgettext("column heading", "Games"),
            _("Fastest\nslap"),
        ]
    ]
    rows += ([s.name, str(s.wins), str(s.games), words.fastest(s)] for s in period.scores)
    return [row[:3] if for_child else row for row in rows]


def nobody_yet() -> str:
    return _("No games yet. It takes two people.")


def _ranked(scores: Iterable[Score]) -> list[Score]:
    return sorted(scores, key=lambda score: (-score.wins, score.games, score.name))
