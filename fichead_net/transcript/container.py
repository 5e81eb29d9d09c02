"""The layout of every file that we append to: a header line, then items with checked lengths.

Each length is stored twice, once inverted, so a damaged one is never taken for a torn write.
"""

import re
import struct
from collections.abc import Callable
from enum import Enum, auto

from msgspec import Struct

from fichead_net.transcript.entries import FORMAT
from fichead_net.transcript.mishaps import mishap

TRANSCRIPT = "transcript"
JOURNAL_FORMAT = 1  # the format of every kind of file but a transcript
MAX_FILE = 8 * 2**20
MAX_ITEM = 0xFFFF

_PREFIX = struct.Struct(">HH")  # an item's length, and the same with every bit inverted


class ForeignFileError(Exception):
    """Not a file of the kind that was wanted. The message goes after the file's name."""


class Tail(Enum):
    """What follows a file's last whole item."""

    CLEAN = auto()  # nothing, or the white space that mail and editors add
    ZEROS = auto()  # room was made for a write, and then the power went
    TORN = auto()  # the start of another item
    DAMAGED = auto()  # a length that fails its check


class Contents(Struct, frozen=True):
    """A file, taken apart as far as it can be."""

    items: list[bytes]
    whole: int  # how many bytes the header and those items take up
    ending: Tail
    version: int  # the format that the header gives

    @property
    def damaged(self) -> bool:
        """Whether the file is damaged.

        If not, all after `whole` can be cut off with nothing lost.
        """
        return self.ending is Tail.DAMAGED


def latest_format(kind: str) -> int:
    return FORMAT if kind == TRANSCRIPT else JOURNAL_FORMAT


def header(kind: str, version: int | None = None) -> bytes:
    """A line of text, so that anyone who opens the file can see what it is."""
    return f"fichead {kind} {version or latest_format(kind)}\n".encode()


def format_of(kind: str, data: bytes) -> int | None:
    r"""The format that a file's header gives. None if it has no header of this kind.

    >>> format_of("seat", b"fichead seat 7\n...")
    7
    """
    found = re.match(rb"fichead %b ([1-9][0-9]{0,7})\n" % kind.encode(), data)
    return int(found[1]) if found else None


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
    version = _check_header(kind, data)
    items: list[bytes] = []
    whole = len(header(kind, version))
    while whole + _PREFIX.size <= len(data):
        size, inverse = _PREFIX.unpack_from(data, whole)
        if size ^ inverse != MAX_ITEM:
            break
        start = whole + _PREFIX.size
        if start + size > len(data):
            return Contents(items, whole, Tail.TORN, version)
        whole = start + size
        items.append(data[start:whole])
    return Contents(items, whole, _ending(data[whole:]), version)


def _ending(tail: bytes) -> Tail:
    """How a file ends, given a tail that does not begin with a sound length."""
    written = tail.rstrip().rstrip(b"\0")
    if not tail.strip():
        return Tail.CLEAN
    if not written.strip():
        return Tail.ZEROS
    return Tail.TORN if len(written) < _PREFIX.size else Tail.DAMAGED


def _check_header(kind: str, data: bytes) -> int:
    """Check a file's first line, and give its format."""
    if len(data) > MAX_FILE:
        raise ForeignFileError(f"is over {MAX_FILE >> 20} MiB, too big to be a Fichead {kind}.")
    latest = latest_format(kind)
    if version := format_of(kind, data):
        if version <= latest:
            return version
        raise ForeignFileError(
            f"has format {version}, and this Fichead reads up to {latest}. Update it to open that."
        )
    for version in range(1, latest + 1):
        if cause := mishap(header(kind, version), data):
            raise ForeignFileError(f"is not a Fichead {kind}: {cause}")
    raise ForeignFileError(f"is not a Fichead {kind}.")


def recover(kind: str, data: bytes, is_whole: Callable[[list[bytes]], bool]) -> Contents:
    """Unwrap a file for its own writer after a crash, which may have left zeros from any byte.

    `is_whole` checks the last of the items.
    """
    contents = unwrap(kind, data)
    last_is_torn = bool(contents.items) and not is_whole(contents.items)
    if contents.damaged or last_is_torn:
        return unwrap(kind, data.rstrip(b"\0"))
    return contents
