"""One mistake at a time, on the table as its player saw it. Review and practice share it."""

from fichead_net.career.mistakes import Mistake
from fichead_net.ui.coaching.second_try import board_before
from fichead_net.ui.coaching.study import Kind, Study, seen_earlier
from fichead_net.ui.screen.keys import SPACE, Char, Key, Press, is_space
from fichead_net.ui.screen.page import BACK, Back
from fichead_net.ui.screen.paint import Line, Piece, text, title, wrap
from fichead_net.ui.screen.widgets import scene, tableau
from fichead_net.ui.screen.widgets.cards import Face
from fichead_net.ui.screen.widgets.key_line import Hint, enter, escape, key_line

_TURNS: dict[Press, int] = {
    Key.RIGHT: 1,
    Key.DOWN: 1,
    Key.TAB: 1,
    Key.PAGE_DOWN: 1,
    Key.LEFT: -1,
    Key.UP: -1,
    Key.PAGE_UP: -1,
}


class StudyPage:
    """Its outcome is the mistake to try again."""

    ticking = False

    def __init__(self, study: Study) -> None:
        self._study = study

    def press(self, press: Press) -> Mistake | Back | None:
        if press in _TURNS:
            self._study.turn(_TURNS[press])
        elif is_space(press):
            self._study.show_answer()
        elif press is Key.ENTER:
            return self._study.mistake
        elif press in (Key.ESCAPE, Key.INTERRUPT) or (isinstance(press, Char) and press.key == "q"):
            return BACK
        return None

    def paint(self, width: int, height: int) -> list[Line]:
        study = self._study
        decision = study.mistake.decision
        situation = decision.situation
        better = study.mistake.regret.better.move if study.is_answered else ()
        board = board_before(decision)
        point, *odds = study.comment()
        shown = scene.Scene(
            header=title(f"{study.kind.value} {study.number}", text(study.origin, "faint"), width),
            table=tableau.in_hand(board, board.game, board.hand, decision.seat, swept=True),
            talk=self._paint_seen_earlier,
            status=[Piece(point, "strong"), *map(Piece, odds)],
            faces=[Face(card, raised=card in better) for card in situation.holding],
            keys=key_line(self._hints(), width),
        )
        return scene.paint(shown, width, height)

    def _paint_seen_earlier(self, width: int, height: int) -> list[Line]:
        """The latest, if there is no room for it all."""
        said = seen_earlier(self._study.mistake.decision)
        for first in range(len(said)):
            lines = wrap(" ".join(said[first:]), width, "faint")
            if len(lines) <= height:
                return lines
        return []

    def _hints(self) -> list[Hint]:
        study = self._study
        hints = [Hint("←→", "next", Key.RIGHT)] if study.has_others else []
        if not study.is_answered:
            hints.append(Hint("space", "answer", SPACE))
        does = "try it again" if study.kind is Kind.REVIEW else "try it"
        return [*hints, enter(does), escape("back")]
