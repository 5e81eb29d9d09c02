"""Long work: how far it has got, and the key that cancels it."""

from fichead_net.progress import Progress
from fichead_net.screen.toolkit.keys import Key, Press
from fichead_net.screen.toolkit.paint import Line, Piece, centre, midway, rule, title, wrap
from fichead_net.screen.widgets.bars import escape, key_line

WIDEST_BAR = 40


def bar(share: float, width: int, style: str = "note") -> Line:
    full = round(share * width)
    return [Piece("▇" * full, style), Piece("·" * (width - full), "faint")]


class WaitingPage:
    """A progress bar. No key settles it: the work does, by finishing or being cancelled."""

    ticking = True

    def __init__(self, heading: str, meanwhile: str, progress: Progress) -> None:
        self._heading = heading
        self._meanwhile = meanwhile
        self._progress = progress

    def press(self, press: Press) -> None:
        if press in (Key.ESCAPE, Key.INTERRUPT):
            self._progress.cancel()

    def paint(self, width: int, height: int) -> list[Line]:
        share = self._progress.share
        meter = [*bar(share, min(WIDEST_BAR, width - 9)), Piece(f" {share:>4.0%}")]
        words = [centre(line, width) for line in wrap(f"{self._meanwhile}…", width, indent=0)]
        return [
            title(self._heading, [], width),
            rule(width),
            *midway([*words, [], centre(meter, width)], height - 4),
            rule(width),
            key_line([escape("cancel")], width),
        ]
