"""SPAKE2, bound to the table's certificate: a relay has another, so its keys never match."""

import unicodedata
from collections.abc import Callable

from msgspec import Struct

from fichead_net.fairness.keys import labelled
from fichead_net.fairness.shuffle import derive

Entropy = Callable[[int], bytes]
"""Gives that many secret random bytes."""

MESSAGE_SIZE = 33


class Proofs(Struct, frozen=True):
    """What each end shows. Only when they match is the password known to be shared."""

    table: bytes
    guest: bytes


class KeyAgreement:
    """One end of one try at the password: send `message`, and `finish` with the other end's.

    A wrong password raises nothing. It gives the two ends different proofs:

    >>> from secrets import token_bytes
    >>> table = KeyAgreement("thistle", b"certificate", token_bytes, table=True)
    >>> guest = KeyAgreement("nettle", b"certificate", token_bytes, table=False)
    >>> table.finish(guest.message) == guest.finish(table.message)
    False
    """

    def __init__(self, password: str, certificate: bytes, entropy: Entropy, *, table: bool) -> None:
        from spake2 import SPAKE2_A, SPAKE2_B  # slow to import, and most tables have no password

        # macOS and Windows can spell the same accent in different ways.
        word = unicodedata.normalize("NFC", password.strip()).encode(errors="replace")
        self._certificate = certificate
        side = SPAKE2_B if table else SPAKE2_A
        self._side = side(
            word,
            idA=labelled("guest", certificate),
            idB=labelled("table", certificate),
            entropy_f=entropy,
        )
        self.message: bytes = self._side.start()

    def finish(self, theirs: bytes) -> Proofs | None:
        """Finish the exchange, and give the proofs. None if their message is malformed."""
        if len(theirs) != MESSAGE_SIZE:  # the library would pass over bytes after the point
            return None
        try:
            key = self._side.finish(theirs)
        except Exception:  # the library's errors for a bad point share no narrower base
            return None
        return Proofs(
            table=derive("table-proof", self._certificate, key),
            guest=derive("guest-proof", self._certificate, key),
        )
