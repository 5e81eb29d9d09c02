"""Dishonest parties. All of them sign validly."""

from fichead_net.board.findings import Fault, InvalidEntry
from fichead_net.board.verifier import apply
from fichead_net.rules.tricks import IllegalMoveError
from fichead_net.table.referee import Referee
from fichead_net.transcript.codec import encode
from fichead_net.transcript.records import sign_record


def crooked_table(monkeypatch, twist=lambda referee, entry: entry, deck=None):
    """From now on, tables pass each entry through `twist`, and deal from `deck(true deck)`."""

    class Crooked(Referee):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            if deck:
                honest = self.dealer.deck
                self.dealer.deck = lambda history: deck(history.board, list(honest(history)))

        def signed(self, entry):
            entry = twist(self, entry)
            record = sign_record(self.secret.key, self.history.head, entry)
            try:
                return record, apply(self.history, entry, record)
            except (Fault, InvalidEntry, IllegalMoveError):
                return record, None

    monkeypatch.setattr("fichead_net.table.session.Referee", Crooked)


def crooked_seat(guest, twist):
    """From now on, this guest passes all that it signs or reveals through `twist`."""
    honest = guest.signer.signed

    def crooked(history, duty, unsealed=None):
        return honest(history, twist(history, duty), unsealed)

    guest.signer.signed = crooked


def signed_by(guest, head, act):
    body = encode(act)
    return body, guest.secret.key.sign("move", head + body)
