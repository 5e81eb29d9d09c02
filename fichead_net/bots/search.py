"""The expert's search: try each move against the same guesses at the hidden cards.

A guess gives every rival a holding. Each move is made, the rules of thumb finish the hand for all
the players, and the ending is scored. Every player in a playout still sees only their own cards,
so the search does not count on knowing later what it cannot know.

The only chance comes from `rng`, and the only clock is `time_up`, which is asked once after each
guess. So a seed and a number of guesses repeat a search exactly.
"""

from collections.abc import Callable, Iterator
from itertools import combinations
from random import Random

from msgspec import Struct

from fichead_net.bots import heuristics
from fichead_net.bots.belief import Belief, Guess
from fichead_net.bots.playout import play_out, policy_for, ranks_cover, remainder
from fichead_net.bots.stakes import Stakes
from fichead_net.bots.trials import Trial, best_of, front_runners
from fichead_net.rules.cards import Cards, Rank, Ranks, of_ranks, ranks
from fichead_net.rules.situation import Situation

SOLVED_WITH = 3  # head to head with this few cards, every holding of the rival's is counted
ROUND = 24  # guesses between looks at which moves have fallen behind
MOST_GUESSES = 1500
MOST_MOVES = 24
DIGITS = 9  # chances that agree this far differ only by rounding, so the earlier move is preferred

# The usual move is kept unless another is ahead by this many standard errors. The best of many
# noisy results tends to have been lucky, and the exchange has the most moves and the most noise.
DOUBT_IN_PLAY = 0.3
DOUBT_IN_EXCHANGE = 1.0

TimeUp = Callable[[], bool]


class Option(Struct, frozen=True):
    """A move, and how it fared in a search."""

    move: Cards
    winning: float  # a rough chance of winning the game
    losing_hand: float  # the chance of losing this hand


def usual_move(situation: Situation) -> Cards:
    """What the rules of thumb do."""
    hand = situation.hand
    holding = ranks(situation.holding)
    if situation.exchanging:
        move = heuristics.discard(heuristics.habits_for(len(hand.order)), holding, hand.max_discard)
    else:
        last = hand.trick is not None and len(hand.trick.plays) == len(hand.order) - 1
        move, _, _ = policy_for(situation)[holding, ranks(hand.to_beat), last]
    return of_ranks(situation.holding, move)


