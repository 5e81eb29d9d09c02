"""Choosing cards, by the arrow keys, the mouse or typing. Each way shows in the other."""

from contextlib import suppress

from fichead_net.rules.cards import Card, Cards, show_ranks
from fichead_net.rules.situation import Situation
from fichead_net.rules.tricks import IllegalMoveError
from fichead_net.screen.toolkit.keys import CardClick, Char, Edit, Key, Press, is_space
from fichead_net.screen.toolkit.paint import CARET, Line, Piece, clip
from fichead_net.screen.widgets.cards import Face
from fichead_net.screen.widgets.editor import Editor
from fichead_net.ui.model.table import held_cards
from fichead_net.ui.parse_move import read_cards, read_words


class Picker:
    """Holds the cards being chosen, as typed text or as picked cards, never both.

    An arrow or a click turns typed cards into picks. Typing drops the picks and starts afresh.
    Text that names no cards, such as a command or chat, is edited like any other line.
    """

    def __init__(self) -> None:
        self._editor = Editor()
        self._picks: Cards = ()
        self._cursor = 0

    @property
    def typed(self) -> str:
        return self._editor.text

    @property
    def holds_prose(self) -> bool:
        """Whether what is typed could not be a move in any hand."""
        return bool(self.typed.strip()) and read_words(self.typed) is None

    def choice(self, situation: Situation) -> Cards:
        """The cards typed or picked. Raises IllegalMoveError unless the text names held cards."""
        if self.typed:
            return read_cards(self.typed, situation)
        return tuple(card for card in self._picks if card in situation.holding)

    def clear(self) -> None:
        self._pick(())

    def settle(self, situation: Situation | None) -> None:
        """Keep typed cards as picks, so that typing again starts afresh."""
        self._pick(self._raised(situation) if situation else ())

    def point_at_playable(self, situation: Situation) -> None:
        playable = [one.card for one in held_cards(situation, my_turn=True) if not one.why_not]
        if self._under_cursor(situation) not in playable:
            self._cursor = situation.holding.index(min(playable))

    def pick_likeliest(self, situation: Situation) -> None:
        plays = situation.legal_plays()
        self._pick(plays[0] if len(plays) == 1 else (self._under_cursor(situation),))

    def press(self, press: Press, situation: Situation | None) -> None:
        if situation and situation.holding and self._points(press):
            self._point(press, situation)
        elif self.typed:
            self._editor.press(press)
        elif press is Key.BACKSPACE:
            self._pick(self._picks[:-1])
        elif not is_space(press):
            self._editor.press(press)
            if self.typed or press is Edit.KILL_TO_START:
                self._picks = ()

    def faces(self, situation: Situation, my_turn: bool) -> list[Face]:
        raised = self._raised(situation)
        cursor = None
        if situation.holding and (my_turn or raised) and not self.typed:
            cursor = self._under_cursor(situation)
        return [
            Face(card, raised=card in raised, cursor=card == cursor, barred=bool(why_not))
            for card, why_not in held_cards(situation, my_turn=my_turn)
        ]

    def paint(self, situation: Situation | None, width: int) -> Line:
        """The choice as a line of text."""
        if self.typed or situation is None:
            return self._editor.paint(width)
        ranks_picked = Piece(show_ranks(self._raised(situation)))
        return clip([ranks_picked, Piece("", CARET), Piece(" ")], width)

    def _raised(self, situation: Situation) -> Cards:
        with suppress(IllegalMoveError):
            return self.choice(situation)
        return ()

    def _points(self, press: Press) -> bool:
        """Whether the press is about the cards, and not about the text."""
        if self.holds_prose:
            return False
        if is_space(press):
            return not self.typed
        return isinstance(press, CardClick) or press in (Key.LEFT, Key.RIGHT, Key.UP, Key.DOWN)

    def _under_cursor(self, situation: Situation) -> Card:
        self._cursor = min(self._cursor, len(situation.holding) - 1)  # the hand shrinks
        return situation.holding[self._cursor]

    def _point(self, press: Press, situation: Situation) -> None:
        holding = situation.holding
        picks = set(self._raised(situation))
        card = self._under_cursor(situation)
        match press:
            case Key.LEFT:
                self._cursor = (self._cursor - 1) % len(holding)
            case Key.RIGHT:
                self._cursor = (self._cursor + 1) % len(holding)
            case Key.UP:
                picks.add(card)
            case Key.DOWN:
                picks.discard(card)
            case CardClick(clicked) if clicked in holding:
                self._cursor = holding.index(clicked)
                picks ^= {clicked}
            case Char():  # the space bar
                picks ^= {card}
        self._pick(tuple(sorted(picks)))

    def _pick(self, cards: Cards) -> None:
        self._picks = cards
        self._editor.set("")
