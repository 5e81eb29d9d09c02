"""An evening's standings, which the table keeps as it goes and the audit works out again."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from fichead_net.board.history import History
from fichead_net.text import name_key
from fichead_net.transcript.codec import Count


class Standing(Struct, frozen=True):
    """One person's evening."""

    person: Count  # their id in the rosters
    name: Annotated[str, Meta(max_length=1000)]  # the latest
    bot: bool = False
    games: Count = 0
    wins: Count = 0
    points: Count = 0


def points_for(places: Sequence[int | None], seat: int) -> int:
    """One for each player placed below. Anyone who was still in is above all who are placed.

    >>> [points_for([1, 1, 4, 3], seat) for seat in range(4)], points_for([None, None, 3], 0)
    ([2, 2, 0, 1], 1)
    """
    return sum(other is not None and other > (places[seat] or 0) for other in places)


def with_game(standings: Iterable[Standing], history: History) -> tuple[Standing, ...]:
    """The standings after one more game, the leader first. It counts once anyone has a place."""
    board = history.board
    places = board.places()
    by_person = {one.person: one for one in standings}
    if any(places):
        for seat, person in enumerate(history.charter.people or range(len(places))):
            before = by_person.get(person, Standing(person, ""))
            by_person[person] = Standing(
                person,
                board.names[seat],
                seat in board.bots,
                games=before.games + 1,
                wins=before.wins + (seat in board.game.winners),
                points=before.points + points_for(places, seat),
            )
    return leader_first(by_person.values())


def leader_first(standings: Iterable[Standing]) -> tuple[Standing, ...]:
    return tuple(sorted(standings, key=lambda one: (-one.points, -one.wins, one.games)))


def merged(evenings: Iterable[Iterable[Standing]]) -> tuple[Standing, ...]:
    """The standings of several evenings, the earliest first, with people matched by name."""
    totals: dict[tuple[str, bool, int], Standing] = {}
    for standings in evenings:
        namesakes: Counter[str] = Counter()  # two in one evening are two people
        for one in standings:
            key = name_key(one.name), one.bot, namesakes[name_key(one.name)]
            namesakes[key[0]] += 1
            before = totals.get(key, Standing(0, ""))
            totals[key] = replace(
                one,
                games=before.games + one.games,
                wins=before.wins + one.wins,
                points=before.points + one.points,
            )
    return leader_first(totals.values())
