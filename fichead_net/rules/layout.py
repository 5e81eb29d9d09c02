"""A hand with every card known: the open table's view, and everyone's once the hand is closed."""

from msgspec import Struct

from fichead_net.rules.cards import Cards, without
from fichead_net.rules.game import Game
from fichead_net.rules.hand import Hand, Trick
from fichead_net.rules.situation import Situation


class Layout(Struct, frozen=True):
    game: Game
    hand: Hand
    deck: Cards  # top card first
    holdings: tuple[Cards, ...]  # by seat, like the discards
    discards: tuple[Cards, ...]

    @classmethod
    def deal(cls, game: Game, deck: Cards) -> "Layout":
        hand, seats = game.deal(), range(len(game.scores))
        holdings = tuple(
            tuple(sorted([deck[place] for place in hand.dealt_to(seat)]))
            if seat in hand.order
            else ()
            for seat in seats
        )
        return cls(game, hand, deck, holdings, ((),) * len(seats))

    def situation(self, seat: int) -> Situation:
        return Situation(self.game, self.hand, seat, self.holdings[seat], self.discards[seat])

    def dealt(self, seat: int) -> Cards:
        """In the order that they were dealt."""
        places = self.hand.dealt_to(seat) if seat in self.hand.order else ()
        return tuple(self.deck[place] for place in places)

    def drawn(self, seat: int) -> Cards:
        return tuple(self.deck[place] for place in self.hand.drawn_by(seat))

    def move(self, cards: Cards) -> "Layout":
        """The layout after the seat on turn discards or plays. Raises IllegalMoveError."""
        seat = self.hand.turn
        situation = self.situation(seat)
        hand = situation.after(cards)
        holding, discards = without(situation.holding, cards), self.discards
        if situation.exchanging:
            holding = tuple(sorted([*holding, *(self.deck[at] for at in hand.drawn_by(seat))]))
            discards = (*discards[:seat], cards, *discards[seat + 1 :])
        holdings = (*self.holdings[:seat], holding, *self.holdings[seat + 1 :])
        return Layout(self.game, hand, self.deck, holdings, discards)

    def showdown(self) -> Trick:
        return self.hand.showdown({seat: self.holdings[seat][0] for seat in self.hand.order})
