"""Whole games on the bare engine, for property tests."""

from fichead_net.rules.game import Game
from fichead_net.rules.hand import Phase
from fichead_net.rules.house import HouseRule
from fichead_net.rules.layout import Layout


def random_move(situation, rng):
    """Any legal move, so that games reach positions that no sensible bot would."""
    if situation.exchanging:
        count = rng.randint(0, situation.hand.max_discard)
        return tuple(sorted(rng.sample(situation.holding, count)))
    return rng.choice(situation.legal_plays())


def positions(rng, choose=random_move, players=None, rules=None):
    """Every layout of one game, showdowns included. What is not given is chosen by `rng`."""
    players = players or rng.randint(2, 6)
    if rules is None:
        rules = tuple(rule for rule in HouseRule if rng.random() < 0.3)
    game = Game.start(players, rng.randrange(players), rules)
    while not game.winners:
        layout = Layout.deal(game, tuple(rng.sample(game.pack, len(game.pack))))
        while layout.hand.phase is not Phase.SHOWDOWN:
            yield layout
            layout = layout.move(choose(layout.situation(layout.hand.turn), rng))
        yield layout
        game = game.score(layout.showdown())


def decisions(rng, choose=random_move, players=None, rules=None):
    """The positions in which someone must move."""
    layouts = positions(rng, choose, players, rules)
    return (layout for layout in layouts if layout.hand.phase is not Phase.SHOWDOWN)


def played(layout):
    return tuple(card for play in layout.hand.plays for card in play.cards)
