"""How long the table waits for each seat. protocol/wire.md has the same as a table.

The wait depends on the price of going on. A stand-in's move costs little, so it comes after a
minute. A missing link, a hold and a fold cost a hand its proof, so they are waited for out of a
budget that is long enough for an ordinary outage, and that only absence can spend. A fold or a drop
can cost a player the game, so nothing but the host's choice of a short budget brings one within a
minute.
"""

from collections.abc import Mapping
from enum import Enum, auto
from math import inf
from typing import NamedTuple

from msgspec import Struct

from fichead_net.board.board import Board, Stage, TurnId
from fichead_net.wire.limits import TIME_TO_ANSWER, TIME_TO_HURRY, TIME_TO_RETURN, TIME_TO_SIT
from fichead_net.wire.messages import Outcome, Status, Terms

PULSE = 1.0  # seconds between looks at the time, while any clock runs
STALL = 0.75  # a look that comes this much late shows that the table itself was stopped

_GRAVE = (Outcome.FOLD, Outcome.FORFEIT, Outcome.DROP)


class Presence(Enum):
    """Where a seat's player is, as far as waiting for them goes."""

    HERE = auto()
    AWAY = auto()
    STOOD_IN_FOR = auto()  # away past their time: their links are still waited for, but no move
    PASSED_OVER = auto()  # away, and waited for as little as may be until they return


class Deadline(NamedTuple):
    """When a seat's client owes an answer, when the table goes on without one, and how it does."""

    asked: float
    go_on: float
    then: Outcome
    spends_budget: bool = False


class _Seat(Struct, eq=False):
    budget: float
    since: float  # when it last came or went
    presence: Presence = Presence.AWAY
    connected: bool = False  # true for a host's guest even while the person is away
    hurried_until: float = inf  # after this its moves time out at once, until its player acts


