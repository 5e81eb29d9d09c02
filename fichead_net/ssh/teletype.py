"""Echo and rubbing out, for a dumb terminal. With `ssh -t` it leaves those to the far end."""

from collections.abc import Callable

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from fichead_net.lines.input import MAX_LINE
from fichead_net.screen.toolkit.sequences import Sequences
from fichead_net.ssh.session import USUAL_SIZE


class Teletype:
    """Turns keys into whole lines."""

    def __init__(self, echo: Callable[[str], None]) -> None:
        self._echo = echo
        self._keys: list[KeyPress] = []
        self._parser = Sequences(self._keys.append, lambda: USUAL_SIZE)
        self._line = ""

    def edit(self, typed: str) -> str:
        """Take some keys, and give any lines that they finish."""
        finished = ""
        self._parser.feed(typed.replace("\r\n", "\r"))
        for press in self._keys:
            if press.key in (Keys.Enter, Keys.ControlJ):
                finished += f"{self._line}\n"
                self._line = ""
                self._echo("\n")
            elif press.key is Keys.Backspace and self._line:
                self._line = self._line[:-1]
                self._echo("\b \b")
            elif press.key in (Keys.ControlC, Keys.ControlD):
                finished += "/quit\n"
            elif press.data.isprintable() and len(self._line) <= MAX_LINE:
                self._line += press.data
                self._echo(press.data)
        self._keys.clear()
        return finished
