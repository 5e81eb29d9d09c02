"""A game on offer: its opening record is signed, and each player's commitment is awaited."""

from fichead_net.board.history import History
from fichead_net.board.verifier import extend, open_game
from fichead_net.fairness.commitments import Secret
from fichead_net.fairness.keys import is_signed
from fichead_net.table.members import Person
from fichead_net.transcript.codec import DecodeError
from fichead_net.transcript.entries import FORMAT, Opening, Roster, SignedCommit, read_commit
from fichead_net.transcript.records import NOTHING_BEFORE, sign_record
from fichead_net.wire.limits import TIME_TO_SIT
from fichead_net.wire.messages import Terms


class Proposal:
    def __init__(
        self, players: list[Person], terms: Terms, certificate: bytes, secret: Secret, now: float
    ) -> None:
        self.players, self.secret, self.deadline = players, secret, now + TIME_TO_SIT
        key = secret.key
        opening = Opening(
            FORMAT, terms.deal, terms.rules, terms.turn_ms, key.public, secret.tip, certificate
        )
        self.opening = sign_record(key, NOTHING_BEFORE, opening)
        self._history = open_game(self.opening)
        self._commits: dict[str, SignedCommit] = {}
        self._keys: set[bytes] = set()

    @property
    def missing(self) -> list[Person]:
        return [person for person in self.players if person.name not in self._commits]

    def sit(self, person: Person, signed: SignedCommit) -> None:
        """Anything else is passed over: it may be a late answer to an offer that was withdrawn."""
        try:
            commit = read_commit(signed.body)
        except DecodeError:
            return
        if (
            person in self.missing
            and (commit.name, commit.bot) == (person.name, bool(person.bot))
            and commit.key not in self._keys
            and is_signed(commit.key, "commit", self._history.head + signed.body, signed.signature)
        ):
            self._commits[person.name] = signed
            self._keys.add(commit.key)

    def seal(self) -> tuple[History, list[bytes]]:
        roster = Roster(tuple(self._commits[person.name] for person in self.players))
        record = sign_record(self.secret.key, self._history.head, roster)
        return extend(self._history, record), [self.opening, record]
