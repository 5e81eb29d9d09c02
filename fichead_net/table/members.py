"""Who is at the table this evening, whose results are whose, and who has the best claim to a seat.

There is one line, and everyone has a place in it. Between games no one owns a seat: the players are
simply the first in the line who are here and want one, with bots to fill what is left. When a game
ends its players go to the back, the first one out last of all. That one rule gives the queue, the
giving way, and a returning guest's old place.

Results belong to an id, which a person is given on first playing. Anyone who has one is remembered
while they are away, and their name is kept for them. Someone who is known only by that name may
play under it, but leaves the results behind on changing it.
"""

from collections.abc import Collection
from itertools import count

from msgspec import Struct
from msgspec.structs import astuple, replace

from fichead_net.audit.result import GameResult
from fichead_net.audit.standings import MOST_STANDINGS, with_games
from fichead_net.effects import ConnectionId
from fichead_net.options import Route
from fichead_net.rules.game import MAX_PLAYERS
from fichead_net.table.connection import Peer
from fichead_net.table.saved import Identity, Roll, SavedPerson
from fichead_net.text import distinct_name, is_form_of, name_key

MOST_REMEMBERED = 64  # of those who are away and want a seat, and of those who were removed


class Person(Struct, eq=False):
    """A player, a spectator or a bot. Only Members changes one."""

    name: str
    arrival: int  # players sit round the table in the order that they first came
    wants_seat: bool = True
    ticket: bytes | None = None  # the random id of their running client
    is_ready: bool = False  # for the next game
    is_dozing: bool = False  # their phone is asleep, between games
    badge: bytes | None = None  # of their computer or browser
    asked: str = ""  # the name that they gave on coming
    identity: Identity | None = None  # once they have played
    by_name_alone: bool = False  # whether only the name links them to `identity`
    has_sat: bool = False  # in a game, since they came
    bot: str = ""  # its level
    host: bool = False
    route: Route = Route.NETWORK  # when last here
    connection: Peer | None = None

    @property
    def id(self) -> int | None:
        return self.identity.id if self.identity else None

    @property
    def is_away(self) -> bool:
        """Whether the person is away. A hosted guest's seat stays connected meanwhile."""
        return self.connection is None or self.connection.unattended

    @property
    def is_hosted(self) -> bool:
        """Whether the host's computer runs this seat for someone other than the host."""
        return bool(self.bot) or self.route.is_run_by_host


