"""Getting in: the version, the password, and a name or the proof of a key."""

from hmac import compare_digest

from msgspec import Struct
from msgspec.structs import replace

from fichead_net.fairness.keys import SigningKey
from fichead_net.fairness.password import Entropy, KeyAgreement
from fichead_net.seat.view import Exit, Stopped
from fichead_net.wire.messages import VERSION, Answer, Greeting, Guess, Join, Return


class Guest(Struct, frozen=True):
    name: str
    certificate: bytes  # the hash of the one that the link is encrypted to
    password: str = ""
    watch: bool = False
    bot: str = ""


class Stop(Exception):
    """The seat can go no further."""

    def __init__(self, reason: str, *, wants_password: bool = False) -> None:
        super().__init__(reason)
        self.finished = Stopped(Exit.LOST, reason, wants_password)


class Entrance:
    """One connection's way in."""

    def __init__(self, guest: Guest, greeting: Greeting, entropy: Entropy) -> None:
        if greeting.version != VERSION:
            who = "You need" if greeting.version > VERSION else "The host needs"
            raise Stop(
                f"The table speaks protocol version {greeting.version}, and this Fichead speaks "
                f"version {VERSION}. {who} to upgrade."
            )
        self._guest, self._greeting, self._entropy = guest, greeting, entropy
        self._asking: tuple[KeyAgreement, Join] | None = None
        self.passed = False  # until it is, nothing else that the table says is believed

    def claim(self, key: SigningKey, have: int) -> Return:
        """No password is needed: the seat was taken under this same certificate."""
        self.passed = True
        signature = key.sign("return", self._guest.certificate + self._greeting.nonce)
        return Return(key.public, signature, have)

    def ask(self, join: Join) -> Join | Guess:
        password = self._guest.password
        if not self._greeting.password:
            if password:  # else an impostor need only say that there is none
                raise Stop(
                    "That table has no password, so it may not be the one you want. "
                    "Check the address, or join without a password."
                )
            self.passed = True
            return join
        if not password:
            reason = "That table has a password. Ask the host, and join with --password."
            raise Stop(reason, wants_password=True)
        exchange = KeyAgreement(password, self._guest.certificate, self._entropy, table=False)
        self._asking, self.passed = (exchange, join), False
        return Guess(exchange.message)

    def confirm(self, answer: Answer) -> Join:
        asking, self._asking = self._asking, None
        proofs = asking[0].finish(answer.message) if asking else None
        if not (asking and proofs and compare_digest(proofs.table, answer.proof)):
            reason = "That is not the table's password. Ask the host, and try again."
            raise Stop(reason, wants_password=True)
        self.passed = True
        return replace(asking[1], proof=proofs.guest)
