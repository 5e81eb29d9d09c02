"""The table's face: who is let in, and where each message and order goes."""

from collections.abc import Sequence

from fichead_net.board.history import History
from fichead_net.effects import DeleteJournal, Effect, Outbox
from fichead_net.fairness.password import Entropy
from fichead_net.table.handshake import HOME, Door
from fichead_net.table.members import Person
from fichead_net.table.referee import Referee
from fichead_net.table.saved import SavedTable
from fichead_net.table.session import Session, Setup
from fichead_net.text import BadNameError, name_key, tidy_name
from fichead_net.transcript.codec import DecodeError
from fichead_net.transcript.entries import DealKind
from fichead_net.wire import messages as wire
from fichead_net.wire.limits import MAX_WATCHERS
from fichead_net.wire.orders import Call, Remove, TableOrder


class Table:
    def __init__(
        self,
        setup: Setup,
        saved: SavedTable,
        history: History | None,
        records: Sequence[bytes],
        entropy: Entropy,
        now: float,
    ) -> None:
        """`history` is the fold of the saved `records`."""
        self._out = Outbox()
        self._door = Door(self._out, setup.certificate, setup.password, entropy)
        self.evening = Session(self._out, setup, saved.lobby, entropy)
        if history:
            self.evening.resume(saved, history, records, now)
        self._company = self.evening.company

    @property
    def deadline(self) -> float | None:
        """When `tick` must next be called."""
        times = (self._door.deadline, self.evening.deadline)
        return min((time for time in times if time is not None), default=None)

    @property
    def slow(self) -> bool:
        """Whether a step may take long enough for a person to notice."""
        return self.evening.terms.deal is DealKind.BLIND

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
        line = self._company.lines.get(link)
        if line is None and link not in self._door.strangers:
            return []
        if line and not line.messages.take(now):
            return self.refuse(link, "it sent messages too fast", now)
        try:
            message = wire.read_up(data)
        except DecodeError as error:
            return self.refuse(link, f"a message could not be read, as {error}", now)
        if line:
            self._hear(link, line.person, message, now)
        elif isinstance(arrival := self._door.hear(link, message, now), wire.Join):
            self._join(link, arrival, now)
        elif arrival:
            self._return(link, arrival, now)
        return self.tick(now)

    def order(self, order: TableOrder, now: float) -> list[Effect]:
        evening, sitting = self.evening, self.evening.sitting
        match order:
            case Call.START | Call.LOBBY if not evening.under_way:
                evening.to_lobby()
                if order is Call.START:
                    evening.propose(now)
            case wire.Terms() if not (sitting or evening.proposal):
                evening.terms = order
                evening.to_lobby()
            case Call.PAUSE if sitting and evening.under_way:
                sitting.pause(not sitting.paused, now)
            case Remove(name):
                self._remove(name, now)
            case _:
                self._company.tell_host("That cannot be done just now.")
        return self.tick(now)

    def tick(self, now: float) -> list[Effect]:
        self._door.tick(now)
        if (proposal := self.evening.proposal) and proposal.deadline <= now:
            for person in proposal.missing:
                self._turn_out(person.link, "Your client did not answer in time.", now, retry=True)
        self.evening.tick(now)
        return self._out.drain()

    def close(self) -> list[Effect]:
        reason = "The host has closed the table."
        if self.evening.sitting and self.evening.under_way:
            reason += " The game is saved: when the host resumes it, join again to take your seat."
        else:
            self._out.add(DeleteJournal())
        for link in [*self._door.strangers, *self._company.lines]:
            self._door.turn_away(link, reason)
        return self._out.drain()

    def _hear(self, link: int, person: Person, message: wire.Up, now: float) -> None:
        evening = self.evening
        match message:
            case wire.Reveal() | wire.Submit() | wire.Declare():
                if evening.sitting and person.seat is not None:
                    evening.sitting.hear(person.seat, message)
            case wire.Say(text):
                self._company.say(link, text, now)
            case wire.Sit(commit):
                evening.sit(person, commit, now)
            case wire.More():
                for sitting in evening.sittings:
                    sitting.catch_up(link, now)
            case wire.Done():
                if evening.ending and person.seat is not None:
                    evening.ending.uncollected.discard(person.seat)
            case _:
                self._turn_out(link, "That message is out of order.", now)

    def _join(self, link: int, join: wire.Join, now: float) -> None:
        home, sitting = self._door.strangers[link].address == HOME, self.evening.sitting
        try:
            name = tidy_name(join.name)
        except BadNameError as error:
            self._door.turn_away(link, str(error))
            return
        for ghost in list(self._company.people):
            same = join.ticket and ghost.ticket == join.ticket and ghost.seat is None
            if same and not self._take_over(ghost, link, now):
                return
        if self.evening.ending:
            self._company.make_way_for(name)
        bot = join.bot if home else ""
        person = Person(name, join.watch, bot, home and not bot, join.ticket)
        same_game = sitting is not None and join.game == sitting.history.table_id
        if self._find_room_for(person, link):
            if not home:
                self._company.announce(
                    f"{person.name} {'is watching' if join.watch else 'joined'}."
                )
            have = join.have if same_game else 0
            self._let_in(link, person, sitting if join.watch else None, have, now)

    def _return(self, link: int, claim: wire.Return, now: float) -> None:
        for sitting in self.evening.sittings:
            keys = [player.key for player in sitting.history.charter.commits]
            if claim.key not in keys:
                continue
            seat = keys.index(claim.key)
            person = next((one for one in self._company.people if one.seat == seat), None)
            if person and sitting is self.evening.sitting:
                if not self._take_over(person, link, now):
                    return
            else:  # only to see how it ended
                person = Person(sitting.history.charter.commits[seat].name, watching=True)
                if not self._find_room_for(person, link):
                    return
            self._let_in(link, person, sitting, claim.have, now)
            if person.watching:
                moved_on = "Your game has ended. Leave, and join again to be part of the next."
                self._out.send(wire.Notice(moved_on), link)
            return
        self._out.send(wire.Unknown(), link)

    def _take_over(self, person: Person, link: int, now: float) -> bool:
        """The later connection wins, even if the earlier one's request was held up and came last.

        Links are numbered in the order that they connect.
        """
        if person.link is None:
            return True
        earlier = min(person.link, link)
        self._turn_out(earlier, "Your place was taken back from another window.", now)
        return earlier != link

    def _find_room_for(self, person: Person, link: int) -> bool:
        company = self._company
        watchers = sum(not one.host for one in company.watchers)
        players = sum(one.link is not None for one in company.players)
        if person.watching and not person.host and watchers >= MAX_WATCHERS:
            reason = f"The table has all the {MAX_WATCHERS} spectators it can take."
        elif not person.watching and self.evening.under_way:
            reason = "The game has already begun. To look on, join with --watch."
        elif not person.watching and players >= self.evening.terms.capacity:
            reason = "The table is full. To look on, join with --watch."
        else:
            company.add(person)
            return True
        self._door.turn_away(link, reason)
        return False

    def _let_in(
        self, link: int, person: Person, sitting: Referee | None, have: int, now: float
    ) -> None:
        del self._door.strangers[link]
        self._company.connect(person, link, now)
        self.evening.welcome(link, sitting, have, now)

    def _part(self, link: int, now: float) -> None:
        self._door.strangers.pop(link, None)
        if link in self._company.lines:
            self.evening.part(link, now)

    def _turn_out(self, link: int | None, reason: str, now: float, *, retry: bool = False) -> None:
        if link is not None and (link in self._company.lines or link in self._door.strangers):
            self._door.turn_away(link, reason, retry=retry)
            self._part(link, now)

    def _remove(self, name: str, now: float) -> None:
        company, sitting = self._company, self.evening.sitting
        person = next((p for p in company.people if name_key(p.name) == name_key(name)), None)
        if person is None or person.host:
            company.tell_host("Name one of the others at the table.")
        elif person.seat is None or sitting is None or self.evening.ending:
            self._turn_out(person.link, "The host has removed you from the table.", now)
        elif person.link is not None:
            company.tell_host(f"{person.name} is here. Only one who has gone can be dropped.")
        else:
            sitting.drop(person.seat)
            company.announce(f"The host is dropping {person.name}, unless they come back.")
