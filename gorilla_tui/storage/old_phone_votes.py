"""Moves the votes that phones held under releases 1.1 and 1.2 into their laptop's saved game.

In those releases each phone saved the whole log, and the roster could name a phone. Today only a
laptop saves the log, and it votes for every seat whose share it holds. So the laptop's file takes
the phones' shares, term, vote and entries, and each phone's file keeps only its share.

The laptop's file is written first, and each file is replaced in one step. So an upgrade that is
cut short is simply done again at the next start.
"""

import secrets
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from gorilla_tui.storage import savefile
from gorilla_tui.storage.disk import modified, try_lock, unlock, write_whole
from gorilla_tui.storage.file_names import (
    UNFINISHED,
    finished_games_with_phones,
    folders_of_people,
    game_files,
)
from gorilla_tui.storage.savefile import SaveError
from gorilla_tui.storage.saves import Saves
from net.model.log import Appended, GameLog, Record, SeedHeld, Voted
from net.model.shares import Share


class _SavedFile(NamedTuple):
    """The path of an unfinished game's file, with the log that was read from it."""

    path: Path
    log: GameLog


def move_votes_to_the_laptop(saves: Saves, phones_folder: Path) -> None:
    """Upgrade each old game in the folder, skipping any that is locked or cannot be written."""
    games: dict[bytes, list[_SavedFile]] = {}
    for file in _read_all(*folders_of_people(phones_folder)):
        if file.log.entries:  # Only a phone's file from 1.1 or 1.2 has entries.
            games.setdefault(file.log.setup.commitment, []).append(file)
    for phones in games.values():
        with suppress(OSError):
            _upgrade_game(saves, phones)


def _read_all(*folders: Path) -> Iterator[_SavedFile]:
    for path in (path for folder in folders for path in game_files(folder, UNFINISHED)):
        with suppress(SaveError, OSError):  # A damaged file is reported when someone opens it.
            if not (log := savefile.read(path)[0]).ending:
                yield _SavedFile(path, log)


def _upgrade_game(saves: Saves, phones: list[_SavedFile]) -> None:
    laptop = _laptops_file(saves, phones)
    files = [laptop, *phones] if laptop else phones
    with ExitStack() as locks:
        for file in files:
            if (lock := try_lock(file.path)) is None:
                return
            locks.callback(unlock, lock, file.path)
        if laptop:
            saved_at = max(modified(file.path) for file in files)
            write_whole(laptop.path, savefile.whole_file(_merged(laptop.log, phones)), saved_at)
        for path, log in phones:
            opened = replace(log.opened, setup=log.setup, table=log.table, key=b"", seed=None)
            write_whole(path, savefile.whole_file([opened]), modified(path))


def _laptops_file(saves: Saves, phones: list[_SavedFile]) -> _SavedFile | None:
    """The laptop's own file of the phones' game.

    A laptop that was only a spectator has no such file, so a new one is made up. None means that
    there is no file and that the game has ended.
    """
    path, phone = max(phones, key=lambda file: modified(file.path))
    setup, table = phone.setup, phone.table
    laptop_id = setup.seats[phone.seat or 0].device.phone_of
    saved = _read_all(saves.folder)
    own = [file for file in saved if file.log.setup.commitment == setup.commitment]
    if own:  # Two copies of the app may share this folder, so there may be more than one.
        return max(own, key=lambda file: file.log.me == laptop_id)
    tables = saves.tables.all()
    won = finished_games_with_phones(saves.folder)
    finished = (id in game.name for game in won for id in (setup.id, *setup.forked_from))
    has_ended = any(finished) or any(phone.end_among(each.table.game_ends) for each in tables)
    if has_ended:
        return None
    # Release 1.1 saved nothing for a laptop that was a spectator, so its token may be lost.
    tokens = (each.token for each in tables if each.watching and each.me == laptop_id)
    token = next(tokens, secrets.token_bytes(16))
    name = next(iter(table.names_of([laptop_id or ""])), "?")
    opened = replace(phone.opened, setup=setup, table=table, name=name, token=token)
    return _SavedFile(saves.folder / f"{path.stem}-watching{UNFINISHED}", GameLog(opened))


def _merged(laptop: GameLog, phones: list[_SavedFile]) -> list[Record]:
    """The records of one log whose term and entries are at least as new as those of every file.

    Raft requires that a voter never forgets a vote or an entry that it has acknowledged.
    """
    logs = [laptop, *(file.log for file in phones)]
    newest = max(logs, key=lambda log: (len(log.setup.forked_from), log.freshness))
    same_fork = (log for log in logs if log.setup.id == newest.setup.id)
    last_vote = max(same_fork, key=lambda log: (log.term, log.vote is not None))
    shares = {seat: secret for log in logs for seat, secret in log.shares.items()}
    all_shares = tuple(Share(seat, secret) for seat, secret in shares.items())
    opened = replace(laptop.opened, setup=newest.setup, table=laptop.table, shares=all_shares)
    records: list[Record] = [opened, Voted(last_vote.term, last_vote.vote)]
    records.append(Appended(0, tuple(newest.entries)))
    return records + [SeedHeld(log.seed) for log in logs if log.seed][:1]
