"""The format of a saved game: a line that names its version, then checksummed records."""

import struct
from pathlib import Path
from zlib import crc32

import msgspec

from gorilla_tui.language import _
from net.frames import Offence, unpack
from net.ledger import MAX_ENTRIES, Ledger, Opened, Record

FORMAT = 1
MAGIC = b"gorilla-tui game "
FIRST_LINE = MAGIC + b"%d\n" % FORMAT
MAX_FILE = 16 * 1024 * 1024
# The body's length and checksum, then a checksum of those two: a damaged length must not pass
# for a torn write, since the records after a tear are cut off.
_HEAD = struct.Struct(">III")


class SaveError(Exception):
    """Its text is for the user."""


class Corrupt(SaveError):
    def __init__(self, path: Path) -> None:
        super().__init__(_("{file} is damaged, or is not a saved game.").format(file=path))


class Newer(SaveError):
    def __init__(self, path: Path) -> None:
        super().__init__(_("{file} was saved by a newer gorilla-tui.").format(file=path))


class NeverWritten(Corrupt):
    """The very first write was torn."""


def encode(record: Record) -> bytes:
    body = msgspec.msgpack.encode(record)
    head = struct.pack(">II", len(body), crc32(body))
    return head + crc32(head).to_bytes(4) + body


def decode(data: bytes, path: Path) -> tuple[list[Record], int]:
    """The whole records, and where they end. What follows is a torn last write."""
    if FIRST_LINE.startswith(data):
        raise NeverWritten(path)
    version = data[:32].partition(b"\n")[0].removeprefix(MAGIC)
    if not data.startswith(FIRST_LINE):
        newer = data.startswith(MAGIC) and version.isdigit() and int(version) > FORMAT
        raise Newer(path) if newer else Corrupt(path)
    records: list[Record] = []
    at, written = len(FIRST_LINE), len(data.rstrip(b"\0"))  # a power cut can leave zeros
    while at + _HEAD.size <= written:
        length, body_sum, head_sum = _HEAD.unpack_from(data, at)
        if crc32(data[at : at + 8]) != head_sum:
            raise Corrupt(path)
        end = at + _HEAD.size + length
        body = data[at + _HEAD.size : end]
        if end > len(data) or crc32(body) != body_sum:
            if end > written:
                break
            raise Corrupt(path)
        try:
            fields = unpack(body, MAX_ENTRIES)
            records.append(msgspec.convert(fields, Record, builtin_types=(bytes,)))
        except (Offence, msgspec.ValidationError):
            raise Corrupt(path) from None
        at = end
    return records, at


def read(path: Path) -> tuple[Ledger, int]:
    """Raises `SaveError` or `OSError`."""
    with path.open("rb") as file:
        data = file.read(min(path.stat().st_size, MAX_FILE) + 1)
    if len(data) > MAX_FILE:
        raise Corrupt(path)
    records, end = decode(data, path)
    if not records:
        raise NeverWritten(path)
    if not isinstance(records[0], Opened):
        raise Corrupt(path)
    try:
        return Ledger(records[0], records[1:]), end
    except ValueError:
        raise Corrupt(path) from None
