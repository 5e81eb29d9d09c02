"""What has happened lately, and what people have said."""

from collections import deque
from collections.abc import Iterable
from itertools import islice

from fichead_net.ui.screen.paint import Line, Piece, exactly, text, wrap

KEPT = 500  # entries


class Log:
    """Shows its newest entries, unless it has been scrolled back. A new one brings it forward."""

    def __init__(self) -> None:
        self._entries: deque[Piece] = deque(maxlen=KEPT)
        self._scrolled_back = 0  # entries

    def add(self, lines: Iterable[str], style: str = "") -> None:
        for line in lines:
            self._entries.append(Piece(line, style))
            self._scrolled_back = 0

    def scroll(self, back: int) -> None:
        self._scrolled_back = max(0, min(self._scrolled_back + back, len(self._entries) - 1))

    def paint(self, width: int, height: int) -> list[Line]:
        lines = [text("  ↓ more", "faint")] if self._scrolled_back else []
        for entry in islice(reversed(self._entries), self._scrolled_back, None):
            if len(lines) >= height:
                break
            lines = wrap(entry.text, width, entry.style) + lines
        return exactly(lines[max(0, len(lines) - height) :], height)
