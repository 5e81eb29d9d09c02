"""Every reason that the coach can give is true of its position.

The check reads the sentence, as a player would. It makes the move on the real engine, with every
card face up, and shares no code with the reasons.
"""

import re
from collections import Counter
from itertools import combinations
from random import Random

import pytest

from fichead_net.bots import reasons
from fichead_net.bots.search import RatedMove, usual_move
from fichead_net.rules.cards import from_codes, rank
from fichead_net.rules.game import Game
from fichead_net.rules.hand import Phase
from fichead_net.rules.situation import Situation
from fichead_net.ui.coaching import advice
from tests.support.games import decisions, random_move

NUMBERS = {"two": 2, "three": 3, "four": 4}
RANKS = {"jack": 11, "queen": 12, "king": 13, "ace": 14} | {str(n): n for n in range(2, 11)}
COSTS = {**{n: n for n in range(2, 11)}, 11: 10, 12: 10, 13: 10, 14: 11}


def read(cards):
    found = []
    for part in re.split(", | and ", cards):
        *count, name = part.split()
        found += [RANKS[name[:-1]]] * NUMBERS[count[0]] if count else [RANKS[name]]
    return found


class Facts:
    """What one move really does."""

    def __init__(self, layout, move):
        self.before = layout
        self.after = layout.move(move)
        self.seat = layout.hand.turn
        self.score = layout.game.scores[self.seat]
        self.exchange = layout.hand.phase is Phase.EXCHANGE
        self.leading = not self.exchange and layout.hand.trick is None
        self.held = [rank(card) for card in layout.holdings[self.seat]]
        self.gone = [rank(card) for card in move]
        self.kept = [rank(card) for card in layout.holdings[self.seat] if card not in move]
        self.to_come = len(self.after.holdings[self.seat])

    def keeps(self, cards):
        return not Counter(cards) - Counter(self.kept)

    def sheds(self, cards):
        return not Counter(cards) - Counter(self.gone) and not set(cards) & set(self.kept)

    def leads_next(self, layout):
        return layout.hand.phase is Phase.PLAY and layout.hand.tricks[-1].best.seat == self.seat

    def ends_lowest(self, cards):
        plays = self.before.situation(self.seat).legal_plays()
        ends = [self.before.move(play).holdings[self.seat] for play in plays]
        return cards == self.kept == [min(rank(end[0]) for end in ends if len(end) == 1)]

    def cannot_be_covered(self):
        """Not by any cards that the rivals hold, or for all that the seat can tell, might."""
        layout = self.after
        trick = layout.hand.trick
        mine = {layout.deck[place] for place in self.before.hand.places(self.seat)}
        shown = {card for play in layout.hand.plays for card in play.cards}
        hidden = sorted(rank(card) for card in set(layout.deck) - mine - shown)
        answers = set(combinations(hidden[-8:], len(self.gone)))
        covered = any(all(a >= b for a, b in zip(one, self.gone, strict=True)) for one in answers)
        while layout.hand.trick:
            layout = layout.move(layout.situation(layout.hand.turn).legal_plays()[-1])
        return trick is not None and not covered and self.leads_next(layout)


CLAIMS = {
    "leaves your (.+) for the last trick, the lowest that you can": Facts.ends_lowest,
    "keeps your lowest card, the (.+), for the last trick": lambda f, cards: (
        f.keeps(cards) and cards == f.held[:1]
    ),
    "keeps your (.+) for the last trick, where the highest card loses": lambda f, cards: (
        f.keeps(cards) and cards == f.held[:1] and cards[0] <= 5
    ),
    "gets rid of your (.+), which could put you out of the game": lambda f, cards: (
        f.sheds(cards)
        and cards[0] == f.held[-1]
        and f.score + COSTS[cards[0]] >= 22
        and all(f.score + COSTS[one] < 22 for one in f.kept)
    ),
    r"gets rid of your (.+), which could cost you (\d+) points": lambda f, cards, cost: (
        f.sheds(cards) and cards[0] == f.held[-1] and COSTS[cards[0]] == int(cost)
    ),
    "gets rid of your (.+), too high to end on and too low to cover much": lambda f, cards: (
        f.sheds(cards) and all(5 < one < 12 for one in cards)
    ),
    r"makes the others cover your (.+) or give up their (\w+) lowest": lambda f, cards, count: (
        f.leading and cards == f.gone and NUMBERS[count] == len(cards)
    ),
    "makes the others cover your (.+) or give up their lowest": lambda f, cards: (
        f.leading and cards == f.gone and len(cards) == 1
    ),
    "takes the trick, so you lead next": lambda f: (
        not f.exchange and f.after.hand.trick is None and f.leads_next(f.after)
    ),
    "cannot be covered, so you lead next": Facts.cannot_be_covered,
    "keeps your (.+), to cover with later instead of losing a low card": lambda f, cards: (
        f.keeps(cards) and min(cards) >= 12 and f.to_come > 1
    ),
    "keeps your (.+) to lead together, which forces low cards out of the others": lambda f, cards: (
        f.keeps(cards) and len(set(cards)) == 1 and 1 < len(cards) < f.to_come
    ),
    "keeps your (.+), so that being forced low still leaves you a low card": lambda f, cards: (
        f.keeps(cards) and max(cards) <= 5 and f.to_come > 1
    ),
    "spends your (.+), a danger at the end, while you hold another card as high": lambda f, cards: (
        cards[0] in f.gone and f.kept[-1] >= cards[0]
    ),
    "empties the stock, so no one after you can swap": lambda f: (
        f.after.hand.stock == 0 and len(f.after.hand.exchanges) < len(f.after.hand.order)
    ),
}


