"""A frame is a 4-byte big-endian length and one msgpack message."""

from collections.abc import Iterator
from typing import Any

import msgpack
import msgspec

from net.model.actions import Message
from net.wire.messages import CloseReason

MAX_FRAME = 64 * 1024
MAX_NESTING = 16
MAX_ARRAY = 1024
MAX_MAP = 64

_KINDS = {kind.__struct_config__.tag: kind for kind in Message.__subclasses__()}
# Every byte but those that can start an array or a map.
_PLAIN = bytes({*range(256)} - {*range(0x80, 0xA0), *range(0xDC, 0xE0)})
_encode = msgspec.msgpack.Encoder().encode


class ProtocolError(Exception):
    """The other side broke the protocol."""

    def __init__(self, reason: CloseReason = CloseReason.MALFORMED) -> None:
        super().__init__(reason)
        self.reason = reason


def frame(message: Message) -> bytes:
    body = _encode(message)
    return len(body).to_bytes(4) + body


def unpack(body: bytes, max_array: int = MAX_ARRAY) -> Any:
    """Plain values from msgpack, which allocates from claimed lengths unless they are capped."""
    try:
        value = msgpack.unpackb(
            body, max_array_len=min(max_array, len(body)), max_map_len=MAX_MAP, max_ext_len=0
        )
    except msgpack.StackError:
        raise ProtocolError(CloseReason.NESTED_TOO_DEEP) from None
    except (msgpack.UnpackException, ValueError, TypeError):
        raise ProtocolError from None
    if len(body.translate(None, _PLAIN)) <= MAX_NESTING:
        return value
    level = [value]
    for _ in range(MAX_NESTING + 1):
        nests = [v.values() if type(v) is dict else v for v in level if type(v) in (dict, list)]
        if not nests:
            return value
        level = [inner for nest in nests for inner in nest]
    raise ProtocolError(CloseReason.NESTED_TOO_DEEP)


def decode(body: bytes) -> Message | None:
    """The message, or None if we know no message of its type."""
    fields = unpack(body)
    if not isinstance(fields, dict) or not isinstance(fields.get("type"), str):
        raise ProtocolError
    kind = _KINDS.get(fields["type"])
    try:
        return None if kind is None else msgspec.convert(fields, kind, builtin_types=(bytes,))
    except msgspec.ValidationError:
        raise ProtocolError from None


class Frames:
    """Cuts a stream into messages."""

    def __init__(self) -> None:
        self._buffer = bytearray()

    def feed(self, data: bytes) -> Iterator[Message | None]:
        buffer = self._buffer
        buffer += data
        while len(buffer) >= 4:
            length = int.from_bytes(buffer[:4])
            if length > MAX_FRAME:
                raise ProtocolError(CloseReason.FRAME_TOO_BIG)
            if len(buffer) < 4 + length:
                return
            body = bytes(buffer[4 : 4 + length])
            del buffer[: 4 + length]
            yield decode(body)
