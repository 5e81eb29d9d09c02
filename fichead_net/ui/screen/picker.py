"""Choosing cards, by the arrow keys, the mouse or typing. Each way shows in the other."""

from contextlib import suppress

from fichead_net.rules.cards import Cards, code, ranks, show_ranks
from fichead_net.rules.situation import Situation
from fichead_net.rules.tricks import IllegalMoveError
from fichead_net.ui.screen.cards import Face
from fichead_net.ui.screen.form import Field
from fichead_net.ui.typed import read_cards


class Picker:
    def __init__(self) -> None:
        self.field = Field()
        self._cursor = 0
        self._picked: Cards = ()
        self._typing = False

    def clear(self) -> None:
        self._pick(())

    def settle(self, situation: Situation | None) -> None:
        """Keep typed cards as picks, so that typing again starts afresh."""
        self._pick(self.picked(situation) if situation else ())

    def picked(self, situation: Situation) -> Cards:
        if not self._typing:
            return tuple(card for card in self._picked if card in situation.holding)
        with suppress(IllegalMoveError):
            return read_cards(self.field.text, situation)
        return ()

    def typed(self, situation: Situation | None) -> str:
        """The choice as text that names the very cards that were picked."""
        if self._typing or situation is None:
            return self.field.text
        return " ".join(map(code, self.picked(situation)))

    def point_at(self, situation: Situation) -> None:
        """Put the cursor on a card that can be played."""
        playable = _playable(situation)
        if self._at(situation) not in playable:
            self._cursor = situation.holding.index(min(playable))

    def pick_likeliest(self, situation: Situation) -> None:
        plays = situation.legal_plays()
        self._pick(plays[0] if len(plays) == 1 else (self._at(situation),))

    def press(self, key: str, situation: Situation | None) -> None:
        moving = key in ("left", "right", "up", "down") or key.startswith("card:")
        command = self.field.text.startswith("/")
        if situation and situation.holding and not command and (moving or self._picks(key)):
            self._point(key, situation)
        elif len(key) == 1 and not self._typing:
            self._typing = key != " "
            self.field.set(key.strip())
        elif key == "backspace" and not self._typing:
            self._pick(self._picked[:-1])
        else:
            self.field.press(key)
            self._typing = self._typing and bool(self.field.text)
            self._picked *= bool(self.field.text)

    def faces(self, situation: Situation, my_turn: bool) -> list[Face]:
        picked, playable = self.picked(situation), _playable(situation) if my_turn else None
        cursor = self._at(situation) if (my_turn or picked) and not self._typing else None
        return [
            Face(
                card, card in picked, card == cursor, playable is not None and card not in playable
            )
            for card in situation.holding
        ]

    def _picks(self, key: str) -> bool:
        return key == " " and not self._typing

    def _at(self, situation: Situation) -> int:
        self._cursor = max(0, min(self._cursor, len(situation.holding) - 1))
        return situation.holding[self._cursor] if situation.holding else -1

    def _point(self, key: str, situation: Situation) -> None:
        picked = set(self.picked(situation))
        if key in ("left", "right"):
            self._at(situation)
            self._cursor = (self._cursor + (1 if key == "right" else -1)) % len(situation.holding)
        else:
            self._cursor = int(key[5:]) if key.startswith("card:") else self._cursor
            card = {self._at(situation)}
            picked = (
                picked | card if key == "up" else picked - card if key == "down" else picked ^ card
            )
        self._pick(tuple(sorted(picked)))

    def _pick(self, cards: Cards) -> None:
        self._picked, self._typing = cards, False
        self.field.set(show_ranks(cards))


def _playable(situation: Situation) -> set[int]:
    if situation.exchanging:
        return set(situation.holding)
    usable = {rank for play in situation.legal_plays() for rank in ranks(play)}
    return {card for card in situation.holding if ranks([card])[0] in usable}
