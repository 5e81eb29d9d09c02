"""A player's own clock, by which the table's word on time is judged.

The transcript cannot show whether a stand-in's move was fair: only the player's client knows that
it was there, and in time. So it keeps its own reckoning of when each turn runs out, and speaks up
when the table acts well before that. The table's clock starts when it sends a record, and mine
when I get it, so an honest table can seem early by as much as the network was slow. Ours therefore
asks first, with a `last-call`. One that does not ask, as release 1 does not, is allowed some skew.
"""

from collections.abc import Iterable
from enum import Enum, auto
from math import inf

from fichead_net.board.board import Board, Stage, TurnId
from fichead_net.board.findings import Code, Finding
from fichead_net.seat.view import Alarm, Warned
from fichead_net.text import listing
from fichead_net.wire.limits import SILENCE, TIME_TO_HURRY

LEAST_SKEW = 0.5  # seconds
BLAME = "Either the network stalled, or the host's program is not playing fair."


def skew_allowed(limit: float) -> float:
    """How early a table may seem, on a clock of `limit` seconds, and raise no alarm.

    >>> skew_allowed(0.5), skew_allowed(5), skew_allowed(60)
    (0.25, 1.25, 6.0)
    """
    return min(max(limit / 4, LEAST_SKEW), limit / 2, SILENCE)


class Call(Enum):
    """How far the table has got in calling time on a turn."""

    NONE = auto()
    HEARD = auto()  # and will be obeyed when my own clock agrees
    OBEYED = auto()


class _Turn:
    """One of my turns, by my own clock."""

    def __init__(self, turn_id: TurnId) -> None:
        self.id = turn_id
        self.ends = inf
        self.blameless_from = inf  # the table may act from here on, and raise no alarm
        self.partly_missed = False  # I was away for some of it
        self.hurried = False
        self.moved_at: float | None = None
        self.call = Call.NONE
        self.conceded_at = inf  # when I first agreed that my time was out

    def allow(self, seconds: float, now: float) -> None:
        """The turn ends `seconds` from now, unless it ends sooner already."""
        self.ends = min(self.ends, now + seconds)
        self.blameless_from = min(self.blameless_from, now + seconds - skew_allowed(seconds))

    def unlimit(self) -> None:
        self.ends = inf
        self.blameless_from = inf


class Watchdog:
    """Watches one seat through one game."""

    def __init__(self, seat: int, turn_time: float) -> None:
        self._seat = seat
        self._turn_time = turn_time
        self._turn: _Turn | None = None
        self._paused = False
        self._unattended = False  # from a hurry until my player's next key

    @property
    def time_up_due(self) -> float:
        """When to obey a call of time. Never, unless one has been heard."""
        turn = self._turn
        if turn and turn.call is Call.HEARD and turn.moved_at is None:
            return turn.ends
        return inf

    def see(self, board: Board, began: float, *, live: bool) -> None:
        """Start my clock if `board` is a new turn of mine. `began` is when it reached me."""
        if board.stage is not Stage.MOVE or board.hand.turn != self._seat:
            self._turn = None
        elif self._turn is None or self._turn.id != board.turn_id:
            self._turn = _Turn(board.turn_id)
            self._start(self._turn, began)
        if self._turn and not live:
            self._turn.partly_missed = True

    def count_down(self, seconds: float, now: float) -> None:
        """The table's word is taken only for a turn that I did not see all of."""
        turn = self._turn
        if turn and turn.partly_missed and self._turn_time:
            turn.allow(seconds, now)
            turn.blameless_from = min(
                turn.blameless_from, turn.ends - skew_allowed(self._turn_time)
            )

    def pause(self, paused: bool, now: float) -> None:
        """After a pause the turn starts afresh, as it does at the table."""
        if paused == self._paused:
            return
        self._paused = paused
        if turn := self._turn:
            turn.unlimit()
            self._start(turn, now)

    def hurried(self, now: float) -> None:
        """The host's haste counts from when I hear of it, and not at all if I have moved."""
        turn = self._turn
        if turn and turn.moved_at is None and not turn.hurried:
            turn.hurried = True
            turn.allow(TIME_TO_HURRY, now)
            self._unattended = True

    def stirred(self, now: float) -> bool:
        """My player has pressed a key. True if the table thinks them gone, and must be told."""
        if not self._unattended:
            return False
        self._unattended = False
        turn = self._turn
        if turn and not turn.hurried and turn.call is not Call.OBEYED:
            turn.unlimit()
            turn.call = Call.NONE
            self._start(turn, now)
        return True

    def moved(self, now: float) -> None:
        if self._turn and self._turn.moved_at is None:
            self._turn.moved_at = now

    def last_call(self) -> None:
        """The table asks whether my time is out. To ask early does no harm."""
        if self._turn:
            self._turn.call = Call.HEARD

    def obeyed(self, now: float) -> None:
        if self._turn:
            self._turn.call = Call.OBEYED
            self._turn.conceded_at = min(self._turn.conceded_at, now)

    def time_up(self, now: float) -> Warned | None:
        """The table says that my time is out. That is obeyed only once my own clock agrees."""
        turn = self._turn
        if turn is None or turn.call is not Call.NONE:
            return None
        turn.call = Call.HEARD
        if self._is_excused(now):
            return None
        text = "The table called time on your turn too early, so your computer did not obey it."
        return Warned(Alarm.EARLY_TIME_UP, f"{text} {BLAME}")

    def judge(self, finding: Finding, now: float) -> Warned | None:
        """What to make of something done in my name while I was here. Call it before `see`."""
        turn = self._turn
        moved_at = turn.moved_at if turn else None
        acted_at = now if moved_at is None else moved_at
        match finding.code:
            case Code.STAND_IN if not self._is_excused(acted_at):
                why = "your time had not run out" if moved_at is None else "you had moved in time"
                text = f"The table made a move for you, though {why}."
            case Code.DROPPED:
                text = "The table dropped you from the game, though you are here."
            case Code.FORFEIT:
                text = "The table says that you forfeit, though you are here."
            case Code.MISSING_LINK:
                text = "The table shuffled without your share, though you are here and gave it."
                return Warned(Alarm.LEFT_OUT, f"{text} {BLAME}")
            case _:
                return None
        return Warned(Alarm.MOVED_FOR_YOU, f"{text} {BLAME}")

    def _start(self, turn: _Turn, now: float) -> None:
        if self._paused:
            return
        if self._turn_time:
            turn.allow(self._turn_time, now)
        if turn.hurried:
            turn.allow(TIME_TO_HURRY, now)
        elif self._unattended:
            turn.allow(0, now)

    def _is_excused(self, when: float) -> bool:
        turn = self._turn
        return turn is not None and when >= min(turn.blameless_from, turn.conceded_at)


def absence_in_words(findings: Iterable[Finding]) -> str:
    """What was done in my name while I was away. Empty if nothing was."""
    findings = list(findings)
    done = []
    if moves := sum(one.code is Code.STAND_IN for one in findings):
        done.append(f"the stand-in made {moves} {'move' if moves == 1 else 'moves'} for you")
    for one in findings:
        match one.code:
            case Code.MISSING_LINK:
                done.append(f"hand {one.hand} was shuffled without you (so it is unproven)")
            case Code.DROPPED:
                done.append("the host dropped you from the game")
            case Code.FORFEIT:
                done.append("you forfeited, as a blind hand cannot be played without you")
    return f"While you were away, {listing(done)}." if done else ""
