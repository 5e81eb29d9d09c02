"""Chat, and what the table itself says to those who are at it."""

from fichead_net.effects import Outbox
from fichead_net.table.members import Members, Person
from fichead_net.text import CHAT_TOO_LONG, MAX_CHAT, as_text
from fichead_net.wire import limits
from fichead_net.wire.limits import Bucket
from fichead_net.wire.messages import Chat, Message, Notice, Nudged


class Messenger:
    """Sends to people rather than to connections. Anyone who is away misses it."""

    def __init__(self, out: Outbox, members: Members) -> None:
        self._out = out
        self._members = members
        self._nudges = Bucket(limits.NUDGE_RATE, 0)
        self._reports = Bucket(limits.REPORT_RATE, 0)

    def send(self, message: Message, *people: Person) -> None:
        connections = [person.connection.id for person in people if person.connection]
        self._out.send(message, *connections)

    def tell(self, person: Person, text: str) -> None:
        self.send(Notice(text), person)

    def tell_host(self, text: str) -> None:
        self.send(Notice(text), *(person for person in self._members.present if person.host))

    def report_stranger(self, text: str, now: float) -> None:
        """Tell the host why someone was kept out, but not so often that strangers can pelt them."""
        if self._reports.take(now):
            self.tell_host(text)

    def announce(self, text: str) -> None:
        self.send_to_all(Notice(text, to_all=True))

    def send_to_all(self, message: Message) -> None:
        self.send(message, *self._members.present)

    def say(self, person: Person, text: str, now: float) -> None:
        if len(text) > MAX_CHAT:
            self.tell(person, CHAT_TOO_LONG)
        elif person.connection and not person.connection.chat.take(now):
            self.tell(person, "That was not sent: too many lines at once. Wait a moment.")
        elif text.strip():
            self.send_to_all(Chat(person.name, as_text(text).strip()))

    def nudge(self, person: Person, seat: int, now: float) -> None:
        """Pass on a nudge, one at a time for the whole table, so that no one is pelted."""
        if self._nudges.take(now):
            self.send_to_all(Nudged(person.name, seat))
        else:
            self.tell(person, "Someone has only just nudged. Give it a moment.")
