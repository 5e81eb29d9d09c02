"""The table's side of getting in: the version, the password and the proof of a key.

Until it is let in, a connection is a stranger. It costs the table little, it is told nothing of
who is here, and it is sent away if it dawdles. seat/handshake.py is the other side.
"""

from hmac import compare_digest

from msgspec import Struct

from fichead_net.effects import ConnectionId, HangUp, Outbox
from fichead_net.fairness.keys import is_signed
from fichead_net.fairness.password import Entropy, KeyAgreement
from fichead_net.options import Route
from fichead_net.table.connection import HOME, Origin, Peer
from fichead_net.table.guesses import TOO_MANY_PASSWORDS, Allowances, Guesses
from fichead_net.wire import limits, states
from fichead_net.wire import messages as wire
from fichead_net.wire.messages import VERSION, Goodbye, GoodbyeCode
from fichead_net.wire.states import OutOfOrderError, WireState

NONCE_SIZE = 32

OUT_OF_ORDER = Goodbye("That message is out of order.", code=GoodbyeCode.PROTOCOL)


def over_a_limit(reason: str) -> Goodbye:
    """A goodbye for breaking a limit. Limits are temporary, so the guest may retry."""
    return Goodbye(reason, GoodbyeCode.LIMIT, retry=True)


def too_far(address: str) -> tuple[str, str]:
    """The refusal of an outside address at a table with no password: for guest, and for host."""
    return (
        "That table takes only people on its own network. Ask the host to give it a password.",
        f"Someone at {address} was turned away, as that is not on your network. If they are a "
        "friend, a table with a password would let them in.",
    )


class TurnedAway(Exception):
    """A stranger is not let in."""

    def __init__(self, goodbye: Goodbye, for_host: str = "") -> None:
        super().__init__(goodbye.reason)
        self.goodbye = goodbye
        self.for_host = for_host


class _Stranger(Struct):
    origin: Origin
    deadline: float
    state: WireState = WireState.CONNECTED
    nonce: bytes = b""
    proof: bytes = b""  # what one who knows the password will show


