"""A record is the hash of the record before it, an entry, and the table's signature over both."""

from fichead_net.fairness.keys import HASH_SIZE, SIGNATURE_SIZE, SigningKey, digest, is_signed
from fichead_net.transcript.codec import encode
from fichead_net.transcript.entries import Entry

NOTHING_BEFORE = bytes(HASH_SIZE)
RECORDS_AT_THE_START = 2  # the opening and the roster, which a table saves before it sends either


def sign_record(key: SigningKey, before: bytes, entry: Entry) -> bytes:
    """The record that puts `entry` after the one whose hash is `before`."""
    signed = before + encode(entry)
    return signed + key.sign("record", signed)


def is_signed_record(key: bytes, record: bytes) -> bool:
    return is_signed(key, "record", record[:-SIGNATURE_SIZE], record[-SIGNATURE_SIZE:])


def hash_before(record: bytes) -> bytes:
    return record[:HASH_SIZE]


def body_of(record: bytes) -> bytes:
    """The entry, still encoded."""
    return record[HASH_SIZE:-SIGNATURE_SIZE]


def record_hash(record: bytes) -> bytes:
    """A record's hash. It covers the hash before, and so stands for the game up to here."""
    return digest("record-hash", record)
