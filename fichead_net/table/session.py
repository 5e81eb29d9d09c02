"""The games of one evening: every change from one phase to another is made here."""

from itertools import zip_longest

from msgspec.structs import replace

from fichead_net.audit.result import result_so_far
from fichead_net.board.history import History
from fichead_net.effects import AppendRecord, BeginTranscript, HangUp, Outbox, SyncTranscript
from fichead_net.fairness.commitments import Secret
from fichead_net.fairness.password import Entropy
from fichead_net.options import Hosting
from fichead_net.rules.game import MIN_PLAYERS
from fichead_net.table.archive import MOST_GAMES_KEPT, Archive, PastGame
from fichead_net.table.members import Members, Person
from fichead_net.table.phases import (
    Finished,
    Lobby,
    Phase,
    Playing,
    Seating,
    WithGame,
    players_of,
    seat_of,
)
from fichead_net.table.proposal import Proposal
from fichead_net.table.readiness import Readiness
from fichead_net.table.referee import GameStart, Referee, Run
from fichead_net.table.room import Noticeboard
from fichead_net.table.saved import Began, Roll, SavedCallOff, SavedGame, SavedTable, TableJournal
from fichead_net.table.talk import Messenger
from fichead_net.text import listing
from fichead_net.transcript.entries import FORMAT, SignedCommit
from fichead_net.wire import messages as wire
from fichead_net.wire.limits import TIME_TO_COLLECT, TIME_TO_DECIDE, TIME_TO_SIT
from fichead_net.wire.messages import Goodbye, GoodbyeCode, Status

SECRET_SIZE = 32


