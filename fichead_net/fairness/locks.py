"""The blind deal's arithmetic. A card is a point, and a lock multiplies it by a secret scalar.

Locks commute, so they can come off in any order. All the group operations are libsodium's.
"""

from collections.abc import Iterable
from functools import cache, reduce

from nacl.bindings import (
    crypto_core_ed25519_from_uniform,
    crypto_core_ed25519_is_valid_point,
    crypto_core_ed25519_scalar_invert,
    crypto_core_ed25519_scalar_mul,
    crypto_core_ed25519_scalar_reduce,
    crypto_scalarmult_ed25519_noclamp,
)

from fichead_net.fairness.keys import digest
from fichead_net.fairness.shuffle import derive, keystream, shuffled
from fichead_net.rules.cards import PACK, Card, Cards

Points = tuple[bytes, ...]


@cache
def _cards() -> dict[bytes, Card]:
    return {crypto_core_ed25519_from_uniform(digest("card", bytes([card]))): card for card in PACK}


def face_up(pack: Cards) -> Points:
    points = list(_cards())
    return tuple(points[card] for card in pack)


def are_points(points: Points) -> bool:
    """Whether all are different, and all are in the prime-order group."""
    return len(set(points)) == len(points) and all(map(crypto_core_ed25519_is_valid_point, points))


def is_key(key: bytes) -> bool:
    """Whether `key` is a reduced scalar that has an inverse."""
    return any(key) and crypto_core_ed25519_scalar_reduce(key + bytes(32)) == key


def unlock(point: bytes, keys: Iterable[bytes]) -> Card | None:
    """Take every lock off at once. None if what is left is no card."""
    inverse = crypto_core_ed25519_scalar_invert(reduce(crypto_core_ed25519_scalar_mul, keys))
    return _cards().get(crypto_scalarmult_ed25519_noclamp(inverse, point))


class Locks:
    """What one seat's link gives it for one shuffle."""

    def __init__(self, table_id: bytes, link: bytes, size: int) -> None:
        self.order = shuffled(tuple(range(size)), derive("blind-order", table_id, link))
        stream = keystream(derive("blind-keys", table_id, link), 64)
        self._pack_key, *self.keys = (
            crypto_core_ed25519_scalar_reduce(next(stream)) for _ in range(size + 1)
        )

    def first_round(self, points: Points) -> Points:
        """Lock every card with the one pack key, and shuffle."""
        key = self._pack_key
        return tuple(crypto_scalarmult_ed25519_noclamp(key, points[at]) for at in self.order)

    def second_round(self, points: Points) -> Points:
        """Swap the pack key for a key to each place."""
        undo = crypto_core_ed25519_scalar_invert(self._pack_key)
        return tuple(
            crypto_scalarmult_ed25519_noclamp(crypto_core_ed25519_scalar_mul(key, undo), point)
            for key, point in zip(self.keys, points, strict=True)
        )
