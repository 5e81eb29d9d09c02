"""An evening's standings, which the table keeps as it goes and every other party works out."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from fichead_net.audit.result import GameResult
from fichead_net.rules.game import MAX_PLAYERS
from fichead_net.transcript.codec import Count

MOST_STANDINGS = 64  # that a table keeps


class Standing(Struct, frozen=True):
    """One person's evening."""

    person: Count  # their id in the rosters
    name: Annotated[str, Meta(max_length=1000)]  # the latest
    bot: bool = False
    games: Count = 0
    wins: Count = 0
    points: Count = 0  # which a screen calls stars


def points_for(places: Sequence[int | None], seat: int) -> int:
    """One for each player placed below. Anyone who was still in is above all who are placed.

    >>> [points_for([1, 1, 4, 3], seat) for seat in range(4)], points_for([None, None, 3], 0)
    ([2, 2, 0, 1], 1)
    """
    return sum(other is not None and other > (places[seat] or 0) for other in places)


def with_games(standings: Iterable[Standing], games: Iterable[GameResult]) -> tuple[Standing, ...]:
    """The standings after those of these games that count, the leader first."""
    ranked = tuple(standings)
    for game in games:
        if game.counts:
            ranked = _with_game(ranked, game)
    return ranked


def _with_game(standings: Iterable[Standing], game: GameResult) -> tuple[Standing, ...]:
    by_person = {one.person: one for one in standings}
    for seat, player in enumerate(game.players):
        before = by_person.get(player.person, Standing(player.person, ""))
        by_person[player.person] = Standing(
            player.person,
            player.name,
            player.bot,
            games=before.games + 1,
            wins=before.wins + (seat in game.winners),
            points=before.points + points_for(game.places, seat),
        )
    return leader_first(by_person.values())


def leader_first(standings: Iterable[Standing]) -> tuple[Standing, ...]:
    return tuple(sorted(standings, key=lambda one: (-one.points, -one.wins, one.games)))


def could_follow(claimed: Sequence[Standing], proved: Sequence[Standing], unseen: float) -> bool:
    """Whether at most `unseen` more games could turn the `proved` standings into those `claimed`.

    >>> ann = Standing(0, "Ann", games=1, wins=1, points=2)
    >>> [could_follow([ann], [], unseen) for unseen in (0, 1)]
    [False, True]
    """
    claims = {one.person: one for one in claimed}
    known = {one.person: one for one in proved}
    is_anyone_left_out = len(claims) < MOST_STANDINGS and known.keys() - claims.keys()
    if len(claims) < len(claimed) or is_anyone_left_out:
        return False
    for person, claim in claims.items():
        least = known.get(person, Standing(person, ""))
        games = claim.games - least.games
        has_fair_wins = 0 <= claim.wins - least.wins <= games <= unseen
        if not (has_fair_wins and 0 <= claim.points - least.points <= games * (MAX_PLAYERS - 1)):
            return False
    return True
