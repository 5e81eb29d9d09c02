"""What an expert has made of each rival so far in a game.

It knows two styles: the rules of thumb, which it can take advantage of, and the fitted style, which
stands for anyone else. An impression is the chance that a rival plays by the rules of thumb.
"""

from collections.abc import Mapping

STRANGER = 0.3  # the impression of someone who has yet to play
DOUBT = 0.05  # never surer than this, since people learn, and seats change hands


class Impressions:
    """Carries what each hand showed into the next. One bot keeps one, and asks it in turn order.

    >>> impressions = Impressions()
    >>> impressions.note(hand_number=1, by_seat={2: 0.8})
    >>> impressions.before(hand_number=1), impressions.before(hand_number=2)
    ({}, {2: 0.8})
    """

    def __init__(self) -> None:
        self._hand_number = 0
        self._before: dict[int, float] = {}
        self._latest: dict[int, float] = {}

    def before(self, hand_number: int) -> Mapping[int, float]:
        """The impressions by seat as this hand began.

        A search weighs the hand's own plays afresh.
        """
        self._turn_to(hand_number)
        return self._before

    def note(self, hand_number: int, by_seat: Mapping[int, float]) -> None:
        """Keep what a search concluded. A later search of the hand has seen more, and overrides."""
        self._turn_to(hand_number)
        for seat, chance in by_seat.items():
            self._latest[seat] = min(max(chance, DOUBT), 1 - DOUBT)

    def _turn_to(self, hand_number: int) -> None:
        if hand_number < self._hand_number:  # a new game, and the seats may be other people's
            self._latest = {}
        if hand_number != self._hand_number:
            self._hand_number = hand_number
            self._before = self._latest.copy()
