"""The expert's search: try each move against the same guesses at the hidden cards.

A guess gives every rival a holding and a style. Each move is made, everyone finishes the hand in
their style, and the ending is scored. Every player in a playout still sees only their own cards,
so the search does not count on knowing later what it cannot know.

The only chance comes from `rng`, and the only clock is `time_up`. So a seed and a clock that counts
how often it is asked repeat a search exactly.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import combinations
from math import inf
from random import Random

from msgspec import Struct

from fichead_net.bots import heuristics
from fichead_net.bots.belief import Belief, Guess, never
from fichead_net.bots.belief import TimeUp as TimeUp
from fichead_net.bots.fitted import POINT, sensible_plays, weights_for
from fichead_net.bots.holdings import ranks_cover, remainder
from fichead_net.bots.playout import Policy, play_out, policy_for
from fichead_net.bots.stakes import Aftermath, Stakes
from fichead_net.bots.trials import Trial, best_of, front_runners
from fichead_net.rules.cards import Cards, Rank, Ranks, of_ranks, ranks
from fichead_net.rules.hand import Hand
from fichead_net.rules.house import HouseRule
from fichead_net.rules.situation import Situation

SOLVED_WITH = 3  # head to head with this few cards, every holding of the rival's is counted
ROUND = 24  # guesses between looks at which moves have fallen behind
MOST_GUESSES = 1500  # for odds
MOST_IN_A_RACE = 600  # moves that are still level after this many differ too little to matter
MOST_MOVES = 24
HOPELESS = 4 * POINT  # a bot spends no time on a play that the weights put this far behind
SURE = 0.9  # an impression from which a rival is taken to play by the rules of thumb
DIGITS = 9  # chances that agree this far differ only by rounding, so the earlier move is preferred

# The fitted move is kept unless another is ahead by this many standard errors. The best of many
# noisy results tends to have been lucky.
DOUBT = 0.3


class RatedMove(Struct, frozen=True):
    """A move, and how it fared in a search."""

    move: Cards
    winning: float  # a rough chance of winning the game
    losing_hand: float  # the chance of losing this hand
    behind: float = 0  # the best move, in standard errors; infinite if nothing was left to chance


def usual_move(situation: Situation) -> Cards:
    """What the rules of thumb do."""
    hand = situation.hand
    holding = ranks(situation.holding)
    if situation.exchanging:
        move = heuristics.discard(heuristics.habits_for(len(hand.order)), holding, hand.max_discard)
    else:
        move, _, _ = policy_for(situation)[holding, ranks(hand.to_beat), _plays_last(hand)]
    return of_ranks(situation.holding, move)


def fitted_move(situation: Situation) -> Cards:
    """What the fitted style does. It is the expert's move when there is no time to search."""
    hand = situation.hand
    holding = ranks(situation.holding)
    weights = weights_for(len(hand.order))
    if situation.exchanging:
        move = weights.discard(holding, hand.max_discard)
    else:
        must_cover = HouseRule.MUST_COVER in situation.game.rules
        move = weights.play(holding, ranks(hand.to_beat), _plays_last(hand), must_cover)
    return of_ranks(situation.holding, move)


def _plays_last(hand: Hand) -> bool:
    return hand.trick is not None and len(hand.trick.plays) == len(hand.order) - 1


