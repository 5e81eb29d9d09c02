"""The games of one evening: the lobby, an offer, a sitting, and back again."""

from collections.abc import Sequence

from msgspec import Struct

from fichead_net.board.board import Stage
from fichead_net.board.history import History
from fichead_net.effects import (
    AppendRecord,
    BeginTranscript,
    DeleteJournal,
    Outbox,
    SyncTranscript,
    WriteJournal,
)
from fichead_net.fairness.commitments import Secret
from fichead_net.fairness.password import Entropy
from fichead_net.rules.game import MIN_PLAYERS
from fichead_net.table.members import Members, Person
from fichead_net.table.proposal import Proposal
from fichead_net.table.referee import CalledOff, Referee
from fichead_net.table.saved import Began, Lobby, SavedTable, Shown
from fichead_net.transcript.codec import encode
from fichead_net.transcript.entries import SignedCommit
from fichead_net.wire.limits import TIME_TO_COLLECT
from fichead_net.wire.messages import Offer, Room, Welcome


class Setup(Struct, frozen=True):
    certificate: bytes  # its hash
    password: str
    pace: float


class Ending(Struct):
    """A finished game's private state is kept a little longer, for anyone who lacks its end."""

    uncollected: set[int]
    forget_at: float | None


class Session:
    def __init__(self, out: Outbox, setup: Setup, lobby: Lobby, entropy: Entropy) -> None:
        self._out, self._setup, self._entropy = out, setup, entropy
        self.terms, self.company = lobby.terms, Members(out, dict(lobby.wins))
        self.proposal: Proposal | None = None
        self.sitting: Referee | None = None  # in play, or just over
        self.ending: Ending | None = None
        self.last: Referee | None = None  # the one before, for a seat that missed its end
        self._room: Room | None = None

    def resume(
        self, saved: SavedTable, history: History, records: Sequence[bytes], now: float
    ) -> None:
        if began := saved.began:
            for player in history.charter.commits:
                bot, host = began.bots.get(player.name, ""), player.name == began.host
                self.company.add(Person(player.name, bot=bot, host=host))
            sitting = self._seat(Secret(began.secret), history, list(records), saved.shown, now)
            sitting.paused = saved.paused

    @property
    def under_way(self) -> bool:
        return bool(self.proposal or self.sitting) and not self.ending

    @property
    def settled(self) -> bool:
        """Whether the game is over, and no one needs anything more of it."""
        return self.ending is not None and self.ending.forget_at is None

    @property
    def sittings(self) -> list[Referee]:
        return [sitting for sitting in (self.sitting, self.last) if sitting]

    @property
    def deadline(self) -> float | None:
        if self.ending:
            return self.ending.forget_at
        part = self.sitting or self.proposal
        return part.deadline if part else None

    def tick(self, now: float) -> None:
        if self.sitting:
            self._play_on(self.sitting, now)
        full = self.terms.seats and len(self.company.players) >= self.terms.seats
        if full and not (self.sitting or self.proposal or self.last):
            self.propose(now)
        self.show_room()

    def propose(self, now: float) -> None:
        players = self.company.players
        if len(players) < MIN_PLAYERS:
            self.company.tell_host("A game takes two. Wait for a friend, or add a bot.")
        elif len(players) > self.terms.capacity:
            self.company.tell_host("There are more players than seats. Remove one.")
        else:
            secret = Secret(self._entropy(32))
            self.proposal = Proposal(players, self.terms, self._setup.certificate, secret, now)
            self.show_room()
            links = (person.link for person in players if person.link is not None)
            self._out.send(Offer(self.proposal.opening), *links)

    def sit(self, person: Person, commit: SignedCommit, now: float) -> None:
        if self.proposal:
            self.proposal.sit(person, commit)
            if not self.proposal.missing:
                self._begin(self.proposal, now)

    def welcome(self, link: int, sitting: Referee | None, have: int, now: float) -> None:
        """Tell one who has been let in where they are, and start sending them the game."""
        person, history = self.company.lines[link].person, sitting.history if sitting else None
        where = (history.table_id, history.count, history.head) if history else (None, 0, None)
        self._out.send(Welcome(person.name, *where), link)
        self.show_room(link)
        if sitting:
            sitting.attach(link, person.seat, have, now)

    def part(self, link: int, now: float) -> None:
        person = self.company.disconnect(link)
        for sitting in self.sittings:
            sitting.detach(link, now)
        if self.proposal and person in self.proposal.players:
            self.proposal = None
        if person.seat is None and not person.watching:
            self.company.announce(f"{person.name} left.")

    def to_lobby(self) -> None:
        if self.ending:
            self.last = self.sitting
            self._out.add(DeleteJournal())
        self.sitting = self.ending = None
        self.company.rise()
        self._out.add(WriteJournal(encode(Lobby(self.terms, self.company.wins))))

    def show_room(self, *newcomers: int) -> None:
        sitting, company = self.sitting, self.company
        room = Room(
            company.members,
            tuple(person.name for person in company.watchers),
            self.terms,
            sitting.history.table_id if sitting else None,
            sitting.paused if sitting else False,
        )
        if links := company.lines if room != self._room else newcomers:
            self._out.send(room, *links)
        self._room = room

    def _begin(self, proposal: Proposal, now: float) -> None:
        history, records = proposal.seal()
        name, players = f"{history.table_id[:4].hex()}-host", proposal.players
        bots = {person.name: person.bot for person in players if person.bot}
        host = next((person.name for person in players if person.host), "")
        began = Began(proposal.secret.root, name, bots, host)
        self._out.add(
            BeginTranscript(name),
            *map(AppendRecord, records),
            SyncTranscript(),
            WriteJournal(encode(began)),
        )
        self.proposal = None
        self._seat(proposal.secret, history, records, (), now)
        for link in self.company.lines:
            if self.last:
                self.last.detach(link, now)
            self.welcome(link, self.sitting, 0, now)

    def _seat(
        self,
        secret: Secret,
        history: History,
        records: list[bytes],
        shown: Sequence[Shown],
        now: float,
    ) -> Referee:
        for seat, person in enumerate(self.company.players):
            person.seat = seat
        self.sitting = Referee(self._out, secret, history, records, shown, self._setup.pace, now)
        return self.sitting

    def _play_on(self, sitting: Referee, now: float) -> None:
        count = sitting.history.count
        try:
            sitting.advance(now)
        except CalledOff as absent:
            self.to_lobby()
            self.company.announce(f"{absent} went missing before the deal, so it is called off.")
            return
        history = sitting.history
        for link in sitting.seats.values():
            self.company.lines[link].messages.give(history.count - count)
        if (history.board.stage is Stage.OVER or sitting.halted) and not self.ending:
            self.company.credit(
                history.charter.commits[seat].name for seat in history.board.game.winners
            )
            stayed = set(range(len(history.charter.commits))) - set(history.board.leaving)
            self.ending = Ending(stayed, now + TIME_TO_COLLECT)
        ending = self.ending
        if ending and ending.forget_at and (ending.forget_at <= now or not ending.uncollected):
            ending.forget_at = None
            self._out.add(DeleteJournal())
