"""The record: each player's games, wins, form, and head to head. docs/interface.md has its JSON."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from fichead_net.audit import people
from fichead_net.audit.result import GameResult
from fichead_net.audit.standings import points_for
from fichead_net.career.results import GameOnDisk
from fichead_net.text import name_key

RECENT = 10  # games

K = TypeVar("K")


class LeftOut(StrEnum):
    """Why a game does not count."""

    UNFINISHED = "unfinished"
    FAILED = "failed"
    UNREADABLE = "unreadable"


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
    above: int  # the games in which they were placed above that rival, or above every bot
    below: int


class Career(Struct, frozen=True):
    """One player's part of the record. A shared win counts for each who shared it."""

    name: str
    bot: bool
    games: int
    wins: int
    points: int  # one for each player placed below
    even_share: float  # the wins that luck alone would give
    recent: list[bool]  # whether each of the last dated games was won, the latest last
    places: list[int]  # in those same games
    form: list[Month]  # the latest last
    head_to_head: list[HeadToHead]  # friends, the most met first, and then the bots


class LeagueRow(Struct, frozen=True):
    """One line of the league table."""

    name: str
    you: bool
    games: int
    wins: int
    points: int
    beaten: float  # the share that they were placed above, of the rivals whose order is known


class Tally(Struct, frozen=True):
    """The whole record."""

    games: int
    left_out: dict[LeftOut, int]
    me: str | None  # None if I have played in none of the games
    players: list[Career]  # me, the other people, and then the bots; the most games first
    league: list[LeagueRow]  # me and my friends, in the games that I sat in; the leader first


class _Who(NamedTuple):
    """One player across games. I am never taken for a namesake."""

    person: int | None  # None for me
    bot: bool = False


_ME = _Who(None)


class _Game(NamedTuple):
    """A game that counts."""

    result: GameResult
    date: datetime | None
    who: list[_Who]  # by seat


class _Part(NamedTuple):
    """One seat of one game."""

    game: _Game
    seat: int

    @property
    def who(self) -> _Who:
        return self.game.who[self.seat]

    @property
    def name(self) -> str:
        return self.game.result.players[self.seat].name

    @property
    def place(self) -> int:
        """0 for one who was still in when the game stopped."""
        return self.game.result.places[self.seat] or 0

    @property
    def points(self) -> int:
        return points_for(self.game.result.places, self.seat)

    @property
    def won(self) -> bool:
        return self.seat in self.game.result.winners

    @property
    def rivals(self) -> list["_Part"]:
        return [_Part(self.game, seat) for seat in range(len(self.game.who)) if seat != self.seat]


def tally(saved: Sequence[GameOnDisk]) -> Tally:
    """The record, from the games that are saved here, the latest first."""
    left_out = Counter(_why_left_out(game.result) for game in saved)
    dates = {game.result.table_id: game.copies.date for game in saved if game.result}
    results = [one.result for one in saved if one.result and not _why_left_out(one.result)]
    everyone = _parts(results, dates)
    names = _names(everyone)
    by_player = _grouped((part for part in everyone if part.place), lambda part: part.who)
    order = sorted(
        by_player, key=lambda who: (who != _ME, who.bot, -len(by_player[who]), name_key(names[who]))
    )
    return Tally(
        games=len(results),
        left_out={why: left_out[why] for why in LeftOut},
        me=names[_ME] if _ME in by_player else None,
        players=[_career(by_player[who], names) for who in order],
        league=_league([part for part in everyone if _ME in part.game.who], names),
    )


def league_by_name(games: Sequence[GameResult]) -> list[LeagueRow]:
    """The league of all these games, the earliest first, whether or not I sat in them.

    No one in it is me, so everyone is known by name, on whatever device they played.
    """
    results = [replace(game, mine=None) for game in reversed(games)]
    everyone = _parts([game for game in results if not _why_left_out(game)], {})
    return _league(everyone, _names(everyone))