def weigh(words, facts):
    """Which claim the words make, and whether it holds."""
    for pattern, holds in CLAIMS.items():
        if found := re.fullmatch(pattern, words):
            cards = [read(one) for one in found.groups()[:1]]
            return pattern, holds(facts, *cards, *found.groups()[1:])
    raise AssertionError(f"No check is known for: {words}")


def check_reasons(games):
    rng = Random(15)
    made = Counter()
    for _ in range(games):
        for layout in decisions(rng):
            situation = layout.situation(layout.hand.turn)
            moves = [random_move(situation, rng), random_move(situation, rng)]
            for move, other in (moves, (usual_move(situation), moves[0])):
                why = advice.why(situation, move, other)
                for words in why.split(". And it ") if why else ():
                    claim, holds = weigh(words, Facts(layout, move))
                    assert holds, (words, layout.holdings, move)
                    made[claim] += 1
    return made


@pytest.mark.slow
def test_every_kind_of_reason_is_given_and_each_is_true_of_its_position():
    assert set(check_reasons(games=25)) == set(CLAIMS)


@pytest.mark.slow
def test_reasons_are_true_over_many_more_games():
    assert min(check_reasons(games=400).values()) > 20


@pytest.mark.parametrize(
    ("name", "fault"),
    [("_unseen", lambda situation: (0, 1, 2, 3)), ("OUT_AT", 20), ("HIGH", range(9, 15))],
)
def test_a_false_reason_is_caught(monkeypatch, name, fault):
    monkeypatch.setattr(reasons, name, fault)
    with pytest.raises(AssertionError):
        check_reasons(games=25)


def following(holding, led):
    game = Game.start(players=2, dealer=1)
    hand = game.deal().exchange(0).exchange(0).play(from_codes(led))
    return Situation(game, hand, 1, from_codes(holding))


def test_a_hint_gives_its_reason_first_and_then_says_what_the_odds_are_of():
    situation = following("2C 5D 5H 6S 7S 8C 9D", "9C")
    options = [
        RatedMove(from_codes("9D"), 0.6, 0.21),
        RatedMove(from_codes("2C"), 0.4, 0.55, behind=9),
    ]
    assert advice.hint(situation, options) == [
        "Hint: play 9. It keeps your 2 for the last trick, where the highest card loses. "
        "And it takes the trick, so you lead next.",
        "Chance of losing this hand: 21% if you play 9, 55% if you play 2.",
    ]


def test_a_move_that_risks_the_hand_for_the_game_is_given_the_odds_of_the_game():
    situation = following("2C 5D 5H 6S 7S 8C 9D", "9C")
    options = [RatedMove(from_codes("9D"), 0.6, 0.31), RatedMove(from_codes("2C"), 0.5, 0.24)]
    odds = advice.hint(situation, options)[1]
    assert odds == "Chance of winning the game: 60% if you play 9, 50% if you play 2."


def test_where_no_merit_can_be_named_the_gain_is_in_the_odds_or_it_is_close():
    game = Game.start(players=2, dealer=1)
    exchange = Situation(game, game.deal(), 0, from_codes("2C 2D 3C 4C KC AC AD"))
    options = [RatedMove(from_codes("4C KC"), 0.6, 0.2), RatedMove(from_codes("KC"), 0.5, 0.3)]
    assert advice.hint(exchange, options)[0] == "Hint: swap 4 K. It is close."
    options[1] = RatedMove(from_codes("KC"), 0.5, 0.3, behind=9)
    assert advice.hint(exchange, options)[0] == "Hint: swap 4 K. It loses this hand less often."


def test_a_forced_move_has_no_odds():
    situation = following("2C 5D 5H 6S 7S 8C 9D", "AC")
    said = advice.hint(situation, [RatedMove(from_codes("2C"), 0.5, 0.5)])
    assert said == ["Hint: play 2. It is your only legal play."]
