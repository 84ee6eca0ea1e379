"""Decides which saved game or table a laptop goes back to. Home and every command use this."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gorilla_tui.storage.saves import RECENT
from gorilla_tui.storage.tables import RESUMABLE_FOR
from net.api.intents import Resume, SetProfile, Sit
from net.api.scene import UnfinishedGame
from net.model.fields import Endpoint
from net.model.member import endpoints_of
from net.model.names import same_name
from net.model.restoring import TABLE_RESTORED_FOR, SavedTable, leads_to
from net.model.table import Table


class PlayHistory(NamedTuple):
    """The unfinished games and the saved tables on a laptop's disk, each with the newest first."""

    games: Sequence[UnfinishedGame] = ()
    tables: Sequence[SavedTable] = ()


class ResumeChoice(NamedTuple):
    """Something to go back to: an unfinished `game`, a `saved` table, or a game with its table."""

    game: UnfinishedGame | None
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

    def age(self, now: float) -> float:
        """The seconds since it was saved. A time in the future comes from a wrong clock."""
        return abs(now - self.saved_at)

    @property
    def is_game_alone(self) -> bool:
        return bool(self.game and self.game.solo)

    def is_recent(self, now: float) -> bool:
        return self.age(now) < (RECENT if self.game else TABLE_RESTORED_FOR)

    def is_default(self, now: float) -> bool:
        """Whether a player who asks for a table goes back to this, rather than open a new one."""
        return self.is_recent(now) and not self.is_game_alone

    def instead_of(self, sit: Sit) -> Resume | Sit:
        """The intent that goes back to this game or table, for a player who asked for `sit`."""
        sit = replace(sit, spectate=self.watching, back_to=self.saved or sit.back_to)
        return Resume(self.game.game, otherwise=sit) if self.game else sit


def resumables(play_history: PlayHistory, player: SetProfile, now: float) -> list[ResumeChoice]:
    """Everything that this player can go back to, the best first.

    Those for which `is_default` holds come first, and within each group the newer ones. A game or a
    table that the laptop only watched is listed for whoever uses the laptop now.
    """
    tables = [saved for saved in play_history.tables if _is_for(player, saved)]
    ours = (game for game in play_history.games if _is_for(player, game))
    games = [ResumeChoice(game, _table_of(game, tables)) for game in ours]
    choices = [*games, *_resumable_tables(tables, games, now)]
    return sorted(choices, key=lambda choice: (not choice.is_default(now), choice.age(now)))


def first_choices(choices: Iterable[ResumeChoice], now: float) -> list[ResumeChoice]:
    """The choices that home offers ahead of a new table: the recent ones, with the newest first.

    Only the newest game alone is among them, so that a child who tries many levels does not push
    the family's game off the list.
    """
    recent = sorted((each for each in choices if each.is_recent(now)), key=lambda c: c.age(now))
    newest_alone = next((each for each in recent if each.is_game_alone), None)
    return [each for each in recent if each is newest_alone or not each.is_game_alone]


def kept_game_alone(games: Iterable[UnfinishedGame], player: SetProfile) -> UnfinishedGame | None:
    """The unfinished game against bots that Play alone goes on with, which is the newest one."""
    return next((game for game in games if game.solo and player.owns(game.person)), None)


def going_to(sit: Sit, play_history: PlayHistory, player: SetProfile, now: float) -> Resume | Sit:
    """The intent for a player who asks for `sit`.

    It goes back to a recent game or table that fits.
    """
    for resumable in resumables(play_history, player, now):
        suits = _suits(resumable, sit) and _has_address(resumable, sit.address)
        if suits and resumable.is_default(now):
            return _with_seat_if_asked(resumable, sit).instead_of(sit)
    return sit


def bot_going_to(
    sit: Sit, play_history: PlayHistory, player: SetProfile, now: float
) -> Resume | Sit:
    """Like `going_to`, for the `bot` command, which never restores a saved table.

    A bot resumes its own game however old that is. With `--spectate`, it resumes a recent game that
    it keeps for its phones.
    """
    for resumable in resumables(play_history, player, now):
        if not _suits(resumable, sit):
            continue
        game = resumable.game
        is_too_old = resumable.watching and not resumable.is_default(now)
        if game and game.watching == sit.spectate and not (game.solo or is_too_old):
            return Resume(game.game, otherwise=sit)
    return sit


def _with_seat_if_asked(resumable: ResumeChoice, sit: Sit) -> ResumeChoice:
    """If the player came to this table to watch, but now asks to play, make them a player there."""
    saved = resumable.saved
    if saved is None or sit.spectate or resumable.game or not saved.came_to_watch:
        return resumable
    return resumable._replace(saved=replace(saved, watching=False, came_to_watch=False))


def _table_of(game: UnfinishedGame, tables: Iterable[SavedTable]) -> SavedTable | None:
    """The saved table that belongs with this unfinished game, if there is one."""
    ours = (saved for saved in tables if saved.watching == game.watching)
    return next((saved for saved in ours if game.table and leads_to(saved.table, game.table)), None)


def _resumable_tables(
    tables: list[SavedTable], games: list[ResumeChoice], now: float
) -> Iterator[ResumeChoice]:
    """The saved tables that are worth going back to, and that belong with none of `games`.

    That is the latest table of each name if it is recent, and any other table whose match is not
    over.
    """
    later: list[Table] = []
    for saved in tables:
        table = saved.table
        if now - saved.saved_at > RESUMABLE_FOR:
            continue
        resumable = ResumeChoice(None, saved)
        if resumable.is_default(now) and not any(same_name(table.name, t.name) for t in later):
            wanted = not _is_blank(saved)
        else:
            wanted = table.match.is_under_way and all(t.origin != table.origin for t in later)
        if wanted and not any(game.saved is saved for game in games):
            yield resumable
        later.append(table)


def _is_blank(saved: SavedTable) -> bool:
    """Whether opening a new table would give the same as restoring this one.

    Our own arrival counts as a table's first revision.
    """
    table = saved.table
    had_others = saved.watching or table.departed or len(table.people) > 1
    return not (had_others or table.name or table.games or table.revision > 1)


def _is_for(player: SetProfile, saved: UnfinishedGame | SavedTable) -> bool:
    return saved.watching or player.owns(saved.person)


def _suits(resumable: ResumeChoice, sit: Sit) -> bool:
    table, saved = resumable.table, resumable.saved
    is_there = sit.name is None or bool(table and same_name(sit.name, table.name))
    role_fits = not sit.spectate or resumable.watching or bool(saved and saved.came_to_watch)
    return is_there and role_fits


def _has_address(resumable: ResumeChoice, address: Endpoint | None) -> bool:
    """Whether a member of that table listened at the address. With no address, any table does."""
    table = resumable.table
    members = table.seats + table.spectators + table.departed if table else ()
    return address is None or address in endpoints_of(members)
