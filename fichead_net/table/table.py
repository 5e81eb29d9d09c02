"""The table through an evening: the lobby, a game, and the next."""

from collections.abc import Sequence

from msgspec import Struct

from fichead_net.audit.board import Board, Stage
from fichead_net.audit.verifier import fold
from fichead_net.effects import Begin, Effect, Forget, Note, Outbox, Record, Sync
from fichead_net.fairness.commitments import Secret
from fichead_net.fairness.password import Entropy
from fichead_net.rules.game import MIN_PLAYERS
from fichead_net.table.company import Company, Person
from fichead_net.table.door import HOME, Door
from fichead_net.table.notes import Began, Lobby, SavedTable, Shown
from fichead_net.table.proposal import Proposal
from fichead_net.table.sitting import CalledOff, Sitting
from fichead_net.text import BadNameError, name_key, tidy_name
from fichead_net.transcript.codec import DecodeError, encode
from fichead_net.transcript.entries import DealKind
from fichead_net.wire import limits
from fichead_net.wire.messages import (
    Declare,
    Done,
    Join,
    More,
    Offer,
    Return,
    Reveal,
    Room,
    Say,
    Sit,
    Submit,
    Terms,
    Unknown,
    Up,
    Welcome,
    read_up,
)
from fichead_net.wire.orders import Call, Remove, TableOrder


class Setup(Struct, frozen=True):
    certificate: bytes  # its hash
    password: str
    pace: float


