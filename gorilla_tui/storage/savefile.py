"""The format of a saved game: a line that names its version, then checksummed records."""

import struct
from pathlib import Path
from typing import get_args
from zlib import crc32

import msgspec

from engine.game import Rules
from gorilla_tui.storage.disk import patiently
from gorilla_tui.text.language import _
from net.model.log import MAX_ENTRIES, GameLog, Opened, Record
from net.model.table import Setup
from net.wire.frames import Offence, unpack

FORMAT = 2  # the newest
MAGIC = b"gorilla-tui game "
FIRST_LINE = MAGIC + b"1\n"
# The same, but for a game that is not Classic. An earlier release would misplay that, so this line
# makes it leave the file alone.
FIRST_LINE_WITH_RULES = MAGIC + b"2\n"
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

    place: str  # the file, and where in it if that is known


class Corrupt(SaveError):
    def __init__(self, path: Path, at: int | None = None) -> None:
        self.place = _("{file} (byte {at})").format(file=path, at=at) if at else str(path)
        super().__init__(_("{file} is damaged, or is not a saved game.").format(file=self.place))


class Newer(SaveError):
    def __init__(self, path: Path) -> None:
        self.place = str(path)
        super().__init__(_("{file} was saved by a newer gorilla-tui.").format(file=path))


class NeverWritten(Corrupt):
    """The very first write was torn."""


def first_line(setup: Setup) -> bytes:
    return FIRST_LINE if setup.rules is Rules.CLASSIC else FIRST_LINE_WITH_RULES


def encode(record: Record) -> bytes:
    body = msgspec.msgpack.encode(record)
    head = struct.pack(">II", len(body), crc32(body))
    return head + crc32(head).to_bytes(4) + body


def decode(data: bytes, path: Path) -> tuple[list[Record], int]:
    """The whole records, and where they end. What follows is a torn last write."""
    if FIRST_LINE.startswith(data) or FIRST_LINE_WITH_RULES.startswith(data):
        raise NeverWritten(path)
    version = data[:32].partition(b"\n")[0].removeprefix(MAGIC)
    if not data.startswith((FIRST_LINE, FIRST_LINE_WITH_RULES)):
        newer = data.startswith(MAGIC) and version.isdigit() and int(version) > FORMAT
        raise Newer(path) if newer else Corrupt(path)
    records: list[Record] = []
    at = len(FIRST_LINE)
    while (body := _body_at(data, at)) is not None:
        try:
            fields = unpack(body, MAX_ENTRIES)
            kind = fields.get("type") if isinstance(fields, dict) else None
            if not isinstance(kind, str) or kind in _KINDS:  # any other is a later release's
                records.append(msgspec.convert([fields], _Boxed, builtin_types=(bytes,)).record)
        except (Offence, msgspec.ValidationError):
            raise Corrupt(path, at) from None
        at += _HEAD.size + len(body)
    # A tear can leave anything behind, but no whole record after it.
    rest = range(at, len(data))
    if len(rest) > MAX_TEAR or any(_body_at(data, later) is not None for later in rest):
        raise Corrupt(path, at)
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


def read(path: Path) -> tuple[GameLog, int]:
    """Raises `SaveError` or `OSError`."""
    with patiently(lambda: path.open("rb")) as file:
        data = file.read(min(path.stat().st_size, MAX_FILE) + 1)
    if len(data) > MAX_FILE:
        raise Corrupt(path)
    records, end = decode(data, path)
    if not records:
        raise NeverWritten(path)
    if not isinstance(records[0], Opened):
        raise Corrupt(path)
    try:
        return GameLog(records[0], records[1:]), end
    except ValueError:
        raise Corrupt(path) from None
