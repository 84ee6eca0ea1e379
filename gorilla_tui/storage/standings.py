"""The scores of everyone whom this laptop has seen play, both for all time and for each day."""

import re
from collections.abc import Container, Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import partial, reduce
from pathlib import Path
from typing import NamedTuple

from msgspec import field
from msgspec.structs import replace

from engine.events import Event, Won
from gorilla_tui.storage.disk import modified
from gorilla_tui.storage.json_file import VersionedFile
from gorilla_tui.storage.savefile import SaveError
from gorilla_tui.storage.saves import FINISHED
from gorilla_tui.storage.score_file import ScoreFile
from net.model.scores import summed, tally
from net.model.table import Score, Setup

DAYS_KEPT = timedelta(7)  # A single day's scores are kept for this long.
# The ids of this many of the latest games are kept, so that none is counted twice. The id of an
# earlier game is kept for as long as its file exists.
REMEMBERED = 200
UNNAMED_BOT = re.compile(r"Bot \d{4}")  # `gorilla-tui bot` takes such a name if it is given none.


class StandingsTotals(VersionedFile):
    """The contents of `standings.json`: each name's score for all time, and for each recent day."""

    all_time: list[Score] = field(default_factory=list)
    days: dict[date, list[Score]] = field(default_factory=dict)
    # These are the games that are in the totals, by the id that each had at its deal.
    counted: list[str] = field(default_factory=list)


class CountedGame(NamedTuple):
    """One game's scores, ready to be added to the totals. `id` is the game's id at its deal."""

    id: str
    day: date
    scores: list[Score]


def counted(setup: Setup, events: Sequence[Event], bot_won: str | None, day: date) -> CountedGame:
    """The scores that a won game adds to the standings.

    Bots are left out. A game that one person played alone with bots adds no score at all.
    """
    seats = zip(setup.seats, tally(setup, events, bot_won), strict=False)
    scores = [score for m, score in seats if not (m.bot or UNNAMED_BOT.fullmatch(m.name))]
    return CountedGame((*setup.forked_from, setup.id)[0], day, scores if len(scores) > 1 else [])


class StandingsFile(ScoreFile[StandingsTotals]):
    """The file `standings.json`, in the folder of saved games."""

    def __init__(self, saved_games: Path) -> None:
        super().__init__(saved_games / "standings.json", StandingsTotals)

    def count(self, game: CountedGame) -> StandingsTotals:
        return self.update(partial(_with_game, game=game))

    def catch_up(self) -> StandingsTotals:
        """Count the saved games that are not yet counted: the laptop's own, and its phones'."""
        folder, totals = self.path.parent, self.read()
        paths = [*folder.glob(f"*{FINISHED}"), *folder.glob(f"phones/*/*/*{FINISHED}")]
        known, saved, games = {*totals.counted}, set[str](), list[CountedGame]()
        # The oldest file is read first, since the next deal may delete it.
        for path in sorted(paths, key=modified):
            if named := known.intersection(path.stem.split("-")):
                saved |= named
            elif game := _read(path):
                saved.add(game.id)
                games.append(game)
        if not games and _trimmed(totals, saved) == totals:
            return totals
        return self.update(lambda totals: _trimmed(reduce(_with_game, games, totals), saved))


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


def _with_game(totals: StandingsTotals, game: CountedGame) -> StandingsTotals:
    if game.id in totals.counted:
        return totals
    days = totals.days | {game.day: summed([*totals.days.get(game.day, []), *game.scores])}
    recent = {day: scores for day, scores in days.items() if scores and game.day - day < DAYS_KEPT}
    return StandingsTotals(
        summed([*totals.all_time, *game.scores]), recent, [*totals.counted, game.id]
    )


def _trimmed(totals: StandingsTotals, saved: Container[str]) -> StandingsTotals:
    """Forget the ids of old counted games, except for those in `saved`, whose files still exist."""
    earlier, latest = totals.counted[:-REMEMBERED], totals.counted[-REMEMBERED:]
    return replace(totals, counted=[id for id in earlier if id in saved] + latest)
