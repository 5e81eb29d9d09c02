"""Finding a place for someone whose handshake is done: a seat, the queue, or their old one."""

from fichead_net.board.history import Charter
from fichead_net.effects import ConnectionId
from fichead_net.table.archive import PastGame
from fichead_net.table.handshake import Handshakes, TurnedAway
from fichead_net.table.members import Members, Person
from fichead_net.table.phases import Finished, Playing, Seating, WithGame, players_of, seat_of
from fichead_net.table.referee import Referee
from fichead_net.table.session import Session
from fichead_net.table.talk import Messenger
from fichead_net.text import BadNameError, tidy_name
from fichead_net.wire.limits import MAX_WATCHERS
from fichead_net.wire.messages import Goodbye, GoodbyeCode, Join, Namesake, Return, Status, Unknown

REPLACED = Goodbye("Your place was taken back from another window.", code=GoodbyeCode.REPLACED)
REMOVED = Goodbye(
    "The host has removed you from the table. Only the host can let you back in.",
    code=GoodbyeCode.REMOVED,
)


class Admission:
    """Lets people in, by name or by key. Either way may raise TurnedAway."""

    def __init__(
        self, handshakes: Handshakes, members: Members, session: Session, talk: Messenger
    ) -> None:
        self._handshakes = handshakes
        self._members = members
        self._session = session
        self._talk = talk

    def join(self, connection: ConnectionId, join: Join, now: float) -> None:
        """Let someone in by name, who has no seat in the game that is on."""
        members = self._members
        home = self._handshakes.is_home(connection)
        bot = join.bot if home else ""
        try:
            asked = tidy_name(join.name)
        except BadNameError as error:
            raise TurnedAway(Goodbye(str(error), code=GoodbyeCode.NAME)) from None
        known = members.holding(join.ticket)
        if known in self._playing():
            known = None  # only its key can take a seat back
        if not home:
            self._check_not_removed(asked, join.ticket)
        if known:
            self._replace_connection(known, connection, now)
        if not home:
            self._check_welcome(asked, join, has_waited=known is not None and known.wants_seat)

        person = known or self._recognise(asked, join, home=home)
        members.rename(person, members.free_name(asked, self._playing(), person))
        members.describe(person, bot=bot, host=home and not bot)
        members.note_window(person, join.ticket)
        members.want_seat(person, not join.watch)
        if not home:
            self._talk.announce(self._announcement(person))
        game = self._game_to_show(join)
        holds_some = game is not None and join.game == game.charter.table_id
        self._let_in(connection, person, game, join, join.have if holds_some else 0, now)

    def take_back(self, connection: ConnectionId, claim: Return, now: float) -> None:
        """Let someone in by the key of a seat in this game, or in a recent one."""
        phase = self._session.phase
        current = [phase.referee] if isinstance(phase, WithGame) else []
        games: list[Referee | PastGame] = [*current, *self._session.archive]
        for game in games:
            keys = [commit.key for commit in game.charter.commits]
            if claim.key not in keys:
                continue
            seat = keys.index(claim.key)
            if isinstance(game, PastGame):
                person = self._returning_late(game.charter, seat, claim)
            else:
                person = players_of(phase)[seat]
                self._check_not_removed(person.name, person.ticket)
            self._replace_connection(person, connection, now)
            self._members.note_window(person, claim.ticket or person.ticket)
            self._let_in(connection, person, game, claim, claim.have, now)
            return
        self._handshakes.reply(connection, Unknown(self._session.call_off_for(claim.key)))

    def _recognise(self, asked: str, join: Join, *, home: bool) -> Person:
        """The person for a Join with no known ticket: found by badge or name, or else enrolled."""
        members = self._members
        badge = join.badge or None
        is_bot = home and bool(join.bot)
        owners = [members.host()] if home and not is_bot else members.first_seen_with(badge, asked)
        for holder in filter(None, owners):
            owner = holder if self._is_free(holder) else members.reclaim(holder)
            if self._is_free(owner):
                members.note_visit(owner, asked, badge, is_sure=True)
                return owner

        person = members.named(asked)
        if not (person and self._is_free(person) and bool(person.bot) == is_bot):
            person = None
        elif person.identity and join.namesake is Namesake.ASK:
            reason = f"Someone called {person.name} played here earlier, and has gone."
            raise TurnedAway(Goodbye(reason, GoodbyeCode.NAMESAKE))
        elif person.identity and join.namesake is Namesake.NEW:
            person = None
        person = person or members.enrol(asked)
        members.note_visit(person, asked, badge, is_sure=home)
        return person

    def _is_free(self, person: Person) -> bool:
        return person.connection is None and person not in self._playing()

    def _returning_late(self, charter: Charter, seat: int, claim: Return) -> Person:
        """The person for a Return to a game that has ended. They are sent its end, then rejoin."""
        members = self._members
        name = charter.commits[seat].name
        self._check_not_removed(name, claim.ticket or None)
        self._check_room_to_watch()
        person = members.holding(claim.ticket or None)
        if person and person not in self._playing():
            return person
        person = members.with_id(charter.people[seat]) if charter.people else members.named(name)
        if person and not self._is_free(person):
            person = members.reclaim(person)
        # The key proves who this is, so a connection that the owner still has is a dead one.
        is_owner = bool(charter.people) and person is not None and not person.by_name_alone
        if not (person and (self._is_free(person) or (is_owner and person not in self._playing()))):
            person = members.enrol(name)
        members.rename(person, members.free_name(name, self._playing(), person))
        return person

    def _playing(self) -> list[Person]:
        """This game's players, who can return only by key; less any who have gone home."""
        phase = self._session.phase
        if not isinstance(phase, Playing):
            return []
        players = enumerate(phase.players)
        return [one for seat, one in players if phase.referee.status(seat) is not Status.GONE_HOME]

    def _replace_connection(self, person: Person, connection: ConnectionId, now: float) -> None:
        """Close a person's old connection, for a newer one.

        The one that was opened later keeps the seat, even if the older one's request arrives last.
        """
        if person.connection is None:
            return
        if person.connection.id > connection:
            raise TurnedAway(REPLACED)
        self._session.turn_out(person, REPLACED, now)

    def _check_welcome(self, name: str, join: Join, *, has_waited: bool) -> None:
        no_seat = self._why_no_seat()
        if join.watch or no_seat:
            self._check_room_to_watch()
        if no_seat and not (join.watch or join.queue or has_waited):
            self._talk.tell_host(f"{name} tried to join, and did not ask to wait for a seat.")
            reason = f"{no_seat} To look on, join with --watch."
            raise TurnedAway(Goodbye(reason, code=GoodbyeCode.NO_SEAT))

    def _check_not_removed(self, name: str, ticket: bytes | None) -> None:
        if self._members.is_barred(name, ticket):
            raise TurnedAway(REMOVED)

    def _check_room_to_watch(self) -> None:
        seated = players_of(self._session.phase) or self._line_up()
        others = [one for one in self._members.present if not (one.host or one.bot)]
        if len([person for person in others if person not in seated]) >= MAX_WATCHERS:
            reason = f"The table has all the {MAX_WATCHERS} spectators it can take."
            raise TurnedAway(Goodbye(reason, code=GoodbyeCode.NO_SEAT))

    def _why_no_seat(self) -> str:
        """Why a newcomer can have no seat now. Empty if one is free, or a bot can give way."""
        if isinstance(self._session.phase, Seating | Playing):
            return "The game has already begun."
        if len(self._members.hopefuls()) >= self._session.terms.capacity:
            return "The table is full."
        return ""

    def _line_up(self) -> list[Person]:
        return self._members.line_up(self._session.terms.capacity)

    def _announcement(self, person: Person) -> str:
        if not person.wants_seat:
            return f"{person.name} is watching."
        playing = players_of(self._session.phase)
        waiting = [one for one in self._members.hopefuls() if one not in playing]
        if self._why_no_seat():
            is_next = isinstance(self._session.phase, Seating | Playing)
            if is_next and len(waiting) < self._session.terms.capacity:
                return f"{person.name} has arrived, and plays in the next game."
            return f"{person.name} has arrived, and is watching until there is a seat."
        return f"{person.name} joined."

    def _game_to_show(self, join: Join) -> Referee | PastGame | None:
        """The game to send a newcomer: first any that they hold part of.

        One who comes to play is spared a game that is over.
        """
        for game in self._session.archive:
            if join.game == game.charter.table_id:
                return game
        match self._session.phase:
            case Playing(referee):
                return referee
            case Finished(referee) if join.watch or join.game == referee.history.table_id:
                return referee
        return None

    def _let_in(
        self,
        connection: ConnectionId,
        person: Person,
        game: Referee | PastGame | None,
        request: Join | Return,
        have: int,
        now: float,
    ) -> None:
        unattended = isinstance(request, Return) and request.unattended
        inside = self._handshakes.let_in(connection, now, unattended=unattended)
        self._members.connect(person, inside)
        seat = seat_of(person, self._session.phase) if isinstance(request, Return) else None
        self._session.welcome(person, game, seat, have, now)
