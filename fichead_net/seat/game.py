"""One game as one guest knows it, whether they play in it or only watch."""

from math import inf

from msgspec import Struct

from fichead_net.audit.result import result_so_far
from fichead_net.board.board import Board, Stage, TurnId
from fichead_net.board.findings import Code, Finding
from fichead_net.board.history import History, Verified
from fichead_net.effects import Outbox
from fichead_net.fairness.commitments import Secret
from fichead_net.fairness.keys import is_signed
from fichead_net.rules.situation import Situation
from fichead_net.rules.tricks import IllegalMoveError
from fichead_net.seat.replica import Replica
from fichead_net.seat.saved import Chose, SavedSeat
from fichead_net.seat.signer import Signer
from fichead_net.seat.view import Event, LongWait, Started
from fichead_net.seat.watchdog import Watchdog, absence_in_words, acted_for_its_own
from fichead_net.wire.messages import Notice, Outcome, Wait

LONG_WAIT = 45.0  # seconds


class Spectator(Struct):
    """The part of one who only watches, and holds no secret."""


class Committed(Struct):
    """The part of one who has taken up the offer, and waits to be on the roster."""

    secret: Secret
    chose: Chose | None = None


class PlayerRole(Struct):
    """The part of one who has a seat."""

    secret: Secret
    signer: Signer
    watchdog: Watchdog
    link_kept: int | None = None  # the shuffle for which the table has my link on its disk


Role = Spectator | Committed | PlayerRole


class _Wait(Struct):
    """How long the turn in hand has lasted."""

    turn_id: TurnId
    long_from: float
    told: bool = False


