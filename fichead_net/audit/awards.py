"""Sharing an evening's feats out as awards, so that as many people as can be have one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fichead_net.audit.feats import AWARDS, Deed
from fichead_net.audit.result import GameResult

FEWEST = 4  # with fewer awards given than this, one person may get a second


class Award(NamedTuple):
    """One person's feat."""

    title: str
    game: GameResult
    deed: Deed

    @property
    def name(self) -> str:
        return self.game.players[self.deed.seat].name

    @property
    def person(self) -> int:
        return self.game.players[self.deed.seat].person


def awards_for(games: Sequence[GameResult]) -> list[Award]:
    """Each title goes once, to whoever did it best of those who have fewest awards so far."""
    given: dict[str, Award] = {}
    held: Counter[int] = Counter()
    for most in (1, 2):
        for title in AWARDS:
            rivals = [one for one in _claims(title, games) if held[one.person] < most]
            if rivals and title not in given and (most == 1 or len(given) < FEWEST):
                given[title] = max(rivals, key=lambda one: one.deed.merit)
                held[given[title].person] += 1
    return [given[title] for title in AWARDS if title in given]


def _claims(title: str, games: Sequence[GameResult]) -> Iterator[Award]:
    for game in games:
        if not game.faults:
            yield from (Award(title, game, one.deed) for one in game.feats if one.title == title)
