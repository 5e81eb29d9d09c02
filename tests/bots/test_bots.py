import logging
from itertools import count, islice
from random import Random

import pytest
from msgspec.structs import replace

from fichead_net.bots import coach, heuristics
from fichead_net.bots.belief import Belief
from fichead_net.bots.levels import Level, beginner_move, choose, time_limit
from fichead_net.bots.playout import Policy, play_out
from fichead_net.bots.search import Search, usual_move
from fichead_net.rules.cards import PACK, from_codes, ranks, show_ranks, without
from fichead_net.rules.game import Game
from fichead_net.rules.hand import Phase
from fichead_net.rules.house import HouseRule
from fichead_net.rules.layout import Layout
from tests.games import decisions, positions


def after(guesses):
    """A search's clock that counts guesses, so that tests do not depend on speed."""
    ticks = count(1)
    return lambda: next(ticks) >= guesses


def player_for(layout):
    habits = heuristics.habits_for(len(layout.hand.order))
    return Policy(habits, HouseRule.MUST_COVER in layout.game.rules)


@pytest.mark.parametrize("level", Level)
def test_every_level_plays_legally_under_every_house_rule(level):
    def move(situation, rng):
        if level is Level.EXPERT:  # directly, so that a fault is not covered up
            return Search(situation, rng).best_move(after(3))
        return choose(level, situation, rng, after(1))

    for seed in range(6):
        last = list(positions(Random(seed), move))[-1]
        assert last.game.score(last.showdown()).winners


def test_the_fast_playout_agrees_with_the_engine():
    for seed in range(12):
        for layout in islice(decisions(Random(seed)), 0, None, 3):
            hand = layout.hand
            if hand.phase is not Phase.PLAY:
                continue
            place, trick, players = hand.order.index, hand.trick, len(hand.order)
            fast = play_out(
                [player_for(layout)] * players,
                [ranks(layout.holdings[seat]) for seat in hand.order],
                place(hand.turn),
                ranks(hand.to_beat),
                place(trick.best.seat if trick else hand.turn),
                players - len(trick.plays) if trick else 0,
            )
            while layout.hand.phase is Phase.PLAY:
                layout = layout.move(usual_move(layout.situation(layout.hand.turn)))
            assert fast == [ranks(layout.holdings[seat]) for seat in hand.order]


@pytest.mark.parametrize("level", Level)
def test_a_bots_choice_is_the_same_whatever_the_hidden_cards_are(level):
    for layout in islice(decisions(Random(5), players=4), 0, 120, 7):
        seat, rng = layout.hand.turn, Random(1)
        mine = layout.holdings[seat] + layout.discards[seat]
        hidden = without(layout.deck, mine + tuple(c for p in layout.hand.plays for c in p.cards))
        swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))

        def swapped(cards, swap=swap):
            return tuple(swap.get(card, card) for card in cards)

        other = replace(
            layout,
            deck=swapped(layout.deck),
            holdings=tuple(map(swapped, layout.holdings)),
            discards=tuple(map(swapped, layout.discards)),
        )
        assert other.holdings != layout.holdings
        moves = {
            choose(level, one.situation(seat), Random(9), after(20)) for one in (layout, other)
        }
        assert len(moves) == 1


def test_guesses_fit_all_that_has_been_seen():
    floors = 0
    for layout in islice(decisions(Random(3), players=3), 0, None, 4):
        situation, hand = layout.situation(layout.hand.turn), layout.hand
        seen = (
            situation.holding + situation.discarded + tuple(c for p in hand.plays for c in p.cards)
        )
        belief = Belief(situation, player_for(layout))
        for guess, rest in islice(belief.guesses(Random(1)), 5):
            theirs = [rank for rival in belief.rivals for rank in guess[rival.place]]
            assert sorted(theirs + rest) == list(ranks(without(layout.game.pack, seen)))
            for rival in belief.rivals:
                assert len(guess[rival.place]) == hand.held_by(hand.order[rival.place])
                assert guess[rival.place][0] >= rival.floor
                floors += rival.floor > 2
    assert floors > 10


def ending(mine, theirs):
    game, held = Game.start(2, 1), (from_codes(mine), from_codes(theirs))
    size = len(held[0])
    hand = replace(game.deal(), phase=Phase.PLAY, size=size, left=size)
    return Layout(game, hand, PACK, held, ((), ())).situation(0)


def test_a_short_ending_is_solved_without_sampling():
    class NoChance(Random):
        def random(self):
            raise AssertionError("it sampled")

    assert show_ranks(Search(ending("2C AS", "5D 6D"), NoChance()).best_move(after(1))) == "A"


def test_the_beginner_throws_away_aces_and_never_leads_a_set():
    game = Game.start(2, 1)
    situation = replace(ending("2C 2D 7C 7D 7H KS AS", "3C"), hand=game.deal())
    assert show_ranks(beginner_move(situation)) == "K A"
    assert show_ranks(beginner_move(ending("2C 7C 7D 7H", "3C"))) == "7"


def test_the_levels_are_in_order_of_strength():
    def hands_lost(first, second, deals):
        lost = [0, 0]
        for seed in range(deals):
            for flip in (0, 1):
                layout = Layout.deal(Game.start(2, 0), tuple(Random(seed).sample(PACK, 52)))
                while layout.hand.phase is not Phase.SHOWDOWN:
                    seat = layout.hand.turn
                    level = (first, second)[seat ^ flip]
                    layout = layout.move(
                        choose(level, layout.situation(seat), Random(seed), after(48))
                    )
                for seat, score in enumerate(layout.game.score(layout.showdown()).scores):
                    lost[seat ^ flip] += score
        return lost

    normal, easy = hands_lost(Level.NORMAL, Level.EASY, 60)
    expert, usual = hands_lost(Level.EXPERT, Level.NORMAL, 60)
    assert normal * 2 < easy
    assert expert < usual


def test_a_search_stops_when_its_time_is_up():
    situation, ticks = next(decisions(Random(1), players=6)), count()
    time_up = time_limit(lambda: next(ticks) / 100, think_ms=50)
    choose(Level.EXPERT, situation.situation(situation.hand.turn), Random(1), time_up)
    assert next(ticks) == 6


def test_a_failed_search_plays_the_normal_move_and_logs_no_card(monkeypatch, caplog):
    situation = ending("2C 7C 9D AS", "3C")

    def broken(self, time_up):
        raise ValueError(f"holding {situation.holding}")

    monkeypatch.setattr(Search, "best_move", broken)
    with caplog.at_level(logging.ERROR):
        assert choose(Level.EXPERT, situation, Random(1), after(1)) == usual_move(situation)
    assert caplog.messages == ["A search failed (ValueError), so the normal move was played"]


def test_the_coach_gives_odds_and_marks_a_blunder_but_not_the_best_move():
    situation = ending("2C AS", "5D 6D")
    best, worst = coach.hint(situation, Random(1), after(50))
    assert (show_ranks(best.move), worst.losing_hand) == ("A", 1.0)
    assert best.losing_hand < 0.2
    assert coach.review(situation, best.move, Random(1), after(50)) is None
    regret = coach.review(situation, worst.move, Random(1), after(50))
    assert regret.better == best
    assert len(coach.costliest([(step, step % 2, regret) for step in range(10)])) == 6
