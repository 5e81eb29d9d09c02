"""A pane of entries with the newest at the foot: the table talk, or the log of play."""

from collections.abc import Callable, Iterable, Sequence

from fichead_net.screen.toolkit.paint import Line, Piece, cells, exactly, fit, text, wrap
from fichead_net.ui.model.words import Words

_MORE = text("  ↓ page down for more", "faint")
_ROOM_FOR_MORE = 3  # lines. A lower pane shows an arrow in the margin instead of _MORE


def paint_words(words: Words, width: int) -> list[Line]:
    if not words.speaker:
        return wrap(words.text, width, words.style)
    name = Piece(f"  {words.speaker}: ", f"strong {words.style}")
    indent = cells([name])
    if indent > width // 2:
        return wrap(f"{words.speaker}: {words.text}", width, words.style)
    first, *rest = wrap(words.text, width, words.style, indent)
    return [[name, *first[1:]], *rest]


def in_full(entries: Iterable[Words], width: int) -> list[Line]:
    return [line for entry in entries for line in paint_words(entry, width)]


class Log:
    """A pane that shows its newest entries, unless it has been scrolled back."""

    def __init__(self, source: Callable[[], Sequence[Words]]) -> None:
        self._source = source
        self._entries: Sequence[Words] = ()  # as last painted
        self._back: int | None = None  # lines scrolled back; None to follow the newest
        self._shown_back = 0  # as it was last painted
        self._page = 1  # lines to scroll by, from the last paint

    def scroll(self, pages_back: int) -> None:
        self._shown_back = max(0, self._shown_back + pages_back * self._page)
        self._back = self._shown_back

    def newest_height(self, width: int) -> int:
        return len(in_full(self._source()[-1:], width))

    def paint(self, width: int, height: int) -> list[Line]:
        if height <= 0:
            return []
        if (entries := self._source()) != self._entries:
            self._entries = entries
            self._back = None
        self._page = height - 1 if height >= _ROOM_FOR_MORE else height
        back = self._back
        if back is None:  # an entry that is taller than the pane is shown from its start
            tall = self.newest_height(width)
            back = tall - self._page if tall > height else 0
        lines = self._last_lines(width, back + height, whole=self._back is None and not back)
        back = 0 if len(lines) <= height else min(back, len(lines) - self._page)
        self._shown_back = back
        if not back:
            return exactly(lines[-height:], height)
        *shown, last = lines[:-back][-self._page :]
        if self._page < height:
            return [*shown, last, _MORE]
        return [*shown, [*fit(last, width - 1), Piece("↓", "faint")]]

    def _last_lines(self, width: int, wanted: int, *, whole: bool) -> list[Line]:
        """The newest entries' lines: enough to fill `wanted`, or if `whole`, those that fit."""
        lines: list[Line] = []
        for entry in reversed(self._entries):
            painted = paint_words(entry, width)
            if len(lines) > wanted or (whole and len(painted) + len(lines) > wanted):
                break
            lines = painted + lines
        return lines
