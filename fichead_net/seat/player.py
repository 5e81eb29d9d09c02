"""One who holds a seat in one game: what they sign, and when."""

from fichead_net.audit.board import Board, Fault, Stage
from fichead_net.audit.verifier import may_resign
from fichead_net.effects import Note, Outbox, Sync
from fichead_net.fairness.commitments import Secret
from fichead_net.rules.situation import Situation
from fichead_net.seat.holders import BlindHolder, Duty, Holder, OpenHolder
from fichead_net.seat.notes import Chose
from fichead_net.transcript.codec import encode
from fichead_net.transcript.entries import DealKind, Keys, Resign, Unsealed
from fichead_net.wire.messages import Declare, Message, Reveal, Submit

TABLE = 0  # a seat's only link


class Player:
    def __init__(self, out: Outbox, secret: Secret, board: Board, chose: Chose | None) -> None:
        mine = secret.key.public, secret.tip
        seats = [at for at, one in enumerate(board.players) if (one.key, one.tip) == mine]
        if not seats:
            raise Fault(None, "the host left you off the roster.")
        self._out, self._key, self.seat, self._chose = out, secret.key, seats[0], chose
        blind = board.opening.deal is DealKind.BLIND
        self.holder: Holder = (BlindHolder if blind else OpenHolder)(secret, self.seat)
        self.resigning = False
        self._sent: dict[type, Message] = {}  # the latest of each kind, on this connection
        self._answered = b""  # the head that duties were last worked out for

    def reconnect(self) -> None:
        self._sent, self._answered = {}, b""

    def on_turn(self, board: Board) -> bool:
        mine = board.stage is Stage.MOVE and board.hand.turn == self.seat
        return mine and (self.seat not in board.leaving or self.holder.plays_timeouts)

    def must_choose(self, board: Board) -> bool:
        leaving = self.resigning or self.seat in board.leaving
        return self.on_turn(board) and not leaving and not self._chosen(board)

    def _chosen(self, board: Board) -> Chose | None:
        return self._chose if self._chose and self._chose.turn == board.turn else None

    def choose(self, chose: Chose) -> None:
        self._chose, self._answered = chose, b""
        # Written but not synced: it outlives a killed client, and costs the move no disk wait.
        self._out.add(Note(encode(chose), sync=False))

    def resign(self) -> None:
        self.resigning, self._answered = True, b""

    def answer(self, board: Board, situation: Situation | None) -> None:
        """Send whatever the board calls for. Signatures are deterministic, so a resend is the
        same bytes, and the same code serves after a drop or a crash."""
        if self._answered == board.head:
            return
        if duty := self.holder.duty(board):
            self._send(self._signed(board, duty))
        elif self.on_turn(board):
            if situation is None:
                return  # my cards are still on their way
            if self.seat in board.leaving and not self._chosen(board):
                self.choose(Chose(board.turn, situation.stand_in_move(), timed_out=True))
            if chose := self._chosen(board):
                self._send(self._signed(board, *self.holder.act(board, chose)))
        if self.resigning and may_resign(board, self.seat):
            self._sent.pop(Declare, None)
            self._send(self._signed(board, Resign()))
        self._answered = board.head

    def _signed(self, board: Board, duty: Duty, unsealed: Unsealed | None = None) -> Message:
        if isinstance(duty, Reveal):
            return duty
        body = encode(duty)
        if isinstance(duty, Keys | Resign):
            return Declare(body, self._key.sign("aside", board.table_id + body))
        return Submit(board.head, body, self._key.sign("move", board.head + body), unsealed)

    def _send(self, message: Message) -> None:
        if self._sent.get(type(message)) != message:
            self._sent[type(message)] = message
            # What I answer is on my disk first, so a faked crash cannot buy the host another try.
            self._out.add(Sync())
            self._out.send(message, TABLE)
