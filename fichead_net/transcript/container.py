"""The layout of every file that we append to: a header line, then items with checked lengths.

Each length is stored twice, once inverted, so a damaged one is never taken for a torn write.
"""

import re
import struct
from collections.abc import Callable
from enum import Enum, auto

from msgspec import Struct

from fichead_net.transcript.mishaps import mishap

TRANSCRIPT = "transcript"
VERSION = 1
MAX_FILE = 8 * 2**20
MAX_ITEM = 0xFFFF

_PREFIX = struct.Struct(">HH")  # an item's length, and the same with every bit inverted


class ForeignFileError(Exception):
    """Not a file of the kind that was wanted. The message goes after the file's name."""


class Ending(Enum):
    """What follows a file's last whole item."""

    CLEAN = auto()  # nothing, or the white space that mail and editors add
    ZEROS = auto()  # room was made for a write, and then the power went
    TORN = auto()  # the start of another item
    DAMAGED = auto()  # a length that fails its check


class Contents(Struct, frozen=True):
    """A file, taken apart as far as it can be."""

    items: list[bytes]
    whole: int  # how many bytes the header and those items take up
    ending: Ending

    @property
    def damaged(self) -> bool:
        """If not, all that comes after `whole` can be cut off with nothing lost."""
        return self.ending is Ending.DAMAGED


def header(kind: str) -> bytes:
    """A line of text, so that anyone who opens the file can see what it is."""
    return f"fichead {kind} {VERSION}\n".encode()


def wrap(item: bytes) -> bytes:
    """What to append to a file for one item.

    >>> wrap(b"abc").hex(" ")
    '00 03 ff fc 61 62 63'
    """
    return _PREFIX.pack(len(item), len(item) ^ MAX_ITEM) + item


def unwrap(kind: str, data: bytes) -> Contents:
    """The whole items of a file. Raises ForeignFileError.

    >>> data = header("seat") + wrap(b"first") + wrap(b"second")
    >>> unwrap("seat", data).items
    [b'first', b'second']
    >>> unwrap("seat", data[:-1]).items
    [b'first']
    """
    _check_header(kind, data)
    items: list[bytes] = []
    whole = len(header(kind))
    while whole + _PREFIX.size <= len(data):
        size, inverse = _PREFIX.unpack_from(data, whole)
        if size ^ inverse != MAX_ITEM:
            break
        start = whole + _PREFIX.size
        if start + size > len(data):
            return Contents(items, whole, Ending.TORN)
        whole = start + size
        items.append(data[start:whole])
    return Contents(items, whole, _ending(data[whole:]))


def _ending(tail: bytes) -> Ending:
    """For a tail that does not begin with a sound length."""
    written = tail.rstrip().rstrip(b"\0")
    if not tail.strip():
        return Ending.CLEAN
    if not written.strip():
        return Ending.ZEROS
    return Ending.TORN if len(written) < _PREFIX.size else Ending.DAMAGED


def _check_header(kind: str, data: bytes) -> None:
    if len(data) > MAX_FILE:
        raise ForeignFileError(f"is over {MAX_FILE >> 20} MiB, too big to be a Fichead {kind}.")
    if data.startswith(header(kind)):
        return
    other = re.match(rb"fichead %b (\d{1,8})\n" % kind.encode(), data)
    if other and (version := int(other[1])) > VERSION:
        raise ForeignFileError(
            f"has format {version}, and this Fichead reads {VERSION}. Upgrade to open it."
        )
    if cause := mishap(header(kind), data):
        raise ForeignFileError(f"is not a Fichead {kind}: {cause}")
    raise ForeignFileError(f"is not a Fichead {kind}.")


def recover(kind: str, data: bytes, is_whole: Callable[[list[bytes]], bool]) -> Contents:
    """For a file's own writer after a crash, which may have left zeros from any byte onwards.

    `is_whole` checks the last of the items.
    """
    contents = unwrap(kind, data)
    last_is_torn = bool(contents.items) and not is_whole(contents.items)
    if contents.damaged or last_is_torn:
        return unwrap(kind, data.rstrip(b"\0"))
    return contents
