"""What happens in a game, in sentences."""

from collections.abc import Callable, Iterable, Sequence

from fichead_net.board.news import (
    Closed,
    Dealt,
    Drew,
    Ended,
    Exchanged,
    Folded,
    HandResult,
    News,
    Noted,
    Played,
    TrickWon,
)
from fichead_net.reports import explanations
from fichead_net.rules.cards import Card, count_cards, show
from fichead_net.rules.game import FOLD_COST
from fichead_net.rules.hand import Hand, losers
from fichead_net.text import listing

Spell = Callable[[Iterable[Card]], str]


class Narrator:
    """Tells a game to the player in seat `me`, who is "You". `spell` writes the cards."""

    def __init__(self, names: Sequence[str], me: int | None, spell: Spell = show) -> None:
        self._names = names
        self._me = me
        self._spell = spell

    def who(self, *seats: int) -> str:
        names = [self._names[seat] for seat in seats if seat != self._me]
        if self._me in seats:
            names.insert(0, "You")
        return listing(names)

    def says(self, seats: Sequence[int], one: str, many: str) -> str:
        """Who, with the verb that agrees.

        >>> narrator = Narrator(["Ann", "Bob"], me=0)
        >>> narrator.says([0], "wins", "win"), narrator.says([1], "wins", "win")
        ('You win', 'Bob wins')
        """
        singular = len(seats) == 1 and self._me not in seats
        return f"{self.who(*seats)} {one if singular else many}"

    def tell(self, event: News) -> list[str]:
        match event:
            case Drew():
                return [self.draw(event)]
            case Dealt(hand):
                return [self.deal(hand)]
            case Exchanged(seat, count, stand_in):
                did = f"swapped {count_cards(count)}" if count else "kept every card"
                return [f"{self.who(seat)} {did}{_by(stand_in)}."]
            case Played():
                return [self.play(event)]
            case TrickWon(trick):
                best = trick.best
                return [f"{self.who(best.seat)} took the trick with {self._spell(best.cards)}."]
            case Closed():
                return [self._last_cards(event), self.loss(event)]
            case Folded():
                return [self.loss(event)]
            case Ended(game):
                return [f"{self.says(game.winners, 'wins', 'win')} the game!"]
            case Noted(finding):
                return [explanations.note(finding, self._names)]
        return []

    def draw(self, drew: Drew) -> str:
        card = next(play.cards for play in drew.rounds[-1] if play.seat == drew.dealer)
        deals = "deal" if drew.dealer == self._me else "deals"
        return f"{self.who(drew.dealer)} drew the highest card, {self._spell(card)}, and {deals}."

    def deal(self, hand: Hand) -> str:
        return f"Hand {hand.number}: {self.who(hand.dealer)} dealt {hand.size} cards each."

    def play(self, played: Played) -> str:
        if len(played.trick.plays) == 1:
            did = "led"
        elif played.trick.best.seat == played.seat:
            did = "covered with"
        else:
            did = "played low:"
        return f"{self.who(played.seat)} {did} {self._spell(played.cards)}{_by(played.stand_in)}."

    def loss(self, result: HandResult) -> str:
        """Who scored in a hand, and who is out."""
        if isinstance(result, Folded):
            whose = "your" if result.seat == self._me else f"{self._names[result.seat]}'s"
            text = f"The table folded {whose} hand: {FOLD_COST} points."
        else:
            lost = losers(result.showdown)
            seats = [play.seat for play in lost]
            cards = self._spell([play.cards[0] for play in lost])
            points = "points each" if len(seats) > 1 else "points"
            text = f"{self.who(*seats)} lost the hand with {cards}: {result.cost} {points}."
        if out := result.put_out:
            text += f" {self.says(out, 'is', 'are')} out."
        return text

    def _last_cards(self, closed: Closed) -> str:
        plays = closed.showdown.plays
        shown = ", ".join(f"{self.who(play.seat)} {self._spell(play.cards)}" for play in plays)
        return f"Last cards: {shown}."


def _by(stand_in: bool) -> str:
    return " (played by a bot)" if stand_in else ""
