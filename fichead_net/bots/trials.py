"""The results of trying each move, and what can be concluded from them.

Every move faces the same guesses, so two moves are compared guess by guess. Most of the luck is
then common to both and cancels, and far fewer guesses are needed to tell them apart.
"""

from fichead_net.bots.holdings import remainder
from fichead_net.bots.stakes import Aftermath
from fichead_net.rules.cards import Ranks

CLEARLY = 2.3  # standard errors
ALIKE_AFTER = 96  # guesses with equal results, after which two moves are taken for one


class Trial:
    """One move's results so far."""

    def __init__(self, move: Ranks, holding: Ranks) -> None:
        self.move = move
        self.kept = remainder(holding, move)
        self.results: list[float] = []  # the chance of winning the game, after each guess
        # Sums over the guesses, each counted by its weight.
        self.weight = 0.0
        self.games_won = 0.0
        self.hands_lost = 0.0

    def add(self, outcome: Aftermath, weight: float = 1.0) -> None:
        self.results.append(outcome.winning)
        self.weight += weight
        self.games_won += weight * outcome.winning
        if outcome.lost_hand:
            self.hands_lost += weight

    @property
    def winning(self) -> float:
        return self.games_won / self.weight

    @property
    def losing_hand(self) -> float:
        return self.hands_lost / self.weight

    def advantage_over(self, other: "Trial") -> float:
        """This trial's lead over another, in standard errors, on the guesses that both faced."""
        gaps = [mine - theirs for mine, theirs in zip(self.results, other.results, strict=False)]
        spread: float = sum([gap * gap for gap in gaps]) ** 0.5
        return sum(gaps) / spread if spread else 0.0


def best_of(trials: list[Trial]) -> Trial:
    """The best of trials that have faced the same guesses. The first wins a tie."""
    return max(trials, key=lambda trial: trial.games_won)


def front_runners(trials: list[Trial]) -> list[Trial]:
    """Drop the moves that are clearly behind, and those that keep turning out just the same."""
    best = best_of(trials)

    def is_a_contender(trial: Trial) -> bool:
        alike = len(best.results) >= ALIKE_AFTER and trial.results == best.results
        return not alike and best.advantage_over(trial) < CLEARLY

    return [trial for trial in trials if trial is best or is_a_contender(trial)]
