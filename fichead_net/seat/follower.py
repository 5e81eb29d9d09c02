"""What a guest makes of the table's messages once it has been let in: one game, then the next."""

from fichead_net.audit.standings import Standing
from fichead_net.board.board import Stage
from fichead_net.board.findings import Code, Fault
from fichead_net.board.history import History, Verified
from fichead_net.board.news import Ended
from fichead_net.effects import DeleteJournal, Outbox, SyncTranscript, WriteJournal
from fichead_net.fairness.commitments import Secret
from fichead_net.fairness.password import Entropy
from fichead_net.seat import checks
from fichead_net.seat.game import Committed, FollowedGame, Spectator
from fichead_net.seat.handshake import TABLE, Guest, Stop
from fichead_net.seat.reckoning import Reckoning
from fichead_net.seat.replica import Replica, check_opening, transcript_name
from fichead_net.seat.saved import Sat, SavedSeat
from fichead_net.seat.view import (
    CalledOff,
    Cause,
    Event,
    Hurried,
    OfferHeld,
    Seated,
    Started,
    host_of,
)
from fichead_net.text import as_text, is_form_of, tidy_name
from fichead_net.transcript.codec import encode
from fichead_net.transcript.entries import Commit, DealKind, SignedCommit
from fichead_net.transcript.records import RECORDS_AT_THE_START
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
        self._room: wire.Room | None = None  # with my own standings
        self._their_standings: tuple[Standing, ...] = ()
        self.starts_at: float | None = None  # the next game, if it is being counted down
        self.reckoning = Reckoning(events)
        self.away: set[str] = set()  # the names that the room shows as away
        self.game = FollowedGame.restored(out, events, saved, verified)
        self.call_offs = 0
        self._last_game: History | None = None  # as far as I saw it
        self._names_asked: list[str] = []  # renames that the table has not yet answered
        self._has_agreed = not guest.asks  # to an open deal
        self._is_coming_back = False  # from a saved game that turned out to have been called off
        self._offer: bytes | None = None  # an offer held until my player agrees to an open deal

    @property
    def room(self) -> wire.Room | None:
        """The room as it is shown. A game's signed terms outrank the table's word."""
        game = self.game
        verified = game.replica.verified if game and not game.is_hidden else None
        return (
            checks.as_signed(self._room, verified.opening)
            if self._room and verified
            else self._room
        )

    @property
    def is_paused(self) -> bool:
        return self._room is not None and self._room.paused

    @property
    def must_agree(self) -> bool:
        """Whether the next game is open, and my player has yet to agree to that."""
        is_open = self._room is not None and self._room.terms.deal is DealKind.OPEN
        return is_open and not self._has_agreed

    def agree(self) -> None:
        self._has_agreed = self._has_agreed or self.must_agree
        if self._offer:
            self.sit(self._offer)

    def decline(self) -> None:
        self._offer = None

    def ask_for_name(self, name: str) -> None:
        self._names_asked = [*self._names_asked[-9:], name]
        self._out.send(wire.Rename(name), TABLE)

    def let_in(self, welcome: wire.Welcome) -> None:
        """Take a connection's first welcome. Someone may have taken my name while I was away."""
        # The answer to a rename may have been lost, or the table may know only an old seat's name.
        known = [*self._names_asked, *filter(None, [self._name_on_the_roster()])]
        expected = next((one for one in known if is_form_of(welcome.name, one)), self.name)
        self.name = checks.check_name(welcome.name, tidy_name(expected))
        self._names_asked = []
        self.reckoning.lose_track()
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
        if self._is_coming_back:
            self._is_coming_back = False
            self._events.append(Seated(self.name))
        self._follow(welcome)
        return welcome.game is not None

    def hear(self, message: wire.Down, now: float) -> None:
        """Handle any message that does not change the connection's state."""
        match message:
            case wire.Renamed(name):
                self._renamed(name)
            case wire.SignedCallOff(signature):
                self.call_off(signature)
            case wire.Chat(name, text):
                self._events.append(wire.Chat(as_text(name), as_text(text)))
            case wire.Notice(text, to_all):
                self._events.append(wire.Notice(as_text(text), to_all))
            case _ if self.game and self.game.history:
                self._hear_of_game(self.game, message, now)

    def see_room(self, room: wire.Room, now: float, *, caught_up: bool) -> None:
        room = checks.room_as_text(room)
        if self._room and room.terms != self._room.terms:
            self._offer = None  # which the table has withdrawn
        self._room = room
        self.starts_at = None if room.starts_in_ms is None else now + room.starts_in_ms / 1000
        self._their_standings = room.standings
        self.away = {member.name for member in room.members if member.away}
        self._check_room(room, now, caught_up=caught_up)

    def caught_up(self, game: FollowedGame, now: float) -> None:
        """Check the room against the records, which have now all come."""
        game.caught_up()
        room = self._room
        is_the_latest = room is not None and room.game == game.table_id
        if game.history and game.history.board.has_ended:
            self.reckoning.keep(game.history, game.seat)
        if game.is_hidden and is_the_latest and (self._guest.watch or game.stage is not Stage.OVER):
            game.is_hidden = False
            self._events.append(Started())
        elif game.is_hidden or game.stage is Stage.CALLED_OFF:
            self._is_coming_back = game.is_saved and not game.is_hidden
            self._drop_game(game, signed=False)
        game.is_saved = False
        if room and game.history and is_the_latest:
            self.reckoning.keep_track(game.history)
            if game.history.count == RECORDS_AT_THE_START:
                checks.check_roster(room, game.history)
            self._check_room(room, now, caught_up=True)
        elif room:
            self._check_standings(room, caught_up=True)

    def _check_room(self, room: wire.Room, now: float, *, caught_up: bool) -> None:
        game = self.game
        if game and room.game == game.table_id:
            if game.replica.verified:
                checks.check_terms(room.terms, game.replica.verified.opening)
            game.pause(room.paused, now)
            game.host = host_of(room)
        elif game and room.game is None and game.history and caught_up:
            self.leave_game()
        self._check_standings(room, caught_up=caught_up)

    def _check_standings(self, room: wire.Room, *, caught_up: bool) -> None:
        """Check the table's standings, and show my own count. While catching up, keep the last."""
        if caught_up or self.reckoning.account.count is None:
            self.reckoning.check(self._their_standings, self.name, host_of(room))
        self._room = checks.as_counted(room, self.reckoning.account.standings)

    def sit(self, opening: bytes) -> None:
        """Take up an offer. The secret is on my disk before the table hears of it."""
        self.leave_game()
        opened = check_opening(opening, self._guest.certificate)
        if self._room is None:
            raise Fault(Code.FALSE_WORD, None, "the host offered a game without showing its terms.")
        checks.check_terms(self._room.terms, opened.opening)
        checks.check_offer(opened.opening, self._last_game)
        self._offer = opening if self.must_agree else None
        if self._offer:
            self._out.send(wire.Present(deciding=True), TABLE)
            self._events.append(OfferHeld())
            return
        table_id = opened.table_id
        secret = Secret(self._entropy(SECRET_SIZE))
        sat = Sat(secret.root, table_id, self.name, transcript_name(table_id, secret.key.public))
        self._out.add(WriteJournal(encode(sat)))
        self.game = FollowedGame(
            self._out, self._events, table_id, Committed(secret), Replica(self._out)
        )
        is_bot = bool(self._guest.bot)
        hosted = is_bot or self._guest.route.is_run_by_host
        body = encode(Commit(self.name, secret.key.public, secret.tip, is_bot, hosted))
        signed = SignedCommit(body, secret.key.sign("commit", table_id + body))
        self._out.send(wire.Sit(signed), TABLE)

    def tell_the_end(self, game: FollowedGame) -> None:
        """Tell of the game's end, once. The transcript is synced before the secret is deleted."""
        history = game.replica.history
        if history and history.board.stage is Stage.OVER and not game.end_told:
            game.end_told = True
            self.forget_secret()
            self.reckoning.keep(history, game.seat)
            self._events.append(Ended(history.board.game))

    def drop_if_called_off(self, game: FollowedGame) -> None:
        if self.game is game and game.stage is Stage.CALLED_OFF:
            self._drop_game(game, signed=False)

    def forget_secret(self) -> None:
        self._out.add(SyncTranscript(), DeleteJournal())
        self._out.send(wire.Done(), TABLE)

    def call_off(self, signature: bytes) -> None:
        game = self.game
        if game is None or game.replica.verified is None or game.stage is Stage.OVER:
            return  # I hold no record of that game, or I have seen it played to its end
        if not game.is_called_off_by(signature):
            raise Fault(Code.FALSE_WORD, None, "the host did not sign its calling off of the game.")
        self._drop_game(game, signed=True)

    def leave_game(self, cause: Cause = Cause.OTHER) -> None:
        """Drop a game that the table has moved on from. Raises Stop if I am in it, mid-play."""
        game = self.game
        if game is None:
            return
        if game.secret and game.is_dealt:
            raise Stop(
                "The table has given up your game for another. Join again to sit at it.", cause
            )
        self._drop_game(game, signed=False)

    def _drop_game(self, game: FollowedGame, *, signed: bool) -> None:
        """Stop following a game, and delete my secret. `signed` means a SignedCallOff came."""
        history = game.history
        self._out.add(SyncTranscript())
        if game.secret:
            self._out.add(DeleteJournal())
        if history:
            self.reckoning.keep(history, game.seat)
            self._last_game = history
        if history and game.stage is Stage.CALLED_OFF:
            signed = history.board.findings[-1].seat is None  # no seat was missing
        self.game = None
        if game.is_hidden:
            return
        if signed or game.stage in (Stage.DRAW, Stage.CALLED_OFF):
            # Count and report call-offs, as a host could use one to escape an unwelcome draw.
            self.call_offs += 1
            self._events.append(CalledOff(self.call_offs, signed, history, game.is_saved))
        elif game.is_dealt:
            self._events.append(wire.Notice("The table has moved on from the game you watched."))

    def _follow(self, welcome: wire.Welcome) -> None:
        self._offer = None
        if self.game and self.game.table_id != welcome.game:
            self.leave_game()
        if welcome.game is None:
            return
        if self.game is None:
            self.game = FollowedGame(
                self._out, self._events, welcome.game, Spectator(), Replica(self._out)
            )
        game = self.game
        game.replica.expect(welcome)
        if game.player:
            game.player.signer.reconnect()
            game.player.watchdog.reconnect()
        if game.history and not (game.end_told or game.is_hidden):
            self._events.append(Started())

    def _renamed(self, given: str) -> None:
        """Take a new name, which must answer one of the requests that are outstanding."""
        for number, asked in enumerate(self._names_asked):
            if is_form_of(given, asked):
                del self._names_asked[: number + 1]
                self.name = given
                return
        raise checks.renamed_unasked(given, self.name)

    def _hear_of_game(self, game: FollowedGame, message: wire.Down, now: float) -> None:
        player = game.player
        board = game.history.board if game.history else None
        seats = range(len(board.names) if board else 0)
        match message:
            case wire.Deliver(slip):
                game.replica.add_slip(slip, player.signer.seat if player else None)
            case wire.Countdown(waits, pause_ms):
                game.count_down([wait for wait in waits if wait.seat in seats], pause_ms, now)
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
