"""What the public state tells a screen."""

import pytest
from msgspec.structs import replace

from fichead_net.board.open_deal import OpenDeal
from fichead_net.board.verifier import extend
from fichead_net.transcript.entries import Slip
from fichead_net.transcript.records import sign_record
from tests.sim.world import World
from tests.support.recording import game


def test_a_slip_is_no_news_and_does_not_repeat_the_last():
    history, _ = game().before("discard")
    cards = game().boards[-1].closed[0].layout.dealt(0)
    slip = sign_record(game().secret.key, history.head, Slip(0, False, cards))
    assert extend(history, slip).board == replace(history.board, news=())


def test_nothing_of_one_shuffle_is_kept_for_the_next():
    history, _ = game().before("shuffle", skip=1)
    assert history.deal == OpenDeal()


@pytest.mark.parametrize(
    ("live_after_each_hand", "leaving", "scores", "standings"),
    [
        ([(0, 2), (2,)], (), (30, 22, 5), [2, 0, 1]),  # lasting longer beats a lower score
        ([(2,)], (), (30, 22, 5), [2, 1, 0]),
        ([(2,)], (0,), (3, 22, 5), [2, 1, 0]),  # of those who lasted as long, one who left is last
        ([(0, 1)], (), (30, 22, 40), [2, 1, 0]),  # a winner comes first, whatever else is so
    ],
)
def test_the_standings(live_after_each_hand, leaving, scores, standings):
    board = game().boards[-1]
    hand = board.closed[0]
    closed = [replace(hand, after=replace(hand.after, live=live)) for live in live_after_each_hand]
    result = replace(board.game, scores=scores, live=(2,), winners=(2,))
    assert replace(board, game=result, closed=closed, leaving=leaving).standings() == standings


def test_a_roster_of_six_is_taken():
    world = World(6)
    world.until(lambda: world.guests[5].view.board)
    assert len(world.guests[5].view.board.names) == 6
