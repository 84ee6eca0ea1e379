"""Encodes and decodes frames. A frame is a 4-byte big-endian length and one msgpack message."""

from collections.abc import Iterator

import msgspec

from net.model.actions import Message
from net.wire.messages import CloseReason
from net.wire.unpacking import MAX_FRAME, BadMsgpack, NestedTooDeep, unpack

_MESSAGE_BY_TAG = {kind.__struct_config__.tag: kind for kind in Message.__subclasses__()}
_encode = msgspec.msgpack.Encoder().encode


class ProtocolError(Exception):
    """The far end has broken the protocol or is refused, so its connection must be dropped."""

    def __init__(self, reason: CloseReason = CloseReason.MALFORMED) -> None:
        super().__init__(reason)
        self.reason = reason


def frame(message: Message) -> bytes:
    body = _encode(message)
    return len(body).to_bytes(4) + body


def decode(body: bytes) -> Message | None:
    """The message in a frame's body, or None if its type is unknown. Raises `ProtocolError`."""
    try:
        fields = unpack(body)
    except NestedTooDeep:
        raise ProtocolError(CloseReason.NESTED_TOO_DEEP) from None
    except BadMsgpack:
        raise ProtocolError from None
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