class FollowedGame:
    """The records, and my part in them. What it has to tell goes on `events`."""

    def __init__(
        self, out: Outbox, events: list[Event], table_id: bytes, role: Role, replica: Replica
    ) -> None:
        self._out = out
        self._events = events
        self.table_id = table_id
        self.role = role
        self.replica = replica
        self.deadlines: dict[int, float] = {}  # the table's countdown
        self.clocks_start = -inf
        self.outcomes: dict[int, Outcome] = {}  # what follows each deadline
        self.end_told = False
        self.is_saved = False  # restored from an earlier run, and not yet caught up
        self.is_hidden = False  # an old copy whose end is being fetched, and is not shown
        self.host = ""  # the name of the host's own player, as the room gives it
        self._warned_of: set[int] = set()  # seats
        self._missed: list[Finding] = []  # done in my name, and learnt of while catching up
        self._wait: _Wait | None = None
        self._known: tuple[History, Situation | None] | None = None
        self._take_seat()

    @classmethod
    def restored(
        cls, out: Outbox, events: list[Event], saved: SavedSeat, verified: Verified | None
    ) -> "FollowedGame | None":
        """A saved seat's game. With no seat, the records are a copy that may lack its end."""
        replica = Replica(out, verified, saved.slips)
        if saved.sat:
            role = Committed(Secret(saved.sat.secret), saved.chose)
            game = cls(out, events, saved.sat.table_id, role, replica)
        elif verified:
            game = cls(out, events, verified.table_id, Spectator(), replica)
            game.is_hidden = True
        else:
            return None
        game.is_saved = True
        return game

    @property
    def history(self) -> History | None:
        return self.replica.history

    @property
    def secret(self) -> Secret | None:
        return None if isinstance(self.role, Spectator) else self.role.secret

    @property
    def player(self) -> PlayerRole | None:
        return self.role if isinstance(self.role, PlayerRole) else None

    @property
    def seat(self) -> int | None:
        return self.role.signer.seat if isinstance(self.role, PlayerRole) else None

    @property
    def stage(self) -> Stage | None:
        """The game's stage. None before the roster."""
        history = self.replica.history
        return history.board.stage if history else None

    @property
    def is_dealt(self) -> bool:
        """Whether cards are at stake: the draw is made, and the game is not over."""
        return self.stage not in (None, Stage.DRAW, Stage.OVER, Stage.CALLED_OFF)

    @property
    def is_long_wait(self) -> bool:
        return self._wait is not None and self._wait.told

    @property
    def situation(self) -> Situation | None:
        history = self.replica.history
        if history is None or not isinstance(self.role, PlayerRole):
            return None
        if self._known is None or self._known[0] is not history:
            self._known = history, self.role.signer.holder.situation(history)
        return self._known[1]

    @property
    def must_choose(self) -> bool:
        history = self.replica.history
        if history is None or not isinstance(self.role, PlayerRole):
            return False
        return self.role.signer.must_choose(history.board) and self.situation is not None

    @property
    def needs_me(self) -> bool:
        """Whether the game would lose a move or a proof if this client went for good."""
        history = self.replica.history
        if history is None or not isinstance(self.role, PlayerRole):
            return False
        board = history.board
        signer = self.role.signer
        if signer.seat not in board.game.live or board.game.winners:
            return False
        if signer.seat not in board.leaving or signer.holder.plays_its_cards(board):
            return True
        return board.stage is Stage.SHUFFLE and self.role.link_kept != board.shuffle

    @property
    def deadline(self) -> float | None:
        """When `tick` must next be called."""
        long_from = self._wait.long_from if self._wait and not self._wait.told else inf
        time_up = self.role.watchdog.time_up_due if isinstance(self.role, PlayerRole) else inf
        soonest = min(long_from, time_up)
        return soonest if soonest < inf else None

    def is_called_off_by(self, signature: bytes) -> bool:
        verified = self.replica.verified
        if verified is None:
            return False
        return is_signed(verified.opening.key, "call-off", self.table_id, signature)

    def take(self, record: bytes, certificate: bytes, *, live_at: float | None) -> None:
        """Verify and keep a record. `live_at` is None if it was made in my absence."""
        before = self.replica.verified
        if before is None:
            key = self.secret.key.public if self.secret else None
            self.replica.begin(record, self.table_id, certificate, key)
            return
        history = self.replica.add(before, record)
        board = history.board
        if self.is_hidden:
            return
        if not isinstance(before, History):
            self._take_seat()
            self._events.append(Started())
            return
        if not board.has_ended:  # the end is told only once it is on the disk
            self._events += board.news
        for finding in board.findings[len(before.board.findings) :]:
            self._weigh(finding, before.board, board, live_at)
        if board.findings is not before.board.findings:
            self._warn_of_the_hosts_seats(history)

    def see_turn(self, now: float, lag: float = 0.0) -> None:
        """Start the clocks, if the latest record has begun a turn."""
        history = self.replica.history
        if history is None:
            return
        board = history.board
        turn_id = board.turn_id
        if board.stage is not Stage.MOVE:
            self._wait = None
        elif self._wait is None or self._wait.turn_id != turn_id:
            self._wait = _Wait(turn_id, now - lag + LONG_WAIT)
        if isinstance(self.role, PlayerRole):
            self.role.watchdog.see(board, now, lag)
            chosen = self.role.signer.chosen(board)
            if chosen and not chosen.timed_out:
                self.role.watchdog.moved(now)

    def caught_up(self) -> None:
        self.replica.check_all_came()
        if words := absence_in_words(self._missed):
            self._events.append(Notice(words))
        self._missed = []

    def count_down(self, waits: list[Wait], pause_ms: int, now: float) -> None:
        self.clocks_start = now + pause_ms / 1000
        self.deadlines = {one.seat: inf if one.ms is None else now + one.ms / 1000 for one in waits}
        self.outcomes = {one.seat: one.then for one in waits}

    def pause(self, paused: bool, now: float) -> None:
        if isinstance(self.role, PlayerRole):
            self.role.watchdog.pause(paused, now)

    def last_call(self, head: bytes) -> None:
        if self.history and self.player and head == self.history.head:
            self.player.watchdog.last_call()

    def choose(self, chose: Chose, now: float) -> None:
        """Choose my move. One for any turn but the open one is dropped."""
        history = self.replica.history
        player = self.player
        situation = self.situation
        if not (history and player and situation and self.must_choose):
            return
        if chose.turn_id != history.board.turn_id:
            return
        try:
            situation.after(chose.cards)
        except IllegalMoveError as error:
            self._events.append(Notice(str(error)))
        else:
            player.signer.choose(chose)
            if not chose.timed_out:
                player.watchdog.moved(now)

    def tick(self, now: float, *, waiting_on_someone: bool, unattended: bool) -> None:
        """Report a long wait, or time out my turn. A pause or an absence is not a long wait."""
        history = self.replica.history
        if history is None:
            return
        board = history.board
        if self._wait and not waiting_on_someone:
            self._wait = _Wait(board.turn_id, now + LONG_WAIT)
        elif self._wait and not self._wait.told and self._wait.long_from <= now:
            self._wait.told = True
            self._events.append(LongWait(board.hand.turn))
        if player := self.player:
            # An unattended seat is on the host's computer, so it has no reason to doubt the table.
            watchdog = player.watchdog
            if watchdog.time_up_due <= now or (unattended and watchdog.is_called):
                self._run_out_of_time(player, history, now)

    def answer(self) -> None:
        history = self.replica.history
        if history and isinstance(self.role, PlayerRole):
            self.role.signer.answer(history, self.situation)

    def _run_out_of_time(self, player: PlayerRole, history: History, now: float) -> None:
        player.watchdog.obeyed()
        if situation := self.situation:
            cards = situation.stand_in_move()
            self.choose(Chose(history.board.turn_id, cards, timed_out=True), now)

    def _take_seat(self) -> None:
        history = self.replica.history
        if history and isinstance(self.role, Committed):
            signer = Signer(self._out, self.role.secret, history, self.role.chose)
            watchdog = Watchdog(signer.seat, history.opening.turn_ms / 1000)
            self.role = PlayerRole(self.role.secret, signer, watchdog)

    def _weigh(self, finding: Finding, before: Board, board: Board, live_at: float | None) -> None:
        player = self.player
        if player is None or finding.seat != player.signer.seat:
            return
        is_a_move = finding.code is Code.STAND_IN
        if is_a_move and player.signer.has_resigned(before):
            return  # I asked for the stand-in
        if live_at is None:
            self._missed.append(finding)
        elif is_a_move and board.on_trust == before.on_trust:
            return  # I signed it myself, or it is part of a hold that I have been told of
        elif finding.seat in board.hosted:
            return  # my seat is on the host's computer: see `_warn_of_the_hosts_seats`
        elif warning := player.watchdog.judge(finding, live_at):
            self._events.append(warning)

    def _warn_of_the_hosts_seats(self, history: History) -> None:
        """Warn, once for each, of any seat on the host's computer that the table acted for."""
        game = result_so_far(history).with_host(self.host)
        for doubt in game.doubts:
            name = game.names[doubt.seat]
            is_hosts = game.is_hosts_doing(doubt)
            if is_hosts and doubt.what is not Code.CHALLENGE and doubt.seat not in self._warned_of:
                self._warned_of.add(doubt.seat)
                self._events.append(acted_for_its_own(name))
