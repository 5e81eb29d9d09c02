"""A game in play: what each key means. widgets/scene.py lays it out."""

from enum import Enum, auto
from functools import partial

from fichead_net.board.news import Exchanged, Played
from fichead_net.rules.situation import Situation
from fichead_net.rules.tricks import IllegalMoveError
from fichead_net.screen.pages.log_page import LOG_HINT
from fichead_net.screen.pages.state import Flash, OpenMenu, ScreenState, SecondPress, TablePage
from fichead_net.screen.toolkit.keys import SPACE, Char, Key, Press
from fichead_net.screen.toolkit.paint import Line, Piece, spread
from fichead_net.screen.widgets import scene
from fichead_net.screen.widgets.bars import Hint, enter, escape, header, hotkey, tab
from fichead_net.screen.widgets.cards import Face
from fichead_net.screen.widgets.picker import Picker
from fichead_net.seat.view import Practising, Started, Update, View
from fichead_net.ui import commands
from fichead_net.ui.actions import Action, LocalAction, Manual, PlayCards
from fichead_net.ui.forms import Refusal
from fichead_net.ui.model.table import has_moved_on
from fichead_net.ui.parse_move import is_half_a_move, quoted

NARROW = 70  # columns
SHORT = 14  # lines
KEEPING = "Press Enter again to keep all your cards, or pick some to swap."


class GameFocus(Enum):
    """Where typing goes."""

    CARDS = auto()
    CHAT = auto()


