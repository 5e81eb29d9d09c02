"""The expert's search: try each move against the same guesses at the hidden cards."""

from collections.abc import Callable, Iterator
from itertools import combinations
from operator import ge
from random import Random

from msgspec import Struct

from fichead_net.bots import heuristics
from fichead_net.bots.belief import Belief, Guess
from fichead_net.bots.playout import Policy, answer_with, play_out
from fichead_net.bots.stakes import Stakes
from fichead_net.rules.cards import Cards, Rank, Ranks, of_ranks, ranks
from fichead_net.rules.house import HouseRule
from fichead_net.rules.situation import Situation

SOLVED_WITH = 3  # head to head with this few cards, every holding of the rival's is counted
ROUND = 24  # guesses between looks at which moves have fallen behind
MOST_GUESSES = 1500
MOST_MOVES = 24
CLEARLY = 2.3  # standard errors
# The usual move is kept unless another is ahead by this many standard errors.
DOUBT_IN_PLAY, DOUBT_IN_EXCHANGE = 0.3, 1.0

TimeUp = Callable[[], bool]


class Option(Struct, frozen=True):
    move: Cards
    winning: float  # a rough chance of winning the game
    losing_hand: float


class Trial:
    """One move's results so far."""

    def __init__(self, move: Ranks, holding: Ranks) -> None:
        self.move, self.rest = move, answer_with(move, holding, ())[1]
        self.results: list[float] = []
        self.weight = self.won = self.lost = 0.0

    def add(self, worth: tuple[float, bool], weight: float = 1.0) -> None:
        self.results.append(worth[0])
        self.weight += weight
        self.won += weight * worth[0]
        self.lost += weight * worth[1]

    def lead_over(self, other: "Trial") -> float:
        """In standard errors, over the guesses that both have faced."""
        gaps = [mine - theirs for mine, theirs in zip(self.results, other.results, strict=False)]
        spread: float = sum([gap * gap for gap in gaps]) ** 0.5
        return sum(gaps) / spread if spread else 0.0


def usual_move(situation: Situation) -> Cards:
    """What the rules of thumb do."""
    hand, holding = situation.hand, ranks(situation.holding)
    if situation.exchanging:
        move = heuristics.discard(heuristics.habits_for(len(hand.order)), holding, hand.max_discard)
    else:
        last = hand.trick is not None and len(hand.trick.plays) == len(hand.order) - 1
        move = _player(situation)[holding, ranks(hand.to_beat), last][0]
    return of_ranks(situation.holding, move)


def _player(situation: Situation) -> Policy:
    habits = heuristics.habits_for(len(situation.hand.order))
    return Policy(habits, HouseRule.MUST_COVER in situation.game.rules)


