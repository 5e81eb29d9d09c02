"""Fit the weights of the expert's playouts by self-play, into fichead_net/bots/weights.

    python scripts/fit.py

It starts from no weights at all. At each decision of each hand it plays the rest of the hand out
after each of a few moves, and nudges the weights towards the differences in points that it finds.
Better weights make better playouts, which teach better weights. The same arguments give the same
files.
"""

import argparse
import math
import sys
from collections import defaultdict
from pathlib import Path
from random import Random

import click
from features import Draft, Feature, discard_features, play_features
from tune import SIZES, margin_of

from fichead_net.bots import fitted
from fichead_net.bots.fitted import POINT, sensible_plays
from fichead_net.bots.holdings import remainder
from fichead_net.bots.playout import Policy, answer_with, play_out
from fichead_net.rules.cards import PACK, Rank, Ranks, rank

FOLDER = Path(fitted.__file__).with_name("weights")
HEADING = "# Written by scripts/fit.py, and not by hand. fitted.py says what the numbers mean.\n"

HANDS = 200_000  # head to head
CROWD_HANDS = 100_000
CROWDS = (3, 3, 4, 4, 5)  # players; bigger tables shrink to these as people go out
RATE = 0.3 * POINT  # of AdaGrad, under which a weight's steps shrink as its errors add up
CAUTION = 20 * POINT**2  # the squared error that each weight starts with
STEADY_SHARE = 1 / 3  # of the hands; after those the rate falls evenly to nothing
SOFTNESS = 0.2 * POINT  # a move that is this much worse is e times less likely to be made
CURIOSITY = 0.005  # and even the worst is made now and then
SURELY_TRIED = 1 / 6  # a move this likely is always played out; others are sampled
RARELY = 0.05  # how often a discard that seems plain is questioned
ANSWERS_KEPT = 2000


