"""What is written to a terminal, where prompt_toolkit would leave a trace or lose its place."""

from prompt_toolkit.output.vt100 import Vt100_Output

SAVE_TITLE = "\x1b[22;0t"
RESTORE_TITLE = "\x1b[23;0t"
STOP_BLINKING = "\x1b[?12l"


class Pinned(str):
    """A character of several code points, whose width terminals disagree on, and its cells."""

    columns: range


class TidyOutput(Vt100_Output):
    """An output that leaves the title and the cursor as it found them."""

    _has_title = False

    def set_title(self, title: str) -> None:
        """An empty title puts back the one that was there, where the terminal can."""
        if title and not self._has_title:
            self.write_raw(SAVE_TITLE)
        super().set_title(title)
        if self._has_title and not title:
            self.write_raw(RESTORE_TITLE)
        self._has_title = bool(title)

    def enable_mouse_support(self) -> None:
        """Ask for clicks and the wheel, in both codings, but not for every movement."""
        self.write_raw("\x1b[?1000h\x1b[?1015h\x1b[?1006h")

    def write_raw(self, data: str) -> None:
        super().write_raw(data.replace(STOP_BLINKING, ""))  # it would never be turned on again

    def write(self, data: str) -> None:
        if isinstance(
            data, Pinned
        ):  # its cells are cleared first, and the cursor is put after them
            self.write_raw(f"\x1b[{len(data.columns)}X")
            super().write(data)
            self.write_raw(f"\x1b[{data.columns.stop + 1}G")
        else:
            super().write(data)
