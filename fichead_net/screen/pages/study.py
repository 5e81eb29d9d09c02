"""One mistake at a time, on the table as its player saw it. Review and practice share it."""

from fichead_net.rules.situation import Situation
from fichead_net.rules.tricks import IllegalMoveError
from fichead_net.screen.pages.log_page import LOG_HINT, LOG_KEY
from fichead_net.screen.toolkit.keys import SPACE, Key, Press, is_space
from fichead_net.screen.toolkit.paint import Line, Piece, text, title, wrap
from fichead_net.screen.widgets import scene
from fichead_net.screen.widgets.bars import Hint, enter, escape, key_line
from fichead_net.screen.widgets.cards import Face
from fichead_net.screen.widgets.picker import Picker
from fichead_net.screen.widgets.reader import Reader
from fichead_net.ui.coaching.second_try import board_before
from fichead_net.ui.coaching.study import Attempt, Study, StudyKind, seen_earlier
from fichead_net.ui.forms import BACK, Back
from fichead_net.ui.model import tableau

NOTHING_EARLIER = "Nothing had happened yet in this hand."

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
    """One mistake, on the table. A move can be typed or clicked, and then the try begins."""

    ticking = False

    def __init__(self, study: Study) -> None:
        self._study = study
        self._picker = Picker()
        self._problem = ""
        self._log: Reader | None = None  # which covers the page while it is open

    @property
    def _situation(self) -> Situation:
        return self._study.mistake.decision.situation

    @property
    def _is_choosing(self) -> bool:
        return bool(self._picker.typed or self._picker.choice(self._situation))

    def press(self, press: Press) -> Attempt | Back | None:
        self._problem = ""
        if self._log:
            if press == LOG_KEY or self._log.press(press):
                self._log = None
        elif press in (Key.ESCAPE, Key.INTERRUPT):
            return BACK
        elif press is Key.ENTER:
            return self._attempt()
        elif press in _TURNS:
            self._picker.clear()
            self._study.turn(_TURNS[press])
            return BACK if self._study.is_over else None
        elif press == LOG_KEY:
            self._log = Reader("earlier in this hand", self._paint_log)
        elif is_space(press) and not self._picker.typed:
            self._picker.clear()
            self._study.show_answer()
        else:
            self._picker.press(press, self._situation)
        return None

    def _attempt(self) -> Attempt | None:
        if not self._is_choosing:
            return Attempt(self._study.mistake, None)
        try:
            move = self._picker.choice(self._situation)
            self._situation.after(move)
        except IllegalMoveError as error:
            self._problem = str(error)
            self._picker.clear()
            return None
        return Attempt(self._study.mistake, move)

    def paint(self, width: int, height: int) -> list[Line]:
        if self._log:
            return self._log.paint(width, height)
        study = self._study
        decision = study.mistake.decision
        board = board_before(decision)
        shown = scene.Scene(
            header=title(f"{study.kind.value} {study.number}", text(study.origin, "faint"), width),
            table=tableau.in_hand(board, board.game, board.hand, decision.seat, swept=True),
            talk=self._paint_latest,
            status=self._status(),
            faces=self._faces(),
            entry=self._paint_entry if self._is_choosing or not study.is_answered else None,
            keys=key_line(self._hints(), width),
        )
        return scene.paint(shown, width, height)

    def _status(self) -> list[Piece]:
        if self._problem:
            return [Piece(self._problem, "bad")]
        point, *odds = self._study.comment()
        return [Piece(point, "strong"), *map(Piece, odds)]

    def _faces(self) -> list[Face]:
        """My hand, with the player's choice raised, or else the coach's."""
        if self._is_choosing:
            return self._picker.faces(self._situation, my_turn=True)
        better = self._study.mistake.regret.better.move if self._study.is_answered else ()
        return [Face(card, raised=card in better) for card in self._situation.holding]

    def _paint_entry(self, width: int) -> Line:
        return [Piece(" > ", "turn"), *self._picker.paint(self._situation, width - 4)]

    def _paint_log(self, width: int) -> list[Line]:
        said = seen_earlier(self._study.mistake.decision) or [NOTHING_EARLIER]
        return [line for one in said for line in wrap(one, width)]

    def _paint_latest(self, width: int, height: int) -> list[Line]:
        """As much of the log as there is room for, with no entry cut in half."""
        lines: list[Line] = []
        for said in reversed(seen_earlier(self._study.mistake.decision)):
            more = [*wrap(said, width, "faint"), *lines]
            if len(more) > height:
                break
            lines = more
        return lines

    def _hints(self) -> list[Hint]:
        study = self._study
        hints = [LOG_HINT]
        if study.is_at_the_end:
            hints.append(Hint("→", "your score", Key.RIGHT))
        elif study.has_others:
            hints.append(Hint("←→", "next", Key.RIGHT))
        if not (study.is_answered or self._picker.typed):
            hints.append(Hint("space", "answer", SPACE))
        does = "try it again" if study.kind is StudyKind.REVIEW else "try it"
        return [*hints, enter("play this" if self._is_choosing else does), escape("back")]
