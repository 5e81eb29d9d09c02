"""The guest's side of getting in: the version, the password, and a name or the proof of a key.

Until the handshake is done, nothing else that the table says is believed. table/handshake.py is
the other side.
"""

from hmac import compare_digest

from msgspec import Struct
from msgspec.structs import replace

from fichead_net.effects import Outbox
from fichead_net.fairness.keys import SigningKey
from fichead_net.fairness.password import Entropy, KeyAgreement
from fichead_net.options import Route
from fichead_net.seat.view import Cause, Exit, Stopped
from fichead_net.wire import messages as wire
from fichead_net.wire import states
from fichead_net.wire.messages import VERSION
from fichead_net.wire.states import WireState

TABLE = 0  # the id of a seat's only connection


class Guest(Struct, frozen=True):
    """Who is coming, and what for."""

    name: str
    certificate: bytes = b""  # the hash of the table's TLS certificate
    password: str = ""
    watch: bool = False
    bot: str = ""
    queue: bool = False  # if there is no seat, watch until there is
    route: Route = Route.NETWORK
    unattended: bool = False  # the guest is away, and the seat runs only to keep the game going
    hosts: bool = False  # this is the host's own seat, so the table stops when it does
    badge: bytes | None = None  # by which the table knows this computer or browser again
    namesake: wire.Namesake = wire.Namesake.SAME
    asks: bool = False  # whether a person must agree before being dealt into an open game
    held_elsewhere: bool = False  # another window has a seat of this guest's at this table


class Stop(Exception):
    """The seat can go no further."""

    def __init__(self, reason: str, cause: Cause = Cause.OTHER) -> None:
        super().__init__(reason)
        self.stopped = Stopped(Exit.LOST, reason, cause)


class Handshake:
    """One connection's way in. Its methods raise Stop."""

    def __init__(self, out: Outbox, guest: Guest, entropy: Entropy) -> None:
        self._out = out
        self._guest = guest
        self._entropy = entropy
        self._state = WireState.CONNECTED
        self._greeting = wire.Greeting(VERSION)
        self._guessing: tuple[KeyAgreement, wire.Join] | None = None
        self._send(wire.Hello(VERSION))

    def hear(self, message: wire.Down) -> None:
        """Raises OutOfOrderError for a message that has no place here."""
        self._state = states.after(self._state, message)
        if isinstance(message, wire.Greeting):
            _check_version(message.version)
            self._greeting = message
        elif isinstance(message, wire.Answer):
            self._confirm(message)

    def claim(self, key: SigningKey, have: int, ticket: bytes) -> None:
        """Take a seat back by its key. It needs no password, as the certificate is the same."""
        signature = key.sign("return", self._guest.certificate + self._greeting.nonce)
        self._send(wire.Return(key.public, signature, have, self._guest.unattended, ticket))

    def ask(self, join: wire.Join) -> None:
        password = self._guest.password
        if self._greeting.password and password:
            agreement = KeyAgreement(password, self._guest.certificate, self._entropy, table=False)
            self._guessing = agreement, join
            self._send(wire.Guess(agreement.message))
        elif self._greeting.password:
            reason = "That table has a password. Ask the host for it."
            raise Stop(reason, Cause.WANTS_PASSWORD)
        elif password:  # refuse, or an impostor could skip the check by claiming no password
            raise Stop(
                "That table has no password, so it may not be the one you want. "
                "Check the address, or join without a password."
            )
        else:
            self._send(join)

    def _confirm(self, answer: wire.Answer) -> None:
        """Check the table's proof of the password before giving mine, lest an impostor learn it."""
        assert self._guessing, "the states allow an answer only after a guess"
        agreement, join = self._guessing
        proofs = agreement.finish(answer.message)
        if proofs is None or not compare_digest(proofs.table, answer.proof):
            reason = "That is not the table's password. Ask the host, and try again."
            raise Stop(reason, Cause.WANTS_PASSWORD)
        self._send(replace(join, proof=proofs.guest))

    def _send(self, message: wire.Message) -> None:
        self._state = states.after(self._state, message)
        self._out.send(message, TABLE)


def _check_version(theirs: int) -> None:
    if theirs != VERSION:
        whose = "this computer" if theirs > VERSION else "the host's computer"
        raise Stop(
            f"The table speaks protocol version {theirs}, and this Fichead speaks "
            f"version {VERSION}. Update Fichead on {whose}."
        )
