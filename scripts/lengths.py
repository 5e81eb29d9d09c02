"""Measure how long games are, for the figures in fichead_net/ui/lengths.py.

Bots of the normal level play, and their decisions, tricks and hands are counted. The table's own
pauses are added at the usual pace, and each decision is taken to cost a person DECIDING seconds.
"""

from random import Random
from statistics import median

from fichead_net.board.news import Closed, TrickWon
from fichead_net.bots.search import usual_move
from fichead_net.options import PACE
from fichead_net.rules.cards import PACK
from fichead_net.rules.game import MAX_PLAYERS, MIN_PLAYERS, Game
from fichead_net.rules.hand import Phase
from fichead_net.rules.house import HouseRule, HouseRules
from fichead_net.rules.layout import Layout
from fichead_net.table.pacing import PAUSES

GAMES = 500
DECIDING = 4.0


def minutes(players: int, rules: HouseRules, rng: Random) -> float:
    game = Game.start(players, rng.randrange(players), rules)
    seconds = 0.0
    while not game.winners:
        deck = [card for card in rng.sample(PACK, len(PACK)) if card in game.pack]
        layout = Layout.deal(game, tuple(deck))
        while layout.hand.phase is not Phase.SHOWDOWN:
            layout = layout.move(usual_move(layout.situation(layout.hand.turn)))
            seconds += DECIDING
        paces = len(layout.hand.tricks) * PAUSES[TrickWon].everyone + PAUSES[Closed].everyone
        seconds += paces * PACE
        game = game.score(layout.showdown())
    return seconds / 60


def main() -> None:
    rng = Random(22)
    for players in range(MIN_PLAYERS, MAX_PLAYERS + 1):
        full, short = (
            round(median(minutes(players, rules, rng) for _ in range(GAMES)))
            for rules in ((), (HouseRule.FIRST_OUT,))
        )
        print(f"{players}: Minutes(full={full}, short={short}),")


if __name__ == "__main__":
    main()
