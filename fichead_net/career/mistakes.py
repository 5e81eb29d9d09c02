"""The decisions that cost one player the most. Only hands that have closed are looked at."""

from collections.abc import Collection, Iterator
from datetime import datetime
from functools import partial
from itertools import islice
from random import Random

from msgspec import Struct

from fichead_net.board.board import Board
from fichead_net.board.news import Closed
from fichead_net.board.recheck import layouts
from fichead_net.bots import coach
from fichead_net.bots.coach import Regret
from fichead_net.bots.search import fitted_move
from fichead_net.career.copies import Copies, Me, best_copy, saved_games
from fichead_net.progress import Progress
from fichead_net.rules.cards import Cards, ranks
from fichead_net.rules.layout import Layout
from fichead_net.rules.situation import Situation
from fichead_net.store.disk import StoreError

PUZZLES_FROM_A_GAME = 2  # so that a round has some variety, if there are the games for it
GAMES_FOR_PRACTICE = 30  # the latest of mine: older mistakes may have been outgrown


class Decision(Struct, frozen=True):
    """One move of a closed hand, with all that is needed to set its position up again."""

    names: tuple[str, ...]
    bots: frozenset[int]
    hands: tuple[Closed, ...]  # the game as far as this hand, which is the last
    step: int  # the moves made before it, in this hand
    layout: Layout  # just before it

    @property
    def closed(self) -> Closed:
        return self.hands[-1]

    @property
    def seat(self) -> int:
        return self.layout.hand.turn

    @property
    def situation(self) -> Situation:
        return self.layout.situation(self.seat)

    @property
    def move(self) -> Cards:
        return self.closed.moves[self.step]


class Mistake(Struct, frozen=True):
    """A decision that the coach would have made otherwise."""

    decision: Decision
    regret: Regret
    date: datetime | None = None  # of its game, where mistakes from several are shown together


def decisions(board: Board, seats: Collection[int]) -> Iterator[Decision]:
    """The moves that the seats made for themselves."""
    for count, closed in enumerate(board.closed, 1):
        # The last layout is the showdown's, and has no move.
        for step, layout in enumerate(list(layouts(closed))[:-1]):
            decision = Decision(board.names, board.bots, board.closed[:count], step, layout)
            if decision.seat in seats and not closed.stood_in[step]:
                yield decision


def costliest(board: Board, seats: Collection[int], progress: Progress) -> list[Mistake]:
    """Each seat's few worst mistakes, the very worst first. Raises Cancelled."""
    made = list(decisions(board, seats))
    regrets = []
    for at, decision in enumerate(made):
        going_on = partial(progress.reach, at, of=len(made))
        going_on()
        if regret := coach.judge(decision.situation, decision.move, going_on):
            regrets.append((at, decision.seat, regret))
    return [Mistake(made[at], regret) for at, regret in coach.costliest(regrets).items()]


def puzzles(me: Me, rng: Random, progress: Progress) -> Iterator[Mistake]:
    """My own mistakes in which one move was clearly best, with a few from each game first.

    Judging is slow, so a game is gone through only as far as is needed. Raises Cancelled.
    """
    begun = []
    games = islice(_my_games(me, rng, progress), GAMES_FOR_PRACTICE)
    for done, (copies, board, seat) in enumerate(games):
        progress.reach(done, of=GAMES_FOR_PRACTICE)
        made = list(decisions(board, [seat]))
        rng.shuffle(made)
        in_this_game = _puzzles_among(sorted(made, key=_how_unpromising), copies.date, progress)
        begun.append(in_this_game)
        yield from islice(in_this_game, PUZZLES_FROM_A_GAME)
    for in_this_game in begun:
        yield from in_this_game


def _how_unpromising(decision: Decision) -> tuple[bool, bool, int]:
    """A sort key that puts first what is quick to judge, and likely to be a clear mistake."""
    situation = decision.situation
    was_usual = ranks(decision.move) == ranks(fitted_move(situation))
    return situation.exchanging, was_usual, len(situation.holding)


def _puzzles_among(
    made: list[Decision], date: datetime | None, progress: Progress
) -> Iterator[Mistake]:
    hands_used = set()  # a later position of a hand shows what was done in an earlier one
    for decision in made:
        if decision.closed.number in hands_used:
            continue
        going_on = partial(progress.reach, progress.share, of=1)
        regret = coach.judge(decision.situation, decision.move, going_on)
        if regret and regret.has_one_answer:
            hands_used.add(decision.closed.number)
            yield Mistake(decision, regret, date)


def _my_games(me: Me, rng: Random, progress: Progress) -> Iterator[tuple[Copies, Board, int]]:
    """My games that did not fail, the latest first but in a new order each time."""
    games = saved_games(me.home)
    latest = games[:GAMES_FOR_PRACTICE]
    rng.shuffle(latest)
    for copies in latest + games[GAMES_FOR_PRACTICE:]:
        progress.reach(progress.share, of=1)  # many in a row may be other people's
        try:
            checked = best_copy(copies.read())
        except StoreError:
            continue
        if checked is None or checked.faults or checked.board is None:
            continue
        seat = me.seat_in(checked, copies.paths)
        if seat is not None:
            yield copies, checked.board, seat
