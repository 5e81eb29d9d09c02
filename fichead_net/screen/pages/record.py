"""The record, one player at a time, starting with me."""

from fichead_net.career.tally import Career, Tally
from fichead_net.screen.pages.waiting import bar
from fichead_net.screen.toolkit.keys import Key, Press
from fichead_net.screen.toolkit.paint import Line, Piece, blank, clip, fit, wrap
from fichead_net.screen.widgets import felt
from fichead_net.screen.widgets.bars import Hint
from fichead_net.screen.widgets.reader import Reader
from fichead_net.ui.coaching import record as words
from fichead_net.ui.forms import Back

LABEL = 14  # cells, for a name or a month
WIDEST_BAR = 24
_TURNS: dict[Press, int] = {Key.LEFT: -1, Key.RIGHT: 1, Key.TAB: 1}


class RecordPage:
    """The record, a player at a time. Bots are shown only as rivals."""

    ticking = False

    def __init__(self, record: Tally) -> None:
        self._record = record
        self._careers = [career for career in record.players if not career.bot] or record.players
        self._show(0)

    def press(self, press: Press) -> Back | None:
        if press in _TURNS and self._careers:
            self._show((self._at + _TURNS[press]) % len(self._careers))
            return None
        return self._reader.press(press)

    def paint(self, width: int, height: int) -> list[Line]:
        hints = [Hint("←→", "player", Key.RIGHT)] if len(self._careers) > 1 else []
        return self._reader.paint(width, height, hints=hints)

    def _show(self, at: int) -> None:
        self._at = at
        self._reader = Reader("record", self._lines)

    def _lines(self, width: int) -> list[Line]:
        if self._careers:
            career = self._careers[self._at]
            inner = width - felt.RAILS - 2
            name = Piece(f" {words.name_of(career, self._record)} ", "plate")
            lines = felt.railed(wrap(words.totals(career), inner, indent=1), inner, 1, [name])
            lines += [*_lately(career, width), *self._league(career, width)]
            lines += [*_head_to_head(career, width), *_form(career, width)]
        else:
            lines = [[], *wrap(words.NONE_YET, width)]
        for note in words.left_out(self._record):
            lines += [[], *wrap(note, width, "faint")]
        return lines

    def _league(self, career: Career, width: int) -> list[Line]:
        if not (self._record.league and words.is_me(career, self._record)):
            return []
        lines = [[], [*_label("The league", "strong"), Piece("games   won  beat", "faint")]]
        room = min(WIDEST_BAR, width - LABEL - 21)
        for row in self._record.league:
            figures = Piece(f"{row.games:>5} {row.wins:>5} {row.beaten:>5.0%} ")
            name = _label("You", "strong") if row.you else _label(row.name)
            lines.append([*name, figures, *bar(row.beaten, room)])
        return lines


def _label(label: str, style: str = "") -> Line:
    return [blank(2), *fit(clip([Piece(label, style)], LABEL - 1), LABEL)]


def _lately(career: Career, width: int) -> list[Line]:
    if not career.recent:
        return []
    marks = [Piece(f"{at} ", "good strong" if at == 1 else "faint") for at in career.places]
    if len(marks) == 1:
        return [[], [*_label("Last game", "strong"), Piece(words.place_in_words(career.places[0]))]]
    latest = Piece("← places, latest last", "faint")
    return [[], clip([*_label(f"Last {len(marks)}", "strong"), *marks, latest], width)]


def _head_to_head(career: Career, width: int) -> list[Line]:
    lines = [
        [],
        [*_label("Against", "strong"), Piece("games   won  they won  higher  lower", "faint")],
    ]
    for rival in career.head_to_head:
        figures = f"{rival.games:>5} {rival.wins:>5} {rival.their_wins:>9}"
        figures += f" {rival.above:>7} {rival.below:>6}"
        lines.append([*_label(rival.name or "the bots"), Piece(figures)])
    return [clip(line, width) for line in lines]


def _form(career: Career, width: int) -> list[Line]:
    """The lines for a player's form by month, the latest first."""
    if not career.form:
        return []
    lines = [[], [*_label("By month", "strong"), Piece("games   won", "faint")]]
    room = min(WIDEST_BAR, width - LABEL - 21)
    for month in reversed(career.form):
        share = month.wins / month.games
        figures = Piece(f"{month.games:>5} {month.wins:>5} {share:>5.0%} ")
        lines.append([*_label(words.month_name(month)), figures, *bar(share, room, "good")])
    return lines
