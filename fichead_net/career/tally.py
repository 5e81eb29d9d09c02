"""The record: each player's games, wins, form, and head to head. docs/interface.md has its JSON."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple, TypeVar

from msgspec import Struct

from fichead_net.career.copies import LeftOut, Player
from fichead_net.career.results import PastGame, Results
from fichead_net.text import name_key

RECENT = 10  # games

K = TypeVar("K")

_name_key = cache(name_key)  # a thousand games have only a few names


class Month(Struct, frozen=True):
    """One month's form."""

    month: str  # as in 2026-12
    games: int
    wins: int


class HeadToHead(Struct, frozen=True):
    """The games that a player has shared with one friend, or with any bot."""

    name: str | None  # None for the bots
    games: int
    wins: int
    their_wins: int


class Career(Struct, frozen=True):
    """One player's part of the record. A shared win counts for each who shared it."""

    name: str
    bot: bool
    games: int
    wins: int
    even_share: float  # the wins that luck alone would give
    recent: list[bool]  # whether each of the last dated games was won, the latest last
    form: list[Month]  # the latest last
    head_to_head: list[HeadToHead]  # friends, the most met first, and then the bots


class Tally(Struct, frozen=True):
    """The whole record."""

    games: int
    left_out: dict[LeftOut, int]
    me: str | None  # None if I have played in none of the games
    players: list[Career]  # me, the other people, and then the bots; the most games first


class _Who(NamedTuple):
    """One player across games. A bot is never taken for a person of the same name."""

    key: str
    bot: bool


class _Part(NamedTuple):
    """One seat of one game."""

    game: PastGame
    seat: int

    @property
    def player(self) -> Player:
        return self.game.result.players[self.seat]

    @property
    def won(self) -> bool:
        return self.seat in self.game.result.winners

    @property
    def rivals(self) -> list["_Part"]:
        seats = range(len(self.game.result.players))
        return [_Part(self.game, seat) for seat in seats if seat != self.seat]


def tally(results: Results, my_name: str) -> Tally:
    everyone = [
        _Part(game, seat) for game in results.games for seat in range(len(game.result.players))
    ]
    by_player = _grouped(everyone, lambda part: _who(part.player))
    names = {who: parts[0].player.name for who, parts in by_player.items()}  # as last spelt
    me = _me(results, my_name)
    order = sorted(by_player, key=lambda who: (who != me, who.bot, -len(by_player[who]), who.key))
    return Tally(
        games=len(results.games),
        left_out={why: results.left_out[why] for why in LeftOut},
        me=names[me] if me else None,
        players=[_career(by_player[who], names) for who in order],
    )


def _who(player: Player) -> _Who:
    return _Who(_name_key(player.name), player.bot)


def _grouped(parts: Iterable[_Part], key: Callable[[_Part], K]) -> dict[K, list[_Part]]:
    groups = defaultdict(list)
    for part in parts:
        groups[key(part)].append(part)
    return groups


def _me(results: Results, my_name: str) -> _Who | None:
    """Whoever has my name. Failing that, the name that I have sat under most."""
    namesake = _Who(name_key(my_name), bot=False)
    mine = Counter(
        _who(game.result.players[game.mine]) for game in results.games if game.mine is not None
    )
    if namesake in mine:
        return namesake
    return max(mine, key=mine.__getitem__, default=None)


def _wins(parts: Iterable[_Part]) -> int:
    return sum(part.won for part in parts)


def _career(parts: list[_Part], names: dict[_Who, str]) -> Career:
    """One player's career, from their `parts`, the latest first."""
    player = parts[0].player
    dated = [part for part in reversed(parts) if part.game.date]
    by_month = _grouped(dated, lambda part: f"{part.game.date:%Y-%m}")
    return Career(
        name=player.name,
        bot=player.bot,
        games=len(parts),
        wins=_wins(parts),
        even_share=round(sum(_even_share(part.game) for part in parts), 2),
        recent=[part.won for part in dated[-RECENT:]],
        form=[Month(month, len(some), _wins(some)) for month, some in by_month.items()],
        head_to_head=_head_to_head(parts, names),
    )


def _even_share(game: PastGame) -> float:
    return len(game.result.winners) / len(game.result.players)


def _head_to_head(parts: list[_Part], names: dict[_Who, str]) -> list[HeadToHead]:
    games: Counter[str | None] = Counter()
    wins: Counter[str | None] = Counter()
    their_wins: Counter[str | None] = Counter()

    def side(rival: _Part) -> str | None:
        return None if rival.player.bot else names[_who(rival.player)]

    for part in parts:
        for name, rivals in _grouped(part.rivals, side).items():
            games[name] += 1
            wins[name] += part.won
            their_wins[name] += any(rival.won for rival in rivals)
    order = sorted(games, key=lambda name: (name is None, -games[name], name))
    return [HeadToHead(name, games[name], wins[name], their_wins[name]) for name in order]