def _parts(results: Sequence[GameResult], dates: Mapping[bytes, datetime | None]) -> list[_Part]:
    """Every seat of these games, the latest first."""
    evenings = [people.with_my_id_kept(some) for some in people.by_evening(reversed(results))]
    matched = {game.table_id: game for game in people.across_evenings(evenings)}
    games = [_game(matched[one.table_id], dates.get(one.table_id)) for one in results]
    return [_Part(game, seat) for game in games for seat in range(len(game.who))]


def _names(parts: Sequence[_Part]) -> dict[_Who, str]:
    return {part.who: part.name for part in reversed(parts)}  # as last spelt


def _why_left_out(result: GameResult | None) -> LeftOut | None:
    """None for a game that counts, which an unfinished one does as soon as I am out of it."""
    if result is None:
        return LeftOut.UNREADABLE
    if result.faults:
        return LeftOut.FAILED
    return None if result.is_settled or result.my_place else LeftOut.UNFINISHED


def _game(result: GameResult, date: datetime | None) -> _Game:
    who = [_Who(player.person, player.bot) for player in result.players]
    if result.mine is not None:
        who[result.mine] = _ME
    return _Game(result, date, who)


def _grouped(parts: Iterable[_Part], key: Callable[[_Part], K]) -> dict[K, list[_Part]]:
    groups = defaultdict(list)
    for part in parts:
        groups[key(part)].append(part)
    return groups


def _wins(parts: Iterable[_Part]) -> int:
    return sum(part.won for part in parts)


def _career(parts: list[_Part], names: dict[_Who, str]) -> Career:
    """One player's career, from their `parts`, the latest first."""
    who = parts[0].who
    dated = [part for part in reversed(parts) if part.game.date]
    by_month = _grouped(dated, lambda part: f"{part.game.date:%Y-%m}")
    return Career(
        name=names[who],
        bot=who.bot,
        games=len(parts),
        wins=_wins(parts),
        points=sum(part.points for part in parts),
        even_share=round(sum(_even_share(part.game.result) for part in parts), 4),
        recent=[part.won for part in dated[-RECENT:]],
        places=[part.place for part in dated[-RECENT:]],
        form=[Month(month, len(some), _wins(some)) for month, some in by_month.items()],
        head_to_head=_head_to_head(parts, names),
    )


def _even_share(result: GameResult) -> float:
    return (len(result.winners) or 1) / len(result.players)


def _head_to_head(parts: list[_Part], names: dict[_Who, str]) -> list[HeadToHead]:
    meetings: dict[_Who | None, list[tuple[_Part, _Part]]] = defaultdict(list)
    for part in parts:
        sides = _grouped(part.rivals, lambda rival: None if rival.who.bot else rival.who)
        for who, rivals in sides.items():
            meetings[who].append((part, min(rivals, key=lambda rival: rival.place)))
    found = [
        HeadToHead(
            name=names[who] if who else None,
            games=len(pairs),
            wins=sum(part.won for part, _ in pairs),
            their_wins=sum(rival.won for _, rival in pairs),
            above=sum(part.place < rival.place for part, rival in pairs),
            below=sum(part.place > rival.place for part, rival in pairs),
        )
        for who, pairs in meetings.items()
    ]
    return sorted(found, key=lambda one: (one.name is None, -one.games, one.name or ""))


def _league(everyone: list[_Part], names: dict[_Who, str]) -> list[LeagueRow]:
    """The league table, ranked by share of rivals beaten, so playing more is no advantage."""
    with_friends = [
        part
        for part in everyone
        if not part.who.bot and any(not one.who.bot for one in part.rivals)
    ]
    rows = []
    for who, parts in _grouped(with_friends, lambda part: part.who).items():
        points = sum(part.points for part in parts)
        # Of two who were both still in when a game stopped, neither is known to be above.
        known = sum(bool(part.place or rival.place) for part in parts for rival in part.rivals)
        beaten = round(points / known, 2)
        rows.append(LeagueRow(names[who], who == _ME, len(parts), _wins(parts), points, beaten))
    return sorted(rows, key=lambda row: (-row.beaten, -row.wins, -row.games))
