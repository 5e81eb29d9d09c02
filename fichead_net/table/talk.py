"""Chat, and what the table itself says to those who are at it."""

from fichead_net.effects import Outbox
from fichead_net.table.members import Members, Person
from fichead_net.text import CHAT_TOO_LONG, MAX_CHAT, as_text
from fichead_net.wire import limits
from fichead_net.wire.limits import Bucket
from fichead_net.wire.messages import Chat, Extension, Message, Notice, Nudged


class Talk:
    """Sends to people rather than to connections. Anyone who is away misses it."""

    def __init__(self, out: Outbox, members: Members) -> None:
        self._out = out
        self._members = members
        self._nudges = Bucket(limits.NUDGE_RATE, 0)

    def send(self, message: Message, *people: Person) -> None:
        connections = [person.connection.id for person in people if person.connection]
        self._out.send(message, *connections)

    def tell(self, person: Person, text: str) -> None:
        self.send(Notice(text), person)

    def tell_host(self, text: str) -> None:
        self.send(Notice(text), *(person for person in self._members.present if person.host))

    def announce(self, text: str) -> None:
        self.send(Notice(text), *self._members.present)

    def announce_as(self, message: Extension, text: str) -> None:
        """`message` to those who can read it, and the same in words to the rest."""
        for person in self._members.present:
            can_read = person.connection and person.connection.reads(type(message))
            self.send(message if can_read else Notice(text), person)

    def say(self, person: Person, text: str, now: float) -> None:
        if len(text) > MAX_CHAT:
            self.tell(person, CHAT_TOO_LONG)
        elif person.connection and not person.connection.chat.take(now):
            self.tell(person, "That was not sent: too many lines at once. Wait a moment.")
        elif text.strip():
            self.send(Chat(person.name, as_text(text).strip()), *self._members.present)

    def nudge(self, person: Person, seat: int, name: str, now: float) -> None:
        """One at a time for the whole table, so that a slow player is not pelted."""
        if self._nudges.take(now):
            self.announce_as(Nudged(person.name, seat), f"{person.name} nudges {name}.")
        else:
            self.tell(person, "Someone has only just nudged. Give it a moment.")
