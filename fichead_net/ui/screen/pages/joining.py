"""The moment before the table has answered."""

from fichead_net.ui.intents import Do, Intent
from fichead_net.ui.screen.keys import Key, Press
from fichead_net.ui.screen.model import Model, TablePage
from fichead_net.ui.screen.paint import Line, centre, midway, rule, text, title
from fichead_net.ui.screen.widgets.key_line import escape


class JoiningPage(TablePage):
    """Only Escape leaves, since an Enter here is left over from starting the program."""

    def __init__(self, model: Model) -> None:
        self._model = model

    def press(self, press: Press) -> Intent | None:
        return Do.LEAVE if press is Key.ESCAPE else None

    def paint(self, width: int, height: int) -> list[Line]:
        return [
            title("joining the table", [], width),
            rule(width),
            *midway([centre(text("Finding you a place…"), width)], height - 4),
            rule(width),
            self._model.paint_keys([escape("leave")], width),
        ]
