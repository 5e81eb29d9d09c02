"""Telling a record that a power cut left half written from one that was changed.

A disk can make a file longer before it has written what goes there. After a power cut the file
then ends in zeros, perhaps from the middle of a record whose length is sound.
"""

from msgspec.structs import replace

from fichead_net.board.findings import Fault
from fichead_net.board.verifier import open_game
from fichead_net.transcript.container import Contents, Ending, wrap
from fichead_net.transcript.records import is_signed_record

# A signature ends with the top byte of a number that is barely over 2**252.
_OTHER_LAST_BYTES = [bytes([value]) for value in range(1, 17)]


def without_a_zeroed_record(contents: Contents) -> Contents:
    """The same contents, but with a last record that runs into zeros counted as torn."""
    records = contents.items
    nothing_follows = contents.ending in (Ending.CLEAN, Ending.ZEROS)
    if not (records and nothing_follows and _is_zeroed(records[-1], opening=records[0])):
        return contents
    whole = contents.whole - len(wrap(records[-1]))
    return replace(contents, items=records[:-1], whole=whole, ending=Ending.TORN)


def _is_zeroed(record: bytes, opening: bytes) -> bool:
    if not record.endswith(b"\0"):
        return False
    try:
        key = open_game(opening).opening.key
    except Fault:
        return True  # either this is the opening, or the checks will never reach it
    if is_signed_record(key, record):
        return False
    if record.endswith(b"\0\0"):
        return True
    # One signature in 16 ends in a zero of its own. That must not excuse a change before it.
    return any(is_signed_record(key, record[:-1] + last) for last in _OTHER_LAST_BYTES)
