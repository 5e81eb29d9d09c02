"""Who is who from game to game: by id within an evening, and by name from one to the next."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import count

from msgspec.structs import replace

from fichead_net.audit.result import GameResult
from fichead_net.text import name_key

NO_ONES_ID = 2**32  # higher than any on a roster

_name_key = lru_cache(name_key)  # a thousand games have only a few names


def by_evening(games: Iterable[GameResult]) -> list[list[GameResult]]:
    """The games under their evenings, which stay in the order given, and each evening in order."""
    evenings: dict[bytes, list[GameResult]] = {}
    for game in games:
        evenings.setdefault(game.evening, []).append(game)
    return [sorted(some, key=lambda game: game.number) for some in evenings.values()]


def latest_names(games: Iterable[GameResult]) -> dict[int, str]:
    """Each person's name in the last of these games that they played."""
    return {player.person: player.name for game in games for player in game.players}


def across_evenings(evenings: Sequence[Sequence[GameResult]]) -> list[GameResult]:
    """All the games, with one id for each person. Those of the last evening keep theirs.

    A person goes by the name that they ended an evening with. Two who share one in an evening are
    two people, and a bot is never a person.
    """
    ids: dict[tuple[str, bool, int], int] = {}
    unused = count(-1, -1)  # no roster has these
    matched: list[GameResult] = []
    for games in reversed(evenings):
        latest = {player.person: player for game in games for player in game.players}
        namesakes: Counter[tuple[str, bool]] = Counter()
        new_ids = {}
        for person, player in latest.items():
            called = _name_key(player.name), player.bot
            fresh = person if games is evenings[-1] else next(unused)
            new_ids[person] = ids.setdefault((*called, namesakes[called]), fresh)
            namesakes[called] += 1
        matched[:0] = [_with_ids(game, new_ids) for game in games]
    return matched


def with_my_id_kept(games: Sequence[GameResult], me: str = "") -> list[GameResult]:
    """One evening's games, with my id put back in any whose roster gave me another.

    Ids are the table's word, but I know which seats were mine, and `me` is my name now.
    """
    kept = []
    last: GameResult | None = None
    for game in games:
        if last and (swap := _swap(last, game, me)):
            game = _with_ids(game, swap)
        if game.mine is not None and game.counts:
            last = game
        kept.append(game)
    return kept


def _swap(before: GameResult, game: GameResult, me: str) -> dict[int, int]:
    """The id mapping that undoes a change of my id. Empty if a friend may be using my computer."""
    assert before.mine is not None
    was = before.players[before.mine]
    if game.mine is None:
        is_lent = was.name == me != latest_names([game]).get(was.person, me)
        return {was.person: NO_ONES_ID + was.person} if is_lent else {}
    now = game.players[game.mine]
    owner = latest_names([before]).get(now.person)  # of the id that I have been given
    were_exchanged = owner not in (None, now.name) and was.person in latest_names([game])
    if was.person != now.person and (was.name == now.name or were_exchanged):
        return {was.person: now.person, now.person: was.person}
    return {}


def _with_ids(game: GameResult, ids: Mapping[int, int]) -> GameResult:
    players = (replace(one, person=ids.get(one.person, one.person)) for one in game.players)
    return replace(game, players=tuple(players))
