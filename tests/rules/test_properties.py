"""What holds in every game. A `check_` function is run as things are, and then with a fault."""

from itertools import combinations, islice
from random import Random

import pytest
from msgspec.structs import replace

from fichead_net.fairness.commitments import CHAIN_LENGTH
from fichead_net.rules import tricks
from fichead_net.rules.cards import PACK, ranks, without
from fichead_net.rules.hand import Phase
from fichead_net.rules.house import HouseRule
from fichead_net.rules.layout import Layout
from fichead_net.rules.tricks import IllegalMoveError
from tests.support.games import decisions, played, positions


def test_each_card_is_in_exactly_one_place():
    for seed in range(40):
        for layout in positions(Random(seed)):
            places = [*layout.holdings, *layout.discards, layout.game.scoring_cards]
            places += [play.cards for play in layout.hand.plays]
            places.append(layout.deck[len(layout.deck) - layout.hand.stock :])
            assert sorted(card for place in places for card in place) == list(PACK)
            for seat, holding in enumerate(layout.holdings):
                assert len(holding) == layout.hand.held_by(seat)


def by_the_book(situation):
    """The choices of ranks that docs/rules.md allows, worked out with none of the engine's code.

    The engine's list and its check both ask `is_legal`, so they would agree even on a wrong rule.
    """
    held = ranks(situation.holding)
    best = ranks(situation.hand.to_beat)
    if not best:
        sets = {(one,) * count for one in held for count in range(1, held.count(one) + 1)}
        return sets - {held}
    covering = {
        play
        for play in combinations(held, len(best))
        if not any(mine < theirs for mine, theirs in zip(play, best, strict=True))
    }
    if covering and HouseRule.MUST_COVER in situation.game.rules:
        return covering
    return covering | {held[: len(best)]}


def accepted_plays(layout):
    holding = layout.holdings[layout.hand.turn]
    accepted = set()
    for count in range(6 if len(holding) < 9 else 5):
        for play in combinations(holding, count):
            try:
                layout.move(play)
            except IllegalMoveError:
                continue
            accepted.add(ranks(play))
    return accepted


def check_legal_plays():
    for seed, rules in enumerate([(), (HouseRule.MUST_COVER,), ()]):
        for layout in decisions(Random(seed), rules=rules):
            situation = layout.situation(layout.hand.turn)
            if situation.exchanging:
                continue
            allowed = by_the_book(situation)
            assert accepted_plays(layout) == allowed
            assert [ranks(play) for play in situation.legal_plays()] == sorted(allowed)
            assert ranks(situation.stand_in_move()) in allowed


def test_the_plays_that_are_listed_and_those_that_are_accepted_are_those_that_the_rules_allow():
    check_legal_plays()


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("covers", lambda play, best: sum(ranks(play)) >= sum(ranks(best))),
        ("covers", lambda play, best: all(map(int.__ge__, play, best))),
        ("LEAD_SIZES", range(1, 3)),
    ],
    ids=["by the total", "suits count", "no triples listed"],
)
def test_a_wrong_rule_of_play_is_caught(monkeypatch, name, fault):
    monkeypatch.setattr(tricks, name, fault)
    with pytest.raises(AssertionError):
        check_legal_plays()


def with_other_hidden_cards(layout, seat, rng):
    """A layout that `seat` could not tell from this one, with what it has not seen reshuffled."""
    hidden = without(layout.deck, layout.holdings[seat] + layout.discards[seat] + played(layout))
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))

    def swapped(cards):
        return tuple(swap.get(card, card) for card in cards)

    return replace(
        layout,
        deck=swapped(layout.deck),
        holdings=tuple(map(swapped, layout.holdings)),
        discards=tuple(map(swapped, layout.discards)),
    )


def check_situations_hide():
    rng = Random(5)
    for layout in islice(decisions(rng, players=4), 0, 120, 3):
        for seat in layout.hand.order:
            other = with_other_hidden_cards(layout, seat, rng)
            assert other.situation(seat) == layout.situation(seat)


def test_a_seats_situation_is_the_same_whatever_the_hidden_cards_are():
    check_situations_hide()


@pytest.mark.parametrize(
    "leak",
    [lambda layout: sum(layout.discards, ()), lambda layout: layout.deck[-1:]],
    ids=["everyone's discards", "the bottom card"],
)
def test_a_situation_that_shows_a_hidden_card_is_caught(monkeypatch, leak):
    honest = Layout.situation

    def leaky(layout, seat):
        return replace(honest(layout, seat), discarded=leak(layout))

    monkeypatch.setattr(Layout, "situation", leaky)
    with pytest.raises(AssertionError):
        check_situations_hide()


@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.slow
def test_the_game_ends_long_before_the_chain_does(players):
    for seed in range(20):
        last = list(islice(positions(Random(seed), players=players), 5000))[-1]
        assert last.hand.phase is Phase.SHOWDOWN
        assert last.game.score(last.showdown()).winners
        assert last.hand.number < CHAIN_LENGTH // 2
