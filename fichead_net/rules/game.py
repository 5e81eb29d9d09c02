"""The game between hands: the scores, who is out, who deals how many, and who has won."""

from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from fichead_net.rules.cards import ACE, PACK, Card, Cards, points, rank, without
from fichead_net.rules.hand import Hand, Phase, Play, Trick, losers
from fichead_net.rules.house import HouseRule, HouseRules

MIN_PLAYERS = 2
MAX_PLAYERS = 6
OUT_AT = 22  # points
FOLD_COST = points(ACE)  # the most that playing on could cost, so that folding never pays
FIRST_HAND_SIZE = 7
HOUSE_MINIMUM = 5  # cards in a hand, under the five-card-minimum rule

DrawRounds = tuple[tuple[Play, ...], ...]


def draw_for_dealer(deck: Sequence[Card], players: int) -> tuple[int, DrawRounds]:
    """The first dealer, and each round of cards that was drawn to find them.

    The highest card deals, and those who tie for it draw again. If they tie through the whole
    deck, the first of them deals.

    >>> from fichead_net.rules.cards import from_codes
    >>> dealer, rounds = draw_for_dealer(from_codes("KC 3D KS 4C 9H"), players=3)
    >>> dealer, len(rounds)
    (2, 2)
    """
    tied = list(range(players))
    rounds = []
    top = 0
    while len(tied) > 1 and top + len(tied) <= len(deck):
        drawn = tuple(Play(seat, (deck[top + place],)) for place, seat in enumerate(tied))
        rounds.append(drawn)
        top += len(tied)
        highest = max(rank(play.cards[0]) for play in drawn)
        tied = [play.seat for play in drawn if rank(play.cards[0]) == highest]
    return tied[0], tuple(rounds)


class Game(Struct, frozen=True):
    """All that one hand passes on to the next. Seats count from 0, and play goes upward.

    >>> hand = Game.start(players=3, dealer=1).deal()
    >>> hand.order, hand.size, hand.stock
    ((2, 0, 1), 7, 31)
    """

    rules: HouseRules
    scores: tuple[int, ...]  # by seat
    live: tuple[int, ...]  # the seats that are not out
    dealer: int  # who may be out, and then deals but takes no cards
    size: int = FIRST_HAND_SIZE  # of the next hand, if the pack allows
    scoring_cards: Cards = ()  # each lost a hand, and stays in front of its loser
    hands_played: int = 0
    winners: tuple[int, ...] = ()  # empty until the game is over

    @classmethod
    def start(cls, players: int, dealer: int, rules: HouseRules = ()) -> "Game":
        return cls(rules, (0,) * players, tuple(range(players)), dealer)

    @property
    def pack(self) -> Cards:
        """The cards that the next hand is shuffled from."""
        return without(PACK, self.scoring_cards)

    def deal(self) -> Hand:
        """The next hand as it begins. Which cards go where is for a Layout to say."""
        # From the dealer's left: first the seats above the dealer's, then round to the dealer.
        order = tuple(sorted(self.live, key=lambda seat: (seat <= self.dealer, seat)))
        cards = len(PACK) - len(self.scoring_cards)
        least = HOUSE_MINIMUM if HouseRule.FIVE_CARD_MINIMUM in self.rules else 0
        size = min(max(self.size, least), cards // len(order))
        stock = cards - size * len(order)
        return Hand(
            number=self.hands_played + 1,
            dealer=self.dealer,
            order=order,
            size=size,
            stock=stock,
            left=size,
            turn=order[0],
            phase=Phase.EXCHANGE if stock else Phase.PLAY,
        )

    def score(self, showdown: Trick, leaving: Collection[int] = ()) -> "Game":
        """The game after a hand. Seats that are `leaving` go out whatever their score."""
        lost = {play.seat: play.cards[0] for play in losers(showdown)}
        cost = points(rank(showdown.best.cards[0]))
        scores = list(self.scores)
        for seat in lost:
            scores[seat] += cost
        scored = replace(
            self,
            scores=tuple(scores),
            scoring_cards=(*self.scoring_cards, *lost.values()),
            dealer=showdown.best.seat,
            size=cost,  # the losing card also says how many to deal next
            hands_played=self.hands_played + 1,
        )
        return scored.put_out(leaving)

    def fold(self, seat: int, leaving: Collection[int] = ()) -> "Game":
        """The game after `seat` folds a hand: as if it had lost with an ace, but keeps no card.

        >>> folded = Game.start(players=3, dealer=0).fold(1)
        >>> folded.scores, folded.dealer, folded.size, len(folded.pack)
        ((0, 11, 0), 1, 11, 52)
        """
        scores = list(self.scores)
        scores[seat] += FOLD_COST
        scored = replace(
            self,
            scores=tuple(scores),
            dealer=seat,
            size=FOLD_COST,
            hands_played=self.hands_played + 1,
        )
        return scored.put_out(leaving)

    def put_out(self, leaving: Collection[int]) -> "Game":
        """Put out those on 22 or more and those who are leaving, and see if anyone has won."""
        stayed = [seat for seat in self.live if seat not in leaving]
        live = tuple(seat for seat in stayed if self.scores[seat] < OUT_AT)
        ended_early = HouseRule.FIRST_OUT in self.rules and live != self.live
        if len(live) > 1 and not ended_early:
            return replace(self, live=live)
        # Those who went out just now still count, so a game that puts everyone out has a winner.
        # One who left can win only if they all left.
        finalists = stayed or self.live
        lowest = min(self.scores[seat] for seat in finalists)
        winners = tuple(seat for seat in finalists if self.scores[seat] == lowest)
        return replace(self, live=live, winners=winners)
