"""How an evening ends on every screen: the podium, the awards, the league and the verdict."""

from itertools import groupby
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from fichead_net.audit.account import Account, Basis
from fichead_net.reports import account as words
from fichead_net.text import counted, listing, ordinal
from fichead_net.ui import league
from fichead_net.wire.messages import Ranking

STEPS = 3
HOSTS_WORD = "The host's computer says, of the games that you saw: "


class PodiumStep(NamedTuple):
    """One step of the podium, which is shared by all who have as many stars."""

    place: int
    names: tuple[str, ...]
    stars: int


class Finale(Struct, frozen=True):
    """An evening's closing summary. It is self-contained, so it outlasts the table."""

    account: Account
    league: tuple[Ranking, ...] = ()
    is_over: bool = False  # if not, it is the evening as it stood when I left
    on_the_hosts_word: bool = False

    @property
    def has_a_result(self) -> bool:
        return any(any(game.places) for game in self.account.games)

    @property
    def steps(self) -> list[PodiumStep]:
        """Everyone, the leaders first."""
        steps: list[PodiumStep] = []
        for stars, equals in groupby(self.account.standings, key=lambda one: one.points):
            above = sum(len(step.names) for step in steps)
            steps.append(PodiumStep(above + 1, tuple(one.name for one in equals), stars))
        return steps

    @property
    def podium(self) -> list[PodiumStep]:
        return [step for step in self.steps if step.place <= STEPS]

    @property
    def headline(self) -> str:
        if not self.steps:
            return "This was the evening so far."
        leaders = self.steps[0].names
        if self.is_over:
            return f"{listing(leaders)} {'share' if leaders[1:] else 'wins'} the evening!"
        return f"{listing(leaders)} {'lead' if leaders[1:] else 'leads'} the evening so far."

    @property
    def awards(self) -> list[tuple[str, str]]:
        return words.awards(self.account)

    @property
    def verdict(self) -> str:
        return (HOSTS_WORD if self.on_the_hosts_word else "") + words.verdict(self.account)

    @property
    def checks_in_brief(self) -> str:
        source = words.checks_label(on_the_hosts_word=self.on_the_hosts_word)
        basis = (
            "" if self.account.basis is Basis.OWN else f" {words.standings_title(self.account)}."
        )
        return f"{source}: {words.brief(self.account)}.{basis}"

    def for_others(self) -> "Finale":
        """A copy in which no player is "you", for text that is shared with others."""
        return replace(self, account=self.account.for_others())

    def lines(self) -> list[str]:
        """All of it in sentences. There are none until someone has a place."""
        if not self.has_a_result:
            return []
        steps = [
            f"{ordinal(step.place)}: {listing(step.names)}, {counted(step.stars, 'star')}."
            for step in self.podium
        ]
        return [self.headline, *([" ".join(steps)] if steps else []), *self.below_the_podium()]

    def below_the_podium(self) -> list[str]:
        return [
            *words.standings(self.account),
            *(f"{title}: {text}" for title, text in self.awards),
            *league.in_words(self.league),
            *words.my_games(self.account),
            self.verdict,
        ]
