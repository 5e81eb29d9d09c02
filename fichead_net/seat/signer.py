"""One who holds a seat in one game: what they sign, and when."""

from fichead_net.board.board import Stage
from fichead_net.board.findings import Code, Fault
from fichead_net.board.history import History
from fichead_net.effects import Outbox, SyncTranscript, WriteJournal
from fichead_net.fairness.commitments import Secret
from fichead_net.rules.situation import Situation
from fichead_net.seat.holders import BlindHolder, Duty, Holder, OpenHolder
from fichead_net.seat.saved import Chose
from fichead_net.transcript.codec import encode
from fichead_net.transcript.entries import DealKind, Keys, Resign, Unsealed
from fichead_net.wire.messages import Declare, Message, Reveal, Submit

TABLE = 0  # a seat's only link


class Signer:
    def __init__(self, out: Outbox, secret: Secret, history: History, chose: Chose | None) -> None:
        mine = secret.key.public, secret.tip
        seats = [at for at, one in enumerate(history.charter.commits) if (one.key, one.tip) == mine]
        if not seats:
            raise Fault(Code.FALSE_WORD, None, "the host left you off the roster.")
        self._out, self._key, self.seat, self._chose = out, secret.key, seats[0], chose
        blind = history.opening.deal is DealKind.BLIND
        self.holder: Holder = (BlindHolder if blind else OpenHolder)(secret, self.seat)
        self.resigning = False
        self._sent: dict[type, Message] = {}  # the latest of each kind, on this connection
        self._answered = b""  # the head that duties were last worked out for

    def reconnect(self) -> None:
        self._sent, self._answered = {}, b""

    def on_turn(self, history: History) -> bool:
        mine = history.board.stage is Stage.MOVE and history.board.hand.turn == self.seat
        return mine and (self.seat not in history.board.leaving or self.holder.plays_timeouts)

    def must_choose(self, history: History) -> bool:
        leaving = self.resigning or self.seat in history.board.leaving
        return self.on_turn(history) and not leaving and not self._chosen(history)

    def _chosen(self, history: History) -> Chose | None:
        return self._chose if self._chose and self._chose.turn == history.board.turn_id else None

    def choose(self, chose: Chose) -> None:
        self._chose, self._answered = chose, b""
        # Written but not synced: it outlives a killed client, and costs the move no disk wait.
        self._out.add(WriteJournal(encode(chose), sync=False))

    def resign(self) -> None:
        self.resigning, self._answered = True, b""

    def answer(self, history: History, situation: Situation | None) -> None:
        """Send whatever the history calls for. Signatures are deterministic, so a resend is the
        same bytes, and the same code serves after a drop or a crash."""
        if self._answered == history.head:
            return
        if duty := self.holder.duty(history):
            self._send(self._signed(history, duty))
        elif self.on_turn(history):
            if situation is None:
                return  # my cards are still on their way
            if self.seat in history.board.leaving and not self._chosen(history):
                self.choose(Chose(history.board.turn_id, situation.stand_in_move(), timed_out=True))
            if chose := self._chosen(history):
                self._send(self._signed(history, *self.holder.act(history, chose)))
        if self.resigning and history.board.may_resign(self.seat):
            self._sent.pop(Declare, None)
            self._send(self._signed(history, Resign()))
        self._answered = history.head

    def _signed(self, history: History, duty: Duty, unsealed: Unsealed | None = None) -> Message:
        if isinstance(duty, Reveal):
            return duty
        body = encode(duty)
        if isinstance(duty, Keys | Resign):
            return Declare(body, self._key.sign("aside", history.table_id + body))
        return Submit(history.head, body, self._key.sign("move", history.head + body), unsealed)

    def _send(self, message: Message) -> None:
        if self._sent.get(type(message)) != message:
            self._sent[type(message)] = message
            # What I answer is on my disk first, so a faked crash cannot buy the host another try.
            self._out.add(SyncTranscript())
            self._out.send(message, TABLE)
