"""How long the table waits for each seat. protocol/wire.md has the same as a table.

A move and a share of the shuffle are waited for differently, since going on has different prices.
A stand-in's move costs the game no proof, so it comes after a minute. But a shuffle without
someone's link is unproven, and a blind hand without them is void. Those are waited for out of a
budget that is long enough for an ordinary outage, and that only absence can spend.
"""

from collections.abc import Iterable
from enum import Enum, auto
from math import inf
from typing import NamedTuple

from msgspec import Struct

from fichead_net.board.board import Board, Stage, TurnId
from fichead_net.wire.limits import TIME_TO_ANSWER, TIME_TO_HURRY, TIME_TO_RETURN, TIME_TO_SIT

PULSE = 1.0  # seconds between looks at the time, while any clock runs
STALL = 0.75  # a look that comes this much late shows that the table itself was stopped


class Presence(Enum):
    """Where a seat's player is, as far as waiting for them goes."""

    HERE = auto()
    AWAY = auto()
    STOOD_IN_FOR = auto()  # away past their time: their links are still waited for, but no move
    PASSED_OVER = auto()  # away, and not waited for at all until they return


class Deadline(NamedTuple):
    """When a seat's time runs out, and when the table then goes on without it."""

    time_up: float
    go_on: float


class _Seat(Struct, eq=False):
    budget: float
    since: float  # when it last came or went
    presence: Presence = Presence.AWAY
    excused: float = 0.0  # budget spent in this step, during which its turn time stood still
    unattended: bool = False  # it was hurried, and has given no sign of life since
    takes_last_call: bool = False  # its client will say when its own time is out
    conceded: TurnId | None = None  # the turn for which it has said so


