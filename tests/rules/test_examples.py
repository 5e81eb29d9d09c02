"""The worked examples of docs/rules.md, and the points that we chose."""
# ruff: noqa: E501 - tables of cases read best at one to a line

import pytest
from msgspec.structs import replace

from fichead_net.rules.cards import PACK, RANK_LETTERS, from_codes, ranks, show_ranks
from fichead_net.rules.game import Game, draw_for_dealer
from fichead_net.rules.hand import Phase, Play, Trick, losers
from fichead_net.rules.house import HouseRule
from fichead_net.rules.layout import Layout
from fichead_net.rules.situation import Situation
from fichead_net.rules.tricks import IllegalMoveError, check_play, legal_plays


def cards(text, used=None):
    """Ranks alone, each given the next suit that is free."""
    used = set() if used is None else used
    found = []
    for letter in text.replace("10", "T").split():
        card = next(c for c in PACK[RANK_LETTERS.index(letter) * 4 :] if c not in used)
        used.add(card)
        found.append(card)
    return tuple(sorted(found))


def show_down(game, text, leaving=()):
    """The game after a hand whose last cards, from the dealer's left, are these ranks."""
    hand = game.deal()
    used = set(game.scoring_cards)
    last = {seat: cards(one, used)[0] for seat, one in zip(hand.order, text.split(), strict=True)}
    return game.score(hand.showdown(last), leaving)


def facing(holding, best, rules=()):
    game = Game.start(2, 1, rules)
    hand = replace(game.deal(), phase=Phase.PLAY, left=len(holding.split()))
    if best:
        play = Play(0, cards(best))
        hand = replace(hand, trick=Trick((play,), play), turn=1)
    return Situation(game, hand, hand.turn, cards(holding))


@pytest.mark.parametrize(
    ("plays", "winner"),
    [
        ("7 / 7 / 10 / 2", 2),
        ("6 6 / 6 7 / 4 5 / 8 9", 3),
        ("J J J / J Q Q / 2 2 3 / Q K A", 3),
        ("8 / K / K / 3", 2),
    ],
)
def test_the_last_cover_wins_the_trick_and_leads_next(plays, winner):
    hand = replace(Game.start(4, 3).deal(), phase=Phase.PLAY)
    used = set()
    for play in plays.split("/"):
        hand = hand.play(cards(play, used))
    assert (hand.tricks[0].best.seat, hand.turn, hand.trick) == (winner, winner, None)


@pytest.mark.parametrize(
    ("holding", "best", "legal", "illegal"),
    [
        ("5 5 5", "", "5; 5 5", "5 5 5"),
        ("3 4 9 9", "", "3; 4; 9; 9 9", "3 4"),
        ("2 5 9 A", "8", "2; 9; A", "5"),
        ("2 5 9 A", "8 8", "2 5; 9 A", "5 A; 2 A"),
        ("2 5 9 A", "4 10", "2 5; 5 A; 9 A", "5 9"),
        ("4 4 4 4 9", "", "4; 4 4; 4 4 4; 4 4 4 4; 9", "4 9"),
    ],
)
def test_what_may_be_played(holding, best, legal, illegal):
    assert "; ".join(map(show_ranks, legal_plays(cards(holding), cards(best), ()))) == legal
    for play in illegal.split(";"):
        with pytest.raises(IllegalMoveError):
            check_play(cards(play), cards(holding), cards(best), ())


