"""Labelled hashes and signatures, so that nothing made for one purpose can serve another."""

from hashlib import sha256

from nacl.bindings import crypto_sign, crypto_sign_open, crypto_sign_seed_keypair
from nacl.exceptions import BadSignatureError

HASH_SIZE = 32
SIGNATURE_SIZE = 64


def labelled(label: str, data: bytes) -> bytes:
    return b"fichead/1/%b\0%b" % (label.encode(), data)


def digest(label: str, data: bytes) -> bytes:
    return sha256(labelled(label, data)).digest()


class SigningKey:
    def __init__(self, seed: bytes) -> None:
        self.public, self._private = crypto_sign_seed_keypair(seed)

    def sign(self, label: str, data: bytes) -> bytes:
        return crypto_sign(labelled(label, data), self._private)[:SIGNATURE_SIZE]


def is_signed(key: bytes, label: str, data: bytes, signature: bytes) -> bool:
    if len(key) != HASH_SIZE or len(signature) != SIGNATURE_SIZE:
        return False
    try:
        crypto_sign_open(signature + labelled(label, data), key)
    except BadSignatureError:
        return False
    return True
