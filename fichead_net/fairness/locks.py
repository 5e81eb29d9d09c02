"""The blind deal's arithmetic. A card is a point, and a lock multiplies it by a secret scalar.

Locks commute, so they can come off in any order. All the group operations are libsodium's.

Two seats lock a pack of three cards. With both their keys for a place, its card can be read:

>>> ann = Locks(b"table", b"Ann's link", size=3)
>>> bob = Locks(b"table", b"Bob's link", size=3)
>>> pack = bob.first_round(ann.first_round(face_up((10, 20, 30))))
>>> pack = bob.second_round(ann.second_round(pack))
>>> sorted(unlock(pack[place], (ann.keys[place], bob.keys[place])) for place in range(3))
[10, 20, 30]
>>> print(unlock(pack[0], (ann.keys[0],)))
None
"""

from functools import cache, lru_cache, reduce
from itertools import starmap
from weakref import WeakValueDictionary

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
"""A pack, face up or locked, with the top card first."""

_WIDE = 64  # a scalar is reduced from twice its own size, which leaves no bias to speak of

# The table, its bots and its guests share a process, and all do the same sums. So the answers for
# a hand or two are kept, by everything that went into them, which changes no check's outcome.
# Only what is public is kept like that. A secret lasts as long as the hand that holds it.
ROUNDS_KEPT = 24


@cache
def _cards() -> dict[bytes, Card]:
    """A point for each card. Each comes from a hash, so none is a known multiple of another."""
    return {crypto_core_ed25519_from_uniform(digest("card", bytes([card]))): card for card in PACK}


def face_up(pack: Cards) -> Points:
    """The pack before anyone has locked it."""
    points = list(_cards())
    return tuple(points[card] for card in pack)


@lru_cache(maxsize=ROUNDS_KEPT)
def are_points(points: Points) -> bool:
    """Whether all are different, and all are in the prime-order group."""
    all_different = len(set(points)) == len(points)
    return all_different and all(map(crypto_core_ed25519_is_valid_point, points))


def is_key(key: bytes) -> bool:
    """Whether `key` is a reduced scalar that has an inverse."""
    return any(key) and crypto_core_ed25519_scalar_reduce(key.ljust(_WIDE, b"\0")) == key


def unlock(point: bytes, keys: tuple[bytes, ...]) -> Card | None:
    """Take every lock off at once. None if what is left is no card."""
    product = reduce(crypto_core_ed25519_scalar_mul, keys)
    inverse = crypto_core_ed25519_scalar_invert(product)
    return _cards().get(crypto_scalarmult_ed25519_noclamp(inverse, point))


unlock_in_public = lru_cache(maxsize=len(PACK))(unlock)
"""As `unlock`, for a card that has been played, all of whose keys are in the records."""


def held_link(table_id: bytes, first_seed: bytes, table_link: bytes, seat: int) -> bytes:
    """The link with which the table plays a held seat. Nothing in it is the host's to choose."""
    return derive("held", table_id, bytes([seat]) + first_seed + table_link)


class Locks:
    """What one seat's link gives it for one shuffle: an order, a pack key and a key to each place.

    Nothing else goes in, so whoever is shown the link at the close can do the same locks again.
    """

    def __init__(self, table_id: bytes, link: bytes, size: int) -> None:
        self.order = shuffled(tuple(range(size)), derive("blind-order", table_id, link))
        stream = keystream(derive("blind-keys", table_id, link), _WIDE)
        self._pack_key = crypto_core_ed25519_scalar_reduce(next(stream))
        self.keys = [crypto_core_ed25519_scalar_reduce(next(stream)) for _ in range(size)]
        undo = crypto_core_ed25519_scalar_invert(self._pack_key)
        self._swaps = tuple(crypto_core_ed25519_scalar_mul(key, undo) for key in self.keys)
        self._done: dict[tuple[Points, Points], Points] = {}

    def first_round(self, points: Points) -> Points:
        """Lock every card with the one pack key, and shuffle."""
        shuffled_points = tuple(points[at] for at in self.order)
        return self._locked(shuffled_points, (self._pack_key,) * len(self.order))

    def second_round(self, points: Points) -> Points:
        """Swap the pack key for a key to each place, so that one card can be opened alone."""
        return self._locked(points, self._swaps)

    def _locked(self, points: Points, keys: tuple[bytes, ...]) -> Points:
        if (points, keys) not in self._done:
            pairs = zip(keys, points, strict=True)
            self._done[points, keys] = tuple(starmap(crypto_scalarmult_ed25519_noclamp, pairs))
        return self._done[points, keys]


_in_use: WeakValueDictionary[tuple[bytes, bytes, int], Locks] = WeakValueDictionary()


def locks_for(table_id: bytes, link: bytes, size: int) -> Locks:
    """A link's locks, cached weakly so that the secret link is forgotten once out of use."""
    locks = _in_use.get((table_id, link, size)) or Locks(table_id, link, size)
    _in_use[table_id, link, size] = locks
    return locks


revealed_locks = lru_cache(maxsize=ROUNDS_KEPT)(locks_for)
"""As `locks_for`, for a link that a close has made public."""