class Clocks:
    """The clocks of one game. They are told what happens and asked for deadlines, but never act."""

    def __init__(self, seats: int, local: frozenset[int], terms: Terms, now: float) -> None:
        self._local = local
        self._terms = terms
        self._turn_time = terms.turn_ms / 1000
        self._seats = [_Seat(terms.wait_budget or 0.0, since=now) for _ in range(seats)]
        self._started = now  # of the step that is awaited
        self._hurried: tuple[TurnId, float] | None = None  # a turn, and when its time is up
        self._spending: list[_Seat] = []  # those whose budgets are running
        self._regrouped_by = now + TIME_TO_SIT  # time to reconnect; no one is late till then
        self._cut_off = False
        self._looked = now
        self.next_look = inf

    def status(self, seat: int) -> Status:
        state = self._seats[seat]
        if state.presence is Presence.PASSED_OVER:
            return Status.PASSED_OVER
        return Status.HURRIED if state.hurried_until < inf else Status.ORDINARY

    def missed(self, board: Board) -> list[int]:
        """The seats whose players are away, and whom the table has not yet gone on without."""
        waited_for = (Presence.AWAY, Presence.STOOD_IN_FOR)
        return [
            seat
            for seat in board.game.live
            if self._seats[seat].presence in waited_for and seat not in board.held
            if not (self.is_starting(seat) or self.plays_itself_out(seat, board))
        ]

    def is_starting(self, seat: int) -> bool:
        """Whether a seat on this computer is just about to connect, as after a resume."""
        state = self._seats[seat]
        is_new = self._looked < state.since + TIME_TO_ANSWER
        return seat in self._local and not state.connected and is_new

    def plays_itself_out(self, seat: int, board: Board) -> bool:
        """Whether a seat has resigned, and its client is here to finish the hand unaided."""
        return seat in board.leaving and self._seats[seat].connected

    def all_arrived(self, now: float) -> None:
        """End the time allowed for reconnecting, as everyone is here at a game's start."""
        self._regrouped_by = now

    def look(self, now: float) -> None:
        """Note the time; call it first in any step. If the table stalled, restart the clocks."""
        if now > self.next_look + STALL:
            self.stop(self._looked)
            self._regroup(now)
            self.next_look = now + PULSE
        self._looked = now

    def set_cut_off(self, cut_off: bool, now: float) -> None:
        """Note whether the table seems to have lost the network. Meanwhile no absence counts."""
        if cut_off != self._cut_off:
            self._cut_off = cut_off
            self.stop(now)
            if not cut_off:
                self._regroup(now)

    def stop(self, now: float) -> None:
        """Stop the running wait budgets, and deduct the time that they have used."""
        for state in self._spending:
            self._charge(state, now)
        self._spending = []

    def start(self, when: float) -> None:
        """Start the clocks for a new step, from `when`. The last step's must have been stopped."""
        self._started = when

    def start_afresh(self, when: float) -> None:
        """Start the clocks again for the same step, after a pause or a stall."""
        self.start(when)
        if self._hurried:
            self._hurried = self._hurried[0], when + TIME_TO_HURRY

    def arrived(self, seat: int, board: Board, now: float, *, attended: bool) -> None:
        state = self._seats[seat]
        if state in self._spending:
            self._charge(state, now)
            self._spending.remove(state)
        state.connected = True
        state.since = now
        if attended:
            state.presence = Presence.HERE
            # A new connection may never have heard of a hurry.
            state.hurried_until = inf
            if seat == board.hand.turn:
                self._hurried = None

    def left(self, seat: int, now: float) -> None:
        state = self._seats[seat]
        state.connected = False
        state.since = now
        if state.presence is Presence.HERE:
            state.presence = Presence.AWAY

    def ran_out(self, seat: int, outcome: Outcome) -> None:
        """Note that an absent seat's time is spent, so it is not counted down again."""
        if outcome is not Outcome.STAND_IN:
            self.pass_over(seat)
        elif self._seats[seat].presence is Presence.AWAY:
            self._seats[seat].presence = Presence.STOOD_IN_FOR

    def pass_over(self, seat: int) -> None:
        if self._seats[seat].presence is not Presence.HERE:
            self._seats[seat].presence = Presence.PASSED_OVER

    def hurry(self, board: Board, now: float) -> None:
        """Start a last countdown for this turn. Later turns get no time until the player acts."""
        self._hurried = board.turn_id, now + TIME_TO_HURRY
        self._seats[board.hand.turn].hurried_until = now + TIME_TO_HURRY

    def is_hurried(self, board: Board) -> bool:
        """Whether the turn in hand has been hurried."""
        return self._hurried is not None and self._hurried[0] == board.turn_id

    def stirred(self, seat: int) -> None:
        """Note that the seat's player has moved, spoken or pressed a key."""
        self._seats[seat].hurried_until = inf

    def deadlines(self, board: Board, awaited: Mapping[int, Outcome]) -> dict[int, Deadline]:
        """The deadlines of the seats awaited. A player who is here with no time limit has none."""
        found = {}
        for seat, outcome in awaited.items():
            state = self._seats[seat]
            if state.connected and outcome is not Outcome.DROP:
                deadline = self._when_connected(board, state, outcome)
            else:
                deadline = self._when_away(board, seat, outcome)
            if deadline.go_on < inf or state.presence is not Presence.HERE:
                found[seat] = deadline
        return found

    def run(self, deadlines: Mapping[int, Deadline], now: float) -> None:
        """Let these clocks run, and no others."""
        spenders = [seat for seat, deadline in deadlines.items() if deadline.spends_budget]
        self._spending = [self._seats[seat] for seat in spenders]
        self.next_look = now + PULSE if deadlines else inf

    def until_they_start(self, now: float) -> float:
        """What is left of the table's pause, during which no clock runs."""
        return max(0.0, self._started - now)

    def is_worth_showing(self, end: float) -> bool:
        """Whether a countdown is worth showing. One that starts at nothing is not."""
        return end > self._started

    def _when_connected(self, board: Board, state: _Seat, outcome: Outcome) -> Deadline:
        """The deadline of a seat that is here.

        Its client is asked first, in case of a slow network.
        """
        if board.stage is Stage.MOVE:
            asked = self._when_move_is_due(board, state)
            allowed = TIME_TO_ANSWER
        else:  # a link, lock or keys, which the client sends without its player
            asked = max(self._started, state.since)
            allowed = max(self._turn_time, TIME_TO_ANSWER) if self._turn_time else TIME_TO_RETURN
        if outcome in _GRAVE:
            allowed = max(allowed, self._terms.least_wait)
        return Deadline(asked, max(asked, state.since) + allowed, outcome)

    def _when_move_is_due(self, board: Board, state: _Seat) -> float:
        # A return restarts the turn, as a client times out only a turn that it has shown in full.
        began = max(self._started, state.since)
        match state.presence:
            case Presence.PASSED_OVER:
                return self._started
            case Presence.HERE:
                end = began + (self._turn_time or inf)
            case _ if self._cut_off:
                return inf
            case Presence.AWAY:
                end = max(began + (self._turn_time or TIME_TO_RETURN), self._regrouped_by)
            case Presence.STOOD_IN_FOR:
                return self._started
        return min(end, self._when_hurried(board, state))

    def _when_hurried(self, board: Board, state: _Seat) -> float:
        if board.stage is not Stage.MOVE:
            return inf
        if self._hurried and self.is_hurried(board):
            return self._hurried[1]
        return max(self._started, state.hurried_until)

    def _when_away(self, board: Board, seat: int, outcome: Outcome) -> Deadline:
        state = self._seats[seat]
        spends_budget = False
        has_resigned = seat in board.leaving and outcome in _GRAVE
        if state.presence is Presence.PASSED_OVER or seat in board.held or has_resigned:
            end = self._started
        elif self._cut_off:
            return Deadline(inf, inf, outcome)
        elif outcome is Outcome.STAND_IN:
            end = self._when_move_is_due(board, state)
        else:
            end = min(self._when_patience_ends(state), self._when_hurried(board, state))
            spends_budget = self._terms.wait_budget is not None
        if outcome in _GRAVE:
            end = max(end, state.since + self._terms.least_wait)
        if seat in self._local and outcome is not Outcome.DROP:  # see `is_starting`
            end = max(end, state.since + TIME_TO_ANSWER)
        if state.presence is not Presence.PASSED_OVER:
            end = max(end, self._regrouped_by)
        return Deadline(end, end, outcome, spends_budget)

    def _when_patience_ends(self, state: _Seat) -> float:
        awaited_since = max(self._started, state.since)
        if self._terms.wait_budget is None:
            return awaited_since + self._turn_time
        return awaited_since + state.budget

    def _regroup(self, now: float) -> None:
        """Restart the clocks and the absences from now, after the table stalled or was cut off."""
        self.start_afresh(max(now, self._started))
        self._regrouped_by = now + TIME_TO_SIT
        for state in self._seats:
            if state.presence is Presence.AWAY:
                state.since = now

    def _charge(self, state: _Seat, now: float) -> None:
        spent = max(0.0, now - max(self._started, state.since))
        state.budget = max(0.0, state.budget - spent)
