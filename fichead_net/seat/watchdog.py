"""A player's own clock, by which the table's word on time is judged.

The transcript cannot show whether a player was really away or out of time: only their own client
knows that. So it signs a timed-out move only for a turn that it has itself shown for the whole
time, whatever the table's countdown says. And it speaks up when the table acts for a seat that is
here. The table's clock starts when it sends a record, and mine when I get it, so some skew is
allowed.
"""

from collections.abc import Iterable
from math import inf

from fichead_net.board.board import Board, TurnId
from fichead_net.board.findings import Code, Finding
from fichead_net.rules.game import FOLD_COST
from fichead_net.seat.view import Alarm, Warned
from fichead_net.text import counted, listing
from fichead_net.wire.limits import SILENCE, TIME_TO_HURRY

LEAST_SKEW = 0.5  # seconds
NO_EXCUSE = "The host's program is broken, or is not playing fair."
BLAME = "Either the network stalled, or the host's program is not playing fair."


def skew_allowed(limit: float) -> float:
    """How early a table may seem, on a clock of `limit` seconds, and raise no alarm.

    >>> skew_allowed(0.5), skew_allowed(5), skew_allowed(60)
    (0.25, 1.25, 6.0)
    """
    return min(max(limit / 4, LEAST_SKEW), limit / 2, SILENCE)


class _Turn:
    """One of my turns, by my own clock."""

    def __init__(self, turn_id: TurnId, shown_at: float, lag: float) -> None:
        self.id = turn_id
        self.shown_at = shown_at
        self.lag = lag  # how long it may have waited to be shown, while this program was stopped
        self.hurry_ends = inf  # if this very turn was hurried
        self.called = False  # the table has asked for the stand-in's move
        self.moved_at: float | None = None  # by my player


class Watchdog:
    """Watches one seat through one game."""

    def __init__(self, seat: int, turn_time: float) -> None:
        self._seat = seat
        self._turn_time = turn_time
        self._turn: _Turn | None = None
        self._paused = False
        self._unanswered_from = inf  # when a hurry ran out, until my player's next key

    @property
    def is_called(self) -> bool:
        """Whether the table has asked for the stand-in's move, and not been given one."""
        return self._turn is not None and self._turn.called

    @property
    def time_up_due(self) -> float:
        """When to sign the stand-in's move. Infinite until the table has sent a LastCall."""
        return self._end_of(self._turn) if self._turn and self._turn.called else inf

    def reconnect(self) -> None:
        """Restart my clock on coming back, since no turn was on show while I was cut off."""
        self._turn = None
        self._unanswered_from = inf

    def see(self, board: Board, now: float, lag: float) -> None:
        """Start my clock if `board` is a new turn of mine."""
        if not board.is_move_of(self._seat):
            self._turn = None
        elif self._turn is None or self._turn.id != board.turn_id:
            self._turn = _Turn(board.turn_id, now, lag)

    def pause(self, paused: bool, now: float) -> None:
        """Stop my clock. After a pause the turn starts afresh, as it does at the table."""
        turn = self._turn
        if turn and paused != self._paused:
            turn.shown_at = now
            if turn.hurry_ends < inf:
                turn.hurry_ends = now + TIME_TO_HURRY
        self._paused = paused

    def hurried(self, now: float) -> None:
        """Note a hurry. It counts from when I hear of it, and not at all if I have moved."""
        turn = self._turn
        if turn and turn.moved_at is None and turn.hurry_ends == inf:
            turn.hurry_ends = self._unanswered_from = now + TIME_TO_HURRY

    def stirred(self) -> bool:
        """Note that my player pressed a key.

        True if the table thinks them gone, and must be told.
        """
        was_unanswered = self._unanswered_from < inf
        self._unanswered_from = inf
        return was_unanswered

    def moved(self, now: float) -> None:
        if self._turn and self._turn.moved_at is None:
            self._turn.moved_at = now

    def last_call(self) -> None:
        """Note that the table says my time is up. My own clock still decides when it is."""
        if self._turn:
            self._turn.called = True

    def obeyed(self) -> None:
        if self._turn:
            self._turn.called = False

    def judge(self, finding: Finding, now: float) -> Warned | None:
        """The warning, if any, for what the table did for me while here. Call it before `see`."""
        moved_at = self._turn.moved_at if self._turn else None
        acted_at = now if moved_at is None else moved_at
        match finding.code:
            case Code.STAND_IN if not self._is_excused(acted_at):
                why = "your time had not run out" if moved_at is None else "you had moved in time"
                text = f"The table made a move for you, though {why}."
                if self._turn and self._end_of(self._turn) == inf and not self._paused:
                    return Warned(Alarm.MOVED_FOR_YOU, f"{text} {NO_EXCUSE}")  # there was no limit
            case Code.DROPPED:
                text = "The table dropped you from the game, though you are here."
                return Warned(Alarm.MOVED_FOR_YOU, f"{text} {NO_EXCUSE}")
            case Code.HELD:
                text = "The table is playing your seat, though you are here."
            case Code.FOLD:
                text = "The table folded your hand, though you are here."
            case Code.FORFEIT:
                text = "The table says that you forfeit, though you are here."
            case Code.MISSING_LINK:
                text = "The table shuffled without your share, though you are here and gave it."
                return Warned(Alarm.LEFT_OUT, f"{text} {BLAME}")
            case _:
                return None
        return Warned(Alarm.MOVED_FOR_YOU, f"{text} {BLAME}")

    def _end_of(self, turn: _Turn) -> float:
        if self._paused:
            return inf
        hurry_ends = turn.hurry_ends if turn.hurry_ends < inf else self._unanswered_from
        return min(turn.shown_at + (self._turn_time or inf), max(turn.shown_at, hurry_ends))

    def _is_excused(self, when: float) -> bool:
        turn = self._turn
        if turn is None:
            return False
        ends = self._end_of(turn)
        return when >= ends - turn.lag - skew_allowed(ends - turn.shown_at)


def acted_for_its_own(name: str) -> Warned:
    """The warning for a table that says that a seat on its own computer did not answer."""
    return Warned(
        Alarm.HOSTS_OWN_SEAT,
        f"The table acted for {name}, whose seat the host's own computer runs. No lost connection "
        f"explains that. {NO_EXCUSE}",
    )


def absence_in_words(findings: Iterable[Finding]) -> str:
    """What was done in my name while I was away. Empty if nothing was."""
    findings = list(findings)
    done = []
    for one in findings:
        match one.code:
            case Code.MISSING_LINK:
                done.append(f"hand {one.hand} was shuffled without you (so it is unproven)")
            case Code.FOLD:
                done.append(f"the table folded your hand {one.hand} for {FOLD_COST} points")
            case Code.HELD:
                done.append(f"the table held your seat in hand {one.hand}")
            case Code.DROPPED:
                done.append("the host dropped you from the game")
            case Code.FORFEIT:
                done.append("you forfeited, as a blind hand cannot be played without you")
    if moves := sum(one.code is Code.STAND_IN for one in findings):
        done.append(f"a bot played {counted(moves, 'move')} for you")
    return f"While you were away, {listing(done)}." if done else ""