class Search:
    """One decision's search. Ask it for `best_move` or for `options`, once."""

    def __init__(self, situation: Situation, rng: Random, also: Cards | None = None) -> None:
        """`also` is a move to weigh whether or not it looks promising."""
        self._situation = situation
        self._hand = situation.hand
        self._rng = rng
        self._me = self._hand.order.index(situation.seat)
        self._policy = policy_for(situation)
        self._policies = [self._policy] * len(self._hand.order)
        self._belief = Belief(situation, self._policy)
        self._stakes = Stakes(situation.game, self._hand, situation.seat)
        self.trials = [Trial(move, self._belief.mine) for move in self._candidates(also)]

    def best_move(self, time_up: TimeUp) -> Cards:
        """Moves are dropped as they fall behind, which leaves more guesses for the close ones."""
        usual = self.trials[0]
        if len(self.trials) == 1:
            return self._cards(usual)
        if self._solve():
            return self._cards(max(self.trials, key=lambda trial: round(trial.winning, DIGITS)))
        running = self.trials
        for count, (guess, left_over) in enumerate(self._belief.guesses(self._rng), 1):
            self._try(running, guess, left_over)
            if count % ROUND == 0:
                running = front_runners(running)
            if len(running) == 1 or count == MOST_GUESSES or time_up():
                break
        best = best_of(running)
        doubt = DOUBT_IN_EXCHANGE if self._situation.exchanging else DOUBT_IN_PLAY
        if usual in running and best.advantage_over(usual) <= doubt:
            return self._cards(usual)
        return self._cards(best)

    def options(self, time_up: TimeUp) -> list[Option]:
        """Every move that was weighed, best first. None is dropped early, so the odds compare."""
        if not self._solve():
            for count, (guess, left_over) in enumerate(self._belief.guesses(self._rng), 1):
                self._try(self.trials, guess, left_over)
                if count == MOST_GUESSES or time_up():
                    break
        found = [Option(self._cards(one), one.winning, one.losing_hand) for one in self.trials]
        return sorted(found, key=lambda option: -round(option.winning, DIGITS))

    def _candidates(self, also: Cards | None) -> list[Ranks]:
        """The moves to try, each once, with the usual one first."""
        situation = self._situation
        usual = ranks(usual_move(situation))
        moves = [usual]
        if also is not None:
            moves.append(ranks(also))
        if situation.exchanging:
            moves += _discards_near(usual, self._belief.mine, self._hand.max_discard)
        else:
            moves += [ranks(play) for play in situation.legal_plays()]
        return list(dict.fromkeys(moves))[:MOST_MOVES]

    def _cards(self, trial: Trial) -> Cards:
        return of_ranks(self._situation.holding, trial.move)

    def _solve(self) -> bool:
        """Weigh a short ending exactly, and say whether this was one.

        The rules of thumb play the last two cards perfectly, so nothing is lost in the playouts.
        """
        short = len(self._hand.order) == 2 and self._hand.left <= SOLVED_WITH
        if not short or self._situation.exchanging:
            return False
        for guess, weight in self._belief.every_guess():
            self._try_plays(self.trials, guess, weight)
        return self.trials[0].weight > 0

    def _try(self, trials: list[Trial], guess: Guess, left_over: list[Rank]) -> None:
        if self._situation.exchanging:
            self._try_discards(trials, guess, left_over)
        else:
            self._try_plays(trials, guess)

    def _try_plays(self, trials: list[Trial], guess: Guess, weight: float = 1.0) -> None:
        me = self._me
        policies = self._policies
        trick = self._hand.trick
        best = ranks(self._hand.to_beat)
        winner = self._hand.order.index(trick.best.seat) if trick else me
        played = len(trick.plays) if trick else 0
        due = len(policies) - played - 1  # after my play
        turn = (me + 1) % len(policies)
        for trial in trials:
            holdings = guess.copy()
            holdings[me] = trial.kept
            if ranks_cover(trial.move, best):
                play_out(policies, holdings, turn, trial.move, me, due)
            else:
                play_out(policies, holdings, turn, best, winner, due)
            trial.add(self._stakes.outcome(tuple(holdings)), weight)

    def _try_discards(self, trials: list[Trial], guess: Guess, left_over: list[Rank]) -> None:
        stock = self._guess_stock(left_over)
        by_count: dict[int, Guess] = {}  # the others' draws depend only on how many I take
        for trial in trials:
            count = len(trial.move)
            if count not in by_count:
                by_count[count] = self._later_exchanges(guess, stock[count:])
            holdings = by_count[count].copy()
            holdings[self._me] = tuple(sorted([*trial.kept, *stock[:count]]))
            play_out(self._policies, holdings)
            trial.add(self._stakes.outcome(tuple(holdings)))

    def _guess_stock(self, left_over: list[Rank]) -> list[Rank]:
        """The cards in no one's hand are the stock and the discards. Likely discards go last."""
        not_discarded = self._belief.not_discarded
        chance = self._rng.random
        self._rng.shuffle(left_over)
        ordered = sorted(left_over, key=lambda rank: chance() > not_discarded[rank])
        return ordered[: self._hand.stock]

    def _later_exchanges(self, guess: Guess, stock: list[Rank]) -> Guess:
        """They draw from the bottom, so that what I discard changes their cards least."""
        holdings = guess.copy()
        for place in range(self._me + 1, len(guess)):
            discarded = heuristics.discard(self._policy.habits, guess[place], len(stock))
            drawn = [stock.pop() for _ in discarded]
            holdings[place] = tuple(sorted([*remainder(guess[place], discarded), *drawn]))
        return holdings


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
    """Any one card, any whole set, or two of the cards that were close to going the other way."""
    for rank in sorted(set(holding)):
        yield (rank,)
        yield (rank,) * holding.count(rank)
    yield from combinations(kept[1:3] + kept[-2:], 2)
    yield from combinations(discarded[:1] + discarded[-2:], 2)


def _is_within(some: Ranks, holding: Ranks) -> bool:
    return all(some.count(rank) <= holding.count(rank) for rank in some)
