"""OpenSpiel's ISMCTS bot as a rival in the arena.

It searches the tricks, with its stock random rollouts. To be fair to it, its guesses respect the
floor that a "lowest cards" play sets, and it is lent the `normal` bot's exchange.
"""

from contextlib import suppress
from copy import copy
from functools import lru_cache
from random import Random
from types import SimpleNamespace

import numpy
import pyspiel
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

from fichead_net.bots.belief import Belief
from fichead_net.bots.playout import answer_with
from fichead_net.bots.search import TimeUp, usual_move
from fichead_net.rules.cards import ACE, Cards, Ranks, club, of_ranks, points, ranks
from fichead_net.rules.situation import Situation
from fichead_net.rules.tricks import legal_plays

EXPLORATION = 1.0
# All that the bot asks of a game, so no game need be registered with OpenSpiel.
KIND = SimpleNamespace(
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
)
GAME = SimpleNamespace(get_type=lambda: KIND)
PLAYS: list[Ranks] = []  # OpenSpiel's actions are numbers: indexes into this


@lru_cache(None)
def action_for(play: Ranks) -> int:
    """A play is numbered when it is first seen, and the cache then keeps that number."""
    PLAYS.append(play)
    return len(PLAYS) - 1


@lru_cache(200_000)
def actions_for(holding: Ranks, best: Ranks) -> list[int]:
    plays = legal_plays(tuple(map(club, holding)), tuple(map(club, best)), rules=())
    return [action_for(ranks(play)) for play in plays]


class State:
    """The rest of a hand, with the methods that OpenSpiel calls. Players are counted by place."""

    def __init__(self, situation: Situation, holdings: list[Ranks]) -> None:
        hand = situation.hand
        self.holdings = holdings
        self.best = ranks(hand.to_beat)
        self.turn = hand.order.index(hand.turn)
        self.winner = hand.order.index(hand.trick.best.seat) if hand.trick else self.turn
        self.played = len(hand.trick.plays) if hand.trick else 0  # to the open trick
        self.history: tuple[int, ...] = ()

    def get_game(self) -> SimpleNamespace:
        return GAME

    def clone(self) -> "State":
        twin = copy(self)
        twin.holdings = self.holdings.copy()
        return twin

    def current_player(self) -> int:
        return self.turn

    def information_state_string(self) -> tuple[Ranks, tuple[int, ...]]:
        """It is used only as a key, so it need not be a string."""
        return self.holdings[self.turn], self.history

    def is_chance_node(self) -> bool:
        return False

    def is_terminal(self) -> bool:
        return not self.played and len(self.holdings[self.turn]) == 1

    def legal_actions(self, player: int = 0) -> list[int]:
        return actions_for(self.holdings[self.turn], self.best)

    def apply_action(self, action: int) -> None:
        play = PLAYS[action]
        _, kept, covered = answer_with(play, self.holdings[self.turn], self.best)
        self.holdings[self.turn] = kept
        if covered:
            self.best = play
            self.winner = self.turn
        self.history += (int(action),)
        self.played += 1
        self.turn = (self.turn + 1) % len(self.holdings)
        if self.played == len(self.holdings):  # the trick is over, and its winner leads
            self.played = 0
            self.turn = self.winner
            self.best = ()

    def returns(self) -> list[float]:
        """For each player, the others' mean loss less their own, where an ace costs 1."""
        highest = max(self.holdings)
        loss = points(highest[0]) / points(ACE)
        costs = [loss if last == highest else 0.0 for last in self.holdings]
        return [(sum(costs) - cost) / (len(costs) - 1) - cost for cost in costs]


def ismcts_move(situation: Situation, rng: Random, time_up: TimeUp) -> Cards:
    """The play that the bot favours when its time is up."""
    if situation.exchanging or len(situation.legal_plays()) == 1:
        return usual_move(situation)
    belief = Belief(situation, impressions={})

    def guess() -> State:
        return State(situation, belief.plain_guess(rng))

    def guess_in_time(state: State, player: int) -> State:
        if time_up() and bot._root_node.total_visits > 0:
            raise TimeoutError  # the bot counts simulations, and has no clock of its own
        return guess()

    dice = numpy.random.RandomState(rng.getrandbits(32))
    evaluator = RandomRolloutEvaluator(random_state=dice)
    bot = ISMCTSBot(GAME, evaluator, EXPLORATION, max_simulations=10**9, random_state=dice)
    bot.set_resampler(guess_in_time)
    root = guess()
    with suppress(TimeoutError):
        bot.run_search(root)
    action, _ = max(bot.get_final_policy(root, bot._root_node), key=lambda choice: choice[1])
    return of_ranks(situation.holding, PLAYS[action])
