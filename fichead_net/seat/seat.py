"""A guest through an evening, as its shell sees it: bytes and requests in, effects and a View out.

Theory of operation
-------------------
The invariant: a seat gives away only what its own verified history calls for, and never two
different things for one turn.

It never answers a request. A message can only add to what it knows, and every record goes through
the verifier (replica.py). Then, after each step, it looks at its own history and sends whatever
that is waiting for (signer.py). So a table gains nothing by asking early, or twice, or for the
wrong thing. The records that it answers are synced first, and its choice of move is journalled, so
a table gains nothing by faking a crash either. And since a resend is the same bytes, coming back
after a drop needs no code of its own.

What the records cannot prove, it checks against its own clock (watchdog.py) and its own
memory (checks.py). What its player means to do about the next game is in plans.py.

It would break if anything were signed in reply to a message, if it answered before it had caught
up, or if its secret were deleted while its game could still go on.
"""

from collections.abc import Callable, Sequence

from msgspec import UNSET
from msgspec.structs import replace

from fichead_net.audit.result import GameResult
from fichead_net.board.board import Stage
from fichead_net.board.findings import Fault
from fichead_net.board.history import Verified
from fichead_net.effects import Effect, Outbox, SyncTranscript
from fichead_net.fairness.password import Entropy
from fichead_net.seat.attention import Attention
from fichead_net.seat.connection import (
    Asking,
    CatchingUp,
    Following,
    Gone,
    Inside,
    Offline,
    TableLink,
)
from fichead_net.seat.follower import Follower
from fichead_net.seat.game import FollowedGame
from fichead_net.seat.handshake import Guest, Handshake, Stop
from fichead_net.seat.plans import Plans
from fichead_net.seat.saved import Chose, SavedSeat
from fichead_net.seat.view import (
    Cause,
    Connecting,
    Disconnected,
    Event,
    Exit,
    InGame,
    InLobby,
    MoveOnTurn,
    NewName,
    Plan,
    SeatAction,
    Seated,
    SeatRequest,
    Stopped,
    Update,
    View,
)
from fichead_net.text import BadNameError, as_text, tidy_name
from fichead_net.transcript.codec import DecodeError
from fichead_net.wire import messages as wire
from fichead_net.wire import states
from fichead_net.wire.limits import TIME_TO_GET_READY
from fichead_net.wire.messages import GoodbyeCode
from fichead_net.wire.states import OutOfOrderError, WireState

Effects = list[Effect | Update]

TICKET_SIZE = 32
NOT_NEEDED = "The game needs no more of this seat."
OUT_OF_REACH = "That was not sent: the table is out of reach."
HELD_ELSEWHERE = (
    "Another Fichead window on this computer holds your seat. Close it, and join again from here; "
    "or choose another name, to come as someone else."
)
_CAUSES = {
    GoodbyeCode.NO_SEAT: Cause.NO_SEAT,
    GoodbyeCode.NAMESAKE: Cause.NAMESAKE,
    GoodbyeCode.CLOSED: Cause.CLOSED,
}


