"""Labelled hashes and signatures, so that nothing made for one purpose can serve another."""

from functools import lru_cache
from hashlib import sha256

from nacl.bindings import crypto_sign, crypto_sign_open, crypto_sign_seed_keypair
from nacl.exceptions import BadSignatureError

HASH_SIZE = 32
SIGNATURE_SIZE = 64
SIGNATURES_KEPT = 64  # cached checks, so that seats in one process verify each only once


def labelled(label: str, data: bytes) -> bytes:
    r"""The data behind its label. No label holds a zero byte, so the result is unambiguous.

    >>> labelled("move", b"data")
    b'fichead/1/move\x00data'
    """
    return b"fichead/1/%b\0%b" % (label.encode(), data)


def digest(label: str, data: bytes) -> bytes:
    """SHA-256, for the one purpose that `label` names."""
    return sha256(labelled(label, data)).digest()


class SigningKey:
    """An Ed25519 key pair. A signature is good only under the label that it was made with.

    >>> key = SigningKey(seed=bytes(32))
    >>> signature = key.sign("move", b"data")
    >>> is_signed(key.public, "move", b"data", signature)
    True
    >>> is_signed(key.public, "aside", b"data", signature)
    False
    """

    def __init__(self, seed: bytes) -> None:
        self.public, self._private = crypto_sign_seed_keypair(seed)

    def sign(self, label: str, data: bytes) -> bytes:
        signature_and_message = crypto_sign(labelled(label, data), self._private)
        return signature_and_message[:SIGNATURE_SIZE]


@lru_cache(maxsize=SIGNATURES_KEPT)
def is_signed(key: bytes, label: str, data: bytes, signature: bytes) -> bool:
    """Whether a signature is good.

    It uses libsodium, as OpenSSL would take a small-order key, under which one signature fits every
    message.
    """
    if len(key) != HASH_SIZE or len(signature) != SIGNATURE_SIZE:
        return False
    try:
        crypto_sign_open(signature + labelled(label, data), key)
    except BadSignatureError:
        return False
    return True
