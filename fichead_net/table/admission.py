"""Finding a place for someone whose handshake is done: a seat, the queue, or their old one."""

from fichead_net.effects import ConnectionId
from fichead_net.table.handshake import Handshakes, TurnedAway
from fichead_net.table.ledger import PastGame
from fichead_net.table.members import Members, Person
from fichead_net.table.phases import Finished, Playing, Seating, WithGame, players_of
from fichead_net.table.referee import Referee
from fichead_net.table.session import Session
from fichead_net.table.talk import Talk
from fichead_net.text import BadNameError, tidy_name
from fichead_net.wire.limits import MAX_WATCHERS
from fichead_net.wire.messages import Goodbye, GoodbyeCode, Join, Return, Status, Unknown

REPLACED = Goodbye("Your place was taken back from another window.", code=GoodbyeCode.REPLACED)
REMOVED = Goodbye(
    "The host has removed you from the table. Only the host can let you back in.",
    code=GoodbyeCode.REMOVED,
)


class Admission:
    """Lets people in, by name or by key. Each way raises TurnedAway, having changed nothing."""

    def __init__(
        self, handshakes: Handshakes, members: Members, session: Session, talk: Talk
    ) -> None:
        self._handshakes = handshakes
        self._members = members
        self._session = session
        self._talk = talk

    def join(self, connection: ConnectionId, join: Join, now: float) -> None:
        """Let someone in by name, who has no seat in the game that is on."""
        home = self._handshakes.is_home(connection)
        try:
            asked = tidy_name(join.name)
        except BadNameError as error:
            raise TurnedAway(Goodbye(str(error), code=GoodbyeCode.NAME)) from None
        known = self._members.holding(join.ticket)
        if known in self._playing():
            known = None  # only its key can take a seat back
        if known:
            self._replace_connection(known, connection, now)
        name = self._members.free_name(asked, self._playing(), known)
        if not home:
            self._check_welcome(name, join, has_waited=known is not None and known.wants_seat)

        person = self._members.enrol(name)
        bot = join.bot if home else ""
        self._members.describe(person, bot=bot, host=home and not bot, ticket=join.ticket)
        self._members.want_seat(person, not join.watch)
        if not home:
            self._talk.announce(self._announcement(person))
        game = self._game_to_show(join)
        holds_some = game is not None and join.game == game.history.table_id
        self._let_in(connection, person, game, join, join.have if holds_some else 0, now)

    def take_back(self, connection: ConnectionId, claim: Return, now: float) -> None:
        """Let someone in by the key of a seat in this game, or in the one before."""
        phase = self._session.phase
        previous = self._session.previous
        if isinstance(phase, WithGame) and (seat := _seat(phase.referee, claim.key)) is not None:
            person = phase.players[seat]
            self._check_not_removed(person.name, person.ticket)
            self._replace_connection(person, connection, now)
            self._let_in(connection, person, phase.referee, claim, claim.have, now)
        elif previous and (seat := _seat(previous, claim.key)) is not None:
            person = self._returning_late(previous.history.charter.commits[seat].name)
            self._let_in(connection, person, previous, claim, claim.have, now)
        else:
            self._handshakes.reply(connection, Unknown(self._session.call_off_for(claim.key)))

    def _returning_late(self, name: str) -> Person:
        """Let in one who missed the end of their game. They are shown it, and then rejoin."""
        self._check_not_removed(name, None)
        self._check_room_to_watch()
        return self._members.enrol(self._members.free_name(name, self._playing(), None))

    def _playing(self) -> list[Person]:
        """Those whose names are kept for them while they are away.

        One who is out, and has gone home, holds no key, and may come back under the same name.
        """
        phase = self._session.phase
        if not isinstance(phase, Playing):
            return []
        referee = phase.referee
        return [
            person
            for seat, person in enumerate(phase.players)
            if seat in referee.board.game.live or referee.status(seat) is not Status.GONE_HOME
        ]

    def _replace_connection(self, person: Person, connection: ConnectionId, now: float) -> None:
        """Replace a person's connection.

        The later wins, even if the earlier one's request is last.
        """
        if person.connection is None:
            return
        if person.connection.id > connection:
            raise TurnedAway(REPLACED)
        self._session.turn_out(person, REPLACED, now)

    def _check_welcome(self, name: str, join: Join, *, has_waited: bool) -> None:
        self._check_not_removed(name, join.ticket)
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
        """Why a newcomer can have no seat now. Empty if they can, if need be a bot's."""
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
        if self._why_no_seat():
            return f"{person.name} has arrived, and is watching until there is a seat."
        return f"{person.name} joined."

    def _game_to_show(self, join: Join) -> Referee | PastGame | None:
        """The game to send a newcomer. One who comes to play is spared a game that is over."""
        match self._session.phase:
            case Playing(referee):
                return referee
            case Finished(referee) if join.watch or join.game == referee.history.table_id:
                return referee
            case _:
                previous = self._session.previous
                return previous if previous and join.game == previous.history.table_id else None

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
        self._session.welcome(person, game, have, now)


def _seat(game: Referee | PastGame, key: bytes) -> int | None:
    commits = game.history.charter.commits
    return next((seat for seat, commit in enumerate(commits) if commit.key == key), None)