class Session:
    """Owns the phase. The table asks it for a change, and it tells everyone what follows."""

    def __init__(
        self,
        out: Outbox,
        members: Members,
        talk: Messenger,
        hosting: Hosting,
        saved: SavedTable,
        entropy: Entropy,
    ) -> None:
        self._out = out
        self._members = members
        self._talk = talk
        self._hosting = hosting
        self._entropy = entropy
        self._journal = TableJournal(out, saved)
        self.terms = saved.terms
        self.phase: Phase = Lobby()
        self.archive = Archive(out)
        self.readiness = Readiness(members)
        self.noticeboard = Noticeboard(members, self.readiness, hosting.pace)
        self.past = saved.roll  # read only for earlier games; Members has the current people
        self._must_start = False  # the host has ordered a game, and it has not yet begun

    def resume(self, saved: SavedTable, history: History, records: list[bytes], now: float) -> None:
        """Take up a saved game, with everyone away."""
        began = saved.began
        if began is None:
            return
        players = []
        for commit, number in zip_longest(history.charter.commits, history.charter.people):
            name = commit.name
            person = self._members.in_saved_game(name, number, has_ended=history.board.has_ended)
            self._members.describe(person, bot=began.bots.get(name, ""), host=name == began.host)
            players.append(person)
        referee = self._referee(Secret(began.secret), history, records, players, saved.game, now)
        self.phase = Playing(referee, players)
        if referee.run is Run.CALLED_OFF:
            self._called_off(self.phase)
        elif referee.is_over:
            self._finish(self.phase, now)
            self.to_lobby()

    @property
    def deadline(self) -> float | None:
        match self.phase:
            case Seating(_, deadline):
                return deadline
            case Playing(referee):
                return referee.deadline
            case Finished(_, _, uncollected, deadline) if uncollected:
                return min(deadline, self.readiness.starts_at or deadline)
            case _:
                return self.readiness.starts_at

    @property
    def is_settled(self) -> bool:
        """Whether a game is over, and no one is waited for to fetch its end."""
        return isinstance(self.phase, Finished) and not self.phase.uncollected

    def call_off_for(self, key: bytes) -> bytes | None:
        """The signature that called off the game in which `key` had a seat, if one did."""
        return next((one.signature for one in self.past.call_offs if key in one.keys), None)

    def tick(self, now: float) -> None:
        """Do all that is due by now. It follows every message and order."""
        phase = self.phase
        match phase:
            case Lobby() if self._must_start or self._starts_by_itself():
                self._propose(self._members.line_up(self.terms.capacity), now)
            case Seating() if phase.deadline <= now:
                self._give_up_on(phase, now)
            case Playing():
                self._show_room(now)  # say who is away before sending their countdown
                self._play_on(phase, now)
            case Finished() if phase.deadline <= now:
                phase.uncollected.clear()
        self._start_if_ready(now)
        self._show_room(now)

    # From one phase to the next.

    def set_terms(self, terms: wire.Terms) -> None:
        if terms != self.terms:
            self._members.clear_ready()
        self.terms = terms
        self._journal.back_to_lobby(terms, self._roll())

    def start(self, now: float) -> None:
        """Start a game at the host's word. If someone stands up meanwhile, it is offered again."""
        self.to_lobby()
        self._must_start = True
        self._propose(self._members.line_up(self.terms.capacity), now)

    def _start_if_ready(self, now: float) -> None:
        readiness = self.readiness
        self._call_the_roll(now)
        if readiness.starts_at is not None and readiness.starts_at <= now:
            players = readiness.players
            self.to_lobby()
            for person in self._members.line_up(self.terms.capacity):
                if person not in players:
                    self._talk.announce(f"{person.name} was not ready, and sits this game out.")
            self._propose(players, now)

    def _call_the_roll(self, now: float) -> None:
        if isinstance(self.phase, Lobby | Finished):
            self.readiness.look(self.terms.capacity, now)

    def _propose(self, players: list[Person], now: float) -> None:
        """Offer a game to these, from the lobby."""
        self.readiness.stop()
        players = self._up_to_date(players)
        if len(players) < MIN_PLAYERS:
            self._must_start = False
            self._talk.tell_host("A game takes two. Wait for a friend, or add a bot.")
            return
        secret = Secret(self._entropy(SECRET_SIZE))
        past = self.past
        certificate = self._hosting.certificate
        proposal = Proposal(players, self.terms, certificate, secret, past.games + 1, past.previous)
        self.phase = Seating(proposal, now + TIME_TO_SIT)
        self._show_room(now)  # first, so that each seat can check the offer against the terms
        self._talk.send(wire.Offer(proposal.opening), *players)

    def sit(self, person: Person, commit: SignedCommit, now: float) -> None:
        if isinstance(self.phase, Seating):
            proposal = self.phase.proposal
            proposal.sit(person, commit)
            if not proposal.missing:
                self._begin(proposal, now)

    def wait_for(self, person: Person, now: float) -> None:
        """Give someone longer to take up the offer, as their client is asking them."""
        phase = self.phase
        is_awaited = isinstance(phase, Seating) and person in phase.proposal.missing
        if isinstance(phase, Seating) and is_awaited and person not in phase.deciding:
            phase.deciding.append(person)
            phase.deadline = now + TIME_TO_DECIDE
            self._talk.announce(f"{person.name} is being asked about the open deal.")

    def _give_up_on(self, seating: Seating, now: float) -> None:
        missing = seating.proposal.missing
        if undecided := [person.name for person in missing if person in seating.deciding]:
            self.to_lobby()
            self._members.clear_ready()
            self._talk.announce(f"The game has not begun: no answer from {listing(undecided)}.")
        late = Goodbye("Your client did not answer in time.", GoodbyeCode.LIMIT, retry=True)
        for person in missing:
            if person not in seating.deciding:
                self.turn_out(person, late, now)

    def withdraw_from(self, person: Person) -> bool:
        """Withdraw any offer in which this person was to play. False if there was none."""
        if not (isinstance(self.phase, Seating) and person in self.phase.proposal.players):
            return False
        self.phase = Lobby()
        return True

    def to_lobby(self) -> None:
        if isinstance(self.phase, WithGame):
            history = self.phase.referee.history
            if isinstance(number := history.opening.number, int):  # format 1 has no game numbers
                self.past = replace(self.past, games=number, previous=history.as_previous())
            if history.board.has_ended:
                self.archive.add(self.phase.referee.as_past())
                names = (*self.past.past_transcripts, _transcript_name(history.table_id))
                self.past = replace(self.past, transcripts=names[-MOST_GAMES_KEPT:])
        self.phase = Lobby()
        self._must_start = False
        self._members.forget_the_absent(playing=())
        self._journal.back_to_lobby(self.terms, self._roll())

    def close(self, goodbye: Goodbye) -> None:
        """End the evening, keeping the journal only if a game is left to be resumed."""
        if not isinstance(self.phase, Playing):
            self._journal.delete()
        for person in self._members.present:
            self._hang_up(person, goodbye)

    # Comings and goings.

    def welcome(
        self,
        person: Person,
        game: Referee | PastGame | None,
        seat: int | None,
        have: int,
        now: float,
    ) -> None:
        """Tell someone where they are, and start sending them a game in which they hold `seat`."""
        self._talk.send(_welcome(person, game), person)
        self._show_room(now, person)
        self._send_game(person, game, seat, have, now)

    def _send_game(
        self,
        person: Person,
        game: Referee | PastGame | None,
        seat: int | None,
        have: int,
        now: float,
    ) -> None:
        if person.connection and isinstance(game, PastGame):
            game.ledger.follow(person.connection.id, have)
            self.send_more(person, now)
        elif person.connection and isinstance(game, Referee):
            game.attach(person.connection, seat, have, now)

    def send_more(self, person: Person, now: float) -> None:
        if person.connection is None:
            return
        if game := self.archive.being_fetched_on(person.connection):
            game.ledger.send_batch(person.connection.id)
            self._move_on_if_fetched(person, now)
        elif isinstance(self.phase, WithGame):
            self.phase.referee.catch_up(person.connection.id, now)

    def done(self, person: Person) -> None:
        """Note that the person's client needs nothing more of the game."""
        phase = self.phase
        seat = seat_of(person, phase)
        if isinstance(phase, Finished):
            phase.uncollected.discard(person)
        elif isinstance(phase, Playing) and seat is not None:
            board = phase.referee.board
            # A Done from a player who is still in is a late one about the previous game.
            is_out = seat in board.leaving or seat not in board.game.live
            if is_out and phase.referee.status(seat) is not Status.GONE_HOME:
                phase.referee.went_home(seat)
                self._talk.announce(f"{person.name} has gone home.")

    def attend(self, person: Person, attending: wire.Attending, now: float) -> None:
        """Note whether one of the host's guests is at their seat."""
        self._members.set_dozing(person, attending.dozing)
        is_here = attending.is_here or attending.dozing
        connection = person.connection
        if connection and connection.unattended == is_here:
            self._members.set_unattended(connection, not is_here)
            if isinstance(self.phase, WithGame):
                self.phase.referee.attendance_changed(connection, now)

    def part(self, person: Person, now: float) -> None:
        """Note that the person's connection has ended."""
        if person.connection is None:
            return
        self.archive.unfollow(person.connection.id)
        if isinstance(self.phase, WithGame):
            self.phase.referee.detach(person.connection.id, now)
        had_a_seat = person in self._members.line_up(self.terms.capacity)
        self._members.disconnect(person)
        if self.withdraw_from(person) and self._must_start:  # they may be back, so the host decides
            self._must_start = False
            self._talk.tell_host(f"The game has not begun: {person.name} went as it was starting.")
        self._members.forget_the_absent(players_of(self.phase))
        if had_a_seat and seat_of(person, self.phase) is None:
            self._talk.announce(f"{person.name} left.")

    def turn_out(self, person: Person, goodbye: Goodbye, now: float) -> None:
        self.save()  # so that a removal is on the disk before anyone hears of it
        self._hang_up(person, goodbye)
        self.part(person, now)

    def _hang_up(self, person: Person, goodbye: Goodbye) -> None:
        if person.connection:
            self._talk.send(goodbye, person)
            self._out.add(HangUp(person.connection.id))

    def _up_to_date(self, people: list[Person]) -> list[Person]:
        """Those who are not still being sent the end of an earlier game."""
        return [one for one in people if not self.archive.being_fetched_on(one.connection)]

    def _move_on_if_fetched(self, person: Person, now: float) -> None:
        if self._up_to_date([person]):
            referee = self.phase.referee if isinstance(self.phase, Playing) else None
            self.welcome(person, referee, None, 0, now)

    def _starts_by_itself(self) -> bool:
        """Whether a full table starts with no order. Only the first game does."""
        seats = self.terms.seats
        return self.past.last_game is None and 0 < seats <= len(self._members.line_up(seats))

    def _begin(self, proposal: Proposal, now: float) -> None:
        self._must_start = False
        self._members.clear_ready()
        players = proposal.players
        history, records = proposal.sign_roster(self._members.identify(players, proposal.number))
        self.save()
        began = Began(
            secret=proposal.secret.root,
            transcript=_transcript_name(history.table_id),
            bots={person.name: person.bot for person in players if person.bot},
            host=next((person.name for person in players if person.host), ""),
        )
        self._out.add(BeginTranscript(began.transcript, FORMAT))
        self._out.add(*(AppendRecord(record) for record in records), SyncTranscript())
        self._journal.write(began)  # last, so that a note never names a file that is not there
        referee = self._referee(proposal.secret, history, records, players, SavedGame(), now)
        self.phase = Playing(referee, players)
        present = self._up_to_date(self._members.present)
        for person in present:
            self._talk.send(_welcome(person, referee), person)
        self._show_room(now)
        for person in present:
            self._send_game(person, referee, seat_of(person, self.phase), 0, now)
        referee.all_attached(now)

    def _referee(
        self,
        secret: Secret,
        history: History,
        records: list[bytes],
        players: list[Person],
        saved: SavedGame,
        now: float,
    ) -> Referee:
        local = history.board.hosted.union(seat for seat, one in enumerate(players) if one.host)
        game = GameStart(secret, history, records, saved, self._hosting.pace, self.terms, local)
        return Referee(self._out, self._journal, game, now)

    def _play_on(self, playing: Playing, now: float) -> None:
        playing.referee.advance(now)
        if playing.referee.run is Run.CALLED_OFF:
            self._called_off(playing)
        elif playing.referee.is_over:
            self._finish(playing, now)

    def _called_off(self, playing: Playing) -> None:
        """End a called-off game. A seat that missed the record gets a signature, now or later."""
        referee = playing.referee
        if referee.missing is not None:
            self.to_lobby()
            name = playing.players[referee.missing].name
            self._talk.announce(f"{name} went missing before the deal, so it is called off.")
            return
        history = referee.history
        if self.past.last_game != history.table_id:  # else it was counted before a crash
            self._members.count(result_so_far(history))
        keys = tuple(commit.key for commit in history.charter.commits)
        proof = SavedCallOff(keys, referee.sign_call_off())
        call_offs = (*self.past.call_offs, proof)[-MOST_GAMES_KEPT:]
        self.past = replace(self.past, call_offs=call_offs, last_game=history.table_id)
        self.to_lobby()
        self._talk.send(
            wire.SignedCallOff(proof.signature), *self._up_to_date(self._members.present)
        )

    def _finish(self, playing: Playing, now: float) -> None:
        referee = playing.referee
        players = playing.players
        if self.past.last_game != referee.history.table_id:  # else it was counted before a crash
            self.past = replace(self.past, last_game=referee.history.table_id)
            if referee.run is not Run.HALTED:
                self._members.count(result_so_far(referee.history))
            self._members.send_to_back([players[seat] for seat in referee.board.standings()])
        uncollected = {
            person
            for seat, person in enumerate(players)
            if referee.status(seat) is not Status.GONE_HOME
        }
        self.phase = Finished(referee, players, uncollected, now + TIME_TO_COLLECT)

    def save(self) -> None:
        """Save any change to who is here, before anyone is told of it."""
        self._journal.keep(self._roll())

    def _roll(self) -> Roll:
        return self._members.on_roll(self.past)

    def _show_room(self, now: float, *newcomers: Person) -> None:
        """Send the room to everyone if it has changed, and otherwise to the newcomers alone."""
        self._call_the_roll(now)
        if self.noticeboard.is_stale(self.phase, self.terms):
            self.save()
            if room := self.noticeboard.remake(self.phase, self.terms, now):
                self._talk.send(room, *self._members.present)
                return
        if self.noticeboard.room and newcomers:
            self._talk.send(self.noticeboard.room, *newcomers)


def _welcome(person: Person, game: Referee | PastGame | None) -> wire.Welcome:
    match game:
        case Referee(history=history):
            return wire.Welcome(person.name, history.table_id, history.count, history.head)
        case PastGame(charter, ledger):
            return wire.Welcome(person.name, charter.table_id, ledger.count, ledger.head)
        case None:
            return wire.Welcome(person.name, game=None, count=0, head=None)


def _transcript_name(table_id: bytes) -> str:
    return f"{table_id[:4].hex()}-host"
