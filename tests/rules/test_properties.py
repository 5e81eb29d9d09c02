from itertools import combinations, islice
from random import Random

import pytest

from fichead_net.fairness.commitments import CHAIN_LENGTH
from fichead_net.rules.cards import PACK, ranks
from fichead_net.rules.hand import Phase
from fichead_net.rules.tricks import IllegalMoveError
from tests.games import decisions, positions


def test_each_card_is_in_exactly_one_place():
    for seed in range(40):
        for layout in positions(Random(seed)):
            places = [*layout.holdings, *layout.discards, layout.game.scoring_cards]
            places += [play.cards for play in layout.hand.plays]
            places.append(layout.deck[len(layout.deck) - layout.hand.stock :])
            assert sorted(card for place in places for card in place) == list(PACK)
            for seat, holding in enumerate(layout.holdings):
                assert len(holding) == layout.hand.held_by(seat)


def test_a_move_is_accepted_if_and_only_if_it_is_listed_and_one_always_is():
    for seed in range(4):
        for layout in decisions(Random(seed)):
            situation = layout.situation(layout.hand.turn)
            if situation.exchanging:
                continue
            accepted = set()
            for count in range(6 if len(situation.holding) < 9 else 5):
                for play in combinations(situation.holding, count):
                    try:
                        layout.move(play)
                    except IllegalMoveError:
                        continue
                    accepted.add(ranks(play))
            assert accepted
            assert sorted(accepted) == [ranks(play) for play in situation.legal_plays()]
            assert ranks(situation.stand_in_move()) in accepted


@pytest.mark.parametrize("players", range(2, 7))
def test_the_game_ends_long_before_the_chain_does(players):
    for seed in range(20):
        last = list(islice(positions(Random(seed), players=players), 5000))[-1]
        assert last.hand.phase is Phase.SHOWDOWN
        assert last.game.score(last.showdown()).winners
        assert last.hand.number < CHAIN_LENGTH // 2