class Seat:
    """One guest, at one table."""

    def __init__(
        self, guest: Guest, saved: SavedSeat, verified: Verified | None, entropy: Entropy
    ) -> None:
        """`verified` is the fold of the records that were saved. Raises Fault."""
        self._out = Outbox()
        self._events: list[Event] = []
        self._guest = guest
        self._entropy = entropy
        self._ticket = entropy(TICKET_SIZE)
        self._connection = TableLink(self._out)
        self._follower = Follower(self._out, self._events, guest, saved, verified, entropy)
        self._plans = Plans(self._connection, self._follower, self._events, guest)
        self._attention = Attention(self._connection)
        self.view: View = Connecting(name=self._follower.name)

    def recall(self, games: Sequence[GameResult]) -> None:
        """Give a seat on the host's computer the results of this evening's earlier games."""
        self._follower.reckoning.recall(games, only_mine=not self._guest.hosts)

    @property
    def game(self) -> FollowedGame | None:
        """The game being followed. Public so that the simulation tests can inspect it."""
        return self._follower.game

    @property
    def is_stopped(self) -> bool:
        return isinstance(self._connection.state, Gone)

    @property
    def should_reconnect(self) -> bool:
        return self._plans.is_known and not self.is_stopped

    @property
    def slow(self) -> bool:
        """Whether a step may take long enough for a person to notice."""
        board = self.view.board
        is_catching_up = isinstance(self._connection.state, CatchingUp)
        return is_catching_up or (board is not None and board.stage.is_slow)

    @property
    def deadline(self) -> float | None:
        """When `tick` must next be called."""
        game = self._follower.game
        if isinstance(self._connection.state, Following):
            return game.deadline if game else None
        return None if self.is_stopped else self._plans.give_up_at

    def connect(self, now: float) -> Effects:
        return self._step(now, self._connect)

    def disconnect(self, now: float) -> Effects:
        return self._step(now, self._disconnect)

    def receive(self, data: bytes, now: float, lag: float = 0.0) -> Effects:
        """`lag` is how long the message may have lain unread, because this program was stopped."""
        return self._step(now, lambda: self._hear(wire.read_down(data), now, lag))

    def tick(self, now: float) -> Effects:
        return self._step(now, lambda: None)

    def act(self, action: SeatAction, now: float) -> Effects:
        return self._step(now, lambda: self._obey(action, now))

    def leave(self, stopped: Stopped, now: float) -> Effects:
        """Leave the table. A seat that the game still needs stays saved, for its owner's return."""
        return self._step(now, lambda: self._leave(stopped))

    def _step(self, now: float, action: Callable[[], None]) -> Effects:
        """Take something in, and then do whatever is called for."""
        try:
            if not self.is_stopped:
                action()
                self._act(now)
        except Fault as fault:
            self._stop(Stopped(Exit.FAILED, fault.finding.in_full))
        except Stop as stop:
            self._stop(stop.stopped)
        except DecodeError as error:
            self._stop(Stopped(Exit.LOST, f"The table's message could not be read: {error}."))
        except OutOfOrderError:
            reason = "The table did not follow the protocol. Check the address."
            self._stop(Stopped(Exit.LOST, reason))
        self.view = self._make_view()
        update = Update(self.view, tuple(self._events))
        self._events.clear()
        return [*self._out.drain(), update]

    def _act(self, now: float) -> None:
        game = self._follower.game
        unattended = self._guest.unattended
        is_following = isinstance(self._connection.state, Following)
        is_needed = game is not None and game.needs_me
        if unattended and is_following and not is_needed:
            raise Stop(NOT_NEEDED)  # its journal stays, for its player to see how things ended
        if is_following:
            self._attention.report(is_needed=is_needed)
        if game and is_following:
            if self._plans.plan is Plan.GO_HOME:
                self._resign()
            waiting = self._is_waiting_on_someone(game)
            is_away = unattended or self._attention.is_said_to_be_away
            game.tick(now, waiting_on_someone=waiting, unattended=is_away)
            game.answer()
            self._follower.tell_the_end(game)
        if gone_home := self._plans.farewell(now):
            self._leave(gone_home)

    def _make_view(self) -> View:
        follower, state = self._follower, self._connection.state
        game, room = follower.game, follower.room
        view: View = InLobby(room=room) if room else Connecting()
        if game and game.history and not game.is_hidden:
            view = InGame(
                room=room,
                board=game.history.board,
                history=game.history,
                seat=game.seat,
                situation=game.situation,
                my_turn=isinstance(state, Following) and game.must_choose,
                deadlines=game.deadlines,
                clocks_start=game.clocks_start,
                outcomes=game.outcomes,
                long_wait=game.is_long_wait,
            )
        return replace(
            view,
            name=follower.name,
            connected=isinstance(state, Inside),
            plan=self._plans.plan,
            call_offs=follower.call_offs,
            account=follower.reckoning.account,
            starts_at=follower.starts_at if isinstance(state, Inside) else None,
            must_agree=follower.must_agree and self._plans.plan is Plan.PLAY,
            route=self._guest.route,
        )

    # The connection.

    def _connect(self) -> None:
        self._attention.reconnect()
        self._connection.state = Asking(Handshake(self._out, self._guest, self._entropy))

    def _disconnect(self) -> None:
        if isinstance(self._connection.state, Inside):
            self._events.append(Disconnected())
            self._plans.disconnected()
        self._connection.state = Offline()

    def _hear(self, message: wire.Down, now: float, lag: float) -> None:
        state = self._connection.state
        if isinstance(state, (Offline, Gone)):
            return  # it was on its way when I hung up
        if isinstance(message, wire.Goodbye):
            self._hear_goodbye(message)
        elif isinstance(state, Asking):
            self._hear_outside(state.handshake, message)
        else:
            states.after(WireState.INSIDE, message)
            self._hear_inside(message, now, lag)

    def _hear_goodbye(self, goodbye: wire.Goodbye) -> None:
        if goodbye.retry and self.should_reconnect:
            return
        state = self._connection.state
        game = self._follower.game
        was_refused = isinstance(state, Asking) and not (game and game.secret)
        if was_refused and goodbye.code is GoodbyeCode.NO_SEAT and self._guest.held_elsewhere:
            raise Stop(HELD_ELSEWHERE)
        cause = _CAUSES.get(goodbye.code, Cause.BUSY if goodbye.retry else Cause.OTHER)
        saw_the_end = game is not None and game.end_told
        self._stop(Stopped(Exit.DONE if saw_the_end else Exit.LOST, as_text(goodbye.reason), cause))

    def _hear_outside(self, handshake: Handshake, message: wire.Down) -> None:
        handshake.hear(message)
        follower = self._follower
        match message:
            case wire.Greeting():
                self._ask(handshake)
            case wire.Unknown(called_off):
                if called_off:
                    follower.call_off(called_off)
                follower.leave_game(Cause.OTHER if follower.room else Cause.SEAT_UNKNOWN)
                self._ask(handshake)
            case wire.Welcome():
                self._enter(message)

    def _ask(self, handshake: Handshake) -> None:
        game = self._follower.game
        have = game.replica.count if game else 0
        if game and game.secret:
            handshake.claim(game.secret.key, have, self._ticket)
            return
        if self._guest.unattended:
            raise Stop(NOT_NEEDED)
        namesake = self._guest.namesake
        if namesake is wire.Namesake.ASK and self._follower.room:
            namesake = wire.Namesake.NEW  # I am reconnecting: my ticket or badge identifies me
        join = wire.Join(
            name=self._follower.name,
            watch=self._plans.plan is not Plan.PLAY,
            game=game.table_id if game and have else None,
            have=have,
            ticket=self._ticket,
            bot=self._guest.bot,
            queue=self._plans.will_wait,
            badge=self._guest.badge or UNSET,
            namesake=namesake,
        )
        handshake.ask(join)

    def _enter(self, welcome: wire.Welcome) -> None:
        follower = self._follower
        follower.let_in(welcome)
        self._events.insert(0, Seated(follower.name))
        self._connection.state = CatchingUp() if welcome.game else Following()
        self._plans.let_in()

    def _hear_inside(self, message: wire.Down, now: float, lag: float) -> None:
        follower = self._follower
        is_following = isinstance(self._connection.state, Following)
        match message:
            case wire.Records() if follower.game:
                self._take_records(follower.game, message, now, lag)
            case wire.Welcome():
                if follower.welcome_again(message):
                    self._connection.state = CatchingUp()
            case wire.Room():
                follower.see_room(message, now, caught_up=is_following)
            case wire.Offer(opening) if self._plans.plan is Plan.PLAY:
                follower.sit(opening)
            case _:
                follower.hear(message, now)
        if follower.game is None:
            self._connection.state = Following()

    def _take_records(
        self, game: FollowedGame, batch: wire.Records, now: float, lag: float
    ) -> None:
        live = isinstance(self._connection.state, Following)
        for record in batch.records:
            game.take(record, self._guest.certificate, live_at=now if live else None)
            if live:
                game.see_turn(now, lag)
        if batch.more:
            self._connection.send(wire.More())
        if not live and (not batch.more or game.stage in (Stage.OVER, Stage.CALLED_OFF)):
            self._connection.state = Following()
            game.see_turn(now)
            self._follower.caught_up(game, now)
        self._follower.drop_if_called_off(game)

    # What the player asks for.

    def _play(self, chose: Chose, now: float) -> None:
        if game := self._follower.game:
            game.choose(chose, now)
            self._stir(now)

    def _resign(self) -> None:
        game = self._follower.game
        if game and game.history and game.player:
            signer = game.player.signer
            if not signer.has_resigned(game.history.board):
                signer.resign()

    def _obey(self, action: SeatAction, now: float) -> None:
        match action:
            case MoveOnTurn(turn, cards):
                self._play(Chose(turn, tuple(sorted(cards))), now)
            case SeatRequest.RESIGN:
                self._resign()
            case SeatRequest.KEY_PRESSED:
                self._stir(now)
            case SeatRequest.GO_HOME:
                self._plans.go_home(now)
            case wire.Attending(is_here):
                self._attention.is_here = is_here
            case _ if not isinstance(self._connection.state, Inside):
                self._tell(OUT_OF_REACH)
            case wire.Say(text):
                self._stir(now)
                self._connection.send(wire.Say(as_text(text)))
            case SeatRequest.SIT:
                self._plans.change(Plan.PLAY)
            case SeatRequest.AGREE if self._plans.plan is Plan.PLAY:
                self._follower.agree()
            case SeatRequest.STAND:
                self._follower.decline()
                self._plans.change(Plan.WATCH)
            case SeatRequest.READY | SeatRequest.UNREADY if self._plans.plan is Plan.PLAY:
                self._connection.send(wire.Queue(True, ready=action is SeatRequest.READY))
            case SeatRequest.NUDGE:
                self._connection.send(wire.Nudge())
            case NewName(name):
                self._rename(name)

    def _stir(self, now: float) -> None:
        game = self._follower.game
        was_hurried = game and game.player and game.player.watchdog.stirred()
        room = self._follower.room
        is_awaited = room is not None and self._follower.name in room.unready
        starts_at = self._follower.starts_at
        is_running_out = starts_at is not None and starts_at - now < TIME_TO_GET_READY / 2
        if is_awaited and is_running_out:
            self._follower.starts_at = None  # until the next Room, so Present is sent only once
        if was_hurried or (is_awaited and is_running_out):
            self._connection.send_if_inside(wire.Present())

    def _rename(self, name: str) -> None:
        try:
            self._follower.ask_for_name(tidy_name(name))
        except BadNameError as error:
            self._tell(str(error))

    def _leave(self, stopped: Stopped) -> None:
        if isinstance(self._connection.state, Following) and not self._plans.keeps_seat:
            if not self._guest.hosts:
                self._connection.send(wire.Queue(wanted=False))
            self._follower.forget_secret()
        self._stop(stopped)

    def _is_waiting_on_someone(self, game: FollowedGame) -> bool:
        """Whether it is a player who is here, and not the table, that holds things up."""
        room = self._follower.room
        history = game.replica.history
        if room is None or room.paused or history is None:
            return False
        name = history.charter.commits[history.board.hand.turn].name
        return name not in self._follower.away

    def _stop(self, stopped: Stopped) -> None:
        if not self.is_stopped:
            self._out.add(SyncTranscript())  # as its player may be told that the game is saved
            self._connection.hang_up()
            self._events.append(stopped)

    def _tell(self, text: str) -> None:
        self._events.append(wire.Notice(text))
