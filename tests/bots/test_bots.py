"""The bots and the coach. A `check_` function is run twice: as things are, and with a fault."""

import logging
import random
from itertools import combinations, count, islice, product
from random import Random

import pytest
from msgspec.structs import replace

from fichead_net.bots import belief, coach, evidence, fitted, playout
from fichead_net.bots.belief import Belief, never
from fichead_net.bots.levels import Level, beginner_move, choose
from fichead_net.bots.playout import play_out, policy_for
from fichead_net.bots.search import RatedMove, Search, fitted_move, usual_move
from fichead_net.rules.cards import PACK, from_codes, rank, ranks, show_ranks, without
from fichead_net.rules.game import Game
from fichead_net.rules.hand import Phase
from fichead_net.rules.house import HouseRule
from fichead_net.rules.layout import Layout
from fichead_net.rules.tricks import IllegalMoveError, covers
from tests.support.games import decisions, played


def after(asks):
    """A search's clock that counts how often it is asked, so that tests do not depend on speed."""
    ticks = count(1)
    return lambda: next(ticks) >= asks


def on_turn(layout):
    return layout.situation(layout.hand.turn)


def check_legal_play(level):
    """The engine raises at the first illegal move."""

    def move(situation, rng):
        if level is Level.EXPERT:  # directly, so that a fault is not covered up
            asks = 1200 if rng.random() < 0.05 else 1  # a search now and then, as it is slow
            return Search(situation, rng).best_move(after(asks))
        return choose(level, situation, rng, after(1))

    house_rules = [(), *((rule,) for rule in HouseRule), tuple(HouseRule)]
    for players, rules in zip([3, 2, 4, 6, 5], house_rules, strict=True):
        assert len(list(decisions(Random(players), move, players, rules))) > 20
    # Only head to head do the rules of thumb ever duck by choice, and then seldom.
    for seed in range(2 if level is Level.EXPERT else 30):
        assert len(list(decisions(Random(seed), move, 2, (HouseRule.MUST_COVER,)))) > 10


@pytest.mark.parametrize("level", Level)
def test_every_level_plays_legally_under_every_house_rule(level):
    check_legal_play(level)


def test_a_bot_that_forgets_must_cover_is_caught(monkeypatch):
    follow = playout.heuristics.follow
    monkeypatch.setattr(playout.heuristics, "follow", lambda *facts: follow(*facts[:-1], False))
    with pytest.raises(IllegalMoveError, match="must-cover"):
        check_legal_play(Level.NORMAL)


def test_a_fitted_style_that_forgets_must_cover_is_caught(monkeypatch):
    plays = fitted.sensible_plays
    monkeypatch.setattr(fitted, "sensible_plays", lambda *facts: plays(*facts[:-1], False))
    with pytest.raises(IllegalMoveError, match="must-cover"):
        for seed in range(30):
            list(
                decisions(
                    Random(seed), lambda spot, _: fitted_move(spot), 3, (HouseRule.MUST_COVER,)
                )
            )


def check_the_playout():
    pairs = list(combinations(from_codes("2C 2D 5C 9C 9D AC"), 2))
    for play, best in product(pairs, repeat=2):  # games seldom reach one that half covers
        _, _, covered = playout.answer_with(ranks(play), ranks(play), ranks(best))
        assert covered == covers(play, best)
    for seed in range(12):
        for layout in islice(decisions(Random(seed)), 0, None, 3):
            hand = layout.hand
            if hand.phase is not Phase.PLAY:
                continue
            trick = hand.trick
            fast = play_out(
                [policy_for(on_turn(layout))] * len(hand.order),
                [ranks(layout.holdings[seat]) for seat in hand.order],
                turn=hand.order.index(hand.turn),
                best=ranks(hand.to_beat),
                winner=hand.order.index(trick.best.seat if trick else hand.turn),
                due=len(hand.order) - len(trick.plays) if trick else 0,
            )
            while layout.hand.phase is Phase.PLAY:
                layout = layout.move(usual_move(on_turn(layout)))
            assert fast == [ranks(layout.holdings[seat]) for seat in hand.order]


def test_the_fast_playout_agrees_with_the_engine():
    check_the_playout()


def test_a_playout_that_compares_sets_by_their_lowest_card_is_caught(monkeypatch):
    monkeypatch.setattr(playout, "ranks_cover", lambda play, best: play >= best)
    with pytest.raises(AssertionError):
        check_the_playout()


def check_searches_repeat():
    """A search is given nothing hidden (tests/rules sees to that), so it could learn a hidden card
    only from another seat's search in the same process. Then the order of searches would matter.
    """
    situations = [on_turn(layout) for layout in islice(decisions(Random(5), players=4), 0, 60, 3)]

    def odds(situation):
        return Search(situation, Random(9)).options(after(5))

    forwards = [odds(situation) for situation in situations]
    backwards = [odds(situation) for situation in reversed(situations)]
    assert forwards == backwards[::-1]


def test_a_search_depends_on_its_own_view_and_seed_and_on_no_search_before_it():
    check_searches_repeat()


