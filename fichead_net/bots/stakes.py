"""What the end of a hand is worth to one seat, as a share of winning the game."""

from fichead_net.rules.cards import Ranks
from fichead_net.rules.game import OUT_AT, Game
from fichead_net.rules.hand import Hand

TYPICAL_LOSS = 8


class Stakes(dict[tuple[Ranks, ...], tuple[float, bool]]):
    """By everyone's last card, in playing order: my chance of the game, and whether I lost."""

    def __init__(self, game: Game, hand: Hand, seat: int) -> None:
        self.game, self.hand, self.seat = game, hand, seat
        self.by_losers: dict[tuple[int, ...], float] = {}

    def __missing__(self, last: tuple[Ranks, ...]) -> tuple[float, bool]:
        highest = max(last)
        losers = [seat for seat, card in zip(self.hand.order, last, strict=True) if card == highest]
        key = (*highest, *losers)
        if key not in self.by_losers:
            # Any card of a rank will do: the rules engine does the scoring.
            cards = {
                seat: (card[0] - 2) * 4 for seat, card in zip(self.hand.order, last, strict=True)
            }
            self.by_losers[key] = prospects(self.game.score(self.hand.showdown(cards)), self.seat)
        self[last] = worth = self.by_losers[key], self.seat in losers
        return worth


def prospects(game: Game, seat: int) -> float:
    """A rough chance of winning: shares go by the square of the losses that each can still take."""
    if game.winners:
        return (seat in game.winners) / len(game.winners)
    shares = {one: ((OUT_AT - game.scores[one]) / TYPICAL_LOSS + 0.5) ** 2 for one in game.live}
    return shares.get(seat, 0) / sum(shares.values())
