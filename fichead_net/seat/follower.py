"""What a guest makes of the table's messages once it has been let in: one game, then the next."""

from fichead_net.board.board import Stage
from fichead_net.board.findings import Code, Fault
from fichead_net.board.history import History, Verified
from fichead_net.board.news import Ended
from fichead_net.effects import DeleteJournal, Outbox, SyncTranscript, WriteJournal
from fichead_net.fairness.commitments import Secret
from fichead_net.fairness.password import Entropy
from fichead_net.seat import checks
from fichead_net.seat.game import Committed, Game, Spectator
from fichead_net.seat.handshake import TABLE, Guest, Stop
from fichead_net.seat.replica import Replica, check_opening, transcript_name
from fichead_net.seat.saved import Sat, SavedSeat
from fichead_net.seat.view import CalledOff, Cause, Event, Hurried, Started
from fichead_net.text import as_text, tidy_name
from fichead_net.transcript.codec import encode
from fichead_net.transcript.entries import Commit, SignedCommit
from fichead_net.wire import messages as wire

SECRET_SIZE = 32


class Follower:
    """Owns the guest's name, the room and the game. Its methods raise Fault and Stop."""

    def __init__(
        self,
        out: Outbox,
        events: list[Event],
        guest: Guest,
        saved: SavedSeat,
        verified: Verified | None,
        entropy: Entropy,
    ) -> None:
        self._out = out
        self._events = events
        self._guest = guest
        self._entropy = entropy
        self.name = saved.sat.name if saved.sat else guest.name
        self.room: wire.Room | None = None
        self.away: set[str] = set()  # the names that the room shows as away
        self.game = Game.restored(out, events, saved, verified)
        self.call_offs = 0
        self._last_game: History | None = None  # as far as I saw it
        self._names_asked: list[str] = []  # and not yet given

    @property
    def is_paused(self) -> bool:
        return self.room is not None and self.room.paused

    def ask_for_name(self, name: str) -> None:
        self._names_asked = [*self._names_asked[-9:], name]
        self._out.send(wire.Rename(name), TABLE)

    def let_in(self, welcome: wire.Welcome) -> None:
        """Take a connection's first welcome. Someone may have taken my name while I was away."""
        expected = tidy_name(self.name)
        signed = self._name_on_the_roster()
        if signed and checks.is_form_of(welcome.name, signed):
            expected = signed  # of a past game's seat, the table may know no later name
        self.name = checks.check_name(welcome.name, expected)
        self._names_asked = []
        self._follow(welcome)

    def _name_on_the_roster(self) -> str:
        """My name as the roster has it. Empty if I have no seat."""
        game = self.game
        if not (game and game.history and game.player):
            return ""
        return game.history.charter.commits[game.player.signer.seat].name

    def welcome_again(self, welcome: wire.Welcome) -> bool:
        """Take a later welcome on the same connection.

        True if it is to a game that I must fetch.
        """
        if welcome.name != self.name:
            raise checks.renamed_unasked(welcome.name, self.name)
        game = self.game
        if game and game.table_id == welcome.game and game.replica.verified:
            game.replica.expect(welcome)
            return False  # I was never away, so nothing that follows was done in my absence
        self._follow(welcome)
        return welcome.game is not None

    def hear(self, message: wire.Down, now: float) -> None:
        """Take any message that changes nothing about the connection."""
        match message:
            case wire.Renamed(name):
                self._renamed(name)
            case wire.CallOff(signature):
                self.call_off(signature)
            case wire.Chat(name, text):
                self._events.append(wire.Chat(as_text(name), as_text(text)))
            case wire.Notice(text):
                self._events.append(wire.Notice(as_text(text)))
            case _ if self.game and self.game.history:
                self._hear_of_game(self.game, message, now)

    def see_room(self, room: wire.Room, now: float, *, caught_up: bool) -> None:
        self.room = checks.room_as_text(room)
        self.away = {member.name for member in self.room.members if member.away}
        game = self.game
        if game is None:
            return
        if room.game == game.table_id:
            if game.replica.verified:
                checks.check_terms(room.terms, game.replica.verified.opening)
            game.pause(room.paused, now)
        elif room.game is None and game.history and caught_up:
            self.leave_game()

    def caught_up(self, game: Game, now: float) -> None:
        """Check the room against the records, which have now all come."""
        game.caught_up()
        if self.room and self.room.game == game.table_id:
            self.see_room(self.room, now, caught_up=True)

    def sit(self, opening: bytes) -> None:
        """Take up an offer. The secret is on my disk before the table hears of it."""
        self.leave_game()
        opened = check_opening(opening, self._guest.certificate)
        if self.room:
            checks.check_terms(self.room.terms, opened.opening)
        checks.check_offer(opened.opening, self._last_game)
        table_id = opened.table_id
        secret = Secret(self._entropy(SECRET_SIZE))
        sat = Sat(secret.root, table_id, self.name, transcript_name(table_id, secret.key.public))
        self._out.add(WriteJournal(encode(sat)))
        self.game = Game(self._out, self._events, table_id, Committed(secret), Replica(self._out))
        is_bot = bool(self._guest.bot)
        hosted = is_bot or self._guest.route.is_run_by_host
        body = encode(Commit(self.name, secret.key.public, secret.tip, is_bot, hosted))
        signed = SignedCommit(body, secret.key.sign("commit", table_id + body))
        self._out.send(wire.Sit(signed), TABLE)

    def tell_the_end(self, game: Game) -> None:
        """Tell of the game's end, once. The transcript is synced before the secret is deleted."""
        history = game.replica.history
        if history and history.board.stage is Stage.OVER and not game.end_told:
            game.end_told = True
            self.forget_secret()
            self._events.append(Ended(history.board.game))

    def drop_if_called_off(self, game: Game) -> None:
        if game.history and game.stage is Stage.CALLED_OFF:
            by_host = game.history.board.findings[-1].seat is None
            self._drop_game(game, signed=by_host)

    def forget_secret(self) -> None:
        self._out.add(SyncTranscript(), DeleteJournal())
        self._out.send(wire.Done(), TABLE)

    def call_off(self, signature: bytes) -> None:
        game = self.game
        if game is None or game.replica.verified is None or game.stage is Stage.OVER:
            return  # I know too little of that game for it to matter, or too much
        if not game.is_called_off_by(signature):
            raise Fault(Code.FALSE_WORD, None, "the host did not sign its calling off of the game.")
        self._drop_game(game, signed=True)

    def leave_game(self, cause: Cause = Cause.OTHER) -> None:
        """Leave a game that the table has moved on from. With cards at stake that takes proof."""
        game = self.game
        if game is None:
            return
        if game.secret and game.is_dealt:
            raise Stop(
                "The table has given up your game for another. Join again to sit at it.", cause
            )
        self._drop_game(game, signed=False)

    def _drop_game(self, game: Game, *, signed: bool) -> None:
        if game.secret:
            self._out.add(SyncTranscript(), DeleteJournal())
        if signed or game.stage in (Stage.DRAW, Stage.CALLED_OFF):
            # A host who has everyone's link 0 knows the first dealer, and may not like it.
            self.call_offs += 1
            self._events.append(CalledOff(self.call_offs, signed, game.history))
        elif game.is_dealt:
            self._events.append(wire.Notice("The table has moved on from the game you watched."))
        self._last_game = game.history or self._last_game
        self.game = None

    def _follow(self, welcome: wire.Welcome) -> None:
        if self.game and self.game.table_id != welcome.game:
            self.leave_game()
        if welcome.game is None:
            return
        if self.game is None:
            self.game = Game(self._out, self._events, welcome.game, Spectator(), Replica(self._out))
        game = self.game
        game.replica.expect(welcome)
        if game.player:
            game.player.signer.reconnect()
            game.player.watchdog.reconnect()
        if game.history and not game.end_told:
            self._events.append(Started())

    def _renamed(self, given: str) -> None:
        """Take a new name, which must answer one of the requests that are outstanding."""
        for number, asked in enumerate(self._names_asked):
            if checks.is_form_of(given, asked):
                del self._names_asked[: number + 1]
                self.name = given
                return
        raise checks.renamed_unasked(given, self.name)

    def _hear_of_game(self, game: Game, message: wire.Down, now: float) -> None:
        player = game.player
        board = game.history.board if game.history else None
        seats = range(len(board.names) if board else 0)
        match message:
            case wire.Deliver(slip):
                game.replica.add_slip(slip, player.signer.seat if player else None)
            case wire.Countdown(waits):
                game.count_down([wait for wait in waits if wait.seat in seats], now)
            case wire.LastCall(head):
                game.last_call(head)
            case wire.Kept(shuffle) if player:
                player.link_kept = shuffle
            case wire.Hurry(seat) if seat in seats:
                self._events.append(Hurried(seat))
                if player and seat == player.signer.seat:
                    player.watchdog.hurried(now)
            case wire.Nudged(by, seat) if seat in seats:
                self._events.append(wire.Nudged(as_text(by), seat))
            case wire.Refused(reason) if board and player and player.signer.on_turn(board):
                self._events.append(wire.Notice(f"The table refused: {as_text(reason)}"))