class Members:
    """The line, and the evening's standings and removals."""

    def __init__(self, roll: Roll) -> None:
        self._line = [_restored(one) for one in roll.people]
        self._removed = list(roll.removed)
        self._older_wins = dict(roll.wins)
        self.standings = roll.standings
        self._by_connection: dict[ConnectionId, Person] = {}
        for row in roll.standings:
            if self.with_id(row.person) is None:  # release 3 saved ids only by name
                person = self.named(row.name) or self.enrol(row.name, wants_seat=False)
                person.identity = Identity(row.person)
                person.bot = "normal" if row.bot else ""

    @property
    def present(self) -> list[Person]:
        return [person for person in self._line if person.connection]

    @property
    def removed(self) -> tuple[str, ...]:
        return tuple(one.name for one in self._removed)

    def snapshot(self) -> object:
        """A value that differs after any change, so that others can tell when to look again."""
        people = [(astuple(person), person.is_away) for person in self._line]
        return people, self.standings, tuple(self._removed), dict(self._older_wins)

    def on_roll(self, roll: Roll) -> Roll:
        """`roll`, brought up to date. It keeps only people who have played or want a seat."""
        kept = [one for one in self._line if one.identity or (one.wants_seat and not one.bot)]
        return replace(
            roll,
            people=tuple(map(_saved, kept)),
            removed=tuple(self._removed),
            wins=tuple(self._older_wins.items()),
            standings=self.standings,
        )

    # Finding someone.

    def at(self, connection: ConnectionId) -> Person | None:
        return self._by_connection.get(connection)

    def named(self, name: str) -> Person | None:
        key = name_key(name)
        return next((person for person in self._line if name_key(person.name) == key), None)

    def holding(self, ticket: bytes | None) -> Person | None:
        return next((person for person in self._line if ticket and person.ticket == ticket), None)

    def with_id(self, number: int) -> Person | None:
        return next((person for person in self._line if person.id == number), None)

    def host(self) -> Person | None:
        return next((person for person in self._line if person.host), None)

    def first_seen_with(self, badge: bytes | None, name: str) -> list[Person]:
        """Those whose results were begun on this computer or browser, by someone of this name."""
        return [
            one
            for one in self._line
            if badge and one.identity and one.identity.badge == badge
            if is_form_of(one.name, name) or name_key(name) in _names_of(one, one.identity)
        ]

    def wins(self, person: Person) -> int:
        if not self.standings:
            return self._older_wins.get(person.name, 0)
        return next((row.wins for row in self.standings if row.person == person.id), 0)

    def hopefuls(self) -> list[Person]:
        """The people who are here and want a seat, the best claim first."""
        return [one for one in self._line if one.wants_seat and not (one.bot or one.is_away)]

    def guests_by(self, route: Route, players: Collection[Person]) -> list[Person]:
        """The guests by one route who are here, or are away from their seat in the game."""
        return [
            one for one in self._line if one.route is route and (one.connection or one in players)
        ]

    def line_up(self, seats: int, *, awake_only: bool = False) -> list[Person]:
        """Who would play if a game began now, in the order that they would sit.

        Someone who said that they were ready counts as awake, since screens soon lock.
        """
        people = self.hopefuls()
        if awake_only:
            people = [one for one in people if one.is_ready or not one.is_dozing]
        bots = [person for person in self.present if person.bot]
        bots.sort(key=lambda bot: bot.arrival)
        chosen = [*people, *bots][:seats]
        return sorted(chosen, key=lambda person: person.arrival)

    def free_name(self, name: str, playing: Collection[Person], asker: Person | None) -> str:
        """`name`, with a number if it could be taken for someone who is here or has played."""
        others = [one for one in self._line if one.connection or one.identity or one in playing]
        return distinct_name(name, (one.name for one in others if one is not asker))

    # Coming and going.

    def enrol(self, name: str, *, wants_seat: bool = True) -> Person:
        """A new person, at the back of the line."""
        arrival = max((other.arrival for other in self._line), default=0) + 1
        self._line.append(Person(name, arrival, wants_seat))
        return self._line[-1]

    def describe(self, person: Person, *, bot: str, host: bool) -> None:
        person.bot = bot
        person.host = host

    def note_window(self, person: Person, ticket: bytes | None) -> None:
        person.ticket = ticket

    def note_visit(self, person: Person, asked: str, badge: bytes | None, *, is_sure: bool) -> None:
        """Note who has come as this person, and whether more than a name says that it is them."""
        person.asked = asked
        person.badge = badge
        person.by_name_alone = person.identity is not None and not is_sure
        person.has_sat = False

    def connect(self, person: Person, connection: Peer) -> None:
        if person not in self._line:  # a watcher is forgotten as their old connection is closed
            self._line.append(person)
        person.connection = connection
        person.is_dozing = False
        person.route = connection.route
        self._by_connection[connection.id] = person

    def disconnect(self, person: Person) -> None:
        if person.connection:
            del self._by_connection[person.connection.id]
        person.connection = None

    def set_unattended(self, connection: Peer, unattended: bool) -> None:
        connection.unattended = unattended

    def forget_the_absent(self, playing: Collection[Person]) -> None:
        """Forget those who are away, unless they have a seat, results or a place in the queue."""
        ranked = {row.person for row in self.standings}
        absent = [one for one in self._line if not one.connection and one not in playing]
        hopeful = [one for one in absent if one.wants_seat and not one.bot][:MOST_REMEMBERED]
        lost = [one for one in absent if one not in hopeful and one.id not in ranked]
        self._line = [one for one in self._line if one not in lost]

    def want_seat(self, person: Person, wanted: bool) -> None:
        """Note whether someone wants a seat.

        One who stood up, and sits again, starts at the back.
        """
        if wanted and not person.wants_seat:
            self.send_to_back([person])
        person.wants_seat = wanted
        person.is_ready &= wanted

    def set_ready(self, person: Person, is_ready: bool) -> None:
        person.is_ready = is_ready and person.wants_seat

    def clear_ready(self) -> None:
        for person in self._line:
            self.set_ready(person, False)

    def set_dozing(self, person: Person, is_dozing: bool) -> None:
        person.is_dozing = is_dozing

    def send_to_back(self, people: list[Person]) -> None:
        self._line = [*(one for one in self._line if one not in people), *people]

    # Names and results.

    def rename(self, person: Person, name: str) -> None:
        """Give someone a name, which must be free. Anyone absent who had it is forgotten."""
        if person.by_name_alone and name_key(name) != name_key(person.name):
            self._set_results_aside(person)
        key = name_key(name)
        self._line = [one for one in self._line if one is person or name_key(one.name) != key]
        person.name = name
        self.standings = tuple(
            replace(row, name=name) if row.person == person.id else row for row in self.standings
        )

    def reclaim(self, holder: Person) -> Person:
        """Take back results that `holder` has by name alone. Gives whoever then has them.

        A holder who has since played keeps them, as it may be the owner on another device.
        """
        if holder.by_name_alone and not holder.has_sat:
            return self._set_results_aside(holder)
        return holder

    def _set_results_aside(self, person: Person) -> Person:
        """Move results held by name alone to a new, absent Person, and return that owner."""
        owner = self.enrol(person.name, wants_seat=False)
        owner.identity, person.identity = person.identity, None
        person.by_name_alone = False
        return owner

    def identify(self, players: list[Person], game: int) -> tuple[int, ...]:
        """Each player's id. A new one is made from the game and seat in which they first sit."""
        ids = []
        for seat, person in enumerate(players):
            if person.identity is None:
                # The usual id may be taken, if a crash undid an earlier start of this game.
                free = (n for n in count(MAX_PLAYERS * (game - 1) + seat) if not self.with_id(n))
                person.identity = Identity(next(free), person.badge, person.asked)
            person.has_sat = True
            ids.append(person.identity.id)
        return tuple(ids)

    def in_saved_game(self, name: str, number: int | None, *, has_ended: bool) -> Person:
        """Whoever had this name and id on a roster. Names can change only once a game has ended."""
        by_id = None if number is None else self.with_id(number)
        person = (by_id if has_ended else None) or self.named(name) or self.enrol(name)
        if number is not None and not (by_id or person.identity):
            person.identity = Identity(number)
        return person

    def count(self, game: GameResult) -> None:
        """Add a game that has ended to the standings. One of format 1 has only its winners."""
        if game.number:
            names = {one.id: one.name for one in self._line}
            rows = with_games(self.standings, [game])[:MOST_STANDINGS]
            self.standings = tuple(
                replace(row, name=names.get(row.person, row.name)) for row in rows
            )
        else:
            for name in (game.names[seat] for seat in game.winners):
                self._older_wins[name] = self._older_wins.get(name, 0) + 1

    # Removals.

    def bar(self, person: Person) -> None:
        """Keep someone out by name and by ticket, and not by address, which friends may share."""
        person.wants_seat = False
        if not person.bot:
            self._removed.append(SavedPerson(person.name, person.ticket))
            del self._removed[:-MOST_REMEMBERED]

    def is_barred(self, name: str, ticket: bytes | None) -> bool:
        return any(
            name_key(one.name) == name_key(name) or (ticket is not None and one.ticket == ticket)
            for one in self._removed
        )

    def readmit(self, name: str) -> str | None:
        """Lift a bar, and give the name as it was removed. None if it was not."""
        found = [one for one in self._removed if name_key(one.name) == name_key(name)]
        self._removed = [one for one in self._removed if one not in found]
        return found[0].name if found else None


def _names_of(person: Person, identity: Identity) -> tuple[str, str]:
    return name_key(person.name), name_key(identity.asked)


def _saved(person: Person) -> SavedPerson:
    return SavedPerson(
        person.name,
        person.ticket,
        person.arrival,
        by_ssh=person.route is Route.SSH,
        by_phone=person.route is Route.PHONE,
        wants_seat=person.wants_seat,
        is_ready=person.is_ready,
        identity=person.identity,
        by_name_alone=person.by_name_alone,
        has_sat=person.has_sat,
        bot=person.bot,
        host=person.host,
    )


def _restored(saved: SavedPerson) -> Person:
    return Person(
        saved.name,
        saved.arrival,
        saved.wants_seat,
        saved.ticket,
        is_ready=saved.is_ready,
        identity=saved.identity,
        by_name_alone=saved.by_name_alone,
        has_sat=saved.has_sat,
        bot=saved.bot,
        host=saved.host,
        route=saved.route,
    )
