"""Decodes untrusted msgpack, which may come from another laptop or from a file."""

from typing import Any

import msgpack

MAX_FRAME = 96 * 1024  # In bytes. A table at every one of its limits fits in this.
MAX_NESTING = 16
MAX_ARRAY = 1024
MAX_MAP = 64

# These are all the bytes that cannot start a msgpack array or map.
_NON_NESTING_BYTES = bytes({*range(256)} - {*range(0x80, 0xA0), *range(0xDC, 0xE0)})


class BadMsgpack(ValueError):
    """The data is not msgpack, or is beyond one of the limits."""


class NestedTooDeep(BadMsgpack):
    """The data has more than `MAX_NESTING` arrays or maps inside each other."""


def unpack(body: bytes, max_array: int = MAX_ARRAY) -> Any:
    """Decode untrusted msgpack into plain values. Raises `BadMsgpack`.

    Lengths are capped, because msgpack allocates memory for whatever length the data declares.
    """
    try:
        value = msgpack.unpackb(
            body, max_array_len=min(max_array, len(body)), max_map_len=MAX_MAP, max_ext_len=0
        )
    except msgpack.StackError:
        raise NestedTooDeep from None
    except (msgpack.UnpackException, ValueError, TypeError):
        raise BadMsgpack from None
    # Most messages have so few arrays and maps that their depth need not be measured.
    if len(body.translate(None, _NON_NESTING_BYTES)) <= MAX_NESTING:
        return value
    level = [value]
    for _ in range(MAX_NESTING + 1):
        nests = [v.values() if type(v) is dict else v for v in level if type(v) in (dict, list)]
        if not nests:
            return value
        level = [inner for nest in nests for inner in nest]
    raise NestedTooDeep