class Table:
    def __init__(
        self,
        setup: Setup,
        saved: SavedTable,
        records: Sequence[bytes],
        entropy: Entropy,
        now: float,
    ) -> None:
        """Raises Fault if the saved records fail their checks."""
        self._out = Outbox()
        self._setup, self._entropy, self.terms = setup, entropy, saved.lobby.terms
        self._door = Door(self._out, setup.certificate, setup.password, entropy)
        self.company = Company(self._out, dict(saved.lobby.wins))
        self.sitting: Sitting | None = None
        self._last: Sitting | None = None  # kept for one who missed its end
        self._proposal: Proposal | None = None
        self._uncollected: set[int] = set()  # the seats that may still lack the last record
        self._forget_at: float | None = None
        self._ended = self._has_played = False
        self.settled = False  # the game is over, and no one needs anything more of it
        self._room: Room | None = None
        if saved.began and (board := fold(records)):
            began = saved.began
            for player in board.players:
                bot, host = began.bots.get(player.name, ""), player.name == began.host
                self.company.add(Person(player.name, bot=bot, host=host))
            self._seat(Secret(began.secret), board, list(records), saved.shown, now)

    @property
    def deadline(self) -> float | None:
        """When `tick` must next be called."""
        part = self.sitting or self._proposal
        times = (self._door.deadline, part.deadline if part else None, self._forget_at)
        return min((time for time in times if time is not None), default=None)

    @property
    def slow(self) -> bool:
        """Whether a step may take long enough for a person to notice."""
        return self.terms.deal is DealKind.BLIND

    def connect(self, link: int, address: str, now: float) -> list[Effect]:
        self._door.knock(link, address, now)
        return self._out.drain()

    def disconnect(self, link: int, now: float) -> list[Effect]:
        self._part(link, now)
        return self.tick(now)

    def refuse(self, link: int, reason: str, now: float) -> list[Effect]:
        self._turn_out(link, f"The table closed your connection: {reason}.", now, retry=True)
        return self.tick(now)

    def receive(self, link: int, data: bytes, now: float) -> list[Effect]:
        line = self.company.lines.get(link)
        if line is None and link not in self._door.strangers:
            return []
        if line and not line.messages.take(now):
            return self.refuse(link, "it sent messages too fast", now)
        try:
            message = read_up(data)
        except DecodeError as error:
            return self.refuse(link, f"a message could not be read, as {error}", now)
        if line:
            self._hear(link, line.person, message, now)
        elif isinstance(arrival := self._door.hear(link, message, now), Join):
            self._join(link, arrival, now)
        elif arrival:
            self._return(link, arrival, now)
        return self.tick(now)

    def order(self, order: TableOrder, now: float) -> list[Effect]:
        sitting = self.sitting
        between_games = self._ended or not (sitting or self._proposal)
        match order:
            case Call.START | Call.LOBBY if between_games:
                self._to_lobby()
                if order is Call.START:
                    self._propose(now)
            case Terms() if between_games and not sitting:
                self.terms = order
                self._to_lobby()
            case Call.PAUSE if sitting and not self._ended:
                sitting.paused = not sitting.paused
                sitting.timers.restart(now)
            case Remove(name):
                self._remove(name, now)
            case _:
                self.company.tell_host("That cannot be done just now.")
        return self.tick(now)

    def tick(self, now: float) -> list[Effect]:
        self._door.tick(now)
        if self._proposal and self._proposal.deadline <= now:
            for person in self._proposal.missing:
                self._turn_out(person.link, "Your client did not answer in time.", now, retry=True)
        if self.sitting:
            self._play_on(self.sitting, now)
        if not (self.sitting or self._proposal or self._has_played):
            full = self.terms.seats and len(self.company.players) >= self.terms.seats
            if full:
                self._propose(now)
        self._show_room()
        return self._out.drain()

    def close(self) -> list[Effect]:
        unfinished = self.sitting is not None and not self._ended
        if not unfinished:
            self._out.add(Forget())
        reason = "The host has closed the table." + unfinished * (
            " The game is saved: when the host resumes it, join again to take your seat."
        )
        for link in [*self._door.strangers, *self.company.lines]:
            self._door.turn_away(link, reason)
        return self._out.drain()

    def _hear(self, link: int, person: Person, message: Up, now: float) -> None:
        sitting = self.sitting
        match message:
            case Say(text):
                self.company.say(link, text, now)
            case Sit(commit):
                if self._proposal:
                    self._proposal.sit(person, commit)
                    self._begin(self._proposal, now)
            case More():
                for followed in filter(None, (sitting, self._last)):
                    followed.catch_up(link, now)
            case Reveal() | Submit() | Declare():
                if sitting and person.seat is not None:
                    sitting.hear(person.seat, message)
            case Done():
                self._uncollected -= {person.seat}
            case _:
                self._turn_out(link, "That message is out of order.", now)

    def _join(self, link: int, join: Join, now: float) -> None:
        home, sitting = self._door.strangers[link].address == HOME, self.sitting
        try:
            name = tidy_name(join.name)
        except BadNameError as error:
            self._door.turn_away(link, str(error))
            return
        for ghost in list(self.company.people):
            if join.ticket and ghost.ticket == join.ticket and ghost.seat is None:
                self._turn_out(ghost.link, "You have joined again on another link.", now)
        if reason := self._why_not(join, home):
            self._door.turn_away(link, reason)
            return
        if self._ended:
            self.company.make_way_for(name)
        person = Person(name, join.watch, join.bot * home, home and not join.bot, join.ticket)
        self.company.add(person)
        if not home:
            self.company.announce(f"{person.name} {'is watching' if join.watch else 'joined'}.")
        resumes = sitting is not None and join.game == sitting.board.table_id
        self._welcome(link, person, sitting if join.watch else None, join.have * resumes, now)

    def _why_not(self, join: Join, home: bool) -> str:
        if join.watch:
            guests = sum(not person.host for person in self.company.watchers)
            crowded = guests >= limits.MAX_WATCHERS and not home
            return f"The table has all the {limits.MAX_WATCHERS} spectators it can take." * crowded
        if self._proposal or (self.sitting and not self._ended):
            return "The game has already begun. To look on, join with --watch."
        if sum(person.link is not None for person in self.company.players) >= self.terms.capacity:
            return "The table is full. To look on, join with --watch."
        return ""

    def _return(self, link: int, claim: Return, now: float) -> None:
        for sitting in filter(None, (self.sitting, self._last)):
            keys = [player.key for player in sitting.board.players]
            if claim.key not in keys:
                continue
            seat = keys.index(claim.key)
            person = next((one for one in self.company.people if one.seat == seat), None)
            if person and sitting is self.sitting:
                self._turn_out(person.link, "Your seat was taken back from another window.", now)
            elif reason := self._why_not(Join("", watch=True), home=False):
                self._door.turn_away(link, reason)
                return
            else:  # only to see how it ended
                person = Person(sitting.board.players[seat].name, watching=True)
                self.company.add(person)
            self._welcome(link, person, sitting, claim.have, now)
            return
        self._out.send(Unknown(), link)

    def _welcome(
        self, link: int, person: Person, sitting: Sitting | None, have: int, now: float
    ) -> None:
        del self._door.strangers[link]
        self.company.connect(person, link, now)
        board = sitting.board if sitting else None
        where = (board.table_id, board.count, board.head) if board else (None, 0, None)
        self._out.send(Welcome(person.name, *where), link)
        self._show_room(link)
        if sitting:
            sitting.attach(link, person.seat, have, now)

    def _part(self, link: int, now: float) -> None:
        self._door.strangers.pop(link, None)
        if link not in self.company.lines:
            return
        person = self.company.disconnect(link)
        for sitting in filter(None, (self.sitting, self._last)):
            sitting.detach(link, now)
        if self._proposal and person in self._proposal.players:
            self._proposal = None
        if person.seat is None and not person.watching:
            self.company.announce(f"{person.name} left.")

    def _turn_out(self, link: int | None, reason: str, now: float, *, retry: bool = False) -> None:
        if link in self.company.lines or link in self._door.strangers:
            assert link is not None
            self._door.turn_away(link, reason, retry=retry)
            self._part(link, now)

    def _remove(self, name: str, now: float) -> None:
        person = next((p for p in self.company.people if name_key(p.name) == name_key(name)), None)
        if person is None or person.host:
            self.company.tell_host("Name one of the others at the table.")
        elif person.seat is None or self._ended or self.sitting is None:
            self._turn_out(person.link, "The host has removed you from the table.", now)
        elif person.link is not None:
            self.company.tell_host(f"{person.name} is here. Only one who has gone can be dropped.")
        else:
            self.sitting.drop(person.seat)
            self.company.announce(f"The host is dropping {person.name}, unless they come back.")

    def _propose(self, now: float) -> None:
        players = self.company.players
        if len(players) < MIN_PLAYERS:
            self.company.tell_host("A game takes two. Wait for a friend, or add a bot.")
            return
        if len(players) > self.terms.capacity:
            self.company.tell_host("There are more players than seats. Remove one.")
            return
        secret = Secret(self._entropy(32))
        self._proposal = Proposal(players, self.terms, self._setup.certificate, secret, now)
        self._show_room()
        links = (person.link for person in players if person.link is not None)
        self._out.send(Offer(self._proposal.opening), *links)

    def _begin(self, proposal: Proposal, now: float) -> None:
        if proposal.missing:
            return
        board, records = proposal.seal()
        name, players = f"{board.table_id[:4].hex()}-host", proposal.players
        bots = {person.name: person.bot for person in players if person.bot}
        host = next((person.name for person in players if person.host), "")
        began = Began(proposal.secret.root, name, bots, host)
        self._out.add(Begin(name), *map(Record, records), Sync(), Note(encode(began)))
        self._proposal = None
        sitting = self._seat(proposal.secret, board, records, (), now)
        self._show_room()
        for link, line in self.company.lines.items():
            if self._last:
                self._last.detach(link, now)
            self._out.send(Welcome(line.person.name, board.table_id, board.count, board.head), link)
            sitting.attach(link, line.person.seat, 0, now)

    def _seat(
        self, secret: Secret, board: Board, records: list[bytes], shown: Sequence[Shown], now: float
    ) -> Sitting:
        for seat, person in enumerate(self.company.players):
            person.seat = seat
        self.sitting = Sitting(self._out, secret, board, records, shown, self._setup.pace, now)
        return self.sitting

    def _play_on(self, sitting: Sitting, now: float) -> None:
        count = sitting.board.count
        try:
            sitting.advance(now)
        except CalledOff as absent:
            self._to_lobby()
            self.company.announce(f"{absent} went missing before the deal, so it is called off.")
            return
        board = sitting.board
        for link in sitting.seats.values():
            self.company.lines[link].messages.give(board.count - count)
        if (board.stage is Stage.OVER or sitting.halted) and not self._ended:
            self._ended = self._has_played = True
            self.company.credit(board.players[seat].name for seat in board.game.winners)
            self._uncollected = set(range(len(board.players))) - set(board.leaving)
            self._forget_at = now + limits.TIME_TO_COLLECT
        if self._forget_at is not None and (self._forget_at <= now or not self._uncollected):
            self._forget_at, self.settled = None, True
            self._out.add(Forget())

    def _to_lobby(self) -> None:
        if self._ended:
            self._last = self.sitting
            self._out.add(Forget())
        self.sitting = self._forget_at = None
        self._ended = self.settled = False
        self.company.rise()
        self._out.add(Note(encode(Lobby(self.terms, self.company.wins))))

    def _show_room(self, *newcomers: int) -> None:
        sitting, company = self.sitting, self.company
        room = Room(
            company.members,
            tuple(person.name for person in company.watchers),
            self.terms,
            sitting.board.table_id if sitting else None,
            sitting.paused if sitting else False,
        )
        if newcomers or room != self._room:
            self._out.send(room, *(company.lines if room != self._room else newcomers))
            self._room = room
