"""The end of the evening, once the host has closed the table."""

from fichead_net.screen.pages.state import ScreenState, TablePage
from fichead_net.screen.toolkit.keys import Press
from fichead_net.screen.toolkit.paint import Line, Piece, centre, wrap
from fichead_net.screen.widgets import felt
from fichead_net.screen.widgets.reader import Reader
from fichead_net.text import counted, listing, ordinal
from fichead_net.ui.finale import STEPS, Finale, PodiumStep

STEP_WIDTH = 22  # cells, at most
LEFT_TO_RIGHT = (1, 0, 2)  # the winners stand in the middle


class FinalePage(TablePage):
    """The evening's podium, awards and verdict, to read and scroll."""

    def __init__(self, model: ScreenState, finale: Finale) -> None:
        self._model = model
        self._reader = Reader("the evening", lambda width: paint_finale(finale, width))

    def scroll(self, press: Press) -> None:
        self._reader.press(press)

    def press(self, press: Press) -> None:
        return None

    def paint(self, width: int, height: int) -> list[Line]:
        reason = self._model.paint_message(width)[: height // 4]
        *lines, _ = self._reader.paint(width, height - len(reason))
        return [*lines, *reason, self._model.paint_keys([], width)]


def paint_finale(finale: Finale, width: int) -> list[Line]:
    inner = width - felt.RAILS - 2
    podium = finale.podium
    steps = [podium[at] for at in LEFT_TO_RIGHT if at < len(podium)]
    columns = [_step(step, min(STEP_WIDTH, inner // STEPS)) for step in steps]
    rows = [[piece for part in row for piece in part] for row in zip(*columns, strict=True)]
    headline = [Piece(f" {finale.headline} ", "plate")]
    lines = felt.railed([centre(row, inner) for row in rows], inner, 1, headline)
    return lines + [line for said in finale.below_the_podium() for line in wrap(said, width)]


def _step(step: PodiumStep, width: int) -> list[Line]:
    inside = width - 4
    style = "turn" if step.place == 1 else "strong"
    label = f"{ordinal(step.place)} · {counted(step.stars, 'star')}"
    rows = [
        *[""] * (step.place - 1),
        listing(step.names),
        f"┌{'─' * inside}┐",
        f"│{label:^{inside}}│",
        *[f"│{'':{inside}}│"] * (STEPS - step.place),
    ]
    return [centre([Piece(row, style)], width) for row in rows]
