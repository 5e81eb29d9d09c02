"""A game on offer: its opening record is signed, and each player's commitment is awaited."""

from fichead_net.board.history import History
from fichead_net.board.verifier import extend, open_game
from fichead_net.fairness.commitments import Secret
from fichead_net.fairness.keys import is_signed
from fichead_net.table.members import Person
from fichead_net.transcript.codec import DecodeError
from fichead_net.transcript.entries import (
    FORMAT,
    Opening,
    PreviousGame,
    Roster,
    SignedCommit,
    read_commit,
)
from fichead_net.transcript.records import NOTHING_BEFORE, sign_record
from fichead_net.wire.messages import Terms


class Proposal:
    """An offer of a game. The table commits first, so it cannot suit its chain to the players'."""

    def __init__(
        self,
        players: list[Person],
        terms: Terms,
        certificate: bytes,
        secret: Secret,
        number: int,
        previous: PreviousGame | None,
    ) -> None:
        self.number = number
        self.players = players
        self.secret = secret
        opening = Opening(
            format=FORMAT,
            deal=terms.deal,
            rules=terms.rules,
            turn_ms=terms.turn_ms,
            key=secret.key.public,
            tip=secret.tip,
            certificate=certificate,
            number=number,
            previous=previous,
        )
        self.opening = sign_record(secret.key, NOTHING_BEFORE, opening)
        self._opened = open_game(self.opening)
        self._commits: dict[Person, SignedCommit] = {}
        self._keys: set[bytes] = set()

    @property
    def missing(self) -> list[Person]:
        return [person for person in self.players if person not in self._commits]

    def sit(self, person: Person, signed: SignedCommit) -> None:
        """Take a player's commit.

        One that does not fit may answer a withdrawn offer, and is ignored.
        """
        try:
            commit = read_commit(signed.body)
        except DecodeError:
            return
        said = commit.name, commit.bot, commit.hosted
        is_theirs = said == (person.name, bool(person.bot), person.is_hosted)
        if person not in self.missing or not is_theirs or commit.key in self._keys:
            return
        if is_signed(commit.key, "commit", self._opened.table_id + signed.body, signed.signature):
            self._commits[person] = signed
            self._keys.add(commit.key)

    def sign_roster(self, people: tuple[int, ...]) -> tuple[History, list[bytes]]:
        """Sign the roster once no one is missing, and give the game so far and its two records."""
        roster = Roster(tuple(self._commits[person] for person in self.players), people)
        record = sign_record(self.secret.key, self._opened.head, roster)
        return extend(self._opened, record), [self.opening, record]
