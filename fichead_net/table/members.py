"""Who is at the table this evening, who has won, and who has the best claim to a seat.

There is one line, and everyone has a place in it. Between games no one owns a seat: the players are
simply the first in the line who are here and want one, with bots to fill what is left. When a game
ends its players go to the back, the first one out last of all. That one rule gives the queue, the
giving way, and a returning guest's old place.
"""

from collections.abc import Collection, Iterable

from msgspec import Struct
from msgspec.structs import replace

from fichead_net.board.history import History
from fichead_net.board.standings import with_game
from fichead_net.effects import ConnectionId
from fichead_net.options import Route
from fichead_net.rules.game import MAX_PLAYERS
from fichead_net.table.connection import Connection
from fichead_net.table.saved import Roll, SavedPerson
from fichead_net.text import distinct_name, name_key

MOST_REMEMBERED = 64  # of those who are away, those who were removed, the winners and the ids, each


class Person(Struct, eq=False):
    """A player, a spectator or a bot. Only Members changes one."""

    name: str
    arrival: int  # players sit round the table in the order that they first came
    wants_seat: bool = True
    ticket: bytes | None = None
    bot: str = ""  # its level
    host: bool = False
    route: Route = Route.NETWORK  # when last here
    connection: Connection | None = None

    @property
    def is_away(self) -> bool:
        """Whether the person is away. A hosted guest's seat stays connected meanwhile."""
        return self.connection is None or self.connection.unattended

    @property
    def is_hosted(self) -> bool:
        """Whether the host's computer runs this seat for someone other than the host."""
        return bool(self.bot) or self.route.is_run_by_host


