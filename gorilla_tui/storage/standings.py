"""The scores of everyone whom this laptop has seen play, both for all time and for each day."""

from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import partial, reduce
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from msgspec import field
from msgspec.structs import replace

from engine.events import Event, Won
from gorilla_tui.storage.file_names import finished_games_with_phones
from gorilla_tui.storage.json_file import VersionedFile
from gorilla_tui.storage.old_formats import upgraded_standings
from gorilla_tui.storage.savefile import SaveError, stamp_of
from gorilla_tui.storage.shared_file import SharedFile
from net.model.scores import scores_by_person, summed
from net.model.table import Score, Setup, SplitResult, Table

VERSION = 2
WEEK = timedelta(7)
LATEST_DAYS_KEPT = 14
# The ids of this many of the latest games are kept, so that none is counted twice. The id of an
# earlier game is kept for as long as its file exists.
REMEMBERED = 200
REMEMBERED_ENDINGS = 20  # A table keeps the result of a split for fewer games than this.


class StandingsTotals(VersionedFile):
    """The contents of `standings.json`: each person's score for all time and for recent days."""

    all_time: list[Score] = field(default_factory=list)
    days: dict[date, list[Score]] = field(default_factory=dict)
    # These are the games that have been counted, by the id that each had at its deal.
    counted: list[str] = field(default_factory=list)
    # The two ids of each pair have sat in one game, so they are two people, whatever their names.
    sat_together: list[tuple[str, str]] = field(default_factory=list)
    # A game that was split can end twice. These are the ids under which the latest games ended.
    endings: list[str] = field(default_factory=list)
    faces: dict[str, str] = field(default_factory=dict)  # The animal that each id last played as.

    def only(self, keeps: Callable[[str], bool]) -> "StandingsTotals":
        """These totals with only the ids that `keeps` accepts. Every game still counts as seen."""
        days = {day: [s for s in scores if keeps(s.id)] for day, scores in self.days.items()}
        return replace(
            self,
            all_time=[score for score in self.all_time if keeps(score.id)],
            days={day: scores for day, scores in days.items() if scores},
            sat_together=[pair for pair in self.sat_together if all(map(keeps, pair))],
            faces={id: face for id, face in self.faces.items() if keeps(id)},
        )


class CountedGame(NamedTuple):
    """One game's scores, ready to be added to the totals. `id` is the game's id at its deal."""

    id: str
    day: date
    scores: list[Score]
    ending: str = ""  # The id under which the game ended, which differs if the game was forked.
    faces: tuple[tuple[str, str], ...] = ()  # Each person's id, with their animal.


def counted(setup: Setup, events: Sequence[Event], bot_won: str | None, day: date) -> CountedGame:
    """The scores that a won game adds to the standings.

    Bots are left out. A game that one person played alone with bots adds no score at all.
    """
    scores = scores_by_person(setup, events, bot_won)
    if len(scores) < 2:
        return CountedGame(setup.deal, day, [], setup.id)
    faces = tuple((member.person, member.face) for member in setup.seats if member.person)
    return CountedGame(setup.deal, day, scores, setup.id, faces)


class StandingsFile(SharedFile[StandingsTotals]):
    """The file `standings.json`, in the folder of saved games."""

    def __init__(self, saved_games: Path) -> None:
        blank = StandingsTotals(version=VERSION)
        super().__init__(saved_games / "standings.json", blank, upgraded_standings)

    def count(self, game: CountedGame) -> None:
        self.change(partial(with_game, game=game))

    def count_other_endings(self, table: Table, today: date) -> None:
        """Add how the other side of a split ended a game that we have counted."""
        for result in table.split_results:
            if is_another_ending(self.contents, result):
                self.change(partial(with_other_ending, result=result, day=today))

    def keep_only(self, keeps: Callable[[str], bool]) -> None:
        """Delete the rows whose ids `keeps` refuses, and wait until that is on the disk."""
        self.count_saved_games()  # A game that was left uncounted would bring its rows back.
        self.change(lambda totals: totals.only(keeps))
        self.catch_up()

    def count_saved_games(self) -> None:
        """Read the file, and count any saved game that it lacks: the laptop's or its phones'."""
        self.catch_up()
        paths = finished_games_with_phones(self.path.parent)
        known, saved, games = {*self.contents.counted}, set[str](), list[CountedGame]()
        # The oldest file is read first, since the next deal may delete it.
        for path in sorted(paths, key=stamp_of):
            if named := known.intersection(path.stem.split("-")):
                saved |= named
            elif game := _read(path):
                saved.add(game.id)
                games.append(game)
        self.change(lambda totals: _trimmed(reduce(with_game, games, totals), saved))


def _read(path: Path) -> CountedGame | None:
    # This is imported late, since most launches have no game to read.
    from gorilla_tui.storage.replay import load

    with suppress(SaveError):  # A damaged file is reported when someone asks to replay it.
        replay = load(path)
        events = [event for step in replay.steps for event in step.events]
        if isinstance(events[-1], Won):
            day = date.fromtimestamp(replay.saved_at)
            return counted(replay.setup, events, replay.bot_won, day)
    return None


def with_game(totals: StandingsTotals, game: CountedGame) -> StandingsTotals:
    return totals if game.id in totals.counted else _with_scores(totals, game)


def is_another_ending(totals: StandingsTotals, result: SplitResult) -> bool:
    return result.game not in totals.endings and result.deal in totals.counted


def with_other_ending(totals: StandingsTotals, result: SplitResult, day: date) -> StandingsTotals:
    if not is_another_ending(totals, result):
        return totals
    scores = [*result.scores] if len(result.scores) > 1 else []
    return _with_scores(totals, CountedGame(result.deal, day, scores, result.game))


def _with_scores(totals: StandingsTotals, game: CountedGame) -> StandingsTotals:
    days = totals.days | {game.day: summed([*totals.days.get(game.day, []), *game.scores])}
    pairs = combinations(sorted(score.id for score in game.scores), 2)
    return replace(
        totals,
        all_time=summed([*totals.all_time, *game.scores]),
        days=_days_worth_keeping(days, game.day),
        counted=[*dict.fromkeys((*totals.counted, game.id))],
        endings=[*totals.endings, game.ending][-REMEMBERED_ENDINGS:],
        sat_together=[*dict.fromkeys((*totals.sat_together, *pairs))],
        faces=totals.faces | dict(game.faces),
    )


def _days_worth_keeping(days: dict[date, list[Score]], today: date) -> dict[date, list[Score]]:
    """The days within a week of `today`, and the latest days that have scores.

    The clock may be wrong now, or may have been wrong before. In the first case, the real week is
    among the latest days. In the second, it is the week up to `today`.
    """
    played = sorted(day for day, scores in days.items() if scores)
    latest = played[-LATEST_DAYS_KEPT:]
    return {day: days[day] for day in played if day in latest or abs(today - day) < WEEK}


def _trimmed(totals: StandingsTotals, saved: Container[str]) -> StandingsTotals:
    """Forget the ids of old counted games, except for those in `saved`, whose files still exist."""
    earlier, latest = totals.counted[:-REMEMBERED], totals.counted[-REMEMBERED:]
    return replace(totals, counted=[id for id in earlier if id in saved] + latest)
