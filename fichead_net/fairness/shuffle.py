"""From everyone's links to one deck."""

from collections.abc import Iterator, Sequence
from struct import iter_unpack

from cryptography.hazmat.primitives.ciphers import Cipher
from cryptography.hazmat.primitives.ciphers.algorithms import ChaCha20
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from fichead_net.fairness.keys import HASH_SIZE, digest, labelled
from fichead_net.rules.cards import PACK, Cards

NO_SEED = bytes(HASH_SIZE)
MARK_LENGTH = 8


def derive(label: str, table_id: bytes, material: bytes) -> bytes:
    return HKDF(SHA256(), HASH_SIZE, salt=table_id, info=labelled(label, b"")).derive(material)


def next_seed(
    table_id: bytes, shuffle: int, before: bytes, links: Sequence[bytes | None], own: bytes
) -> bytes:
    """No time, move or order of arrival goes in: there is nothing here for anyone to steer."""
    seats = b"".join(b"\1" + link if link else b"\0" for link in links)
    return derive("seed", table_id, bytes([shuffle]) + before + own + seats)


def keystream(seed: bytes, size: int) -> Iterator[bytes]:
    cipher = Cipher(ChaCha20(seed, bytes(16)), mode=None).encryptor()
    while True:
        yield cipher.update(bytes(size))


def below(bound: int, words: Iterator[int]) -> int:
    """Words past the last whole multiple of `bound` are skipped: they would favour low values."""
    limit = 2**32 - 2**32 % bound
    while (word := next(words)) >= limit:
        pass
    return word % bound


def shuffled(pack: Cards, seed: bytes) -> Cards:
    """Fisher–Yates, from the bottom of the pack up."""
    words = (word for block in keystream(seed, 256) for (word,) in iter_unpack("<I", block))
    deck = list(pack)
    for place in range(len(deck) - 1, 0, -1):
        other = below(place + 1, words)
        deck[place], deck[other] = deck[other], deck[place]
    return tuple(deck)


def mark(record_hash: bytes) -> Cards:
    """A hash as eight cards, to be compared aloud."""
    return shuffled(PACK, digest("mark", record_hash))[:MARK_LENGTH]
