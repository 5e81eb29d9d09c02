"""What everyone is shown of who is here."""

from fichead_net.options import Route
from fichead_net.table.members import Members, Person
from fichead_net.table.phases import Lobby, Phase, Playing, Seating, WithGame, players_of, seat_of
from fichead_net.table.referee import Run
from fichead_net.wire.messages import Member, Room, Status, Terms


def room_of(members: Members, phase: Phase, terms: Terms, pace: float) -> Room:
    """The Room that everyone is sent. A bot with no seat is shown nowhere."""
    players = players_of(phase)
    settled = isinstance(phase, Seating | Playing)
    next_up = players if settled else members.line_up(terms.capacity)
    seated = [*players, *(person for person in next_up if person not in players)]
    watchers = [one for one in members.present if not (one in seated or one.bot or one.is_away)]
    queue = [person for person in members.hopefuls() if person not in next_up]
    referee = None if isinstance(phase, Lobby | Seating) else phase.referee
    return Room(
        members=tuple(_member(person, members, phase) for person in seated),
        watchers=tuple(person.name for person in watchers),
        terms=terms,
        game=referee.history.table_id if referee else None,
        paused=isinstance(phase, Playing) and phase.referee.run is Run.PAUSED,
        queue=tuple(person.name for person in queue),
        removed=members.removed,
        pace_ms=round(1000 * pace),
        ssh=tuple(person.name for person in members.guests_by(Route.SSH, players)),
        phones=tuple(person.name for person in members.guests_by(Route.PHONE, players)),
        standings=members.standings,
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
