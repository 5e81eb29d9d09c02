"""Leaving a bad hand on purpose, simulated. scripts/folding.py runs more games."""

import pytest
from msgspec.structs import replace

from fichead_net.rules.game import Game
from scripts.folding import gains


def pays(players, games):
    found = gains(players, games).values()
    return any(gain.folding - gain.staying > 2 * gain.error for gain in found)


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 4, 6])
def test_folding_bad_hands_wins_no_more_often_than_staying(players):
    assert not pays(players, games=500)


@pytest.mark.slow
def test_the_simulation_shows_that_a_free_redeal_would_pay(monkeypatch):
    monkeypatch.setattr(Game, "fold", lambda game, seat: replace(game))
    assert pays(2, games=150)
