"""msgpack in and out. Nothing untyped gets past a Decoder."""

from collections.abc import Callable
from types import UnionType
from typing import Annotated, Any, Generic, TypeVar

import msgpack
import msgspec
from msgspec import Meta, Struct

MAX_DEPTH = 8
MAX_ITEMS = 512  # in one array
MAX_FIELDS = 32  # in one map

Hash = Annotated[bytes, Meta(min_length=32, max_length=32)]
Signature = Annotated[bytes, Meta(min_length=64, max_length=64)]
Count = Annotated[int, Meta(ge=0, le=2**31)]

T = TypeVar("T")
_MakeMap = Callable[[list[tuple[object, object]]], object]
_encode = msgspec.msgpack.encode


class DecodeError(Exception):
    """Bytes cannot be decoded. The message says why, and never quotes them."""


def encode(value: Struct) -> bytes:
    """Encode a new value. msgpack is not canonical, so keep the bytes of one that was received."""
    return _encode(value)


class Decoder(Generic[T]):
    """Reads bytes from anyone as one type, or one of a tagged union. Raises only DecodeError.

    >>> class Bid(Struct):
    ...     tricks: Count
    >>> read_bid = Decoder(Bid)
    >>> read_bid(encode(Bid(3)))
    Bid(tricks=3)
    >>> read_bid(encode(Bid(-1)))
    Traceback (most recent call last):
    fichead_net.transcript.codec.DecodeError: its type or one of its fields is not as specified
    """

    def __init__(self, kind: type[T] | UnionType) -> None:
        # msgspec keeps what it learns of a struct, but would study a bare union on every call.
        self._holder = msgspec.defstruct("Holder", [("value", kind)], array_like=True)

    def __call__(self, data: bytes) -> T:
        try:
            held: Any = msgspec.convert([_unpack(data)], self._holder, builtin_types=(bytes,))
        except msgspec.ValidationError:
            _check_shape(data)
            raise DecodeError("its type or one of its fields is not as specified") from None
        value: T = held.value
        # Bytes that match our own encoding have a sound shape, so they skip the slower check.
        if _encode(value) != data:
            _check_shape(data)
        return value


def _unpack(data: bytes, make_map: _MakeMap | None = None) -> object:
    """Unpack within the limits, so that a false length is refused before memory is allocated."""
    try:
        return msgpack.unpackb(
            data,
            max_array_len=MAX_ITEMS,
            max_map_len=MAX_FIELDS,
            max_ext_len=0,
            object_pairs_hook=make_map,
        )
    except (ValueError, TypeError, msgpack.UnpackException):
        raise DecodeError("it is not msgpack within the limits") from None


def _check_shape(data: bytes) -> None:
    """Refuse what the types would not notice: a repeated field, or depth in an unknown one."""
    _check_depth(_unpack(data, _map), MAX_DEPTH)


def _map(pairs: list[tuple[object, object]]) -> dict[object, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):  # two readers could each believe a different one
        raise DecodeError("it gives a field twice")
    return fields


def _check_depth(value: object, room: int) -> None:
    if not isinstance(value, dict | list):
        return
    if not room:
        raise DecodeError(f"it is nested more than {MAX_DEPTH} deep")
    for item in value.values() if isinstance(value, dict) else value:
        _check_depth(item, room - 1)
