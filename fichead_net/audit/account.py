"""The account of an evening: its verdict and the reasons, the standings, awards and gaps.

Theory of operation
-------------------
The invariant: whatever is said of an evening is one Account put into words.

`account_of` is a pure function of the games that one party holds, and of their own seat in each.
The audit gives it files, and a seat gives it the games that it has followed. What the table says
outside its signed records is used only where those games leave room for it, and is marked as its
word. A verdict covers the run from the first game held to the last. Nothing can be known of games
before or after that, but a gap within it is a doubt, or a host could clean an evening by leaving
a file out. So is any doubt in a game that was called off, since its places still count.

It would break if a screen worked out a verdict or standings for itself, or drew the table's
standings unchecked.
"""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from itertools import pairwise
from math import inf
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from fichead_net.audit import people
from fichead_net.audit.awards import Award, awards_for
from fichead_net.audit.result import GameResult
from fichead_net.audit.standings import Standing, could_follow, leader_first, with_games
from fichead_net.audit.verdict import Verdict
from fichead_net.board.findings import Code, Fault
from fichead_net.text import distinct_name, name_key
from fichead_net.transcript.entries import PreviousGame
from fichead_net.transcript.records import RECORDS_AT_THE_START

MOST_MISSING = 100  # missing games listed for one gap, as a table could claim any game number


class GameNumber(NamedTuple):
    """Which game of which evening, whether or not it is held."""

    evening: bytes
    number: int


class HostsCount(Struct, frozen=True):
    """The standings as the table gives them, and what is known of the games that they cover."""

    standings: tuple[Standing, ...]
    games: int  # they cover the evening's games up to this one
    is_exact: bool  # if not, they may cover later ones too
    me: str = ""  # the names that I and the host's own player have at the table now
    host: str = ""


class Basis(Enum):
    """Where an account's standings come from."""

    OWN = auto()  # the games held
    HOSTS_COUNT = auto()  # which has games that are not held, and agrees with those that are
    DISPUTED = auto()  # the games held, which the host's count or ids contradict


class Account(Struct, frozen=True):
    """All that one party can say of an evening, or of several."""

    games: tuple[GameResult, ...] = ()  # the earliest first, with everyone under their latest name
    earlier: tuple[GameNumber, ...] = ()  # before the first that is held
    gaps: tuple[GameNumber, ...] = ()  # between two that are held
    repeated: tuple[GameNumber, ...] = ()  # the table gave two games this number
    standings: tuple[Standing, ...] = ()  # the leader first
    basis: Basis = Basis.OWN
    renamed: tuple[tuple[str, str], ...] = ()  # someone's latest name, and an earlier one
    count: HostsCount | None = None

    @property
    def evenings(self) -> list[bytes]:
        return list(dict.fromkeys(game.evening for game in self.games if game.evening))

    @property
    def failed(self) -> list[GameResult]:
        return [game for game in self.games if game.faults]

    @property
    def fair(self) -> list[GameResult]:
        return [game for game in self.games if game.verdict is Verdict.FAIR]

    @property
    def called_off(self) -> list[GameResult]:
        return [game for game in self.games if game.called_off]

    @property
    def unfinished(self) -> list[GameResult]:
        """The games whose copies stop early, with no check having failed."""
        return [game for game in self.games if not (game.has_last_record or game.faults)]

    @property
    def awards(self) -> list[Award]:
        return awards_for(self.games)

    @property
    def verdict(self) -> Verdict:
        if self.failed:
            return Verdict.FAILED
        is_proved = self.fair and not (self._has_doubts or self.unfinished)
        return Verdict.FAIR if is_proved else Verdict.UNPROVEN

    @property
    def is_fair_while_i_played(self) -> bool:
        """Whether the only doubt is the missing end of games that I was out of, or not in."""
        have_played = any(game.mine is not None for game in self.games)
        was_out = all(game.mine is None or game.my_place for game in self.unfinished)
        is_sound = not (self.failed or self._has_doubts)
        return bool(self.unfinished) and have_played and was_out and is_sound

    def for_others(self) -> "Account":
        """The account with no one as me, for words that will be passed on."""
        return replace(self, games=tuple(replace(game, mine=None) for game in self.games))

    @property
    def _has_doubts(self) -> bool:
        in_a_game = any(game.doubts or game.cut_short for game in self.games)
        return in_a_game or bool(self.gaps or self.repeated)


def account_of(held: Sequence[GameResult], count: HostsCount | None = None) -> Account:
    """The account of these games, one result for each, with the earliest evening first."""
    evenings = [_held_to_each_other(games) for games in people.by_evening(held)]
    as_i_know_them = [
        people.with_my_id_kept(games, count.me if count else "") for games in evenings
    ]
    games = people.across_evenings(as_i_know_them)
    standings, basis = _standings(games, count)
    if as_i_know_them != evenings:
        standings, basis = with_games((), games), Basis.DISPUTED
    names = _names(games, count.standings if count and basis is not Basis.DISPUTED else ())
    return Account(
        games=tuple(_under(names, game).with_host(count.host if count else "") for game in games),
        earlier=tuple(one for some in evenings for one in _before(some[0])),
        gaps=tuple(dict.fromkeys(one for some in evenings for one in _gaps(some))),
        repeated=tuple(dict.fromkeys(one for some in evenings for one in _repeated(some))),
        standings=tuple(replace(one, name=names[one.person]) for one in standings),
        basis=basis,
        renamed=_renamed(games, names),
        count=count,
    )