class Clocks:
    """The clocks of one game. They are only ever asked: they act on nothing."""

    def __init__(
        self, seats: int, turn_time: float, budget: float | None, grace: float, now: float
    ) -> None:
        """`grace` is for a seat's own client to move in, where the table has no stand-in."""
        self._turn_time = turn_time
        self._budgeted = budget is not None
        self._grace = grace
        self._seats = [_Seat(budget or 0.0, since=now) for _ in range(seats)]
        self._started = now  # of the step that is awaited
        self._hurried: tuple[TurnId, float] | None = None  # a turn, and when its time is up
        self._spending: list[_Seat] = []  # those whose budgets are running
        self._regrouped_by = now + TIME_TO_SIT  # no one is late before they could reconnect
        self._looked = now
        self.next_look = inf

    def presence(self, seat: int) -> Presence:
        return self._seats[seat].presence

    def is_unattended(self, seat: int) -> bool:
        return self._seats[seat].unattended

    def all_arrived(self, now: float) -> None:
        """At a game's start, unlike after a crash, there is no one to find their way back."""
        self._regrouped_by = now

    def look(self, now: float) -> None:
        """Call this first, whatever has happened. The table's own stall is charged to no one."""
        if now > self.next_look + STALL:
            self.stop(self._looked)
            self.start_afresh(now)
            self._regrouped_by = now + TIME_TO_SIT
            self.next_look = now + PULSE
        self._looked = now

    def stop(self, now: float) -> None:
        """Charge the budgets for what they have run."""
        for state in self._spending:
            self._charge(state, now)
        self._spending = []

    def start(self, when: float) -> None:
        """A new step is awaited, from `when`. The last one's clocks must have been stopped."""
        self._started = when
        for state in self._seats:
            state.excused = 0.0

    def start_afresh(self, when: float) -> None:
        """The same step is awaited again, after a pause or a stall."""
        self.start(when)
        if self._hurried:
            self._hurried = self._hurried[0], when + TIME_TO_HURRY

    def arrived(self, seat: int, board: Board, now: float, *, takes_last_call: bool) -> None:
        state = self._seats[seat]
        if state in self._spending:
            self._charge(state, now)
            self._spending.remove(state)
        state.presence = Presence.HERE
        state.since = now
        state.takes_last_call = takes_last_call
        if now < self._regrouped_by:  # it was the table that had been away
            state.excused = max(state.excused, now - self._started)
        # A new connection may never have heard of a hurry.
        state.unattended = False
        if seat == board.hand.turn:
            self._hurried = None

    def concede(self, seat: int, board: Board) -> None:
        """The seat's own clock agrees that its time for this turn is out."""
        self._seats[seat].conceded = board.turn_id

    def left(self, seat: int, now: float) -> None:
        self._seats[seat].presence = Presence.AWAY
        self._seats[seat].since = now

    def ran_out(self, seat: int, board: Board) -> None:
        """An absent seat's time is spent only once: the table does not count down again."""
        if not self._is_stand_ins_turn(board):
            self.pass_over(seat)
        elif self.presence(seat) is Presence.AWAY:
            self._seats[seat].presence = Presence.STOOD_IN_FOR

    def pass_over(self, seat: int) -> None:
        if self.presence(seat) is not Presence.HERE:
            self._seats[seat].presence = Presence.PASSED_OVER

    def hurry(self, board: Board, now: float) -> None:
        """The seat on turn has a little longer, and then none for later turns until it stirs."""
        self._hurried = board.turn_id, now + TIME_TO_HURRY
        self._seats[board.hand.turn].unattended = True

    def is_hurried(self, board: Board) -> bool:
        """Whether the turn in hand has been."""
        return self._hurried is not None and self._hurried[0] == board.turn_id

    def stirred(self, seat: int) -> None:
        """The seat's player has moved, spoken or pressed a key."""
        self._seats[seat].unattended = False

    def deadlines(self, board: Board, awaited: Iterable[int], now: float) -> dict[int, Deadline]:
        """Those of the seats awaited. A seat that is waited for without end has none."""
        self._spending = []
        found = {}
        for seat in awaited:
            state = self._seats[seat]
            if state.presence is Presence.HERE:
                time_up = self._when_here(board, state)
                deadline = Deadline(time_up, self._when_unanswered(board, state, time_up))
            else:
                deadline = self._when_away(board, state)
            if deadline.time_up < inf:
                found[seat] = deadline
        self.next_look = now + PULSE if found else inf
        return found

    def is_worth_showing(self, deadline: Deadline) -> bool:
        """A clock that starts at nothing is no countdown."""
        return deadline.time_up > self._started

    def _when_here(self, board: Board, state: _Seat) -> float:
        started = self._started + state.excused
        if board.stage is Stage.MOVE:
            ordinary = started + self._turn_time if self._turn_time else inf
            return min(ordinary, self._when_hurried(board, state))
        # Anything but a move is the client's own work, so it needs neither haste nor for ever.
        allowed = max(self._turn_time, TIME_TO_ANSWER) if self._turn_time else TIME_TO_RETURN
        return max(self._started, state.since) + allowed

    def _when_unanswered(self, board: Board, state: _Seat, time_up: float) -> float:
        """A client that is asked first is never moved for because the network was slow."""
        if board.stage is not Stage.MOVE:
            return time_up + self._grace
        if self._is_stand_ins_turn(board) and state.conceded == board.turn_id:
            return time_up
        to_answer = TIME_TO_ANSWER if state.takes_last_call else self._grace
        if not to_answer:
            return time_up
        # It is asked again on coming back, but cannot put the end off for ever that way.
        asked = min(max(time_up, state.since), time_up + TIME_TO_RETURN)
        return asked + to_answer

    def _when_hurried(self, board: Board, state: _Seat) -> float:
        if self._hurried and self._hurried[0] == board.turn_id:
            return self._hurried[1] + state.excused
        return self._started if state.unattended else inf

    def _when_away(self, board: Board, state: _Seat) -> Deadline:
        stand_in = self._is_stand_ins_turn(board)
        at_once = Deadline(self._started, self._started)
        if state.presence is Presence.PASSED_OVER:
            return at_once
        if stand_in and state.presence is Presence.STOOD_IN_FOR:
            return at_once
        awaited_since = max(self._started, state.since)
        if self._budgeted and not stand_in:
            self._spending.append(state)
            end = awaited_since + state.budget
        elif self._turn_time:
            end = self._started + self._turn_time
        else:
            end = awaited_since + TIME_TO_RETURN
        if stand_in:
            end = min(end, self._when_hurried(board, state))
        # No client is there to use the grace, so the countdown may as well show all of it.
        end = max(end + self._grace, self._regrouped_by)
        return Deadline(end, end)

    def _is_stand_ins_turn(self, board: Board) -> bool:
        return board.stage is Stage.MOVE and not self._grace

    def _charge(self, state: _Seat, now: float) -> None:
        spent = max(0.0, now - max(self._started, state.since))
        state.budget = max(0.0, state.budget - spent)
        state.excused += spent
