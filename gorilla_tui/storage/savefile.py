"""The format of a saved game: a line that names its version, then checksummed records."""

import struct
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import get_args
from zlib import crc32

import msgspec

from gorilla_tui.storage.disk import modified, with_retries, write_whole
from gorilla_tui.storage.file_names import FINISHED, time_of_deal
from gorilla_tui.storage.old_formats import upgraded_record
from gorilla_tui.storage.stamp import Stamp, stamp_at
from gorilla_tui.text.language import _
from net.model.log import MAX_ENTRIES, GameLog, Opened, Record
from net.wire.unpacking import unpack

FORMAT = 3  # `old_formats.py` reads the records of the formats before it.
MAGIC = b"gorilla-tui game "
_FORMAT_BY_FIRST_LINE = {MAGIC + b"%d\n" % number: number for number in range(1, FORMAT + 1)}
FIRST_LINE = MAGIC + b"%d\n" % FORMAT
MAX_FILE = 16 * 1024 * 1024  # In bytes.
# A write that was cut short may leave at most this many bytes at the end of a file.
MAX_TORN_BYTES = 256 * 1024
# A record's header holds the length and the checksum of its body, then a checksum of those two.
_HEADER = struct.Struct(">III")
_RECORD_TAGS = {kind.__struct_config__.tag for kind in get_args(Record)}
_START_OF_STAMP = b"\x83\xa4type\xa5stamp"  # A msgpack map of three keys, and the first of them.


class _BoxedRecord(msgspec.Struct, array_like=True):
    """Wraps a record to decode it faster: msgspec caches how to read a struct, but not a union."""

    record: Record


class SaveError(Exception):
    """A saved game cannot be used. The error's text is translated, and is shown to the user."""

    location: str  # The file's path, with the offset of the damage if that is known.


class CorruptSave(SaveError):
    """The file is damaged, or is not a saved game."""

    def __init__(self, path: Path, at: int | None = None) -> None:
        self.location = _("{file} (byte {at})").format(file=path, at=at) if at else str(path)
        super().__init__(_("{file} is damaged, or is not a saved game.").format(file=self.location))


class NewerSave(SaveError):
    """The file is in a format that only a newer release can read."""

    def __init__(self, path: Path) -> None:
        self.location = str(path)
        super().__init__(_("{file} was saved by a newer gorilla-tui.").format(file=path))


class NeverWritten(CorruptSave):
    """The file's very first write was cut short, so it holds no game and nothing was lost."""


def encode(record: Record | Stamp) -> bytes:
    body = msgspec.msgpack.encode(record)
    head = struct.pack(">II", len(body), crc32(body))
    return head + crc32(head).to_bytes(4) + body


def decode(data: bytes, path: Path) -> tuple[list[Record], int]:
    """The file's complete records, and the offset at which they end.

    Any bytes after that offset are left from a last write that was cut short.
    """
    if any(line.startswith(data) for line in _FORMAT_BY_FIRST_LINE):
        raise NeverWritten(path)
    format = _FORMAT_BY_FIRST_LINE.get(data[: len(FIRST_LINE)])
    if format is None:
        version = data[:32].partition(b"\n")[0].removeprefix(MAGIC)
        newer = data.startswith(MAGIC) and version.isdigit() and int(version) > FORMAT
        raise NewerSave(path) if newer else CorruptSave(path)
    records: list[Record] = []
    at = len(FIRST_LINE)
    while (body := _body_at(data, at)) is not None:
        try:
            fields = unpack(body, MAX_ENTRIES)
            kind = fields.get("type") if isinstance(fields, dict) else None
            # A stamp is skipped, and so is a record of an unknown type.
            if not isinstance(kind, str) or kind in _RECORD_TAGS:
                fields = upgraded_record(fields) if format < FORMAT else fields
                boxed = msgspec.convert([fields], _BoxedRecord, builtin_types=(bytes,))
                records.append(boxed.record)
        except (ValueError, msgspec.ValidationError):
            raise CorruptSave(path, at) from None
        at += _HEADER.size + len(body)
    # A write that was cut short can leave any bytes, but no complete record can follow them.
    rest = range(at, len(data))
    if len(rest) > MAX_TORN_BYTES or any(_body_at(data, later) is not None for later in rest):
        raise CorruptSave(path, at)
    return records, at


def _body_at(data: bytes, at: int) -> bytes | None:
    """The body of the record at this offset, or None if it is incomplete or fails a checksum."""
    start = at + _HEADER.size
    if start > len(data):
        return None
    length, body_sum, head_sum = _HEADER.unpack_from(data, at)
    if crc32(data[at : at + 8]) != head_sum or start + length > len(data):
        return None
    body = data[start : start + length]
    return body if crc32(body) == body_sum else None


def whole_file(records: Iterable[Record]) -> bytes:
    return FIRST_LINE + b"".join(map(encode, records))


def rewrite(path: Path, records: Iterable[Record], stamp: Stamp) -> None:
    """Replace a file of an earlier release, without making it look newer. Raises `OSError`."""
    write_whole(path, whole_file(records) + encode(stamp), modified_at=stamp.at)


def upgraded(path: Path, may_write: bool) -> tuple[bytes, bool]:
    """The file's contents in today's format, and whether the file now holds exactly those.

    A file of an earlier format is rewritten if that is possible, so that records can be appended
    to it. Raises `SaveError`, or `OSError` if the file cannot be read.
    """
    data = _contents(path)
    if data.startswith(FIRST_LINE):
        return data, True
    records, _end = decode(data, path)
    _log_of(records, path)  # This raises for a damaged file, which is then left as it is.
    stamp = stamp_of(path)
    data = whole_file(records) + encode(stamp)
    if may_write:
        with suppress(OSError):
            rewrite(path, records, stamp)
            return data, True
    return data, False


def stamp_of(path: Path) -> Stamp:
    """The last stamp in the file. It is searched for, since decoding every game would be slow."""
    with suppress(OSError, SaveError, msgspec.DecodeError):
        data = _contents(path)
        start = len(data)
        while (start := data.rfind(_START_OF_STAMP, _HEADER.size, start)) >= 0:
            if body := _body_at(data, start - _HEADER.size):
                return msgspec.msgpack.decode(body, type=Stamp)
    # Release 1.2 and earlier wrote no stamps. An unfinished game may have gone on for days.
    dealt_at = time_of_deal(path) if path.suffix == FINISHED else None
    return stamp_at(dealt_at or modified(path))


def _contents(path: Path) -> bytes:
    with with_retries(lambda: path.open("rb")) as file:
        data = file.read(min(path.stat().st_size, MAX_FILE) + 1)
    if len(data) > MAX_FILE:
        raise CorruptSave(path)
    return data


def read(path: Path) -> tuple[GameLog, int]:
    """The game, and the offset after its last complete record. Raises `SaveError` or `OSError`."""
    return parse(_contents(path), path)


def parse(data: bytes, path: Path) -> tuple[GameLog, int]:
    """Like `read`, for contents that are in memory. `path` is only named in an error."""
    records, end = decode(data, path)
    return _log_of(records, path), end


def _log_of(records: list[Record], path: Path) -> GameLog:
    if not records:
        raise NeverWritten(path)
    if not isinstance(records[0], Opened):
        raise CorruptSave(path)
    try:
        return GameLog(records[0], records[1:])
    except ValueError:
        raise CorruptSave(path) from None
