"""A hand as one player knows it, and the moves open to them."""

from msgspec import Struct

from fichead_net.rules.cards import Cards, rank
from fichead_net.rules.game import Game
from fichead_net.rules.hand import Hand, Phase
from fichead_net.rules.tricks import check_held, check_play, covers, legal_plays

STAND_IN_DISCARDS = range(7, 12)  # too high to finish on, too low to cover with


def stand_in_discard(holding: Cards, most: int) -> Cards:
    return tuple(card for card in holding if rank(card) in STAND_IN_DISCARDS)[:most]


class Situation(Struct, frozen=True):
    game: Game
    hand: Hand
    seat: int
    holding: Cards
    discarded: Cards = ()

    @property
    def exchanging(self) -> bool:
        return self.hand.phase is Phase.EXCHANGE

    @property
    def lowest(self) -> Cards:
        return self.holding[: len(self.hand.to_beat) or 1]

    def legal_plays(self) -> list[Cards]:
        return legal_plays(self.holding, self.hand.to_beat, self.game.rules)

    def after(self, move: Cards) -> Hand:
        """The hand after this seat discards or plays `move`. Raises IllegalMoveError."""
        if self.exchanging:
            check_held(move, self.holding)
            return self.hand.exchange(len(move))
        check_play(move, self.holding, self.hand.to_beat, self.game.rules)
        return self.hand.play(move)

    def stand_in_move(self) -> Cards:
        """The move for an absent player. It is fixed by the protocol, so that it can be audited."""
        if self.exchanging:
            return stand_in_discard(self.holding, self.hand.max_discard)
        best = self.hand.to_beat
        if not best:
            return self.holding[-1:]
        others = (play for play in self.legal_plays() if play != self.lowest)
        return next((play for play in others if covers(play, best)), self.lowest)
