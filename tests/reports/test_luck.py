"""The figures under "Who had the luck"."""

from random import Random

import pytest

from fichead_net.board.news import Closed
from fichead_net.reports.luck import luck
from fichead_net.rules.cards import PACK
from fichead_net.rules.game import Game
from fichead_net.rules.layout import Layout

GAME = Game.start(2, 1)


def test_luck_is_what_chance_would_give():
    def hand(deck):
        return Closed(Layout.deal(GAME, tuple(deck)), (), None, GAME, True)

    best = luck([(hand(PACK[:8] + PACK[:7:-1]), 0)])
    assert (best.good, best.expected) == (7, pytest.approx(7 * 16 / 52))
    assert best.better_than > 0.99
    rng = Random(1)
    shares = [
        luck([(hand(rng.sample(PACK, 52)), 0) for _ in range(4)]).better_than for _ in range(600)
    ]
    assert sum(shares) / 600 == pytest.approx(0.5, abs=0.04)
    assert sum(not 0.1 < share < 0.9 for share in shares) / 600 == pytest.approx(0.2, abs=0.07)
