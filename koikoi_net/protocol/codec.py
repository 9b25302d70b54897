"""Canonical msgpack, and checks on the shape of what it decodes to."""

from typing import Any, TypeVar

import msgpack

from koikoi_net.protocol.errors import Malformed

T = TypeVar("T")

# The longest array is the list of options, with room for later ones. A tight limit matters:
# msgpack allocates each array at its stated length before it reads any item.
_MAX_ARRAY = 128
_MAX_DEPTH = 6


def pack(value: object) -> bytes:
    packed: bytes = msgpack.packb(value)
    return packed


def unpack(data: bytes) -> Any:
    """Decode nil, booleans, integers, str, bin and arrays, each in its shortest form."""
    try:
        value = msgpack.unpackb(data, max_array_len=_MAX_ARRAY, max_map_len=0, max_ext_len=0)
    except (ValueError, msgpack.UnpackException):
        raise Malformed("bytes that are not acceptable msgpack") from None
    _check_types(value, _MAX_DEPTH)
    if pack(value) != data:
        raise Malformed("msgpack that is not in its shortest form")
    return value


def value_length(data: bytes) -> int:
    """The length of the whole msgpack value that `data` starts with, or 0 if there is none."""
    unpacker = msgpack.Unpacker()
    unpacker.feed(data)
    try:
        unpacker.skip()
    except (ValueError, msgpack.UnpackException):
        return 0
    length: int = unpacker.tell()
    return length


def _check_types(value: object, depth: int) -> None:
    if type(value) is list:
        if depth == 0:
            raise Malformed("arrays nested too deeply")
        for item in value:
            _check_types(item, depth - 1)
    elif value is not None and type(value) not in (bool, int, str, bytes):
        raise Malformed("a msgpack type that is not allowed")


def typed(value: object, kind: type[T], what: str) -> T:
    """The exact type, so that a boolean is never an integer."""
    if type(value) is not kind:
        raise Malformed(f"{what} of the wrong type")
    return value


def array(value: object, length: int, what: str) -> list[Any]:
    items = typed(value, list, what)
    if len(items) != length:
        raise Malformed(f"{what} with {len(items)} items, not {length}")
    return items


def binary(value: object, length: int, what: str) -> bytes:
    data = typed(value, bytes, what)
    if len(data) != length:
        raise Malformed(f"{what} of {len(data)} bytes, not {length}")
    return data


def integer(value: object, allowed: range, what: str) -> int:
    number = typed(value, int, what)
    if number not in allowed:
        raise Malformed(f"{what} out of range")
    return number
