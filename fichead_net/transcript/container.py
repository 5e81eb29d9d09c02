"""The layout of every file that we append to: a header line, then items with checked lengths.

Each length is stored twice, once inverted, so a damaged one is never taken for a torn write.
"""

from collections.abc import Callable

from msgspec import Struct

TRANSCRIPT = "transcript"
VERSION = 1
MAX_FILE = 8 * 2**20
MAX_ITEM = 0xFFFF


class ForeignFileError(Exception):
    """Not a file of the kind that was wanted. The message goes after the file's name."""


class Contents(Struct, frozen=True):
    items: list[bytes]
    whole: int  # how many bytes the header and those items take up
    damaged: bool  # if not, anything after `whole` is a torn write


def header(kind: str) -> bytes:
    return f"fichead {kind} {VERSION}\n".encode()


def wrap(item: bytes) -> bytes:
    return len(item).to_bytes(2) + (len(item) ^ MAX_ITEM).to_bytes(2) + item


def unwrap(kind: str, data: bytes) -> Contents:
    top = header(kind)
    if len(data) > MAX_FILE:
        raise ForeignFileError(f"is over {MAX_FILE >> 20} MiB, too big to be a Fichead {kind}.")
    if not data.startswith(top):
        version = data.removeprefix(top[:-2])[:8].partition(b"\n")[0]
        if data.startswith(top[:-2]) and version.isdigit() and int(version) > VERSION:
            raise ForeignFileError(
                f"has format {int(version)}, and this Fichead reads {VERSION}. Upgrade to open it."
            )
        raise ForeignFileError(f"is not a Fichead {kind}.")
    items: list[bytes] = []
    at = len(top)
    while len(data) - at >= 4:
        size, check = int.from_bytes(data[at : at + 2]), int.from_bytes(data[at + 2 : at + 4])
        if size ^ check != MAX_ITEM:
            # After a power cut, a file can end in zeros where the last write should be.
            return Contents(items, at, damaged=bool(data[at:].strip(b"\0")))
        if at + 4 + size > len(data):
            break
        items.append(data[at + 4 : at + 4 + size])
        at += 4 + size
    return Contents(items, at, damaged=False)


def recover(kind: str, data: bytes, is_whole: Callable[[list[bytes]], bool]) -> Contents:
    """For a file's own writer after a crash, which may have left zeros from any byte onwards.

    `is_whole` checks the last of the items.
    """
    contents = unwrap(kind, data)
    if contents.damaged or (contents.items and not is_whole(contents.items)):
        return unwrap(kind, data.rstrip(b"\0"))
    return contents
