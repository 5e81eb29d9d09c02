"""Strangers: the version, the password and the proof of a key, before anyone is let in."""

from dataclasses import dataclass
from hmac import compare_digest

from fichead_net.effects import HangUp, Outbox
from fichead_net.fairness.keys import is_signed
from fichead_net.fairness.password import Entropy, KeyAgreement
from fichead_net.wire import limits
from fichead_net.wire.limits import Bucket
from fichead_net.wire.messages import (
    VERSION,
    Answer,
    Goodbye,
    Greeting,
    Guess,
    Hello,
    Join,
    Return,
    Up,
)

HOME = ""  # the address of the host's own player and bots
MAX_ADDRESSES = 1024  # whose guesses and joins are remembered


@dataclass
class Stranger:
    address: str
    deadline: float
    nonce: bytes = b""
    proof: bytes | None = None  # what one who knows the password will show
    has_returned: bool = False


class Door:
    def __init__(self, out: Outbox, certificate: bytes, password: str, entropy: Entropy) -> None:
        self._out, self._certificate = out, certificate
        self._password, self._entropy = password, entropy
        self.strangers: dict[int, Stranger] = {}
        self._allowances: dict[tuple[str, str], Bucket] = {}
        self._all_guesses = Bucket(limits.ALL_GUESSES_RATE, 0)

    @property
    def deadline(self) -> float | None:
        return next((stranger.deadline for stranger in self.strangers.values()), None)

    def knock(self, link: int, address: str, now: float) -> None:
        self.strangers[link] = Stranger(address, now + limits.TIME_TO_JOIN)
        if len(self.strangers) > limits.MAX_STRANGERS:
            # The oldest from the busiest address goes, so that a crowd cannot keep a friend out.
            addresses = [stranger.address for stranger in self.strangers.values()]
            busiest = max(addresses, key=addresses.count)
            oldest = list(self.strangers)[addresses.index(busiest)]
            self.turn_away(oldest, "The table has too many connections. Try again.", retry=True)

    def tick(self, now: float) -> None:
        for link in [link for link, one in self.strangers.items() if one.deadline <= now]:
            reason = f"Joining may take only {limits.TIME_TO_JOIN:.0f} seconds. Try again."
            self.turn_away(link, reason, retry=True)

    def turn_away(self, link: int, reason: str, *, retry: bool = False) -> None:
        self.strangers.pop(link, None)
        self._out.send(Goodbye(reason, retry), link)
        self._out.add(HangUp(link))

    def hear(self, link: int, message: Up, now: float) -> Join | Return | None:
        """A Join or Return that comes back from here has been proved."""
        stranger = self.strangers[link]
        locked = bool(self._password) and stranger.address != HOME
        match message:
            case Hello(version) if not stranger.nonce:
                stranger.nonce = self._entropy(32)
                self._out.send(Greeting(VERSION, stranger.nonce, locked), link)
                if version != VERSION:
                    self.turn_away(link, f"The table speaks version {VERSION}, not {version}.")
            case Guess() if stranger.nonce and locked and stranger.proof is None:
                self._answer(link, message, now)
            case Join() if stranger.nonce and not locked:
                return self._admit(link, message, now)
            case Join() if stranger.proof and compare_digest(message.proof, stranger.proof):
                self._all_guesses.give()
                self._allowance(stranger, "guess", now).give()
                return self._admit(link, message, now)
            case Join() if stranger.nonce:
                self.turn_away(link, "That is not the table's password.")
            case Return(key, signature) if stranger.nonce and not stranger.has_returned:
                stranger.has_returned = True
                if is_signed(key, "return", self._certificate + stranger.nonce, signature):
                    return message
                self.turn_away(link, "Only a seat's own key can take it back.")
            case _:
                self.turn_away(link, "That message is out of order.")
        return None

    def _answer(self, link: int, guess: Guess, now: float) -> None:
        stranger = self.strangers[link]
        if not (self._allowance(stranger, "guess", now).take(now) and self._all_guesses.take(now)):
            reason = "There have been too many wrong passwords. Wait a minute, then try again."
            self.turn_away(link, reason, retry=True)
            return
        exchange = KeyAgreement(self._password, self._certificate, self._entropy, table=True)
        if proofs := exchange.finish(guess.message):
            stranger.proof = proofs.guest
            self._out.send(Answer(exchange.message, proofs.table), link)
        else:
            self.turn_away(link, "That is no password exchange.")

    def _admit(self, link: int, join: Join, now: float) -> Join | None:
        stranger, purpose = self.strangers[link], "watch" if join.watch else "play"
        if stranger.address == HOME or self._allowance(stranger, purpose, now).take(now):
            return join
        self.turn_away(link, "You have joined too often. Wait a moment.", retry=True)
        return None

    def _allowance(self, stranger: Stranger, purpose: str, now: float) -> Bucket:
        if len(self._allowances) > MAX_ADDRESSES:
            del self._allowances[next(iter(self._allowances))]
        rate = limits.GUESS_RATE if purpose == "guess" else limits.JOIN_RATE
        return self._allowances.setdefault((stranger.address, purpose), Bucket(rate, now))
