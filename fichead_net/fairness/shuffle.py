"""From everyone's links to one deck: links to a seed, the seed to a stream, the stream to swaps.

Every step is fixed by protocol/shuffle.md, so that any program in any language gets the same deck.
`cryptography` is slow to import, so that waits for the first shuffle.
"""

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

_WORD_VALUES = 2**32
_WORDS_AT_A_TIME = 64  # enough for a whole pack, nearly always


def derive(label: str, table_id: bytes, material: bytes) -> bytes:
    """A key for one purpose at one table."""
    return HKDF(SHA256(), HASH_SIZE, salt=table_id, info=labelled(label, b"")).derive(material)


def next_seed(
    table_id: bytes, shuffle: int, before: bytes, links: Sequence[bytes | None], own: bytes
) -> bytes:
    """The seed for a shuffle. No time, move or order of arrival goes in, so no one can steer it."""
    seats = b"".join(map(_part, links))
    return derive("seed", table_id, bytes([shuffle]) + before + own + seats)


def _part(link: bytes | None) -> bytes:
    """One link's part of the seed. A missing link gets a marker, so that no other shifts."""
    return b"\1" + link if link else b"\0"


def keystream(seed: bytes, size: int) -> Iterator[bytes]:
    """Blocks of `size` bytes, without end."""
    counter_and_nonce = bytes(16)  # each seed makes only one stream, so zero is safe
    cipher = Cipher(ChaCha20(seed, counter_and_nonce), mode=None).encryptor()
    while True:
        yield cipher.update(bytes(size))


def below(bound: int, words: Iterator[int]) -> int:
    """A number from 0 up to `bound`, each as likely as the next.

    Words past the last whole multiple of `bound` are skipped: they would favour low values.

    >>> below(52, iter([2**32 - 1, 59]))
    7
    """
    limit = _WORD_VALUES - _WORD_VALUES % bound
    word = next(words)
    while word >= limit:
        word = next(words)
    return word % bound


def _words(seed: bytes) -> Iterator[int]:
    for block in keystream(seed, 4 * _WORDS_AT_A_TIME):
        for (word,) in iter_unpack("<I", block):
            yield word


def shuffled(pack: Cards, seed: bytes) -> Cards:
    """Fisher–Yates, from the bottom of the pack up."""
    words = _words(seed)
    deck = list(pack)
    for place in range(len(deck) - 1, 0, -1):
        other = below(place + 1, words)
        deck[place], deck[other] = deck[other], deck[place]
    return tuple(deck)


def mark(record_hash: bytes) -> Cards:
    """A hash as eight cards, to be compared aloud. It has about 45 bits."""
    return shuffled(PACK, digest("mark", record_hash))[:MARK_LENGTH]
