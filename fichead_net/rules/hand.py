"""One hand as everyone at the table sees it: whose turn, how many cards, what was played."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from fichead_net.rules.cards import Card, Cards, count_cards, rank
from fichead_net.rules.tricks import IllegalMoveError, covers, is_lead


class Phase(StrEnum):
    """The parts of a hand, in order. At the showdown each holds one card, so no one chooses."""

    EXCHANGE = "exchange"
    PLAY = "play"
    SHOWDOWN = "showdown"


class Exchange(Struct, frozen=True):
    """A seat discarded and drew `count` cards. Which ones is not public."""

    seat: int
    count: int


class Play(Struct, frozen=True):
    """The cards that one seat put into a trick."""

    seat: int
    cards: Cards


class Trick(Struct, frozen=True):
    """The plays so far, from the lead on, and the one that is winning."""

    plays: tuple[Play, ...]
    best: Play

    def add(self, play: Play) -> "Trick":
        """The trick with one more play. Of equal plays, the later is best."""
        best = play if covers(play.cards, self.best.cards) else self.best
        return Trick((*self.plays, play), best)


class Hand(Struct, frozen=True):
    """The public state of a hand. It holds no hidden card, so any seat or spectator may have it.

    >>> from fichead_net.rules.cards import from_codes
    >>> from fichead_net.rules.game import Game
    >>> hand = Game.start(players=2, dealer=1).deal().exchange(3).exchange(0)
    >>> hand = hand.play(from_codes("6C 6D")).play(from_codes("6H 7C"))
    >>> hand.turn, hand.left  # seat 1 covered, and so leads
    (1, 5)
    """

    number: int  # from 1
    dealer: int
    order: tuple[int, ...]  # the live seats, from the dealer's left
    size: int  # the cards dealt to each seat
    stock: int  # the cards left to draw
    left: int  # the cards that each seat held when this trick began
    turn: int  # at the showdown, the seat that shows first
    phase: Phase
    exchanges: tuple[Exchange, ...] = ()
    tricks: tuple[Trick, ...] = ()  # those that are complete
    trick: Trick | None = None  # the open one; None until someone leads

    @property
    def to_beat(self) -> Cards:
        """The best play so far. Empty when the seat on turn is to lead."""
        return self.trick.best.cards if self.trick else ()

    @property
    def max_discard(self) -> int:
        """The most cards that the seat on turn may swap, which the stock limits."""
        return min(self.size, self.stock)

    @property
    def tricks_so_far(self) -> tuple[Trick, ...]:
        """The complete tricks, and then the open one if there is one."""
        return (*self.tricks, self.trick) if self.trick else self.tricks

    @property
    def plays(self) -> list[Play]:
        """Every play of this hand, in order."""
        return [play for trick in self.tricks_so_far for play in trick.plays]

    def played_by(self, seat: int) -> Cards:
        cards: Cards = ()
        for trick in self.tricks_so_far:
            for play in trick.plays:
                if play.seat == seat:
                    cards += play.cards
        return cards

    def held_by(self, seat: int) -> int:
        """How many cards `seat` holds now."""
        return self.size - len(self.played_by(seat)) if seat in self.order else 0

    def after(self, seat: int) -> int:
        """The live seat on the left of `seat`."""
        return self.order[(self.order.index(seat) + 1) % len(self.order)]

    def dealt_to(self, seat: int) -> range:
        """The places in the deck, counted from the top, that were dealt to `seat`."""
        return range(self.order.index(seat), self.size * len(self.order), len(self.order))

    def drawn_by(self, seat: int) -> range:
        """The places in the deck that `seat` drew from the stock."""
        top = self.size * len(self.order)
        for exchange in self.exchanges:
            if exchange.seat == seat:
                return range(top, top + exchange.count)
            top += exchange.count
        return range(0)

    def places(self, seat: int) -> tuple[int, ...]:
        """Every place in the deck that `seat` has had a card from."""
        return (*self.dealt_to(seat), *self.drawn_by(seat))

    def exchange(self, count: int) -> "Hand":
        """The hand after the seat on turn discards and draws `count` cards."""
        if self.phase is not Phase.EXCHANGE:
            raise IllegalMoveError("The exchange is over.")
        if count > self.max_discard:
            raise IllegalMoveError(
                f"You can swap only {count_cards(self.max_discard)}: no more are left."
            )
        exchanges = (*self.exchanges, Exchange(self.turn, count))
        hand = replace(self, exchanges=exchanges, stock=self.stock - count)
        # Once the stock is gone, those who have yet to exchange lose their chance.
        if hand.stock and len(exchanges) < len(self.order):
            return replace(hand, turn=self.after(self.turn))
        return replace(hand, turn=self.order[0], phase=Phase.PLAY)

    def play(self, cards: Cards) -> "Hand":
        """The hand after the seat on turn plays. Only what everyone can see is checked here."""
        if self.phase is not Phase.PLAY:
            raise IllegalMoveError("No trick is being played.")
        play = Play(self.turn, cards)
        if self.trick is None and is_lead(cards, self.left):
            trick = Trick((play,), play)
        elif self.trick is not None and len(cards) == len(self.to_beat):
            trick = self.trick.add(play)
        else:
            raise IllegalMoveError("Those cards do not fit this trick.")
        if len(trick.plays) < len(self.order):
            return replace(self, trick=trick, turn=self.after(self.turn))
        # Everyone has played, so the trick is over and its winner leads.
        left = self.left - len(cards)
        return replace(
            self,
            trick=None,
            tricks=(*self.tricks, trick),
            turn=trick.best.seat,
            left=left,
            phase=Phase.PLAY if left > 1 else Phase.SHOWDOWN,
        )

    def showdown(self, last_cards: Mapping[int, Card]) -> Trick:
        """The last trick. Its best play is the next dealer's."""
        start = self.order.index(self.turn)
        seats = self.order[start:] + self.order[:start]
        first, *others = (Play(seat, (last_cards[seat],)) for seat in seats)
        trick = Trick((first,), first)
        for play in others:
            trick = trick.add(play)
        return trick


def losers(showdown: Trick) -> list[Play]:
    """Everyone who showed the highest rank. Rank decides, not points: K is above Q."""
    highest = rank(showdown.best.cards[0])
    return [play for play in showdown.plays if rank(play.cards[0]) == highest]
