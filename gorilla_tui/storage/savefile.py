"""The format of a saved game: a line that names its version, then checksummed records."""

import struct
from collections.abc import Iterable
from pathlib import Path
from typing import get_args
from zlib import crc32

import msgspec

from gorilla_tui.storage.disk import with_retries, write_whole
from gorilla_tui.storage.old_formats import upgraded_record
from gorilla_tui.text.language import _
from net.model.log import MAX_ENTRIES, GameLog, Opened, Record
from net.wire.frames import ProtocolError, unpack

FORMAT = 3  # `old_formats.py` reads the records of the formats before it.
MAGIC = b"gorilla-tui game "
_FORMAT_BY_FIRST_LINE = {MAGIC + b"%d\n" % number: number for number in range(1, FORMAT + 1)}
FIRST_LINE = MAGIC + b"%d\n" % FORMAT
MAX_FILE = 16 * 1024 * 1024
MAX_TEAR = 256 * 1024
# The body's length and checksum, then a checksum of those two.
_HEAD = struct.Struct(">III")
_KINDS = {kind.__struct_config__.tag for kind in get_args(Record)}


class _Boxed(msgspec.Struct, array_like=True):
    """msgspec remembers how to read a struct, but works a bare union out afresh each time."""

    record: Record


class SaveError(Exception):
    """Its text is for the user."""

    location: str  # the file, and where in it if that is known


class CorruptSave(SaveError):
    def __init__(self, path: Path, at: int | None = None) -> None:
        self.location = _("{file} (byte {at})").format(file=path, at=at) if at else str(path)
        super().__init__(_("{file} is damaged, or is not a saved game.").format(file=self.location))


class NewerSave(SaveError):
    def __init__(self, path: Path) -> None:
        self.location = str(path)
        super().__init__(_("{file} was saved by a newer gorilla-tui.").format(file=path))


class NeverWritten(CorruptSave):
    """The very first write was torn."""


def encode(record: Record) -> bytes:
    body = msgspec.msgpack.encode(record)
    head = struct.pack(">II", len(body), crc32(body))
    return head + crc32(head).to_bytes(4) + body


def decode(data: bytes, path: Path) -> tuple[list[Record], int]:
    """The whole records, and where they end. What follows is a torn last write."""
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
            if not isinstance(kind, str) or kind in _KINDS:  # Unknown records are skipped.
                fields = upgraded_record(fields) if format < FORMAT else fields
                records.append(msgspec.convert([fields], _Boxed, builtin_types=(bytes,)).record)
        except (ProtocolError, ValueError, msgspec.ValidationError):
            raise CorruptSave(path, at) from None
        at += _HEAD.size + len(body)
    # A tear can leave anything behind, but no whole record after it.
    rest = range(at, len(data))
    if len(rest) > MAX_TEAR or any(_body_at(data, later) is not None for later in rest):
        raise CorruptSave(path, at)
    return records, at


def _body_at(data: bytes, at: int) -> bytes | None:
    start = at + _HEAD.size
    if start > len(data):
        return None
    length, body_sum, head_sum = _HEAD.unpack_from(data, at)
    if crc32(data[at : at + 8]) != head_sum or start + length > len(data):
        return None
    body = data[start : start + length]
    return body if crc32(body) == body_sum else None


def whole_file(records: Iterable[Record]) -> bytes:
    return FIRST_LINE + b"".join(map(encode, records))


def upgrade(path: Path) -> None:
    """Rewrite a file of an earlier format in today's, so that records can be appended to it.

    The file keeps its age, since home offers a game by its age. Raises `SaveError` or `OSError`.
    """
    data = _contents(path)
    if not data.startswith(FIRST_LINE):
        records, _end = decode(data, path)
        _log_of(records, path)  # A damaged file is left as it is.
        write_whole(path, whole_file(records), modified_at=path.stat().st_mtime)


def _contents(path: Path) -> bytes:
    with with_retries(lambda: path.open("rb")) as file:
        data = file.read(min(path.stat().st_size, MAX_FILE) + 1)
    if len(data) > MAX_FILE:
        raise CorruptSave(path)
    return data


def read(path: Path) -> tuple[GameLog, int]:
    """The game, and where its last whole record ends. Raises `SaveError` or `OSError`."""
    records, end = decode(_contents(path), path)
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
