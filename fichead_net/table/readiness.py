"""Starting a game when everyone is ready: who is waited for, and the countdown that follows.

No guest has a power over another, so the game waits for everyone who is here. But someone whose
phone has gone to sleep is not here. Nor is one who gives no sign for a minute while most of the
others are ready. Either sits that game out, and keeps their place in the line.
"""

from fichead_net.rules.game import MIN_PLAYERS
from fichead_net.table.members import Members, Person
from fichead_net.wire.limits import TIME_TO_GET_READY, TIME_TO_START


class Readiness:
    """The roll call between games. `look` must follow every change."""

    def __init__(self, members: Members) -> None:
        self._members = members
        self._seated: list[Person] = []  # people and bots, as last seen
        self._most_were_ready: float | None = None  # when the wait for the rest began
        self.starts_at: float | None = None

    @property
    def awaited(self) -> list[Person]:
        return [person for person in self._seated if not (person.is_ready or person.bot)]

    @property
    def players(self) -> list[Person]:
        """Who plays when the countdown ends, in the order that they sit."""
        return [person for person in self._seated if person.is_ready or person.bot]

    def stop(self) -> None:
        self._seated = []
        self._most_were_ready = self.starts_at = None

    def stirred(self, person: Person) -> None:
        """Note a sign that someone is here, which gives them the whole minute again."""
        if person in self.awaited:
            self._most_were_ready = None

    def look(self, seats: int, now: float) -> None:
        """Start the countdown, stop it, or let it run. Any coming or going starts it afresh."""
        seated = self._members.line_up(seats, awake_only=True)
        if seated != self._seated:
            self.stop()
            self._seated = seated
        ready = sum(person.is_ready for person in seated)
        if not ready or len(self.players) < MIN_PLAYERS or ready <= len(self.awaited):
            self._most_were_ready = self.starts_at = None
        elif self.awaited:
            self._most_were_ready = self._most_were_ready or now
            self.starts_at = self._most_were_ready + TIME_TO_GET_READY
        else:
            self._most_were_ready = None
            self.starts_at = min(self.starts_at or now + TIME_TO_START, now + TIME_TO_START)
