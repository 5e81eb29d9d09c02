"""Who is at the table: their names, their chat and the evening's wins."""

from collections.abc import Iterable
from dataclasses import dataclass

from fichead_net.effects import Outbox
from fichead_net.text import CHAT_TOO_LONG, MAX_CHAT, as_text, distinct_name
from fichead_net.wire import limits
from fichead_net.wire.limits import Bucket
from fichead_net.wire.messages import Chat, Member, Notice


@dataclass(eq=False)
class Person:
    name: str
    watching: bool = False
    bot: str = ""
    host: bool = False
    ticket: bytes | None = None
    link: int | None = None
    seat: int | None = None  # in the game in play, or just over


@dataclass
class Line:
    """One joined connection."""

    person: Person
    messages: Bucket
    chat: Bucket


class Members:
    def __init__(self, out: Outbox, wins: dict[str, int]) -> None:
        self._out, self.wins = out, wins
        self.people: list[Person] = []
        self.lines: dict[int, Line] = {}

    @property
    def players(self) -> list[Person]:
        return [person for person in self.people if not person.watching]

    @property
    def watchers(self) -> list[Person]:
        return [person for person in self.people if person.watching]

    @property
    def members(self) -> tuple[Member, ...]:
        return tuple(
            Member(one.name, one.bot, one.host, one.link is None, self.wins.get(one.name, 0))
            for one in self.players
        )

    def add(self, person: Person) -> None:
        person.name = distinct_name(person.name, (other.name for other in self.people))
        self.people.append(person)

    def make_way_for(self, name: str) -> None:
        """After a game, one who left may come back under their old name."""
        self.people = [one for one in self.people if one.link is not None or one.name != name]

    def connect(self, person: Person, link: int, now: float) -> None:
        person.link = link
        self.lines[link] = Line(
            person, Bucket(limits.MESSAGE_RATE, now), Bucket(limits.CHAT_RATE, now)
        )

    def disconnect(self, link: int) -> Person:
        """A seat is kept for its owner. Anyone else is forgotten."""
        person = self.lines.pop(link).person
        person.link = None
        if person.seat is None:
            self.people.remove(person)
        return person

    def rise(self) -> None:
        """Everyone leaves their seat, and those who are away are forgotten."""
        self.people = [person for person in self.people if person.link is not None]
        for person in self.people:
            person.seat = None
        self.wins = {one.name: self.wins[one.name] for one in self.players if one.name in self.wins}

    def credit(self, winners: Iterable[str]) -> None:
        for name in winners:
            self.wins[name] = self.wins.get(name, 0) + 1

    def announce(self, text: str) -> None:
        self._out.send(Notice(text), *self.lines)

    def tell_host(self, text: str) -> None:
        self._out.send(Notice(text), *(at for at, one in self.lines.items() if one.person.host))

    def say(self, link: int, text: str, now: float) -> None:
        line = self.lines[link]
        if len(text) > MAX_CHAT:
            self._out.send(Notice(CHAT_TOO_LONG), link)
        elif not line.chat.take(now):
            self._out.send(
                Notice("That was not sent: too many lines at once. Wait a moment."), link
            )
        elif text.strip():
            self._out.send(Chat(line.person.name, as_text(text).strip()), *self.lines)