class Search:
    """One decision's search. Ask it for `best_move` or for `options`, once."""

    def __init__(
        self,
        situation: Situation,
        rng: Random,
        also: Cards | None = None,
        impressions: Mapping[int, float] | None = None,
    ) -> None:
        """`also` is a move that `options` weighs whether or not it looks promising."""
        self._situation = situation
        self._hand = situation.hand
        self._rng = rng
        self._also = also
        self._impressions = impressions or {}
        self._me = self._hand.order.index(situation.seat)
        self._best = ranks(self._hand.to_beat)
        self._fitted_move = fitted_move(situation)
        self._stakes = Stakes(situation.game, self._hand, situation.seat)
        self.belief = Belief(situation, self._impressions)

    @cached_property
    def trials(self) -> list[Trial]:
        """The moves that `options` weighs, each once."""
        situation = self._situation
        fitted = ranks(self._fitted_move)
        moves = [fitted, ranks(usual_move(situation))]
        if situation.exchanging:
            moves += _discards_near(fitted, self.belief.mine, self._hand.max_discard)
        else:
            moves += self._promising_plays()
            moves += [ranks(play) for play in situation.legal_plays()]
        moves = list(dict.fromkeys(moves))[:MOST_MOVES]
        return [Trial(move, self.belief.mine) for move in moves]

    def best_move(self, time_up: TimeUp) -> Cards:
        """The best move found. It asks `time_up` before every small step, and stops at a yes.

        The exchange is mostly left to the weights, which were fitted to far more deals than a
        search has time for. But that was in self-play, and against the rules of thumb a search
        does better.
        """
        if time_up():
            return self._fitted_move
        if self._situation.exchanging:
            if self._all_play_by_thumb():
                return self._cards(self._race(self.trials, time_up))
            return self._fitted_move
        trials = [Trial(play, self.belief.mine) for play in self._promising_plays()]
        if len(trials) == 1:
            return self._fitted_move
        if not self._is_short():
            return self._cards(self._race(trials, time_up))
        if self._solve(trials, time_up):
            return self._cards(max(trials, key=lambda trial: round(trial.winning, DIGITS)))
        return self._fitted_move

    def options(self, time_up: TimeUp) -> list[RatedMove]:
        """Every move that was weighed, best first.

        None is dropped early, so the odds compare. `time_up` is asked once after each guess.
        """
        trials = list(self.trials)
        if self._also is not None and all(one.move != ranks(self._also) for one in trials):
            trials.append(Trial(ranks(self._also), self.belief.mine))
        is_exact = self._is_short() and self._solve(trials, never)
        if not is_exact:
            for count, (guess, left_over) in enumerate(self.belief.guesses(self._rng), 1):
                policies = self.belief.styles_for(guess, self._rng)
                self._try(trials, guess, policies, left_over, never)
                if count == MOST_GUESSES or time_up():
                    break
        # The best is never `also`, so that asking about a move cannot change the answer.
        best = max(self.trials, key=lambda one: round(one.winning, DIGITS))

        def option(trial: Trial) -> RatedMove:
            gap = round(best.winning - trial.winning, DIGITS)
            behind = (inf if gap > 0 else 0) if is_exact else best.advantage_over(trial)
            return RatedMove(self._cards(trial), trial.winning, trial.losing_hand, behind)

        trials.sort(key=lambda one: (one is not best, -round(one.winning, DIGITS)))
        return [option(trial) for trial in trials]

    def _all_play_by_thumb(self) -> bool:
        chances = [self._impressions.get(rival.seat, 0) for rival in self.belief.rivals]
        return min(chances) >= SURE

    def _promising_plays(self) -> list[Ranks]:
        """The fitted move, and then the other sensible plays that are not hopeless."""
        mine = self.belief.mine
        weights = weights_for(len(self._hand.order))
        last = _plays_last(self._hand)
        plays = [ranks(self._fitted_move)]
        plays += sensible_plays(mine, self._best, self.belief.policies.fitted.must_cover)
        worth = {play: weights.worth(play, mine, self._best, last) for play in plays}
        return [play for play in worth if worth[play] > worth[plays[0]] - HOPELESS]

    def _cards(self, trial: Trial) -> Cards:
        return of_ranks(self._situation.holding, trial.move)

    def _race(self, trials: list[Trial], time_up: TimeUp) -> Trial:
        """Race the moves against each other.

        Moves are dropped as they fall behind, which leaves more guesses for the close ones.
        """
        fitted = trials[0]
        running = trials
        for count, (guess, left_over) in enumerate(self.belief.guesses(self._rng, time_up), 1):
            policies = self.belief.styles_for(guess, self._rng)
            if not self._try(running, guess, policies, left_over, time_up):
                break
            if count % ROUND == 0 and not time_up():
                running = front_runners(running)
            if len(running) == 1 or count == MOST_IN_A_RACE:
                break
        best = best_of(running)
        too_few = len(best.results) < ROUND
        if too_few or (fitted in running and best.advantage_over(fitted) <= DOUBT):
            return fitted
        return best

    def _is_short(self) -> bool:
        """Whether this ending can be weighed exactly. The last two cards play themselves."""
        short = len(self._hand.order) == 2 and self._hand.left <= SOLVED_WITH
        return short and not self._situation.exchanging

    def _solve(self, trials: list[Trial], time_up: TimeUp) -> bool:
        """Try every holding that the rival could have, and say whether that was done."""
        for guess, policies, weight in self.belief.every_guess():
            outcomes = (self._after_play(trial, guess, policies) for trial in trials)
            if not _add_all(trials, outcomes, time_up, weight):
                return False
        return trials[0].weight > 0

    def _try(
        self,
        trials: list[Trial],
        guess: Guess,
        policies: list[Policy],
        left_over: list[Rank],
        time_up: TimeUp,
    ) -> bool:
        """Play every trial against one guess, or none if time runs out. Gives whether it did."""
        if self._situation.exchanging:
            outcomes = self._after_discards(trials, guess, policies, left_over)
        else:
            outcomes = (self._after_play(trial, guess, policies) for trial in trials)
        return _add_all(trials, outcomes, time_up)

    def _after_play(self, trial: Trial, guess: Guess, policies: list[Policy]) -> Aftermath:
        me = self._me
        trick = self._hand.trick
        played = len(trick.plays) if trick else 0
        due = len(policies) - played - 1  # after my play
        turn = (me + 1) % len(policies)
        holdings = guess.copy()
        holdings[me] = trial.kept
        if trick is None or ranks_cover(trial.move, self._best):
            play_out(policies, holdings, turn, trial.move, me, due)
        else:
            winner = self._hand.order.index(trick.best.seat)
            play_out(policies, holdings, turn, self._best, winner, due)
        return self._stakes.outcome(tuple(holdings))

    def _after_discards(
        self, trials: list[Trial], guess: Guess, policies: list[Policy], left_over: list[Rank]
    ) -> Iterator[Aftermath]:
        stock = self._guess_stock(left_over)
        by_count: dict[int, Guess] = {}  # the others' draws depend only on how many I take
        for trial in trials:
            count = len(trial.move)
            if count not in by_count:
                by_count[count] = self._later_exchanges(guess, policies, stock[count:])
            holdings = by_count[count].copy()
            holdings[self._me] = tuple(sorted([*trial.kept, *stock[:count]]))
            play_out(policies, holdings)
            yield self._stakes.outcome(tuple(holdings))

    def _guess_stock(self, left_over: list[Rank]) -> list[Rank]:
        """Guess the stock's order from the cards in no one's hand. Likely discards go last."""
        not_discarded = self.belief.not_discarded
        chance = self._rng.random
        self._rng.shuffle(left_over)
        ordered = sorted(left_over, key=lambda rank: chance() > not_discarded[rank])
        return ordered[: self._hand.stock]

    def _later_exchanges(self, guess: Guess, policies: list[Policy], stock: list[Rank]) -> Guess:
        """Make the later seats' exchanges, from the bottom, so mine changes theirs least."""
        holdings = guess.copy()
        for place in range(self._me + 1, len(guess)):
            discarded = policies[place].style.discard(guess[place], len(stock))
            drawn = [stock.pop() for _ in discarded]
            holdings[place] = tuple(sorted([*remainder(guess[place], discarded), *drawn]))
        return holdings


