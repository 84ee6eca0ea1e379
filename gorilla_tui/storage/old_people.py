"""Brings the people that releases 1.0 to 1.2 stored into the laptop's one list of people.

Those releases kept records by name in `record.json`, and the people on phones in each
`phones.json`. Each such file is taken in, and is changed only once `people.json` is safely on the
disk. The list notes a hash of each file, so an upgrade that is cut short is done again, and adds
nothing twice.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from hashlib import blake2b
from pathlib import Path

import msgspec
from msgspec.structs import asdict, replace

from gorilla_tui.storage import json_file, savefile
from gorilla_tui.storage.disk import try_lock, unlock
from gorilla_tui.storage.file_names import UNFINISHED, game_files
from gorilla_tui.storage.json_file import UnreadableFile, VersionedFile
from gorilla_tui.storage.people import People, StoredPeople, new_secret, result_key
from gorilla_tui.storage.person import Person, Profile
from gorilla_tui.storage.phone_store import PhoneFolder
from gorilla_tui.storage.savefile import SaveError
from gorilla_tui.storage.saves import Saves
from net.model.fields import Id
from net.model.identity import id_for_name
from net.model.table import Score


class _OldRecord(VersionedFile):
    """The contents of `record.json`."""

    scores: tuple[Score, ...] = ()
    counted: tuple[str, ...] = ()


class _OldPhone(Profile, frozen=True, kw_only=True):
    """What version 1 of `phones.json` holds of a person, besides what version 2 still holds."""

    key: str
    folder: Id
    earlier_keys: tuple[str, ...] = ()
    age_unknown: bool = False
    score: Score | None = None
    counted: tuple[str, ...] = ()  # The first eight bytes of each counted game's commitment.


class _OldPhones(VersionedFile):
    """The people in version 1 of `phones.json`."""

    phones: tuple[_OldPhone, ...] = ()


def take_in_record(people: People, path: Path) -> None:
    """Add each name's record to the person of that name, who is added if they are unknown."""
    try:
        if (record := json_file.read(path, _OldRecord, 1)) is None:
            return
    except UnreadableFile as error:
        people.left_alone.append((path, error))
        return
    secrets = [new_secret() for _score in record.scores]
    if _take_in(people, record, partial(_with_record, record, secrets)):
        with suppress(OSError):
            path.unlink()


def take_in_phones(people: People, saves: Saves, folder: PhoneFolder) -> None:
    """Add the people of one folder of phones, and move their games alone to the laptop's folder."""
    for path in folder.old_files:
        try:
            old = json_file.read(path, _OldPhones, 1) or _OldPhones()
        except UnreadableFile as error:
            folder.problems.append(error.problem)
            continue
        secrets = [new_secret() for _phone in old.phones]
        if not _take_in(people, old, partial(_with_phones, old, secrets, folder)):
            continue
        with suppress(OSError):
            for phone in old.phones:
                for game in game_files(folder.path / phone.folder / "alone", UNFINISHED):
                    _move_game_alone(game, phone.folder, saves.folder)
            folder.upgrade(path)


def _take_in(
    people: People, old: VersionedFile, change: Callable[[StoredPeople], StoredPeople]
) -> bool:
    """Apply the change, unless that file was taken in before. Returns whether it is on the disk."""
    mark = blake2b(msgspec.json.encode(old), digest_size=8).hexdigest()

    def once(stored: StoredPeople) -> StoredPeople:
        if mark in stored.imported:
            return stored
        return replace(change(stored), imported=(*stored.imported, mark))

    people.file.change(once)
    return people.file.catch_up()


def _with_record(record: _OldRecord, secrets: list[bytes], stored: StoredPeople) -> StoredPeople:
    for score, secret in zip(record.scores, secrets, strict=True):
        old_id, newcomer = id_for_name(score.name), Person(name=score.name, secret=secret)
        person = stored.get(old_id) or next(iter(stored.named(score.name)), newcomer)
        old_ids = tuple(dict.fromkeys((*person.old_ids, old_id)))
        stored = stored.with_person(replace(person.with_game(score), old_ids=old_ids))
    return replace(stored, counted=(*stored.counted, *record.counted))


def _with_phones(
    old: _OldPhones, secrets: list[bytes], folder: PhoneFolder, stored: StoredPeople
) -> StoredPeople:
    for phone, secret in zip(old.phones, secrets, strict=True):
        if stored.get(phone.folder):
            continue
        # The standings that were kept under this name go to the first person who has the name.
        by_name = [id_for_name(phone.name)] if not stored.get(id_for_name(phone.name)) else []
        person = Person(
            **asdict(phone.profile),
            secret=secret,
            old_ids=(phone.folder, *by_name),
            score=phone.score,
            # Only a win at the level below could give a phone its level. Others may be skipped.
            beaten=(phone.level - 1,) if phone.level > 1 else (),
            age_unknown=phone.age_unknown,
            browsers=tuple(filter(None, (*phone.earlier_keys, phone.key))),
        )
        counted = (
            result_key(log.setup.commitment, log.seat or 0)
            for log in folder.games.get(phone.folder, ())
            if log.setup.commitment[:8].hex() in phone.counted
        )
        stored = replace(stored.with_person(person), counted=(*stored.counted, *counted))
    return stored


def _move_game_alone(path: Path, owner: str, saved_games: Path) -> None:
    """Raises `OSError`. A damaged file, or one that an older release is playing, stays put."""
    if (lock := try_lock(path)) is None:
        return
    try:
        with suppress(SaveError):
            log, _end = savefile.read(path)
            _opened, *later = savefile.decode(path.read_bytes(), path)[0]
            records = [replace(log.opened, person=owner), *later]
            savefile.rewrite(saved_games / path.name, records, savefile.stamp_of(path))
            path.unlink()
    finally:
        unlock(lock, path)
