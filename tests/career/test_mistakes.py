"""Which decisions the coach picks out, and a second try at one."""

import asyncio
from itertools import islice
from random import Random

import pytest

from fichead_net.bots import coach
from fichead_net.career import mistakes
from fichead_net.career.copies import Me
from fichead_net.progress import Cancelled, Progress
from fichead_net.rules.cards import ranks
from fichead_net.seat.view import MoveOnTurn, Stopped
from fichead_net.ui.coaching import replay
from fichead_net.ui.coaching.second_try import SecondTry, view_before
from fichead_net.wire.messages import Notice
from tests.support.saved_games import QuickTable, finished, mistakes_in, sat_in, save

TABLE = ("Ann", "Bob", "*Calum")


@pytest.mark.slow
def test_a_review_has_my_three_costliest_decisions_with_the_worst_first():
    names = (*TABLE, "*Eilidh")
    board = finished(*names).board
    found = mistakes_in(*names)
    every_regret = [coach.judge(one.situation, one.move) for one in mistakes.decisions(board, [0])]
    costs = sorted((regret.cost for regret in every_regret if regret), reverse=True)
    assert len(costs) > 3
    assert [one.regret.cost for one in found] == costs[:3]
    assert {one.decision.seat for one in found} == {0}


def test_the_stand_ins_moves_are_not_my_decisions():
    table = QuickTable(TABLE)
    table.play_hand(moving_for=[0])
    table.play_hand()
    assert {one.closed.number for one in mistakes.decisions(table.board, [0])} == {2}
    assert {one.closed.number for one in mistakes.decisions(table.board, [1])} == {1, 2}


def test_one_move_by_the_stand_in_leaves_the_rest_of_that_hand_mine():
    table = QuickTable(TABLE)
    table.play_hand(swapping_for=[0])
    mine, bobs = (list(mistakes.decisions(table.board, [seat])) for seat in (0, 1))
    assert not any(one.situation.exchanging for one in mine)
    assert len(mine) == len(bobs) - 1


@pytest.mark.slow
def test_the_replay_marks_me_or_else_the_people_but_never_a_bot(monkeypatch):
    blunder = mistakes_in(*TABLE)[0].regret
    monkeypatch.setattr(coach, "judge", lambda situation, move, going_on: blunder)
    board = finished(*TABLE).board
    moments = replay.moments(board)
    for me, movers in ((1, [1, 1, 1]), (None, [0, 0, 0, 1, 1, 1])):
        assert sorted(moments[at].mover for at in replay.marks(board, me, Progress())) == movers


def test_a_review_can_be_cancelled():
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        mistakes.costliest(finished(*TABLE).board, [0], progress)


@pytest.mark.slow
def test_practice_has_only_my_own_mistakes_with_one_clear_answer(home):
    mine = finished(*TABLE)
    sat_in(home, mine, 0)
    save(home, "a copy.fichead", mine.data)
    save(home, "theirs.fichead", finished("Col", "Dot", seed=4).data)
    save(home, "failed.fichead", finished("Ann", "Dot", seed=5).data + b"more")
    found = list(islice(mistakes.puzzles(Me(home, "ANN"), Random(1), Progress()), 5))
    assert len({one.decision.closed.number for one in found}) == len(found) > 0
    for puzzle in found:
        assert (puzzle.decision.names, puzzle.decision.seat) == (mine.board.names, 0)
        best, *others = puzzle.regret.options
        assert ranks(puzzle.decision.move) != ranks(best.move)
        assert min(other.losing_hand for other in others) >= best.losing_hand + 0.08


def test_a_position_is_set_up_again_just_as_it_stood():
    for decision in mistakes.decisions(finished(*TABLE).board, [0, 1]):
        view = view_before(decision)
        assert (view.board.hand, view.board.game) == (decision.layout.hand, decision.layout.game)
        assert view.my_turn
        assert len(view.board.closed) == decision.closed.number - 1


async def played_out(mistake, first_move):
    """All that is told of a second try, in which the later moves are the stand-in's."""
    updates = asyncio.Queue()
    hand = await SecondTry(mistake, pace=0).start(updates.put_nowait)
    moves = [first_move]
    told = []
    while not (told and isinstance(told[-1], Stopped)):
        update = await updates.get()
        told += update.events
        if update.view.my_turn:
            assert update.view.hints
            move = moves.pop() if moves else update.view.situation.stand_in_move()
            hand.send(MoveOnTurn(update.view.board.turn_id, move))
    return [one.text for one in told if isinstance(one, Notice)], update.view.board, told[-1]


@pytest.mark.slow
async def test_a_second_try_is_judged_and_played_out_on_the_same_deal():
    for mistake in mistakes_in(*TABLE):
        decision = mistake.decision
        better = mistake.regret.better.move
        (_, verdict), board, stopped = await played_out(mistake, better)
        assert verdict.startswith("Yes, that is")
        assert board.closed[-1].layout.deck == decision.layout.deck
        moves = (*decision.closed.moves[: decision.step], better)
        assert board.closed[-1].moves[: len(moves)] == moves
        has_lost = board.game.scores[0] > decision.layout.game.scores[0]
        assert stopped.reason.startswith("You lost" if has_lost else "You got through")
        (_, verdict), _, _ = await played_out(mistake, decision.move)
        assert verdict.startswith("That is what you did in the game")
