"""Does it pay to walk out of a bad hand? Each way of folding, beside staying, on the same deals.

    .venv/bin/python -m scripts.folding [GAMES]

Everyone plays as the `normal` bot does. Seat 0 folds when its policy says so, and is back for the
very next hand, which is the best that an absence can do.
"""

import sys
from collections.abc import Callable
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from fichead_net.bots.search import usual_move
from fichead_net.rules.cards import ACE, QUEEN, TEN, rank
from fichead_net.rules.game import Game
from fichead_net.rules.hand import Phase
from fichead_net.rules.layout import Layout
from fichead_net.rules.situation import Situation

Policy = Callable[[Situation], bool]
"""Whether to fold. It is asked before every move, and when only the last cards are left."""


def stay(now: Situation) -> bool:
    return False


def last_card_from(least: int) -> Policy:
    return lambda now: now.hand.phase is Phase.SHOWDOWN and rank(now.holding[0]) >= least


def no_low_card(now: Situation) -> bool:
    return not now.exchanging and rank(now.holding[0]) >= TEN


POLICIES = {
    "a last ace": last_card_from(ACE),
    "a last queen or higher": last_card_from(QUEEN),
    "nothing below a 10": no_low_card,
}


class Gain(NamedTuple):
    """Shares of games won, and the standard error of their difference."""

    staying: float
    folding: float
    error: float


def share_won(players: int, seed: int, folds: Policy) -> float:
    rng = Random(seed)
    game = Game.start(players, dealer=seed % players)
    while not game.winners:
        layout = Layout.deal(game, tuple(rng.sample(game.pack, len(game.pack))))
        game = _play_hand(layout, folds)
    return (0 in game.winners) / len(game.winners)


def _play_hand(layout: Layout, folds: Policy) -> Game:
    while not (0 in layout.hand.order and folds(layout.situation(0))):
        if layout.hand.phase is Phase.SHOWDOWN:
            return layout.game.score(layout.showdown())
        layout = layout.move(usual_move(layout.situation(layout.hand.turn)))
    return layout.game.fold(0)


def gains(players: int, games: int) -> dict[str, Gain]:
    staying = [share_won(players, seed, stay) for seed in range(games)]
    found = {}
    for name, policy in POLICIES.items():
        folding = [share_won(players, seed, policy) for seed in range(games)]
        differences = [one - other for one, other in zip(folding, staying, strict=True)]
        found[name] = Gain(fmean(staying), fmean(folding), stdev(differences) / sqrt(games))
    return found


def main(games: int = 10_000) -> None:
    for players in (2, 4, 6):
        for name, gain in gains(players, games).items():
            print(
                f"{players} players, folding {name}: {gain.folding:.1%} against "
                f"{gain.staying:.1%} for staying (± {2 * gain.error:.1%})",
                flush=True,
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
