"""A guest through an evening: the lobby, a game as player or spectator, and the next."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from fichead_net.board.board import Stage
from fichead_net.board.findings import Fault
from fichead_net.board.history import Verified
from fichead_net.board.news import Ended
from fichead_net.effects import DeleteJournal, Effect, HangUp, Outbox, SyncTranscript, WriteJournal
from fichead_net.fairness.commitments import Secret
from fichead_net.fairness.password import Entropy
from fichead_net.rules.cards import Cards
from fichead_net.rules.tricks import IllegalMoveError
from fichead_net.seat.handshake import Entrance, Guest, Stop
from fichead_net.seat.replica import Replica, transcript_name
from fichead_net.seat.saved import Chose, Sat, SavedSeat
from fichead_net.seat.signer import TABLE, Signer
from fichead_net.seat.view import (
    Disconnected,
    Event,
    Exit,
    Seated,
    Started,
    Stopped,
    Update,
    View,
)
from fichead_net.text import MAX_NAME, as_text
from fichead_net.transcript.codec import DecodeError, encode
from fichead_net.transcript.entries import Commit, DealKind, SignedCommit
from fichead_net.wire import messages as wire

Effects = list[Effect | Update]


class Seat:
    def __init__(
        self, guest: Guest, saved: SavedSeat, history: Verified | None, entropy: Entropy
    ) -> None:
        """`history` is the fold of the records that were saved."""
        self._out, self._guest, self._entropy = Outbox(), guest, entropy
        self._events: list[Event] = []
        self._name = saved.sat.name if saved.sat else guest.name
        self._chose, self._ticket = saved.chose, entropy(32)
        self._secret = Secret(saved.sat.secret) if saved.sat else None
        self._table_id = saved.sat.table_id if saved.sat else None
        self._copy = Replica(self._out, guest.certificate, history)
        self._player: Signer | None = None
        self._entrance: Entrance | None = None
        self._room: wire.Room | None = None
        self._deadlines: dict[int, float] = {}
        self._welcomed = self._caught_up = self._ended = False
        self.known = saved.sat is not None  # to the table, so a lost link is worth mending
        self.finished = False
        self.view = View(self._name)
        self._take_seat()

    @property
    def slow(self) -> bool:
        """Whether a step may take long enough for a person to notice."""
        history = self._copy.verified
        blind = history is not None and history.opening.deal is DealKind.BLIND
        return blind or (self._welcomed and not self._caught_up)

    def connect(self) -> Effects:
        self._entrance, self._welcomed, self._caught_up = None, False, False
        return self._step(partial(self._send, wire.Hello(wire.VERSION)))

    def disconnect(self) -> Effects:
        if self._welcomed and not self.finished:
            self._events.append(Disconnected())
        self._welcomed = self._caught_up = False
        return self._step()

    def receive(self, data: bytes, now: float) -> Effects:
        return self._step(lambda: self._hear(wire.read_down(data), now))

    def play(self, turn: tuple[int, int], cards: Cards) -> Effects:
        return self._step(partial(self._choose, Chose(turn, tuple(sorted(cards)))))

    def say(self, text: str) -> Effects:
        if self._welcomed:
            return self._step(partial(self._send, wire.Say(as_text(text))))
        self._events.append(wire.Notice("That was not sent: the table is out of reach."))
        return self._step()

    def resign(self) -> Effects:
        return self._step(self._player.resign if self._player else None)

    def leave(self, finished: Stopped) -> Effects:
        """A seat that is still in the game stays saved, so that its owner can come back."""
        in_it = self.view.playing or (self._secret is not None and self.view.board is None)
        if not self.finished and self._caught_up and not in_it:
            self._out.add(SyncTranscript(), DeleteJournal())
            self._send(wire.Done())
        self._finish(finished)
        return self._step()

    def _step(self, action: Callable[[], None] | None = None) -> Effects:
        try:
            if action and not self.finished:
                action()
            self._look()
        except Fault as fault:
            self._finish(Stopped(Exit.FAILED, str(fault)))
        except Stop as stop:
            self._finish(stop.finished)
        except DecodeError as error:
            self._finish(Stopped(Exit.LOST, f"The table's message could not be read: {error}."))
        if self.finished:
            self.view = replace(self.view, connected=False, my_turn=False)
        events, self._events = tuple(self._events), []
        return [*self._out.drain(), Update(self.view, events)]

    def _look(self) -> None:
        """Do what the history calls for, and bring the view up to date."""
        history, player = self._copy.history, self._player
        situation = player.holder.situation(history) if player and history else None
        if history and self._caught_up and not self.finished:
            if player:
                player.answer(history, situation)
            if history.board.stage is Stage.OVER and not self._ended:
                self._ended = True
                self._out.add(SyncTranscript(), DeleteJournal())
                self._send(wire.Done())
                self._events.append(Ended(history.board.game))
        my_turn = bool(history and player and situation and player.must_choose(history))
        self.view = View(
            self._name,
            self._welcomed,
            self._room,
            history.board if history else None,
            player.seat if player else None,
            situation,
            my_turn and self._caught_up,
            self._deadlines,
            history,
        )

    def _hear(self, message: wire.Down, now: float) -> None:
        entrance = self._entrance
        match message:
            case wire.Goodbye(reason, retry):
                if not (retry and self.known):
                    self._finish(Stopped(Exit.DONE if self._ended else Exit.LOST, as_text(reason)))
            case _ if self._welcomed:
                self._hear_inside(message, now)
            case wire.Greeting() if entrance is None:
                self._entrance = Entrance(self._guest, message, self._entropy)
                self._ask(self._entrance)
            case wire.Answer() if entrance:
                self._send(entrance.confirm(message))
            case wire.Unknown() if entrance and self._secret:
                self._rise()
                self._ask(entrance)
            case wire.Welcome() if entrance and entrance.passed:
                self._welcomed = self.known = True
                self._events.append(Seated(as_text(message.name)))
                self._follow(message)
            case _:
                raise Stop("The table did not follow the protocol. Check the address.")

    def _hear_inside(self, message: wire.Down, now: float) -> None:
        history, player = self._copy.history, self._player
        match message:
            case wire.Records(records, more):
                for record in records:
                    self._take(record)
                self._caught_up = not more
                if more:
                    self._send(wire.More())
            case wire.Deliver(slip):
                self._copy.add_slip(slip, player.seat if player else None)
            case wire.Countdown(waits):
                self._deadlines = {seat: now + ms / 1000 for seat, ms in waits}
            case wire.TimeUp(head) if history and player and self.view.situation:
                if (
                    head == history.head
                    and history.opening.turn_ms
                    and player.holder.plays_timeouts
                ):
                    self._choose(
                        Chose(history.board.turn_id, self.view.situation.stand_in_move(), True)
                    )
            case wire.Room():
                self._room = _as_text(message)
                if (
                    history
                    and message.game is None
                    and history.board.stage in (Stage.DRAW, Stage.OVER)
                ):
                    self._rise()
            case wire.Offer(opening) if not self._guest.watch:
                self._sit(opening)
            case wire.Welcome():
                self._follow(message)
            case wire.Chat(name, text):
                self._events.append(wire.Chat(as_text(name), as_text(text)))
            case wire.Notice(text):
                self._events.append(wire.Notice(as_text(text)))
            case wire.Refused(reason) if history and player and player.on_turn(history):
                self._events.append(wire.Notice(f"The table refused: {as_text(reason)}"))

    def _ask(self, entrance: Entrance) -> None:
        history, guest = self._copy.verified, self._guest
        have = history.count if history else 0
        if self._secret:
            self._send(entrance.claim(self._secret.key, have))
        else:
            game = history.table_id if history else None
            join = wire.Join(self._name, guest.watch, b"", game, have, self._ticket, guest.bot)
            self._send(entrance.ask(join))

    def _follow(self, welcome: wire.Welcome) -> None:
        self._name, self._caught_up = as_text(welcome.name)[:MAX_NAME], welcome.game is None
        if welcome.game != self._table_id:
            self._rise()
            self._table_id = welcome.game
        self._copy.check(welcome)
        if self._player:
            self._player.reconnect()
        if self._copy.history and self._copy.history.charter.commits:
            self._events.append(Started())

    def _rise(self) -> None:
        """Have done with this game, which must be over or not yet dealt if I play in it."""
        history, had_secret = self._copy.history, self._secret is not None
        if had_secret:
            self._out.add(DeleteJournal())
        if had_secret and history and history.board.stage not in (Stage.DRAW, Stage.OVER):
            raise Stop("The table has given up your game for another. Join again to sit at it.")
        self._secret = self._table_id = self._player = self._chose = None
        self._copy, self._ended = Replica(self._out, self._guest.certificate), False
        self._deadlines = {}

    def _sit(self, opening: bytes) -> None:
        self._rise()
        table_id = self._table_id = self._copy.opened(opening).table_id
        secret = self._secret = Secret(self._entropy(32))
        sat = Sat(secret.root, table_id, self._name, transcript_name(table_id, secret.key.public))
        self._out.add(WriteJournal(encode(sat)))
        body = encode(Commit(self._name, secret.key.public, secret.tip, bool(self._guest.bot)))
        self._send(wire.Sit(SignedCommit(body, secret.key.sign("commit", table_id + body))))

    def _take(self, record: bytes) -> None:
        if self._copy.verified is None:
            key = self._secret.key.public if self._secret else None
            self._copy.begin(record, self._table_id, key)
            return
        history = self._copy.add(self._copy.verified, record)
        if history.board.stage is Stage.DRAW:
            self._take_seat()
            self._events.append(Started())
        self._events += [news for news in history.board.news if not isinstance(news, Ended)]

    def _take_seat(self) -> None:
        history = self._copy.history
        if self._secret and history and history.charter.commits:
            self._player = Signer(self._out, self._secret, history, self._chose)

    def _choose(self, chose: Chose) -> None:
        history, player, situation = self._copy.history, self._player, self.view.situation
        if (
            history
            and player
            and situation
            and chose.turn == history.board.turn_id
            and player.must_choose(history)
        ):
            try:
                situation.after(chose.cards)
            except IllegalMoveError as error:
                self._events.append(wire.Notice(str(error)))
            else:
                player.choose(chose)

    def _finish(self, finished: Stopped) -> None:
        if not self.finished:
            self.finished = True
            self._out.add(HangUp(TABLE))
            self._events.append(finished)

    def _send(self, message: wire.Message) -> None:
        self._out.send(message, TABLE)


def _as_text(room: wire.Room) -> wire.Room:
    members = (replace(one, name=as_text(one.name), bot=as_text(one.bot)) for one in room.members)
    return replace(room, members=tuple(members), watchers=tuple(map(as_text, room.watchers)))
