"""Encodes and decodes frames. A frame is a 4-byte big-endian length and one msgpack message."""

from collections.abc import Iterator
from typing import Any

import msgpack
import msgspec

from net.model.actions import Message
from net.wire.messages import CloseReason

MAX_FRAME = 96 * 1024  # In bytes. A table at every one of its limits fits in this.
MAX_NESTING = 16
MAX_ARRAY = 1024
MAX_MAP = 64

_MESSAGE_BY_TAG = {kind.__struct_config__.tag: kind for kind in Message.__subclasses__()}
# These are all the bytes that cannot start a msgpack array or map.
_NON_NESTING_BYTES = bytes({*range(256)} - {*range(0x80, 0xA0), *range(0xDC, 0xE0)})
_encode = msgspec.msgpack.Encoder().encode


class ProtocolError(Exception):
    """The far end has broken the protocol or is refused, so its connection must be dropped."""

    def __init__(self, reason: CloseReason = CloseReason.MALFORMED) -> None:
        super().__init__(reason)
        self.reason = reason


def frame(message: Message) -> bytes:
    body = _encode(message)
    return len(body).to_bytes(4) + body


def unpack(body: bytes, max_array: int = MAX_ARRAY) -> Any:
    """Decode untrusted msgpack into plain values. Raises `ProtocolError`.

    Lengths are capped, because msgpack allocates memory for whatever length the data declares.
    """
    try:
        value = msgpack.unpackb(
            body, max_array_len=min(max_array, len(body)), max_map_len=MAX_MAP, max_ext_len=0
        )
    except msgpack.StackError:
        raise ProtocolError(CloseReason.NESTED_TOO_DEEP) from None
    except (msgpack.UnpackException, ValueError, TypeError):
        raise ProtocolError from None
    # Most messages have so few arrays and maps that their depth need not be measured.
    if len(body.translate(None, _NON_NESTING_BYTES)) <= MAX_NESTING:
        return value
    level = [value]
    for _ in range(MAX_NESTING + 1):
        nests = [v.values() if type(v) is dict else v for v in level if type(v) in (dict, list)]
        if not nests:
            return value
        level = [inner for nest in nests for inner in nest]
    raise ProtocolError(CloseReason.NESTED_TOO_DEEP)


def decode(body: bytes) -> Message | None:
    """The message in a frame's body, or None if its type is unknown. Raises `ProtocolError`."""
    fields = unpack(body)
    if not isinstance(fields, dict) or not isinstance(fields.get("type"), str):
        raise ProtocolError
    kind = _MESSAGE_BY_TAG.get(fields["type"])
    try:
        return None if kind is None else msgspec.convert(fields, kind, builtin_types=(bytes,))
    except msgspec.ValidationError:
        raise ProtocolError from None


class FrameDecoder:
    """Collects the bytes that arrive on a stream, and decodes each frame once it is complete."""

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