# The run of games.


def _held_to_each_other(games: Sequence[GameResult]) -> list[GameResult]:
    """One evening's games, less false starts. A game fails if its opening misstates the last."""
    by_id = {game.table_id: game for game in games}
    found = []
    for game in games:
        before = by_id.get(game.previous.table_id) if game.previous else None
        if before and game.previous and not _is_as_named(before, game.previous):
            text = "the host's account of the game before this one is not what that game holds."
            faults = (*game.faults, Fault(Code.TWO_HISTORIES, None, text).finding)
            game = replace(game, verdict=Verdict.FAILED, faults=faults)
        if not _is_a_false_start(game, games):
            found.append(game)
    return found


def _is_as_named(game: GameResult, named: PreviousGame) -> bool:
    stops_early = game.count < named.count and not game.has_last_record
    return stops_early or (game.count, game.head) == (named.count, named.head)


def _is_a_false_start(game: GameResult, games: Sequence[GameResult]) -> bool:
    """Whether a game stopped at its roster and was begun again, as happens after a crash."""
    has_begun = game.count > RECORDS_AT_THE_START or game.faults
    begun_again = (one.number == game.number and one.count > RECORDS_AT_THE_START for one in games)
    return not has_begun and game.number > 0 and any(begun_again)


def _before(game: GameResult, last_held: int = 0) -> list[GameNumber]:
    numbers = range(max(last_held + 1, game.number - MOST_MISSING), game.number)
    return [GameNumber(game.evening, number) for number in numbers]


def _gaps(games: Sequence[GameResult]) -> Iterator[GameNumber]:
    ids = {game.table_id for game in games}
    for before, game in pairwise(games):
        yield from _before(game, before.number)
        if before.number < game.number and game.previous and game.previous.table_id not in ids:
            yield GameNumber(game.evening, game.number - 1)  # its `previous` game is not held


def _repeated(games: Sequence[GameResult]) -> Iterator[GameNumber]:
    for before, game in pairwise(games):
        if 0 < before.number == game.number:
            yield GameNumber(game.evening, game.number)


# The standings, and the names in them.


def _standings(
    games: Sequence[GameResult], count: HostsCount | None
) -> tuple[tuple[Standing, ...], Basis]:
    own = with_games((), games)
    if count is None:
        return own, Basis.OWN
    whole = [game for game in games if game.has_last_record and not game.faults]
    covered = [game for game in whole if 0 < game.number <= count.games]
    proved = with_games((), covered)
    unseen = count.games - len(covered) if count.is_exact else inf
    if not could_follow(count.standings, proved, unseen) or _renames_me(games, count):
        return own, Basis.DISPUTED
    since = [game for game in games if game.number > count.games]
    if sum(one.games for one in count.standings) <= sum(one.games for one in proved):
        return with_games(proved, since), Basis.OWN
    return with_games(leader_first(count.standings), since), Basis.HOSTS_COUNT


def _renames_me(games: Sequence[GameResult], count: HostsCount) -> bool:
    """Whether my results are shown under another name, though I have kept the one that I signed."""
    mine = [game.players[game.mine] for game in games if game.mine is not None and game.counts]
    if not mine or mine[-1].name != count.me:
        return False
    return any(one.person == mine[-1].person and one.name != count.me for one in count.standings)


def _names(games: Sequence[GameResult], counted: Sequence[Standing]) -> dict[int, str]:
    """Each person's latest name. The table's standings win, unless another signed that name."""
    names = people.latest_names(games)
    signed = {(name_key(one.name), one.person) for game in games for one in game.players}
    for one in counted:
        owners = {person for key, person in signed if key == name_key(one.name)}
        if one.person not in names or owners <= {one.person}:
            names[one.person] = one.name
    bots = {one.person for game in games for one in game.players if one.bot}
    distinct: dict[int, str] = {}
    for person, name in names.items():
        alike = (distinct[other] for other in distinct if (other in bots) == (person in bots))
        distinct[person] = distinct_name(name, alike)
    return distinct


def _under(names: Mapping[int, str], game: GameResult) -> GameResult:
    return replace(
        game, players=tuple(replace(one, name=names[one.person]) for one in game.players)
    )


def _renamed(games: Sequence[GameResult], names: Mapping[int, str]) -> tuple[tuple[str, str], ...]:
    pairs = dict.fromkeys((names[one.person], one.name) for game in games for one in game.players)
    return tuple((now, then) for now, then in pairs if name_key(now) != name_key(then))
