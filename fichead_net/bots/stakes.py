"""What the end of a hand is worth to one seat, as a share of winning the game."""

from msgspec import Struct

from fichead_net.rules.cards import Ranks, club
from fichead_net.rules.game import OUT_AT, Game
from fichead_net.rules.hand import Hand

TYPICAL_LOSS = 8  # points

LastCards = tuple[Ranks, ...]  # a holding of one card for each place
Ending = tuple[Ranks | bool, ...]  # the losing card, and then whether each place showed it


class Aftermath(Struct, frozen=True):
    """How one ending of the hand leaves the seat."""

    winning: float  # a rough chance of winning the game
    lost_hand: bool


class Stakes:
    """Scores the endings of one hand for one seat. Each is scored once, and then remembered."""

    def __init__(self, game: Game, hand: Hand, seat: int) -> None:
        self._game = game
        self._hand = hand
        self._seat = seat
        # Many endings differ only in cards that did not lose, so they share an outcome.
        self._known: dict[Ending, Aftermath] = {}

    def outcome(self, last_cards: LastCards) -> Aftermath:
        highest = max(last_cards)
        ending: Ending = (highest, *[last == highest for last in last_cards])
        if ending not in self._known:
            self._known[ending] = self._score(last_cards)
        return self._known[ending]

    def _score(self, last_cards: LastCards) -> Aftermath:
        # The rules engine does the scoring, so house rules count here too.
        by_seat = dict(zip(self._hand.order, last_cards, strict=True))
        cards = {seat: club(last[0]) for seat, last in by_seat.items()}
        game = self._game.score(self._hand.showdown(cards))
        return Aftermath(prospects(game, self._seat), by_seat[self._seat] == max(last_cards))


def prospects(game: Game, seat: int) -> float:
    """A rough chance of winning: shares go by the square of the losses that each can still take.

    >>> game = Game(rules=(), scores=(2, 18), live=(0, 1), dealer=0)
    >>> prospects(game, seat=0)
    0.9
    """
    if game.winners:
        return 1 / len(game.winners) if seat in game.winners else 0.0
    shares = {one: ((OUT_AT - game.scores[one]) / TYPICAL_LOSS + 0.5) ** 2 for one in game.live}
    return shares.get(seat, 0) / sum(shares.values())
