"""The game between hands: the scores, who is out, who deals how many, and who has won."""

from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from fichead_net.rules.cards import PACK, Card, Cards, points, rank, without
from fichead_net.rules.hand import Hand, Phase, Play, Trick, losers
from fichead_net.rules.house import HouseRule, HouseRules

MIN_PLAYERS, MAX_PLAYERS = 2, 6
OUT_AT = 22
FIRST_HAND_SIZE = 7
HOUSE_MINIMUM = 5

DrawRounds = tuple[tuple[Play, ...], ...]


def draw_for_dealer(deck: Sequence[Card], players: int) -> tuple[int, DrawRounds]:
    """The first dealer, and each round of cards that was drawn to find them."""
    tied, rounds, top = list(range(players)), [], 0
    while len(tied) > 1 and top + len(tied) <= len(deck):
        drawn = tuple(Play(seat, (deck[top + turn],)) for turn, seat in enumerate(tied))
        rounds.append(drawn)
        top += len(tied)
        highest = max(rank(play.cards[0]) for play in drawn)
        tied = [play.seat for play in drawn if rank(play.cards[0]) == highest]
    return tied[0], tuple(rounds)


class Game(Struct, frozen=True):
    rules: HouseRules
    scores: tuple[int, ...]
    live: tuple[int, ...]
    dealer: int
    size: int = FIRST_HAND_SIZE  # of the next hand, if the pack allows
    scoring_cards: Cards = ()
    hands_played: int = 0
    winners: tuple[int, ...] = ()

    @classmethod
    def start(cls, players: int, dealer: int, rules: HouseRules = ()) -> "Game":
        return cls(rules, (0,) * players, tuple(range(players)), dealer)

    @property
    def pack(self) -> Cards:
        return without(PACK, self.scoring_cards)

    def deal(self) -> Hand:
        order = tuple(sorted(self.live, key=lambda seat: (seat <= self.dealer, seat)))
        cards = len(PACK) - len(self.scoring_cards)
        least = HOUSE_MINIMUM if HouseRule.FIVE_CARD_MINIMUM in self.rules else 0
        size = min(max(self.size, least), cards // len(order))
        stock = cards - size * len(order)
        phase = Phase.EXCHANGE if stock else Phase.PLAY
        return Hand(self.hands_played + 1, self.dealer, order, size, stock, size, order[0], phase)

    def score(self, showdown: Trick, leaving: Collection[int] = ()) -> "Game":
        """The game after a hand. Seats that are `leaving` go out whatever their score."""
        lost = {play.seat: play.cards[0] for play in losers(showdown)}
        cost = points(rank(showdown.best.cards[0]))
        return replace(
            self,
            scores=tuple(old + cost * (seat in lost) for seat, old in enumerate(self.scores)),
            scoring_cards=(*self.scoring_cards, *lost.values()),
            dealer=showdown.best.seat,
            size=cost,
            hands_played=self.hands_played + 1,
        ).put_out(leaving)

    def put_out(self, leaving: Collection[int]) -> "Game":
        """Put out those on 22 or more and those who are leaving, and see if anyone has won."""
        stayed = [seat for seat in self.live if seat not in leaving]
        live = tuple(seat for seat in stayed if self.scores[seat] < OUT_AT)
        ended_early = HouseRule.FIRST_OUT in self.rules and live != self.live
        if len(live) > 1 and not ended_early:
            return replace(self, live=live)
        finalists = stayed or self.live
        lowest = min(self.scores[seat] for seat in finalists)
        winners = tuple(seat for seat in finalists if self.scores[seat] == lowest)
        return replace(self, live=live, winners=winners)
