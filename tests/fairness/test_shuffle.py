"""The shuffle is uniform, and each promise and signature serves one purpose."""

from collections import Counter
from hashlib import sha256
from itertools import permutations
from random import Random

import pytest

from fichead_net.fairness.commitments import Secret, is_link
from fichead_net.fairness.keys import SigningKey, is_signed
from fichead_net.fairness.shuffle import below, next_seed, shuffled
from fichead_net.rules.cards import PACK


def chi_squared_z(counts, cells, freedom, scale=1):
    expected = sum(counts.values()) / len(cells)
    statistic = scale * sum((counts[cell] - expected) ** 2 / expected for cell in cells)
    return (statistic - freedom) / (2 * freedom) ** 0.5


def is_uniform(shuffle):
    """Every card in every place, and every order of a small pack."""
    rng = Random(22)
    places = Counter(
        pair for _ in range(6000) for pair in enumerate(shuffle(PACK, rng.randbytes(32)))
    )
    orders = Counter(shuffle(PACK[:4], rng.randbytes(32)) for _ in range(6000))
    cells = [(place, card) for place in PACK for card in PACK]
    return (
        abs(chi_squared_z(places, cells, 51 * 51, 51 / 52)) < 4
        and chi_squared_z(orders, list(permutations(PACK[:4])), 23) < 5
    )


def swapping(choose):
    def shuffle(pack, seed):
        rng, deck = Random(seed), list(pack)
        for place in range(len(deck) - 1, 0, -1):
            other = choose(rng, place, len(deck))
            deck[place], deck[other] = deck[other], deck[place]
        return tuple(deck)

    return shuffle


def test_the_shuffle_is_uniform():
    assert is_uniform(shuffled)


@pytest.mark.parametrize(
    "choose",
    [
        lambda rng, place, size: rng.randrange(size),
        lambda rng, place, size: rng.randrange(place),
        lambda rng, place, size: rng.randrange(64) % (place + 1),
    ],
    ids=["swaps with any place", "never leaves a card be", "takes a plain remainder"],
)
def test_a_biased_shuffle_fails_the_same_test(choose):
    assert not is_uniform(swapping(choose))


def test_words_that_would_favour_low_values_are_skipped():
    limit = 2**32 - 2**32 % 52
    assert below(52, iter([limit, 2**32 - 1, 7])) == 7
    assert below(52, iter([limit - 1])) == 51


def test_every_ingredient_changes_the_seed():
    a, b, c, d, e, x = (bytes([n]) * 32 for n in range(1, 7))
    variants = [
        (a, 1, b, [c, d], e),
        (x, 1, b, [c, d], e),
        (a, 2, b, [c, d], e),
        (a, 1, x, [c, d], e),
        (a, 1, b, [d, c], e),
        (a, 1, b, [c, None], e),
        (a, 1, b, [None, c], e),
        (a, 1, b, [c, d], x),
    ]
    assert len({next_seed(*variant) for variant in variants}) == len(variants)


def test_a_link_fits_only_its_own_place_in_its_own_chain():
    secret, other = Secret(b"a" * 32), Secret(b"b" * 32)
    assert [number for number in range(64) if is_link(secret.links[5], number, secret.tip)] == [5]
    assert not is_link(secret.links[5], 5, other.tip)


def test_no_salt_is_used_twice_or_shared_with_another_secret():
    secrets = Secret(b"a" * 32), Secret(b"b" * 32)
    salts = {one.salt(k, seat) for one in secrets for k in range(4) for seat in range(4)}
    assert len(salts) == 32


def test_a_signature_serves_only_its_own_label():
    key = SigningKey(bytes(32))
    signature = key.sign("move", b"data")
    assert is_signed(key.public, "move", b"data", signature)
    assert not is_signed(key.public, "aside", b"data", signature)
    assert not is_signed(key.public, "move", b"data", signature[:-1])
    assert not is_signed(key.public[:-1], "move", b"data", signature)
    assert not is_signed(
        key.public + b"x", "move", b"data", signature
    )  # libsodium would not see it


def test_a_saved_root_gives_the_same_secrets_in_every_release():
    """Otherwise an upgrade in mid-game would lose a seat, or the cards that it had discarded."""
    root = bytes(range(32))
    secret = Secret(root)
    assert secret.key.public == SigningKey(sha256(b"fichead/1/secret-key\0" + root).digest()).public
    assert secret.links[-1] == sha256(b"fichead/1/secret-chain\0" + root).digest()
    assert secret.salt(3, 1) == sha256(b"fichead/1/secret-salt\0" + root + b"\3\1").digest()