class Members:
    """The line, and the evening's tally and removals."""

    def __init__(self, roll: Roll) -> None:
        self._line = [
            Person(one.name, one.arrival, ticket=one.ticket, route=one.route) for one in roll.people
        ]
        self._removed = list(roll.removed)
        self._wins = dict(roll.wins)
        self.standings = roll.standings
        self._ids = dict(roll.ids)  # by name key, of those who have played
        self._by_connection: dict[ConnectionId, Person] = {}
        self.revision = 0  # goes up with every change, so that others can tell when to look

    @property
    def present(self) -> list[Person]:
        return [person for person in self._line if person.connection]

    @property
    def removed(self) -> tuple[str, ...]:
        return tuple(one.name for one in self._removed)

    def on_roll(self, roll: Roll) -> Roll:
        """`roll`, with its people up to date. Bots and mere spectators come back by themselves."""
        people = tuple(
            SavedPerson(
                person.name,
                person.ticket,
                person.arrival,
                by_ssh=person.route is Route.SSH,
                by_phone=person.route is Route.PHONE,
            )
            for person in self._line
            if person.wants_seat and not person.bot
        )
        return replace(
            roll,
            people=people,
            removed=tuple(self._removed),
            wins=tuple(self._wins.items()),
            ids=tuple(self._ids.items()),
            standings=self.standings,
        )

    def at(self, connection: ConnectionId) -> Person | None:
        return self._by_connection.get(connection)

    def named(self, name: str) -> Person | None:
        key = name_key(name)
        return next((person for person in self._line if name_key(person.name) == key), None)

    def holding(self, ticket: bytes | None) -> Person | None:
        return next((person for person in self._line if ticket and person.ticket == ticket), None)

    def wins(self, person: Person) -> int:
        return self._wins.get(person.name, 0)

    def hopefuls(self) -> list[Person]:
        """The people who are here and want a seat, the best claim first."""
        return [one for one in self._line if one.wants_seat and not (one.bot or one.is_away)]

    def guests_by(self, route: Route, players: Collection[Person]) -> list[Person]:
        """The guests by one route who are here, or are away from their seat in the game."""
        return [
            one for one in self._line if one.route is route and (one.connection or one in players)
        ]

    def line_up(self, seats: int) -> list[Person]:
        """Who would play if a game began now, in the order that they would sit."""
        bots = [person for person in self.present if person.bot]
        bots.sort(key=lambda bot: bot.arrival)
        chosen = [*self.hopefuls(), *bots][:seats]
        return sorted(chosen, key=lambda person: person.arrival)

    def free_name(self, name: str, playing: Collection[Person], asker: Person | None) -> str:
        """`name`, with a number if it could be taken for that of someone here or in the game."""
        others = [one for one in self._line if one.connection or one in playing]
        return distinct_name(name, (one.name for one in others if one is not asker))

    def enrol(self, name: str) -> Person:
        """Whoever has had this name this evening, or else a new person at the back of the line."""
        person = self.named(name)
        if person is None:
            arrival = max((other.arrival for other in self._line), default=0) + 1
            person = Person(name, arrival)
            self._line.append(person)
        person.name = name
        self.revision += 1
        return person

    def describe(self, person: Person, *, bot: str, host: bool, ticket: bytes | None) -> None:
        person.bot = bot
        person.host = host
        person.ticket = ticket
        self.revision += 1

    def connect(self, person: Person, connection: Connection) -> None:
        person.connection = connection
        person.route = connection.route
        self._by_connection[connection.id] = person
        self.revision += 1

    def disconnect(self, person: Person) -> None:
        if person.connection:
            del self._by_connection[person.connection.id]
        person.connection = None
        self.revision += 1

    def set_unattended(self, connection: Connection, unattended: bool) -> None:
        connection.unattended = unattended
        self.revision += 1

    def forget_the_absent(self, playing: Collection[Person]) -> None:
        """Forget those who are away, unless they are in the game or may be back for their place."""
        absent = [one for one in self._line if not one.connection and one not in playing]
        hopeful = [one for one in absent if one.wants_seat and not one.bot][:MOST_REMEMBERED]
        self._line = [one for one in self._line if one not in absent or one in hopeful]
        self.revision += 1

    def want_seat(self, person: Person, wanted: bool) -> None:
        """Note whether someone wants a seat.

        One who stood up, and sits again, starts at the back.
        """
        if wanted and not person.wants_seat:
            self.send_to_back([person])
        person.wants_seat = wanted
        self.revision += 1

    def send_to_back(self, people: list[Person]) -> None:
        self._line = [*(one for one in self._line if one not in people), *people]
        self.revision += 1

    def rename(self, person: Person, name: str) -> None:
        """Give someone a name, which must be free. Anyone absent who had it is forgotten."""
        other = self.named(name)
        if other and other is not person:
            self._line.remove(other)
        if person.name in self._wins:
            self._wins[name] = self._wins.pop(person.name)
        own_id = self._ids.pop(name_key(person.name), None)
        self._ids.pop(name_key(name), None)
        if own_id is not None:
            self._ids[name_key(name)] = own_id
            self.standings = tuple(
                replace(one, name=name) if one.person == own_id else one for one in self.standings
            )
        person.name = name
        self.revision += 1

    def identify(self, players: list[Person], game: int) -> tuple[int, ...]:
        """Each player's id for the evening, made from the game and seat in which they first sat."""
        keys = [name_key(person.name) for person in players]
        for seat, key in enumerate(keys):
            self._ids[key] = self._ids.pop(key, MAX_PLAYERS * (game - 1) + seat)
        self._ids = dict(list(self._ids.items())[-MOST_REMEMBERED:])
        self.revision += 1
        return tuple(self._ids[key] for key in keys)

    def credit(self, winners: Iterable[Person]) -> None:
        for person in winners:
            self._wins[person.name] = self._wins.pop(person.name, 0) + 1
        self._wins = dict(list(self._wins.items())[-MOST_REMEMBERED:])
        self.revision += 1

    def count(self, history: History) -> None:
        """Add a game that has ended to the standings. One of format 1 is of no evening."""
        if history.charter.people:
            self.standings = with_game(self.standings, history)[:MOST_REMEMBERED]
            self.revision += 1

    def bar(self, person: Person) -> None:
        """Keep someone out by name and by window, and not by address, which friends may share."""
        person.wants_seat = False
        if not person.bot:
            self._removed.append(SavedPerson(person.name, person.ticket))
            del self._removed[:-MOST_REMEMBERED]
        self.revision += 1

    def is_barred(self, name: str, ticket: bytes | None) -> bool:
        return any(
            name_key(one.name) == name_key(name) or (ticket is not None and one.ticket == ticket)
            for one in self._removed
        )

    def readmit(self, name: str) -> str | None:
        """Lift a bar, and give the name as it was removed. None if it was not."""
        found = [one for one in self._removed if name_key(one.name) == name_key(name)]
        self._removed = [one for one in self._removed if one not in found]
        self.revision += 1
        return found[0].name if found else None
