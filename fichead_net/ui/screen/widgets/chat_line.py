"""The line on which chat is typed. A command may be typed there too."""

from fichead_net.seat.view import View
from fichead_net.ui import commands
from fichead_net.ui.intents import Intent
from fichead_net.ui.screen.paint import Line, Piece
from fichead_net.ui.screen.widgets.editor import Editor


class ChatLine:
    """One for the whole visit, so that half a sentence outlasts a change of page."""

    def __init__(self) -> None:
        self.editor = Editor()

    @property
    def is_empty(self) -> bool:
        return not self.editor.text

    def send(self, view: View) -> Intent | None:
        """Empties the line. Raises Refusal, and then chat is left there to be mended."""
        line = self.editor.text
        if commands.is_command(line):
            self.editor.set("")
            return commands.parse(line, view)
        said = commands.chat(line) if line.strip() else None
        self.editor.set("")
        return said

    def paint(self, width: int) -> Line:
        return [Piece(" say: ", "note"), *self.editor.paint(width - 7)]
