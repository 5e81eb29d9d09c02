"""What has happened lately, and what people have said."""

from collections import deque

from fichead_net.ui.screen.paint import Line, exactly, text, wrap

KEPT = 500


class Log:
    def __init__(self) -> None:
        self._entries: deque[tuple[str, str]] = deque(maxlen=KEPT)
        self._back = 0  # how many entries it has been scrolled back

    def add(self, lines: list[str], style: str = "") -> None:
        self._entries.extend((line, style) for line in lines)
        self._back = 0 if lines else self._back

    def scroll(self, by: int) -> None:
        self._back = max(0, min(self._back + by, len(self._entries) - 1))

    def paint(self, width: int, height: int) -> list[Line]:
        lines: list[Line] = [text("  ↓ more", "faint")] if self._back else []
        for words, style in list(reversed(self._entries))[self._back :]:
            if len(lines) >= height:
                break
            lines[:0] = wrap(words, width, style)
        return exactly(lines[max(0, len(lines) - height) :], height)
