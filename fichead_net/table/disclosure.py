"""Telling everyone who is an SSH guest, and what that means.

It is done by a notice, since the first release cannot read the room's list of them.
"""

from fichead_net.effects import ConnectionId
from fichead_net.table.members import Members, Person
from fichead_net.table.talk import Talk
from fichead_net.text import listing
from fichead_net.transcript.entries import DealKind

MOST_NAMED = 6  # in one notice, which has a limit on its length


class Disclosure:
    """Each connection is told of each SSH guest once, and again if the deal is made blind."""

    def __init__(self, members: Members, talk: Talk) -> None:
        self._members = members
        self._talk = talk
        self._told: dict[ConnectionId, list[Person]] = {}
        self._deal = DealKind.OPEN
        self._revision = -1

    def tick(self, deal: DealKind, players: list[Person]) -> None:
        if self._revision == self._members.revision and self._deal is deal:
            return
        has_become_blind = deal is DealKind.BLIND and self._deal is not deal
        told_before = {} if has_become_blind else self._told
        self._revision = self._members.revision
        self._deal = deal
        self._told = {}
        guests = self._members.ssh_guests(players)
        for person in self._members.present:
            assert person.connection
            known = [person, *told_before.get(person.connection.id, [])]
            names = [guest.name for guest in guests if guest not in known]
            for first in range(0, len(names), MOST_NAMED):
                self._talk.tell(person, _meaning(names[first : first + MOST_NAMED], deal, person))
            self._told[person.connection.id] = guests


def _meaning(names: list[str], deal: DealKind, listener: Person) -> str:
    verb = "plays" if len(names) == 1 else "play"
    fact = f"{listing(names)} {verb} by SSH, on the host's computer"
    if deal is DealKind.OPEN:
        return f"{fact}, so even a blind deal would not hide their cards from it."
    cost = f"{fact}, so this blind deal does not hide their cards from it."
    return cost if listener.by_ssh or listener.host else f"{cost} It still hides yours."