class Learner:
    """One set of weights, and the self-play that improves it."""

    def __init__(self, rng: Random) -> None:
        self.weights = Draft()
        self.rate = RATE
        self._rng = rng
        self._squared_errors: defaultdict[Feature, float] = defaultdict(lambda: CAUTION)
        # Its answers lag a few hands behind the weights, until it next forgets them.
        self._policy = Policy(self.weights, must_cover=False, memory=ANSWERS_KEPT)

    def play_a_hand(self, players: int) -> None:
        deck = [rank(card) for card in self._rng.sample(PACK, len(PACK))]
        size = min(self._rng.choice(SIZES), len(deck) // players)
        holdings = [tuple(sorted(deck[at * size : (at + 1) * size])) for at in range(players)]
        stock = deck[players * size :]
        student = self._rng.randrange(players)
        for place in range(players):
            discarded = self.weights.discard(holdings[place], len(stock))
            if place == student and stock:
                self._study_discard(holdings, place, discarded, stock)
            holdings[place] = exchanged(holdings[place], discarded, stock)
            stock = stock[len(discarded) :]
        self._study_tricks(holdings)

    def _study_discard(
        self, holdings: list[Ranks], me: int, usual: Ranks, stock: list[Rank]
    ) -> None:
        """For each card that is a close call, play the hand with it discarded and with it kept."""
        mine = holdings[me]
        as_usual = self._after_discard(holdings, me, usual, stock)
        for index, card in enumerate(mine):
            features = discard_features(mine, index)
            expected = self.weights.total(features)
            if self._rng.random() > max(math.exp(-abs(expected) / SOFTNESS), RARELY):
                continue
            if expected > 0 and card in usual:
                keeping = remainder(usual, (card,))
                gain = as_usual - self._after_discard(holdings, me, keeping, stock)
            elif len(usual) < len(stock) and card in remainder(mine, usual):
                gain = self._after_discard(holdings, me, (*usual, card), stock) - as_usual
            else:
                continue
            self._nudge(features, (gain - expected) / 2)

    def _after_discard(
        self, holdings: list[Ranks], me: int, discarded: Ranks, stock: list[Rank]
    ) -> float:
        holdings = holdings.copy()
        holdings[me] = exchanged(holdings[me], discarded, stock)
        # The others draw from the bottom, so that what I discard changes their cards least.
        stock = stock[len(discarded) :][::-1]
        for place in range(me + 1, len(holdings)):
            theirs = self.weights.discard(holdings[place], len(stock))
            holdings[place] = exchanged(holdings[place], theirs, stock)
            stock = stock[len(theirs) :]
        return POINT * margin_of(play_out([self._policy] * len(holdings), holdings), me)

    def _study_tricks(self, holdings: list[Ranks]) -> None:
        players = len(holdings)
        winner = 0
        while len(holdings[winner]) > 2:
            leader = winner
            best: Ranks = ()
            for played in range(players):
                turn = (leader + played) % players
                play = self._study_play(holdings, turn, best, winner, due=players - played - 1)
                _, holdings[turn], covered = answer_with(play, holdings[turn], best)
                if covered:
                    best = play
                    winner = turn

    def _study_play(
        self, holdings: list[Ranks], me: int, best: Ranks, winner: int, due: int
    ) -> Ranks:
        """Learn from one decision, and choose a play. `due` plays follow it in this trick."""
        plays = sensible_plays(holdings[me], best, must_cover=False)
        if len(plays) == 1:
            return plays[0]
        features = {play: play_features(play, holdings[me], best, not due) for play in plays}
        expected = {play: self.weights.total(features[play]) for play in plays}
        chances = soft_choice(expected)
        # A sampled move stands for the times that it was passed over, so it counts for more.
        shares = {
            play: max(chance, SURELY_TRIED)
            for play, chance in chances.items()
            if self._rng.random() < chance / SURELY_TRIED
        }
        if len(shares) > 1:
            errors = {
                play: self._after_play(holdings, me, play, best, winner, due) - expected[play]
                for play in shares
            }
            # What all the moves have in common is the luck of the deal, and teaches nothing.
            luck = sum(shares[play] * errors[play] for play in shares) / sum(shares.values())
            for play, share in shares.items():
                self._nudge(features[play], share * (errors[play] - luck))
        return self._rng.choices(plays, list(chances.values()))[0]

    def _after_play(
        self, holdings: list[Ranks], me: int, play: Ranks, best: Ranks, winner: int, due: int
    ) -> float:
        players = len(holdings)
        holdings = holdings.copy()
        _, holdings[me], covered = answer_with(play, holdings[me], best)
        if covered:
            best = play
            winner = me
        play_out([self._policy] * players, holdings, (me + 1) % players, best, winner, due)
        return POINT * margin_of(holdings, me)

    def _nudge(self, features: list[Feature], error: float) -> None:
        by_feature = self.weights.by_feature
        for feature in features:
            self._squared_errors[feature] += error * error
            step = self.rate * error / math.sqrt(self._squared_errors[feature])
            by_feature[feature] = by_feature.get(feature, 0.0) + step


def exchanged(holding: Ranks, discarded: Ranks, stock: list[Rank]) -> Ranks:
    return tuple(sorted([*remainder(holding, discarded), *stock[: len(discarded)]]))


def soft_choice(worths: dict[Ranks, float]) -> dict[Ranks, float]:
    """A chance for each move, which favours the better ones."""
    most = max(worths.values())
    odds = {move: math.exp((worth - most) / SOFTNESS) + CURIOSITY for move, worth in worths.items()}
    total = sum(odds.values())
    return {move: amount / total for move, amount in odds.items()}


def fit(tables: tuple[int, ...], hands: int, seed: int) -> Draft:
    """`tables` has the numbers of players to take in turn."""
    learner = Learner(Random(seed))
    with click.progressbar(range(hands), file=sys.stderr, update_min_steps=100) as bar:
        for hand in bar:
            learner.rate = RATE * min((1 - hand / hands) / (1 - STEADY_SHARE), 1)
            learner.play_a_hand(tables[hand % len(tables)])
    return learner.weights


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--hands", type=int, default=HANDS)
    parser.add_argument("--crowd-hands", type=int, default=CROWD_HANDS, metavar="HANDS")
    parser.add_argument("--seed", type=int, default=22)
    parser.add_argument("--out", type=Path, default=FOLDER, metavar="FOLDER")
    args = parser.parse_args()
    if not args.out.is_dir():
        parser.error(f"there is no folder {args.out}")
    drafts = {
        fitted.HEAD_TO_HEAD: fit((2,), args.hands, args.seed),
        fitted.CROWD: fit(CROWDS, args.crowd_hands, args.seed),
    }
    for name, draft in drafts.items():
        (args.out / name).write_text(HEADING + draft.as_table(), encoding="utf-8")


if __name__ == "__main__":
    main()
