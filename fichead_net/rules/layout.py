"""A hand with every card known: the open table's view, and everyone's once the hand is closed."""

from msgspec import Struct

from fichead_net.rules.cards import Cards, without
from fichead_net.rules.game import Game
from fichead_net.rules.hand import Hand, Trick
from fichead_net.rules.situation import Situation


class Layout(Struct, frozen=True):
    """A hand and the deck that it was dealt from. No player may have one while the hand is on.

    >>> from fichead_net.rules.cards import PACK, from_codes, show
    >>> layout = Layout.deal(Game.start(players=2, dealer=1), deck=PACK)
    >>> show(layout.holdings[0])
    '2♣ 2♥ 3♣ 3♥ 4♣ 4♥ 5♣'
    >>> show(layout.move(from_codes("2C 2H")).holdings[0])
    '3♣ 3♥ 4♣ 4♥ 5♣ 5♥ 5♠'
    """

    game: Game  # as it stood before this hand
    hand: Hand
    deck: Cards  # top card first
    holdings: tuple[Cards, ...]  # by seat, each sorted
    discards: tuple[Cards, ...]  # by seat

    @classmethod
    def deal(cls, game: Game, deck: Cards) -> "Layout":
        """Deal a hand from `deck`, which is the game's pack, shuffled."""
        hand = game.deal()
        nothing: tuple[Cards, ...] = ((),) * len(game.scores)
        holdings = list(nothing)
        for seat in hand.order:
            holdings[seat] = tuple(sorted([deck[place] for place in hand.dealt_to(seat)]))
        return cls(game, hand, deck, tuple(holdings), discards=nothing)

    def situation(self, seat: int) -> Situation:
        """The part of this that `seat` may know."""
        return Situation(self.game, self.hand, seat, self.holdings[seat], self.discards[seat])

    def dealt(self, seat: int) -> Cards:
        """A seat's cards, in the order that they were dealt."""
        places = self.hand.dealt_to(seat) if seat in self.hand.order else ()
        return tuple(self.deck[place] for place in places)

    def drawn(self, seat: int) -> Cards:
        """The cards that a seat drew, in order."""
        return tuple(self.deck[place] for place in self.hand.drawn_by(seat))

    def move(self, cards: Cards) -> "Layout":
        """The layout after the seat on turn discards or plays. Raises IllegalMoveError."""
        seat = self.hand.turn
        situation = self.situation(seat)
        hand = situation.after(cards)
        holding = without(situation.holding, cards)
        discards = self.discards
        if situation.exchanging:
            drawn = [self.deck[place] for place in hand.drawn_by(seat)]
            holding = tuple(sorted([*holding, *drawn]))
            discards = (*discards[:seat], cards, *discards[seat + 1 :])
        holdings = (*self.holdings[:seat], holding, *self.holdings[seat + 1 :])
        return Layout(self.game, hand, self.deck, holdings, discards)

    def showdown(self) -> Trick:
        """The last trick, once each seat holds one card."""
        return self.hand.showdown({seat: self.holdings[seat][0] for seat in self.hand.order})