@pytest.mark.parametrize(
    ("play", "holding", "best", "reason"),
    [
        ("5 A", "2 5 9 A", "8 8", "5 A doesn't cover 8 8: the 5 is lower than an 8. Play 9 A, or your lowest, 2 5."),
        ("5 9", "2 5 9 A", "5 K", "5 9 doesn't cover 5 K: the 9 is lower than a K. Play 5 A or higher, or your lowest, 2 5."),
        ("2 9", "2 5 9", "2 A", "2 9 doesn't cover 2 A: the 9 is lower than an A. You can't cover, so play your lowest, 2 5."),
        ("5", "2 5 9 A", "8", "5 doesn't cover 8, and isn't your lowest. Play 9 or higher, or your lowest, 2."),
        ("9 A", "8 9 A", "8", "This trick takes 1 card, not 2. Play 8 or higher."),
        ("9", "9 9 9", "8 8", "This trick takes 2 cards, not 1. Play 9 9."),
        ("5 5 5", "5 5 5", "", "Keep a card for the last trick: lead no more than 2 cards."),
        ("3 4", "3 4 9", "", "3 4 is no lead: play one card, or several of one rank."),
        ("3 3 4", "3 3 4 9", "", "3 3 4 is no lead: play one card, or several of one rank."),
        ("", "3 4 9", "", "It is your lead: play one card, or several of one rank."),
        pytest.param("K", "3 4 9", "", "You don't hold K♣.", id="not held"),  # mutmut needs ASCII
    ],
)  # fmt: skip
def test_a_refusal_says_why_and_what_would_do(play, holding, best, reason):
    with pytest.raises(IllegalMoveError) as refusal:
        check_play(cards(play), cards(holding), cards(best), ())
    assert str(refusal.value) == reason


def test_one_card_cannot_be_played_twice():
    with pytest.raises(IllegalMoveError, match="same card twice"):
        check_play((0, 0), (0, 1, 9), (), ())


def test_six_players_and_a_lost_queen_make_eight_each_and_a_stock_of_three():
    hand = show_down(Game.start(6, 5), "Q 2 3 4 5 6").deal()
    assert (hand.size, hand.stock, hand.dealer, hand.number) == (8, 3, 0, 2)


def test_rank_decides_who_loses_not_points():
    game = show_down(Game.start(3, 2), "K Q 4")
    assert (game.scores, game.deal().size) == ((10, 0, 0), 10)


def test_when_all_go_out_together_the_lowest_score_wins():
    game = show_down(replace(Game.start(2, 1), scores=(15, 19)), "9 9")
    assert (game.scores, game.live, game.winners) == ((24, 28), (), (0,))


def test_equal_lowest_scores_share_the_win():
    assert show_down(replace(Game.start(2, 1), scores=(15, 15)), "9 9").winners == (0, 1)


def test_21_is_in_and_22_is_out():
    game = show_down(replace(Game.start(4, 3), scores=(12, 13, 0, 0)), "9 9 2 3")
    assert (game.live, game.winners) == ((0, 2, 3), ())


def test_of_those_tied_for_highest_the_last_to_play_deals():
    hand = replace(Game.start(3, 2).deal(), turn=1)
    showdown = hand.showdown(dict(enumerate(from_codes("9C 9D 4S"))))
    assert [play.seat for play in losers(showdown)] == [1, 0]
    assert showdown.best.seat == 0


def test_a_dealer_who_is_out_deals_but_takes_no_cards_and_their_card_stays_out():
    game = show_down(replace(Game.start(3, 2), scores=(0, 20, 0)), "2 A 3")
    layout = Layout.deal(game, game.pack)
    assert (layout.hand.dealer, layout.hand.order, len(game.pack)) == (1, (2, 0), 51)
    assert [len(holding) for holding in layout.holdings] == [11, 0, 11]
    assert (layout.dealt(1), layout.hand.held_by(1)) == ((), 0)


def test_cards_are_dealt_singly_from_the_dealers_left_and_drawn_from_the_top():
    layout = Layout.deal(Game.start(3, 0), PACK)
    assert layout.dealt(1) == (0, 3, 6, 9, 12, 15, 18)
    layout = layout.move((0, 3)).move(()).move((2,))
    assert [layout.drawn(seat) for seat in (1, 2, 0)] == [(21, 22), (), (23,)]
    assert (layout.situation(1).seat, layout.situation(1).discarded) == (1, (0, 3))
    assert (layout.hand.phase, layout.hand.turn) == (Phase.PLAY, 1)


def test_no_one_may_discard_more_than_the_stock_and_later_seats_may_get_no_exchange():
    hand = Game.start(6, 5).deal().exchange(7)
    with pytest.raises(IllegalMoveError, match="only 3 cards"):
        hand.exchange(4)
    hand = hand.exchange(3)
    assert (hand.phase, hand.turn, len(hand.exchanges)) == (Phase.PLAY, 0, 2)
    with pytest.raises(IllegalMoveError, match="exchange is over"):
        hand.exchange(0)


