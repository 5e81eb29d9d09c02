"""The audit of several games: which belong to one evening, what is missing, and one verdict."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from fichead_net.audit.verdict import Audit, Verdict, compare
from fichead_net.board import standings
from fichead_net.board.findings import Code, Fault
from fichead_net.board.standings import Standing
from fichead_net.transcript.entries import Opening, PreviousGame

MOST_MISSING = 100
_WORST_LAST = [Verdict.FAIR, Verdict.UNPROVEN, Verdict.FAILED]


class Evening(Struct, frozen=True):
    """The audits of the games of one evening, or of several."""

    games: list[Audit]  # the earliest first
    missing: list[int]  # the numbers of games that are not here, though a later one is
    standings: tuple[Standing, ...]
    count: int  # of evenings

    @property
    def verdict(self) -> Verdict:
        """The worst of the games'. One that was called off counts only if it failed."""
        return worst(game.verdict for game in self.games if game.faults or not game.was_called_off)


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    return max(verdicts, key=_WORST_LAST.index, default=Verdict.UNPROVEN)


def evening_of(opening: Opening) -> bytes:
    """An id for the evening: its table's certificate. In format 1 each game stands alone."""
    return opening.certificate if isinstance(opening.number, int) else opening.key


def number_of(game: Audit) -> int:
    """A game's number in its evening. 0 if it has none."""
    number = game.opening.number if game.opening else None
    return number if isinstance(number, int) else 0


def audit_evening(files: Sequence[Audit]) -> Evening:
    """Gather the audits of files, the earliest first, into games and evenings."""
    by_evening: dict[bytes | int, list[Audit]] = {}
    for at, game in enumerate(_games_among(files)):
        by_evening.setdefault(evening_of(game.opening) if game.opening else at, []).append(game)
    evenings = [sorted(games, key=number_of) for games in by_evening.values()]
    evenings = [[_held_to_the_one_before(game, games) for game in games] for games in evenings]
    return Evening(
        games=[game for games in evenings for game in games],
        missing=sorted({number for games in evenings for number in _missing(games)}),
        standings=standings.merged(map(_standings, evenings)),
        count=len(evenings),
    )


def _games_among(files: Sequence[Audit]) -> list[Audit]:
    """A file whose first record is damaged is taken for a copy, if there is only one game."""
    keys = {file.opening.key for file in files if file.opening}
    copies: dict[bytes | int, list[Audit]] = {}
    for at, file in enumerate(files):
        unknown = next(iter(keys)) if len(keys) == 1 else at
        copies.setdefault(file.opening.key if file.opening else unknown, []).append(file)
    return [compare(alike) for alike in copies.values()]


def _named_as_before(game: Audit, games: Sequence[Audit]) -> Audit | None:
    """The game that this one's opening names as the one before, if it is here."""
    named = game.opening.previous if game.opening else None
    if not isinstance(named, PreviousGame):
        return None
    return next(
        (one for one in games if one.verified and one.verified.table_id == named.table_id), None
    )


def _held_to_the_one_before(game: Audit, games: Sequence[Audit]) -> Audit:
    """The game, failed if its account of the game before is not what that file holds."""
    before = _named_as_before(game, games)
    named = game.opening.previous if game.opening else None
    if before is None or before.verified is None or not isinstance(named, PreviousGame):
        return game
    held = before.verified
    stops_early = held.count < named.count and not before.has_last_record
    if stops_early or (held.count, held.head) == (named.count, named.head):
        return game
    text = "the host's account of the game before this one is not what that game's file holds."
    return replace(game, faults=(*game.faults, Fault(Code.TWO_HISTORIES, None, text).finding))


def _missing(games: Sequence[Audit]) -> set[int]:
    numbers = set(map(number_of, games))
    # A number is the table's own word, so only so many gaps are listed.
    gaps = set(range(max(1, max(numbers) - MOST_MISSING), max(numbers))) - numbers
    others = {number_of(game) - 1 for game in games if not _named_as_before(game, games)}
    return gaps | {number for number in others if number > 0}


def _standings(games: Sequence[Audit]) -> tuple[Standing, ...]:
    so_far: tuple[Standing, ...] = ()
    for game in games:
        if game.history and not any(fault.accuses for fault in game.faults):
            so_far = standings.with_game(so_far, game.history)
    return so_far
