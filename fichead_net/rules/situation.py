"""A hand as one player knows it, and the moves open to them."""

from msgspec import Struct

from fichead_net.rules.cards import Cards, rank
from fichead_net.rules.game import Game
from fichead_net.rules.hand import Hand, Phase
from fichead_net.rules.tricks import check_held, check_play, covers, legal_plays

STAND_IN_DISCARDS = range(7, 12)  # too high to finish on, too low to cover with


def stand_in_discard(holding: Cards, most: int) -> Cards:
    """What the stand-in discards: sevens to jacks, lowest first, as far as the stock allows."""
    return tuple(card for card in holding if rank(card) in STAND_IN_DISCARDS)[:most]


class Situation(Struct, frozen=True):
    """All that one seat may know. A bot, a screen or a strategy is given this and no more.

    >>> from fichead_net.rules.cards import from_codes, show_ranks
    >>> game = Game.start(players=2, dealer=1)
    >>> hand = game.deal().exchange(0).exchange(0).play(from_codes("QC"))
    >>> mine = Situation(game, hand, seat=1, holding=from_codes("2C 5D 5H 9S JS KC AD"))
    >>> [show_ranks(play) for play in mine.legal_plays()]
    ['2', 'K', 'A']
    """

    game: Game
    hand: Hand
    seat: int
    holding: Cards  # sorted
    discarded: Cards = ()  # by this seat, in this hand

    @property
    def exchanging(self) -> bool:
        return self.hand.phase is Phase.EXCHANGE

    @property
    def lowest(self) -> Cards:
        """As many of the lowest cards as the trick takes, or one on lead."""
        count = len(self.hand.to_beat) or 1
        return self.holding[:count]

    def legal_plays(self) -> list[Cards]:
        """A legal play for each choice of ranks, lowest first. Not for use during the exchange."""
        return legal_plays(self.holding, self.hand.to_beat, self.game.rules)

    def after(self, move: Cards) -> Hand:
        """The hand after this seat discards or plays `move`. Raises IllegalMoveError."""
        if self.exchanging:
            check_held(move, self.holding)
            return self.hand.exchange(len(move))
        check_play(move, self.holding, self.hand.to_beat, self.game.rules)
        return self.hand.play(move)

    def stand_in_move(self) -> Cards:
        """The move for an absent player. It is fixed by the protocol, so that it can be audited.

        It leads its highest card. It covers as cheaply as it can with anything but its lowest
        cards, and failing that plays those.
        """
        if self.exchanging:
            return stand_in_discard(self.holding, self.hand.max_discard)
        best = self.hand.to_beat
        if not best:
            return self.holding[-1:]
        lowest = self.lowest
        for play in self.legal_plays():
            if play != lowest and covers(play, best):
                return play
        return lowest