class Search:
    def __init__(self, situation: Situation, rng: Random, also: Cards | None = None) -> None:
        """`also` is a move to weigh whether or not it looks promising."""
        self.situation, self.rng, self.hand = situation, rng, situation.hand
        self.me = self.hand.order.index(situation.seat)
        self.players = [_player(situation)] * len(self.hand.order)
        self.belief = Belief(situation, self.players[0])
        self.stakes = Stakes(situation.game, self.hand, situation.seat)
        usual = ranks(usual_move(situation))
        others = self._discards(usual) if situation.exchanging else self._plays()
        moves = dict.fromkeys([usual, *([] if also is None else [ranks(also)]), *others])
        self.trials = [Trial(move, self.belief.mine) for move in list(moves)[:MOST_MOVES]]

    def best_move(self, time_up: TimeUp) -> Cards:
        if len(self.trials) == 1:
            return self._cards(self.trials[0])
        if self._solved():
            return self._cards(
                max(self.trials, key=lambda trial: round(trial.won / trial.weight, 9))
            )
        usual, running = self.trials[0], self.trials
        for count, (guess, rest) in enumerate(self.belief.guesses(self.rng), 1):
            self._try(running, guess, rest)
            if count % ROUND == 0:
                running = _front_runners(running, count)
            if len(running) == 1 or count == MOST_GUESSES or time_up():
                break
        best = max(running, key=lambda trial: trial.won)
        doubt = DOUBT_IN_EXCHANGE if self.situation.exchanging else DOUBT_IN_PLAY
        return self._cards(best if usual not in running or best.lead_over(usual) > doubt else usual)

    def options(self, time_up: TimeUp) -> list[Option]:
        """Every move that was weighed, best first. None is dropped early, so the odds compare."""
        if not self._solved():
            for count, (guess, rest) in enumerate(self.belief.guesses(self.rng), 1):
                self._try(self.trials, guess, rest)
                if count == MOST_GUESSES or time_up():
                    break
        found = [Option(self._cards(t), t.won / t.weight, t.lost / t.weight) for t in self.trials]
        return sorted(found, key=lambda option: -round(option.winning, 9))

    def _cards(self, trial: Trial) -> Cards:
        return of_ranks(self.situation.holding, trial.move)

    def _solved(self) -> bool:
        """Weigh a short ending exactly. The rules of thumb play the last two cards perfectly."""
        if len(self.players) > 2 or self.hand.left > SOLVED_WITH or self.situation.exchanging:
            return False
        for guess, weight in self.belief.every_guess():
            self._try_plays(self.trials, guess, weight)
        return self.trials[0].weight > 0

    def _plays(self) -> list[Ranks]:
        return [ranks(play) for play in self.situation.legal_plays()]

    def _discards(self, usual: Ranks) -> Iterator[Ranks]:
        """The usual discard with a change of mind about one card, one set, or two cards."""
        holding = self.belief.mine
        kept = answer_with(usual, holding, ())[1]
        changes = [(rank,) * n for rank in sorted(set(holding)) for n in (1, holding.count(rank))]
        edges = [*kept[1:3], *kept[-2:]], [*usual[:1], *usual[-2:]]
        for change in [*changes, *(pair for edge in edges for pair in combinations(edge, 2))]:
            if all(change.count(rank) <= kept.count(rank) for rank in change):
                more = tuple(sorted(usual + change))
                if len(more) <= self.hand.max_discard:
                    yield more
                elif usual and len(change) == 1:  # the stock is short, so one must stay instead
                    yield from (tuple(sorted(swap + change)) for swap in (usual[1:], usual[:-1]))
            if all(change.count(rank) <= usual.count(rank) for rank in change):
                yield answer_with(change, usual, ())[1]

    def _try(self, trials: list[Trial], guess: Guess, rest: list[Rank]) -> None:
        if self.situation.exchanging:
            self._try_discards(trials, guess, rest)
        else:
            self._try_plays(trials, guess)

    def _try_plays(self, trials: list[Trial], guess: Guess, weight: float = 1.0) -> None:
        me, players, trick = self.me, self.players, self.hand.trick
        best, turn = ranks(self.hand.to_beat), (me + 1) % len(players)
        due = len(players) - 1 - (len(trick.plays) if trick else 0)
        winner = self.hand.order.index(trick.best.seat) if trick else me
        for trial in trials:
            holdings = guess.copy()
            holdings[me] = trial.rest
            if all(map(ge, trial.move, best)):
                play_out(players, holdings, turn, trial.move, me, due)
            else:
                play_out(players, holdings, turn, best, winner, due)
            trial.add(self.stakes[tuple(holdings)], weight)

    def _try_discards(self, trials: list[Trial], guess: Guess, rest: list[Rank]) -> None:
        at_large, chance = self.belief.at_large, self.rng.random
        self.rng.shuffle(rest)
        stock = sorted(rest, key=lambda rank: chance() > at_large[rank])[: self.hand.stock]
        by_count: dict[int, Guess] = {}
        for trial in trials:
            count = len(trial.move)
            if count not in by_count:
                by_count[count] = self._later_exchanges(guess, stock[count:])
            holdings = by_count[count].copy()
            holdings[self.me] = tuple(sorted([*trial.rest, *stock[:count]]))
            trial.add(self.stakes[tuple(play_out(self.players, holdings, 0, (), 0, 0))])

    def _later_exchanges(self, guess: Guess, stock: list[Rank]) -> Guess:
        """They draw from the bottom, so that what I discard changes their cards least."""
        holdings = guess.copy()
        for place in range(self.me + 1, len(guess)):
            gone = heuristics.discard(self.players[0].habits, guess[place], len(stock))
            kept = answer_with(gone, guess[place], ())[1]
            holdings[place] = tuple(sorted([*kept, *(stock.pop() for _ in gone)]))
        return holdings


def _front_runners(running: list[Trial], guesses: int) -> list[Trial]:
    """Drop the moves that are clearly behind, and those that keep turning out just the same."""
    best = max(running, key=lambda trial: trial.won)
    return [
        trial
        for trial in running
        if trial is best
        or (
            best.lead_over(trial) < CLEARLY
            and (guesses < 4 * ROUND or trial.results != best.results)
        )
    ]
