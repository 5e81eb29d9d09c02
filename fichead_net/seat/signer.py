"""One who holds a seat in one game: what they sign, and when."""

from enum import Enum, auto

from fichead_net.board.board import Board
from fichead_net.board.findings import Code, Fault
from fichead_net.board.history import History
from fichead_net.effects import Outbox, SyncTranscript, WriteJournal
from fichead_net.fairness.commitments import Secret
from fichead_net.rules.situation import Situation
from fichead_net.seat.handshake import TABLE
from fichead_net.seat.holders import HOLDERS, Duty
from fichead_net.seat.saved import Chose
from fichead_net.transcript.codec import encode
from fichead_net.transcript.entries import Keys, Resign, Unsealed
from fichead_net.wire.messages import Declare, Message, Reveal, Submit


class Intent(Enum):
    """Whether the player is still trying to win."""

    PLAYING = auto()
    RESIGNING = auto()


class Signer:
    """The only holder of the seat's key. It signs at most one act for any turn."""

    def __init__(self, out: Outbox, secret: Secret, history: History, chose: Chose | None) -> None:
        """Raises Fault if the roster lacks this secret's commit."""
        self._out = out
        self._key = secret.key
        self.chose = chose
        self.seat = _seat_of(secret, history)
        self.holder = HOLDERS[history.opening.deal](secret, self.seat)
        self._intent = Intent.PLAYING
        self._sent: dict[type, Message] = {}  # the latest of each kind, on this connection
        self._answered: bytes | None = None  # the head that was last answered

    def reconnect(self) -> None:
        """Forget what was sent, since it may not have arrived on the old connection."""
        self._sent = {}
        self._answered = None

    def on_turn(self, board: Board) -> bool:
        """Whether the table is waiting for a move from this client."""
        return board.is_move_of(self.seat) and self.holder.plays_its_cards(board)

    def has_resigned(self, board: Board) -> bool:
        return self._intent is Intent.RESIGNING or self.seat in board.leaving

    def must_choose(self, board: Board) -> bool:
        return self.on_turn(board) and not self.has_resigned(board) and not self.chosen(board)

    def chosen(self, board: Board) -> Chose | None:
        """The move already chosen for the turn in hand."""
        return self.chose if self.chose and self.chose.turn_id == board.turn_id else None

    def choose(self, chose: Chose) -> None:
        self.chose = chose
        self._answered = None
        # On my disk before it is sent, so that not even a power cut lets me sign another.
        self._out.add(WriteJournal(encode(chose)))

    def resign(self) -> None:
        self._intent = Intent.RESIGNING
        self._answered = None

    def answer(self, history: History, situation: Situation | None) -> None:
        """Send whatever the history calls for.

        Signatures are deterministic, so a resend is the same bytes, and the same code serves
        after a drop or a crash.
        """
        board = history.board
        if self._answered == history.head:
            return
        if duty := self.holder.duty(history):
            self._send(self.signed(history, duty))
        elif self.on_turn(board):
            if situation is None:
                return  # my cards are still on their way
            self._move(history, situation)
        if self._intent is Intent.RESIGNING and board.may_resign(self.seat):
            self._send(self.signed(history, Resign()))
        self._answered = history.head

    def _move(self, history: History, situation: Situation) -> None:
        board = history.board
        if self.seat in board.leaving and not self.chosen(board):
            self.choose(Chose(board.turn_id, situation.stand_in_move(), timed_out=True))
        if chose := self.chosen(board):
            self._send(self.signed(history, *self.holder.act(history, chose)))

    def signed(self, history: History, duty: Duty, unsealed: Unsealed | None = None) -> Message:
        if isinstance(duty, Reveal):
            return duty  # a link needs no signature: it is checked against the chain's tip
        body = encode(duty)
        if isinstance(duty, Keys | Resign):
            return Declare(body, self._key.sign("aside", history.table_id + body))
        return Submit(history.head, body, self._key.sign("move", history.head + body), unsealed)

    def _send(self, message: Message) -> None:
        if self._sent.get(type(message)) == message:
            return
        self._sent[type(message)] = message
        # Sync the records before answering, so that the host cannot fake a crash and rewind.
        self._out.add(SyncTranscript())
        self._out.send(message, TABLE)


def _seat_of(secret: Secret, history: History) -> int:
    for seat, commit in enumerate(history.charter.commits):
        if commit.key == secret.key.public and commit.tip == secret.tip:
            return seat
    raise Fault(Code.FALSE_WORD, None, "the host left you off the roster.")