def test_with_no_stock_there_is_no_exchange():
    game = replace(Game.start(5, 0), size=10, scoring_cards=(0, 1))
    assert (game.deal().stock, game.deal().phase) == (0, Phase.PLAY)


def test_what_everyone_can_see_to_be_wrong_is_refused_without_the_holding():
    hand = Game.start(2, 1).deal()
    with pytest.raises(IllegalMoveError, match="No trick"):
        hand.play((0,))
    hand = hand.exchange(0).exchange(0)
    for wrong in (lambda: hand.play((0, 4)), lambda: hand.play((0,)).play((4, 5))):
        with pytest.raises(IllegalMoveError, match="do not fit"):
            wrong()


def test_those_tied_in_the_draw_draw_again():
    dealer, rounds = draw_for_dealer(from_codes("KC 3D KS 4C 9H"), 3)
    assert dealer == 2
    assert [[play.seat for play in drawn] for drawn in rounds] == [[0, 1, 2], [0, 2]]


def test_each_round_of_the_draw_goes_on_down_the_deck_and_stops_at_one():
    dealer, rounds = draw_for_dealer(from_codes("KC KD 5C 5D 9H 2C AS AH"), 2)
    assert (dealer, [drawn[0].cards for drawn in rounds]) == (0, [(44,), (12,), (30,)])


def test_a_draw_that_ties_through_the_whole_pack_still_ends():
    assert draw_for_dealer(PACK, 2)[0] == 0


def test_must_cover_allows_the_lowest_only_to_one_who_cannot_cover():
    must = (HouseRule.MUST_COVER,)
    assert [show_ranks(p) for p in legal_plays(cards("2 5 9 A"), cards("8"), must)] == ["9", "A"]
    assert [show_ranks(p) for p in legal_plays(cards("2 5 7"), cards("8"), must)] == ["2"]
    with pytest.raises(IllegalMoveError, match=r"you can cover, so you must\. Play 9 or higher"):
        check_play(cards("2"), cards("2 5 9 A"), cards("8"), must)


def test_five_card_minimum():
    assert show_down(Game.start(2, 1), "2 3").deal().size == 3
    assert show_down(Game.start(2, 1, (HouseRule.FIVE_CARD_MINIMUM,)), "2 3").deal().size == 5


def test_first_out_ends_the_game_and_the_lowest_score_wins():
    game = replace(Game.start(3, 2, (HouseRule.FIRST_OUT,)), scores=(20, 9, 4))
    assert show_down(game, "2 3 4").winners == ()
    assert show_down(game, "5 3 2").winners == (2,)


def test_one_who_leaves_cannot_win_however_low_their_score():
    game = replace(Game.start(2, 1), scores=(0, 20))
    assert show_down(game, "2 A", leaving=[0]).winners == (1,)
    assert game.put_out([0, 1]).winners == (0,)


@pytest.mark.parametrize(
    ("holding", "best", "move"),
    [("2 5 9 A", "", "A"), ("2 5 9 A", "8", "9"), ("2 5 7", "8", "2"), ("8 9 A", "8", "9"), ("2 5 9 A", "4 10", "5 A")],
)  # fmt: skip
def test_the_stand_in_leads_high_and_covers_cheaply(holding, best, move):
    assert facing(holding, best).stand_in_move() in facing(holding, best).legal_plays()
    assert ranks(facing(holding, best).stand_in_move()) == ranks(cards(move))


def test_the_stand_in_swaps_sevens_to_jacks_as_far_as_the_stock_allows():
    game = Game.start(2, 1)
    situation = Situation(game, game.deal(), 0, cards("2 6 7 9 J Q A"))
    assert show_ranks(situation.stand_in_move()) == "7 9 J"
    short = replace(situation, hand=replace(situation.hand, stock=2))
    assert show_ranks(short.stand_in_move()) == "7 9"
