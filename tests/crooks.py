"""Dishonest parties. All of them sign validly."""

import msgpack

from fichead_net.board.findings import Fault, InvalidEntry
from fichead_net.board.verifier import apply, step
from fichead_net.rules.tricks import IllegalMoveError
from fichead_net.table.referee import Referee
from fichead_net.transcript.codec import encode
from fichead_net.transcript.records import body_of, sign_record


class Recording:
    """A finished game with everyone's keys, from which any record can be forged."""

    def __init__(self, world):
        sitting = world.host.machine.evening.sitting
        self.records, self.secret = sitting.ledger.records, sitting._secret
        self.secrets = {guest.view.seat: guest.machine._secret for guest in world.guests}
        self.entries = [msgpack.unpackb(body_of(record)) for record in self.records]
        self.boards = [step(None, self.records[0])]
        for record in self.records[1:]:
            self.boards.append(step(self.boards[-1], record))

    def before(self, kind, skip=0):
        """The board before an entry of this type, or a move with such an act, and the entry."""

        def kinds(entry):
            return entry["type"], "body" in entry and msgpack.unpackb(entry["body"])["type"]

        at = [at for at, entry in enumerate(self.entries) if kind in kinds(entry)][skip]
        return self.boards[at - 1], dict(self.entries[at])

    def sign(self, board, entry, body=None):
        if body is not None:
            entry = {**entry, "body": msgpack.packb(body)}
        if isinstance(entry, dict) and isinstance(entry.get("body"), bytes):
            label = "move" if entry["type"] == "move" else "aside"
            tie = board.head if label == "move" else board.table_id
            key = self.secrets.get(entry["seat"], self.secret).key
            entry = {**entry, "signature": key.sign(label, tie + entry["body"])}
        signed = board.head + msgpack.packb(entry)
        return signed + self.secret.key.sign("record", signed)


def crooked_table(monkeypatch, twist=lambda sitting, entry: entry, deck=None):
    """From now on, tables pass each entry through `twist`, and deal from `deck(true deck)`."""

    class Crooked(Referee):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            if deck:
                honest = self.dealer.deck
                self.dealer.deck = lambda board: deck(board, list(honest(board)))

        def _signed(self, entry):
            entry = twist(self, entry)
            record = sign_record(self._secret.key, self.board.head, entry)
            try:
                return record, apply(self.board, entry, record)
            except (Fault, InvalidEntry, IllegalMoveError):
                return record, None

    monkeypatch.setattr("fichead_net.table.session.Referee", Crooked)


def crooked_seat(guest, twist):
    """From now on, this guest passes all that it signs or reveals through `twist`."""
    player = guest.machine._player
    honest = player._signed
    player._signed = lambda board, duty, unsealed=None: honest(board, twist(board, duty), unsealed)


def signed_by(guest, head, act):
    body = encode(act)
    return body, guest.machine._secret.key.sign("move", head + body)
