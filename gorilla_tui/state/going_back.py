"""What was this laptop doing? Home and every command ask here, and nowhere else."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gorilla_tui.storage.saves import RECENT
from gorilla_tui.storage.tables import RESUMABLE_FOR
from net.api.intents import Resume, Sit
from net.api.scene import Unfinished
from net.matchmaking.merging import same_name
from net.model.fields import Endpoint
from net.model.restoring import BETWEEN_GAMES, SavedTable, leads_to
from net.model.table import Table


class PlayHistory(NamedTuple):
    """All that a laptop's disk has, each newest first."""

    games: Sequence[Unfinished] = ()
    tables: Sequence[SavedTable] = ()


class Resumable(NamedTuple):
    """Something to go back to: a `game`, a `saved` table, or a game with its table."""

    game: Unfinished | None
    saved: SavedTable | None

    @property
    def table(self) -> Table | None:
        return self.game.table if self.game else self.saved.table if self.saved else None

    @property
    def saved_at(self) -> float:
        return max(each.saved_at for each in (self.game, self.saved) if each)

    @property
    def watching(self) -> bool:
        return self.game.watching if self.game else bool(self.saved and self.saved.watching)

    def is_default(self, now: float) -> bool:
        """Whether it is gone back to, sooner than open a new table."""
        lasts = RECENT if self.game else BETWEEN_GAMES
        return not (self.game and self.game.solo) and now - self.saved_at < lasts

    def instead_of(self, sit: Sit) -> Resume | Sit:
        sit = replace(sit, spectate=self.watching, back_to=self.saved or sit.back_to)
        return Resume(self.game.game, otherwise=sit) if self.game else sit


def resumables(play_history: PlayHistory, player: str, now: float) -> list[Resumable]:
    """Best first: any defaults, then the rest, each newest first, and other players' games last."""

    def rank(resumable: Resumable) -> tuple[bool, bool, float]:
        return not resumable.is_default(now), not _is_theirs(resumable, player), -resumable.saved_at

    games = [Resumable(game, _table_of(game, play_history.tables)) for game in play_history.games]
    return sorted([*games, *_tables(play_history, games, player, now)], key=rank)


def going_to(sit: Sit, play_history: PlayHistory, player: str, now: float) -> Resume | Sit:
    """Where someone who asks for that table goes: back to what they were doing, if it suits."""
    for resumable in resumables(play_history, player, now):
        suits = _suits(resumable, sit, player) and _has_address(resumable, sit.address)
        if suits and resumable.is_default(now):
            return _in_role(resumable, sit).instead_of(sit)
    return sit


def bot_going_to(sit: Sit, play_history: PlayHistory, player: str, now: float) -> Resume | Sit:
    """It restores no table. It goes back to a game of its own however old, or to its phones'."""
    for resumable in resumables(play_history, player, now):
        if not _suits(resumable, sit, player):
            continue
        game = resumable.game
        is_too_old = resumable.watching and not resumable.is_default(now)
        if game and game.watching == sit.spectate and not (game.solo or is_too_old):
            return Resume(game.game, otherwise=sit)
    return sit


def _in_role(resumable: Resumable, sit: Sit) -> Resumable:
    """Someone who came to watch last time, and now asks to play, is given a seat there."""
    saved = resumable.saved
    if saved is None or sit.spectate or resumable.game or not saved.came_to_watch:
        return resumable
    return resumable._replace(saved=replace(saved, watching=False, came_to_watch=False))


def _table_of(game: Unfinished, tables: Iterable[SavedTable]) -> SavedTable | None:
    in_role = (saved for saved in tables if saved.watching == game.watching)
    ours = (saved for saved in in_role if saved.watching or saved.name == game.name)
    return next((s for s in ours if game.table and leads_to(s.table, game.table)), None)


def _tables(
    play_history: PlayHistory, games: list[Resumable], player: str, now: float
) -> Iterator[Resumable]:
    """The latest of each name, and an earlier one only for its match."""
    later: list[Table] = []
    for saved in play_history.tables:
        table = saved.table
        # A table that it only watched is the laptop's, whatever that is called now.
        if now - saved.saved_at > RESUMABLE_FOR or not (saved.watching or saved.name == player):
            continue
        resumable = Resumable(None, saved)
        if resumable.is_default(now) and not any(same_name(table.name, t.name) for t in later):
            wanted = not _is_blank(saved)
        else:
            wanted = table.match.is_under_way and all(t.origin != table.origin for t in later)
        if wanted and not any(game.saved is saved for game in games):
            yield resumable
        later.append(table)


def _is_blank(saved: SavedTable) -> bool:
    """Opening a new table would give the same. Its one revision is our own arrival."""
    table = saved.table
    has_company = saved.watching or table.departed or len(table.people) > 1
    return not (has_company or table.name or table.games or table.revision > 1)


def _is_theirs(resumable: Resumable, player: str) -> bool:
    return resumable.game is None or resumable.watching or resumable.game.name == player


def _suits(resumable: Resumable, sit: Sit, player: str) -> bool:
    table, saved = resumable.table, resumable.saved
    is_there = sit.name is None or bool(table and same_name(sit.name, table.name))
    in_role = not sit.spectate or resumable.watching or bool(saved and saved.came_to_watch)
    return is_there and in_role and _is_theirs(resumable, player)


def _has_address(resumable: Resumable, address: Endpoint | None) -> bool:
    table = resumable.table
    members = table.seats + table.spectators + table.departed if table else ()
    return address is None or any(
        m.device.contact and address in m.device.contact.endpoints for m in members
    )