def _add_all(
    trials: list[Trial], outcomes: Iterator[Aftermath], time_up: TimeUp, weight: float = 1.0
) -> bool:
    """Work out each trial's outcome while there is time, and add all of them or none."""
    found = []
    for _ in trials:
        if time_up():
            return False
        found.append(next(outcomes))
    for trial, outcome in zip(trials, found, strict=True):
        trial.add(outcome, weight)
    return True


def _discards_near(usual: Ranks, holding: Ranks, most: int) -> Iterator[Ranks]:
    """The usual discard, with one change of mind. There are far too many discards to try all.

    >>> sorted(set(_discards_near(usual=(8,), holding=(2, 8, 14), most=3)))
    [(), (2, 8), (2, 8, 14), (8, 14)]
    """
    kept = remainder(holding, usual)
    for change in _changes_of_mind(holding, kept, usual):
        if _is_within(change, kept):  # discard these as well
            if len(usual) + len(change) <= most:
                yield tuple(sorted(usual + change))
            elif usual and len(change) == 1:  # the stock is short, so one must stay instead
                yield tuple(sorted(usual[1:] + change))
                yield tuple(sorted(usual[:-1] + change))
        if _is_within(change, usual):  # keep these after all
            yield remainder(usual, change)


def _changes_of_mind(holding: Ranks, kept: Ranks, discarded: Ranks) -> Iterator[Ranks]:
    """Other discards to try: one card, one set, or two cards that were near the line."""
    for rank in sorted(set(holding)):
        yield (rank,)
        yield (rank,) * holding.count(rank)
    yield from combinations(kept[1:3] + kept[-2:], 2)
    yield from combinations(discarded[:1] + discarded[-2:], 2)


def _is_within(some: Ranks, holding: Ranks) -> bool:
    return all(some.count(rank) <= holding.count(rank) for rank in some)
