"""Checks of a table's journal against its transcripts, to find notes that have been lost.

A journal that has lost its end looks just like one that was never longer. But the table saves
each note before any record that counts on it, so the records show what has gone.
"""

from contextlib import suppress
from pathlib import Path

from fichead_net.store.disk import StoreError
from fichead_net.store.home import game_name, past_games
from fichead_net.store.transcripts import read_records
from fichead_net.transcript.codec import DecodeError
from fichead_net.transcript.entries import (
    BlindClose,
    CallOff,
    Close,
    Discard,
    End,
    Entry,
    Move,
    Opening,
    StandIn,
    read_act,
    read_entry,
)
from fichead_net.transcript.records import RECORDS_AT_THE_START, body_of


def latest_game(home: Path, certificate: bytes) -> list[bytes]:
    """The records of the last game that this table dealt, if its file is still here."""
    for path in past_games(home):
        if (game_name(path) or "").endswith("-host"):
            with suppress(StoreError):
                records = read_records(path)
                opening = entry_in(records[0]) if records else None
                if isinstance(opening, Opening) and opening.certificate == certificate:
                    return records
    return []


def is_under_way(records: list[bytes]) -> bool:
    return len(records) > RECORDS_AT_THE_START and not has_ended(records)


def has_ended(records: list[bytes]) -> bool:
    return isinstance(entry_in(records[-1]), End | CallOff)


def unopened_seals(records: list[bytes]) -> set[bytes]:
    """The seals on the discards of the hand in play, which the table must open at its close."""
    seals = set()
    for record in reversed(records):
        match entry_in(record):
            case Close() | BlindClose():
                break
            case StandIn(act=Discard(seal=seal)):
                seals.add(seal)
            case Move(body=body):
                with suppress(DecodeError):
                    if isinstance(act := read_act(body), Discard):
                        seals.add(act.seal)
    return seals


def entry_in(record: bytes) -> Entry | None:
    """A record's entry. None if it cannot be read, which is for the verifier to judge."""
    try:
        return read_entry(body_of(record))
    except DecodeError:
        return None
