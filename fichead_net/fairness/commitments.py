"""Promises that can be checked later: a chain of links, and the seal on a discard."""

from fichead_net.fairness.keys import SigningKey, digest
from fichead_net.rules.cards import Cards

CHAIN_LENGTH = 64  # enough for the draw, the most hands that a game can have, and 30 restarts


class Secret:
    """All that one party keeps to itself for one game, grown from 32 random bytes.

    Only the root need be saved: after a crash it gives the same key, links and salts again.
    """

    def __init__(self, root: bytes) -> None:
        self.root = root
        self.key = SigningKey(digest("secret-key", root))
        self.links = chain(digest("secret-chain", root))
        self.tip = digest("link", self.links[0])  # public; it commits to every link

    def salt(self, shuffle: int, seat: int) -> bytes:
        """The salt for one discard's seal.

        Without it, anyone could open a seal by trying every possible discard.
        """
        return digest("secret-salt", self.root + bytes([shuffle, seat]))


def chain(last: bytes) -> tuple[bytes, ...]:
    """A hash chain. Each link is the hash of the next, so one gives away none that follow."""
    links = [last]
    while len(links) < CHAIN_LENGTH:
        links.append(digest("link", links[-1]))
    return tuple(reversed(links))


def is_link(link: bytes, number: int, tip: bytes) -> bool:
    """Whether `link` is the one that `tip` promised for shuffle `number`.

    >>> secret = Secret(root=bytes(32))
    >>> is_link(secret.links[3], 3, secret.tip)
    True
    >>> is_link(secret.links[3], 4, secret.tip)
    False
    """
    for _ in range(number + 1):
        link = digest("link", link)
    return link == tip


def seal(salt: bytes, cards: Cards) -> bytes:
    """A commitment to a discard, which hides the cards until the salt is shown."""
    return digest("discard", salt + bytes(cards))
