"""The moment before the table has answered."""

from fichead_net.screen.pages.state import Model, TablePage
from fichead_net.screen.toolkit.keys import Key, Press
from fichead_net.screen.toolkit.paint import Line, centre, midway, rule, text, title
from fichead_net.screen.widgets.key_line import escape
from fichead_net.ui.actions import Action, LocalAction


class JoiningPage(TablePage):
    """Only Escape leaves, since an Enter here is left over from starting the program."""

    def __init__(self, model: Model) -> None:
        self._model = model

    def press(self, press: Press) -> Action | None:
        return LocalAction.LEAVE if press is Key.ESCAPE else None

    def paint(self, width: int, height: int) -> list[Line]:
        return [
            title("joining the table", [], width),
            rule(width),
            *midway([centre(text("Finding you a place…"), width)], height - 4),
            rule(width),
            self._model.paint_keys([escape("leave")], width),
        ]