class GamePage(TablePage):
    """A game in play. Only Enter makes a move, and only of cards that are already raised."""

    def __init__(self, model: ScreenState) -> None:
        self._model = model
        self._picker = Picker()
        # The rest of a sentence that was begun in the lobby must not be taken for a move.
        self._focus = GameFocus.CARDS if model.chat.is_empty else GameFocus.CHAT

    def hear(self, before: View, update: Update) -> None:
        view = update.view
        if _outdates_the_choice(update) and not self.unsent():
            self._picker.clear()
        if view.my_turn and view.situation and has_moved_on(before, view):
            self._picker.point_at_playable(view.situation)

    @property
    def is_typing(self) -> bool:
        return self._focus is GameFocus.CHAT or bool(self._picker.typed)

    def unsent(self) -> str:
        typed = self._picker.typed
        return typed if self._picker.holds_prose and not is_half_a_move(typed) else ""

    def press(self, press: Press) -> Action | OpenMenu | None:
        if self._focus is GameFocus.CHAT:
            return self._press_in_chat(press)
        view = self._model.view
        match press:
            case Key.ESCAPE:
                return OpenMenu()
            case Key.TAB:
                self._start_chat()
            case Key.ENTER:
                return self._enter()
            case Char(char) if not self._picker.typed and (command := commands.for_key(char)):
                return command.read("")
            case _:
                self._picker.press(press, view.situation)
        return None

    def _start_chat(self) -> None:
        self._focus = GameFocus.CHAT
        if self._model.chat.is_empty and (words := self.unsent()):
            self._model.chat.editor.set(words)
            self._picker.clear()

    def _press_in_chat(self, press: Press) -> Action | None:
        chat = self._model.chat
        if press is Key.ENTER:
            meant = chat.send()
            self._focus = GameFocus.CARDS
            return meant
        if press in (Key.TAB, Key.ESCAPE):
            self._focus = GameFocus.CARDS
        else:
            chat.editor.press(press)
        return None

    def _enter(self) -> Action | None:
        typed = self._picker.typed
        if commands.is_command(typed):
            self._picker.clear()
            return commands.parse(typed)
        if self._picker.holds_prose:
            return self._offer_as_chat(typed)
        try:
            return self._move(self._model.visit.open_turn())
        except (Refusal, IllegalMoveError):
            self._picker.settle(self._model.view.situation)
            raise

    def _offer_as_chat(self, typed: str) -> Action | None:
        if self._model.offered is SecondPress.SAY:
            said = commands.chat(typed)
            self._picker.clear()
            return said
        offer = f"{quoted(typed)} is not a move. Enter again says it in chat; ctrl-u clears it."
        self._model.message = Flash(offer, "doubt", SecondPress.SAY)
        return None

    def _move(self, situation: Situation) -> PlayCards | None:
        cards = self._picker.choice(situation)
        if cards or self._picker.typed:
            situation.after(cards)
            self._picker.clear()
            return PlayCards(cards)
        # With nothing chosen, Enter only proposes, so a doubled one never makes a second move.
        if not situation.exchanging:
            self._picker.pick_likeliest(situation)
        elif self._model.offered is SecondPress.KEEP_ALL:
            return PlayCards(())
        else:
            self._model.message = Flash(KEEPING, "turn", SecondPress.KEEP_ALL)
        return None

    def paint(self, width: int, height: int) -> list[Line]:
        model = self._model
        view = model.board_view
        # In a practice hand the talk is the teacher's, and it says what to do.
        teaching = (
            model.talk_pane.newest_height(width - scene.side_width(width))
            if isinstance(view, Practising)
            else 0
        )
        teacher_has_the_floor = teaching and view.my_turn and height < SHORT and not model.said
        shown = scene.Scene(
            header=header(view, width),
            table=model.tableau(),
            side=model.paint_side,
            talk=model.talk_pane.paint
            if isinstance(view, Practising)
            else partial(scene.talk_pane, model.talk_pane.paint),
            talk_needs=teaching,
            status=[] if teacher_has_the_floor else self._status(),
            faces=self._faces(),
            entry=lambda room: model.paint_entry(self._entry(room)),
            keys=model.paint_keys(self._hints(width), width),
        )
        return scene.paint(shown, width, height)

    def _faces(self) -> list[Face] | None:
        model = self._model
        if situation := model.view.situation:
            return self._picker.faces(situation, model.visit.wants_move)
        return None if model.hand() is None else []

    def _status(self) -> list[Piece]:
        model = self._model
        said = model.message if model.in_suspense else model.said  # nothing gives the result away
        status = model.status()
        if said is None:
            return [Piece(status.text, status.style)]
        is_refusal = said.style == "bad" and model.visit.wants_move
        prompt = [Piece(f" {status.text}", status.style)] if is_refusal else []
        return [Piece(said.text, said.style), *prompt]

    def _entry(self, width: int) -> Line:
        view = self._model.view
        if self._focus is GameFocus.CHAT:
            return self._model.chat.paint(width)
        prompt = Piece(" > ", "turn" if view.my_turn else "faint")
        line = [prompt, *self._picker.paint(view.situation, width - 4)]
        if does := self._effect_of_enter():
            return spread(line, [Piece(f"✓ {does}: press enter", "good", Key.ENTER)], width)
        return line

    def _effect_of_enter(self) -> str:
        """What Enter would do. Empty unless a legal move has been chosen."""
        try:
            cards = self._picker.choice(self._model.visit.open_turn())
            return self._model.effect_of(cards) if cards or self._picker.typed else ""
        except (Refusal, IllegalMoveError):
            return ""

    def _hints(self, width: int) -> list[Hint]:
        view = self._model.view
        if self._focus is GameFocus.CHAT:
            return [enter("send"), tab("back to the game")]
        always = [tab("chat"), LOG_HINT, hotkey(Manual.RULES), escape("menu")]
        if isinstance(view, Practising):
            del always[0]  # there is no one to chat to
        if not view.playing:
            return [*self._model.review_key, *always]
        exchanging = view.situation is not None and view.situation.exchanging
        do_it = enter("swap" if exchanging else "play")
        if width < NARROW:  # there is room only for what is wanted now
            return [Hint("←→ space", "pick", SPACE), do_it, always[-1]] if view.my_turn else always
        hints = [Hint("←→", "move"), Hint("space", "pick", SPACE), do_it]
        if view.hints:
            hints.append(hotkey(LocalAction.HINT))
        return hints + always


def _outdates_the_choice(update: Update) -> bool:
    """Whether a new game has begun, or the stand-in has made the move that was being chosen."""
    view = update.view
    for event in update.events:
        match event:
            case Started() if view.board and not view.board.results:
                return True
            case Played() | Exchanged() if event.stand_in and event.seat == view.seat:
                return True
    return False
