"""What everyone is shown of who is here."""

from msgspec.structs import replace

from fichead_net.options import Route
from fichead_net.orders import ShowLeague
from fichead_net.table.members import Members, Person
from fichead_net.table.phases import Lobby, Phase, Playing, Seating, WithGame, players_of, seat_of
from fichead_net.table.readiness import Readiness
from fichead_net.table.referee import Run
from fichead_net.text import name_key
from fichead_net.wire.messages import Member, Ranking, Room, Status, Terms


class Noticeboard:
    """Keeps the room as it was last shown, and makes it again when it may have changed."""

    def __init__(self, members: Members, next_game: Readiness, pace: float) -> None:
        self._members = members
        self._next_game = next_game
        self._pace = pace
        self.screens: tuple[str, ...] = ()  # what the open table views are called
        self.league = ShowLeague()
        self.room: Room | None = None
        self._made_from: object = None

    def is_stale(self, phase: Phase, terms: Terms) -> bool:
        """Whether anything that the room is made from has changed since it was made."""
        return self._made_from != self._sources(phase, terms)

    def remake(self, phase: Phase, terms: Terms, now: float) -> Room | None:
        """The room, if everyone must be sent it. A countdown is relative, so it always is."""
        self._made_from = self._sources(phase, terms)
        before, self.room = self.room, self._make(phase, terms, now)
        return self.room if self.room != before or self.room.starts_in_ms else None

    def _sources(self, phase: Phase, terms: Terms) -> object:
        next_game = self._next_game.starts_at, self._next_game.awaited
        people = self._members.snapshot()
        return people, phase, terms, self.screens, self.league, next_game, _rulings(phase)

    def _make(self, phase: Phase, terms: Terms, now: float) -> Room:
        """A bot with no seat, or a host who only deals, is not in it."""
        members, next_game = self._members, self._next_game
        starts_at = next_game.starts_at
        players = players_of(phase)
        settled = isinstance(phase, Seating | Playing)
        next_up = players if settled else members.line_up(terms.capacity)
        seated = [*players, *(person for person in next_up if person not in players)]
        others = [one for one in members.present if not (one in seated or one.bot or one.is_away)]
        watchers = [one for one in others if one.wants_seat or not one.host]
        queue = [person for person in members.hopefuls() if person not in next_up]
        referee = None if isinstance(phase, Lobby | Seating) else phase.referee
        return Room(
            members=tuple(_member(person, members, phase) for person in seated),
            watchers=(*(person.name for person in watchers), *self.screens),
            terms=terms,
            game=referee.history.table_id if referee else None,
            paused=isinstance(phase, Playing) and phase.referee.run is Run.PAUSED,
            queue=tuple(person.name for person in queue),
            removed=members.removed,
            pace_ms=round(1000 * self._pace),
            ssh=tuple(person.name for person in members.guests_by(Route.SSH, players)),
            phones=tuple(person.name for person in members.guests_by(Route.PHONE, players)),
            standings=members.standings,
            screens=self.screens,
            ready=tuple(person.name for person in members.hopefuls() if person.is_ready),
            unready=tuple(person.name for person in next_game.awaited),
            starts_in_ms=None if starts_at is None else round(1000 * max(0, starts_at - now)),
            league=_league(self.league, [one.name for one in [*seated, *others] if not one.bot]),
        )


def _rulings(phase: Phase) -> tuple[Run, list[Status]] | None:
    """What the room shows that only the referee knows."""
    if not isinstance(phase, WithGame):
        return None
    return phase.referee.run, [phase.referee.status(seat) for seat in range(len(phase.players))]


def _league(league: ShowLeague, names: list[str]) -> tuple[Ranking, ...]:
    """The rows of those who are here, once two of them have played each other."""
    here = {name_key(name): name for name in names}
    if not any(len(company & here.keys()) > 1 for company in league.companies):
        return ()
    rows = {name_key(row.name): row for row in league.rows if name_key(row.name) in here}
    # Places climbed are counted only among those who were in the league before this evening.
    before = [key for key in league.before if key in rows]
    now = [key for key in rows if key in before]
    climbed = {key: max(0, before.index(key) - now.index(key)) for key in now}
    return tuple(
        replace(row, name=here[key], climbed=climbed.get(key, 0)) for key, row in rows.items()
    )


def _member(person: Person, members: Members, phase: Phase) -> Member:
    seat = seat_of(person, phase)
    status = Status.ORDINARY
    if isinstance(phase, WithGame) and seat is not None:
        status = phase.referee.status(seat)
    return Member(
        name=person.name,
        bot=person.bot,
        host=person.host,
        away=person.is_away,
        wins=members.wins(person),
        status=status,
    )
