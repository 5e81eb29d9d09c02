"""The end of a game: the standings, the talk, and what to do next."""

from fichead_net.screen.pages.log_page import LOG_HINT
from fichead_net.screen.pages.state import Flash, OpenMenu, ScreenState, TablePage
from fichead_net.screen.toolkit.keys import Char, Key, Press, RowClick
from fichead_net.screen.toolkit.paint import Line, Piece, beside, blank, cells, exactly, rule
from fichead_net.screen.widgets.bars import Hint, enter, escape, header
from fichead_net.screen.widgets.log import Log, in_full, paint_words
from fichead_net.screen.widgets.podium import podium
from fichead_net.screen.widgets.scene import side_width, talk_pane
from fichead_net.ui import commands, readiness
from fichead_net.ui.actions import Action, LocalAction
from fichead_net.ui.forms import cycle
from fichead_net.ui.model import results
from fichead_net.ui.model.menus import after_a_game
from fichead_net.ui.questions import PricedAction

ROOMY = 20  # lines


class GameOverPage(TablePage):
    """The end of a game. People are talking, or still typing a move, when a game ends.

    So whatever is typed is chat, and until an arrow has chosen a button, Enter only says
    that I am ready.
    """

    def __init__(self, model: ScreenState) -> None:
        self._model = model
        self._chosen: PricedAction | None = None
        self._talk = Log(lambda: model.talk.since_the_end)

    @property
    def _buttons(self) -> list[PricedAction]:
        return after_a_game(self._model.view)

    @property
    def is_typing(self) -> bool:
        return not self._model.chat.is_empty

    def scroll(self, press: Press) -> None:
        self._talk.scroll(1 if press is Key.PAGE_UP else -1)

    def press(self, press: Press) -> Action | OpenMenu | None:
        chat = self._model.chat
        chosen = self._chosen
        self._chosen = None
        match press:
            case Key.ESCAPE:
                return OpenMenu()
            case RowClick(label):
                return next((one.action for one in self._buttons if one.label == label), None)
            case Char(char) if chat.is_empty and commands.means(char, LocalAction.REVIEW):
                return LocalAction.REVIEW
            case Key.ENTER if chosen:
                return chosen.action
            case Key.ENTER if chat.is_empty:
                if ready := readiness.toggle(self._model.view):
                    return ready[0].action
                self._model.message = Flash("Choose with ← and →, then press Enter.", "note")
            case Key.ENTER:
                return chat.send()
            case Key.RIGHT | Key.DOWN if chat.is_empty:
                self._chosen = cycle(self._buttons, chosen, 1) if chosen else self._buttons[0]
            case Key.LEFT | Key.UP if chat.is_empty:
                self._chosen = cycle(self._buttons, chosen, -1) if chosen else self._buttons[-1]
            case _:
                chat.editor.press(press)
        return None

    def paint(self, width: int, height: int) -> list[Line]:
        model = self._model
        view = model.board_view
        buttons = model.paint_entry(self._paint_buttons(width))
        keys = model.paint_keys(self._hints(), width)
        bottom = [*model.paint_message(width), model.paint_entry(model.chat.paint(width))]
        top = [header(view, width)]
        if height >= ROOMY:
            bottom += [rule(width), buttons, keys]
        else:
            bottom += [buttons, keys] if buttons else [keys]
        room = max(0, height - len(top) - len(bottom))
        side = side_width(width)
        middle = self._paint_result(width - side, room, is_roomy=height >= ROOMY)
        if side:
            middle = beside(middle, model.paint_side(side, room), width - side)
        return [*top, *middle, *bottom]

    def _paint_result(self, width: int, height: int, *, is_roomy: bool) -> list[Line]:
        model = self._model
        view = model.board_view
        checks = results.checks_in_brief(model.visit)
        next_game = results.next_game(view)
        notes = paint_words(checks._replace(text=f"{checks.text} = has the detail."), width)
        notes = notes[: height // 3] if checks.text else []
        notes += paint_words(next_game, width)[:2] if next_game.text else []
        notes += in_full(results.afterword(view), width) if is_roomy else []
        talk = min(len(model.talk.since_the_end), 2 if is_roomy else 1)
        least = 1 + (len(view.board.names) + 1) // 2  # the winner, and the standings in two columns
        result = podium(view, model.frame.cheer, width, max(least, height - len(notes) - talk))
        middle = [*result, *notes]
        middle += talk_pane(self._talk.paint, width, height - len(middle))
        return exactly(middle, height)

    def _paint_buttons(self, width: int) -> Line:
        """As many as fit, among them the one that is chosen."""
        buttons = self._buttons
        while len(buttons) > 1 and cells(self._in_a_row(buttons)) > width:
            buttons = buttons[1:] if buttons[-1] == self._chosen else buttons[:-1]
        return self._in_a_row(buttons)

    def _in_a_row(self, buttons: list[PricedAction]) -> Line:
        line = [blank(1)]
        for button in buttons:
            click = RowClick(button.label)
            if button == self._chosen:
                line.append(Piece(f"▸[ {button.label} ]", "plate", click))
            else:
                line.append(Piece(f" [ {button.label} ]", "", click))
            line.append(blank(1))
        return line

    def _hints(self) -> list[Hint]:
        if not self._model.chat.is_empty:
            return [enter("send"), escape("menu")]
        if self._chosen:
            return [Hint("←→", "move"), enter("choose"), escape("menu")]
        what_next = Hint("←→", "what next", Key.RIGHT)
        review = self._model.review_key
        ready = [enter(answer.label.lower()) for answer in readiness.toggle(self._model.view)]
        return [*ready, Hint("type", "to chat"), *review, LOG_HINT, what_next, escape("menu")]