class Handshakes:
    """Every connection that has not been let in yet."""

    def __init__(self, out: Outbox, certificate: bytes, password: str, entropy: Entropy) -> None:
        self._out = out
        self._certificate = certificate
        self._password = password
        self._entropy = entropy
        self._strangers: dict[ConnectionId, _Stranger] = {}  # the oldest first
        self._guesses = Guesses()
        # Separate limits on joining, so that a crowd of spectators cannot keep a player out.
        self._joins_to_play = Allowances(limits.JOIN_RATE)
        self._joins_to_watch = Allowances(limits.JOIN_RATE)

    def __contains__(self, connection: ConnectionId) -> bool:
        return connection in self._strangers

    @property
    def deadline(self) -> float | None:
        return next((stranger.deadline for stranger in self._strangers.values()), None)

    def is_home(self, connection: ConnectionId) -> bool:
        return self._strangers[connection].origin == HOME

    def begin(self, connection: ConnectionId, origin: Origin, now: float) -> None:
        self._strangers[connection] = _Stranger(origin, now + limits.TIME_TO_JOIN)
        if len(self._strangers) > limits.MAX_STRANGERS:
            # The oldest from the busiest address goes, so that a crowd cannot keep a friend out.
            addresses = [stranger.origin.address for stranger in self._strangers.values()]
            oldest = list(self._strangers)[limits.oldest_of_the_busiest(addresses)]
            self.turn_away(oldest, over_a_limit("The table has too many connections. Try again."))

    def tick(self, now: float) -> None:
        while (deadline := self.deadline) is not None and deadline <= now:
            reason = f"Joining may take only {limits.TIME_TO_JOIN:.0f} seconds. Try again."
            self.turn_away(next(iter(self._strangers)), over_a_limit(reason))

    def hear(
        self, connection: ConnectionId, message: wire.Up, now: float
    ) -> wire.Join | wire.Return | None:
        """Take a stranger's message, and give back a Join or Return once proved.

        Raises TurnedAway.
        """
        stranger = self._strangers[connection]
        try:
            stranger.state = states.after(stranger.state, message)
        except OutOfOrderError:
            raise TurnedAway(OUT_OF_ORDER) from None
        match message:
            case wire.Hello():
                self._greet(connection, message)
            case wire.Guess():
                self._answer(connection, message, now)
            case wire.Join():
                self._check_join(stranger, message, now)
                return message
            case wire.Return():
                self._check_return(stranger, message)
                return message
        return None

    def reply(self, connection: ConnectionId, message: wire.Message) -> None:
        stranger = self._strangers[connection]
        stranger.state = states.after(stranger.state, message)
        self._out.send(message, connection)

    def let_in(self, connection: ConnectionId, now: float, *, unattended: bool) -> Peer:
        route = self._strangers.pop(connection).origin.route
        return Peer(connection, route, now, unattended=unattended and route.is_run_by_host)

    def forget(self, connection: ConnectionId) -> None:
        self._strangers.pop(connection, None)

    def turn_away(self, connection: ConnectionId, goodbye: Goodbye) -> None:
        self.forget(connection)
        self._out.send(goodbye, connection)
        self._out.add(HangUp(connection))

    def turn_all_away(self, goodbye: Goodbye) -> None:
        for connection in list(self._strangers):
            self.turn_away(connection, goodbye)

    def _needs_password(self, stranger: _Stranger) -> bool:
        return bool(self._password) and stranger.origin.route is Route.NETWORK

    def _greet(self, connection: ConnectionId, hello: wire.Hello) -> None:
        stranger = self._strangers[connection]
        stranger.nonce = self._entropy(NONCE_SIZE)
        password = self._needs_password(stranger)
        # Greet even a client of another version, so that it can say who should update.
        self.reply(connection, wire.Greeting(VERSION, stranger.nonce, password))
        address = stranger.origin.address
        if not (self._password or stranger.origin.is_near):
            reason, for_host = too_far(address)
            raise TurnedAway(Goodbye(reason, GoodbyeCode.TOO_FAR), for_host)
        if hello.version != VERSION:
            reason = f"The table speaks version {VERSION}, not {hello.version}."
            age, whose = ("an older", "their") if hello.version < VERSION else ("a newer", "this")
            for_host = (
                f"Someone at {address} could not join, as they have {age} Fichead. "
                f"Update it on {whose} computer."
            )
            raise TurnedAway(Goodbye(reason, GoodbyeCode.VERSION), for_host)

    def _answer(self, connection: ConnectionId, guess: wire.Guess, now: float) -> None:
        stranger = self._strangers[connection]
        if not self._needs_password(stranger):
            raise TurnedAway(OUT_OF_ORDER)
        if not self._guesses.allow(stranger.origin.address, now):
            raise TurnedAway(over_a_limit(TOO_MANY_PASSWORDS))
        agreement = KeyAgreement(self._password, self._certificate, self._entropy, table=True)
        proofs = agreement.finish(guess.message)
        if proofs is None:
            raise TurnedAway(Goodbye("That is no password exchange.", code=GoodbyeCode.PROTOCOL))
        stranger.proof = proofs.guest
        self.reply(connection, wire.Answer(agreement.message, proofs.table))

    def _check_join(self, stranger: _Stranger, join: wire.Join, now: float) -> None:
        if stranger.origin == HOME:
            return
        address = stranger.origin.address
        if self._needs_password(stranger):
            if not (stranger.proof and compare_digest(join.proof, stranger.proof)):
                reason = "That is not the table's password."
                raise TurnedAway(Goodbye(reason, code=GoodbyeCode.PASSWORD))
            self._guesses.was_right(address, now)
        joins = self._joins_to_watch if join.watch else self._joins_to_play
        if not joins.of(address, now).take(now):
            raise TurnedAway(over_a_limit("You have joined too often. Wait a moment."))

    def _check_return(self, stranger: _Stranger, claim: wire.Return) -> None:
        """Check a Return's signature. The nonce stops a replay, and the certificate a relay."""
        if not is_signed(claim.key, "return", self._certificate + stranger.nonce, claim.signature):
            reason = "Only a seat's own key can take it back."
            raise TurnedAway(Goodbye(reason, code=GoodbyeCode.PROTOCOL))