def test_a_search_that_remembers_the_last_seats_cards_is_caught(monkeypatch):
    honest = belief._not_discarded
    overheard = []

    def eavesdropping(situation, unseen, habits):
        chances = honest(situation, unseen, habits) | dict.fromkeys(overheard, 5.0)
        overheard[:] = ranks(situation.holding)
        return chances

    monkeypatch.setattr(belief, "_not_discarded", eavesdropping)
    with pytest.raises(AssertionError):
        check_searches_repeat()


def test_a_search_that_takes_chance_from_elsewhere_is_caught(monkeypatch):
    guesses = Belief.guesses
    monkeypatch.setattr(Belief, "guesses", lambda self, rng: guesses(self, random))
    with pytest.raises(AssertionError):
        check_searches_repeat()


def highest_ducked(hand, seat):
    """The highest rank that `seat` has played without covering, or 0."""
    ducked = [0]
    for trick in hand.tricks_so_far:
        best = trick.plays[0].cards
        for play in trick.plays:
            if covers(play.cards, best):
                best = play.cards
            elif play.seat == seat:
                ducked += map(rank, play.cards)
    return max(ducked)


def check_guesses():
    """Against the layout, and not against the belief's own idea of the floors."""
    floors = 0
    for layout in islice(decisions(Random(3), players=3), 0, None, 4):
        situation = on_turn(layout)
        hand = layout.hand
        unseen = without(layout.deck, situation.holding + situation.discarded + played(layout))
        believed = Belief(situation, impressions={})
        for guess, left_over in islice(believed.guesses(Random(1)), 5):
            dealt_out = [one for holding in guess for one in holding]
            assert sorted(dealt_out + left_over) == list(ranks(unseen + situation.holding))
            assert guess[hand.order.index(situation.seat)] == ranks(situation.holding)
            for holding, seat in zip(guess, hand.order, strict=True):
                assert len(holding) == len(layout.holdings[seat])
                assert holding[0] >= highest_ducked(hand, seat)
                floors += highest_ducked(hand, seat) > 2
        for rival in believed.rivals:
            seat = hand.order[rival.place]
            assert rank(layout.holdings[seat][0]) >= rival.floor == highest_ducked(hand, seat)
    assert floors > 10


def test_guesses_fit_all_that_has_been_seen():
    check_guesses()


@pytest.mark.parametrize("error", [-3, 1])
def test_a_floor_that_is_too_low_or_too_high_is_caught(monkeypatch, error):
    floor = evidence._floor
    monkeypatch.setattr(evidence, "_floor", lambda sightings: floor(sightings) + error)
    with pytest.raises(AssertionError):
        check_guesses()


def ending(mine, theirs):
    """Seat 0 on lead, head to head."""
    game = Game.start(2, 1)
    held = (from_codes(mine), from_codes(theirs))
    size = len(held[0])
    hand = replace(game.deal(), phase=Phase.PLAY, size=size, left=size)
    return Layout(game, hand, PACK, held, ((), ())).situation(0)


def test_a_short_ending_is_solved_without_sampling():
    class NoChance(Random):
        def random(self):
            raise AssertionError("it sampled")

    assert show_ranks(Search(ending("2C AS", "5D 6D"), NoChance()).best_move(never)) == "A"
    best, _ = Search(ending("2C AS", "5D 6D"), NoChance()).options(after(1))
    assert show_ranks(best.move) == "A"


def test_the_beginner_throws_away_aces_and_never_leads_a_set():
    game = Game.start(2, 1)
    situation = replace(ending("2C 2D 7C 7D 7H KS AS", "3C"), hand=game.deal())
    assert show_ranks(beginner_move(situation)) == "K A"
    assert show_ranks(beginner_move(ending("2C 7C 7D 7H", "3C"))) == "7"


@pytest.mark.slow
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
                        choose(level, layout.situation(seat), Random(seed), after(150))
                    )
                for seat, score in enumerate(layout.game.score(layout.showdown()).scores):
                    lost[seat ^ flip] += score
        return lost

    normal, easy = hands_lost(Level.NORMAL, Level.EASY, 60)
    expert, usual = hands_lost(Level.EXPERT, Level.NORMAL, 60)
    assert normal * 2 < easy
    assert expert < usual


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
    best, worst = coach.hint(situation)
    assert (show_ranks(best.move), worst.losing_hand) == ("A", 1.0)
    assert best.losing_hand < 0.2
    assert coach.judge(situation, best.move) is None
    regret = coach.judge(situation, worst.move)
    assert regret.better == best


def check_marks():
    def costing(cost):
        return coach.Regret(made=RatedMove((), 0.9 - cost, 1), better=RatedMove((), 0.9, 0))

    costs = [0.1, 0.2, 0.5, 0.1, 0.2, 0.3, 0.8, 0.4, 0.7]
    regrets = [(step, step % 2, costing(cost)) for step, cost in enumerate(costs)]
    assert sorted(coach.costliest(regrets)) == [1, 2, 5, 6, 7, 8]


def test_the_coach_marks_each_seats_three_costliest_decisions():
    check_marks()


def test_a_coach_that_marks_the_cheapest_is_caught(monkeypatch):
    monkeypatch.setattr(coach.Regret, "cost", property(lambda self: self.made.winning))
    with pytest.raises(AssertionError):
        check_marks()
