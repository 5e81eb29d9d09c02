"""The front end for a browser: it draws the table model, and obeys what each tap means."""

import time
from collections.abc import Callable
from functools import lru_cache

from fichead_net.board.board import Board
from fichead_net.bots.search import RatedMove
from fichead_net.rules.game import MAX_PLAYERS
from fichead_net.rules.situation import Situation
from fichead_net.seat.view import Stopped, Update
from fichead_net.ui import commands, readiness, waiting
from fichead_net.ui.actions import Action, LocalAction, Manual, PlayCards
from fichead_net.ui.coaching import advice
from fichead_net.ui.forms import BACK, Refusal, Start, Text
from fichead_net.ui.model.menus import MenuRow, after_a_game, rows_at_the_table
from fichead_net.ui.model.table import TableModel, outdates_messages, title_for, wants_attention
from fichead_net.ui.model.talk import Said
from fichead_net.ui.model.tips import Tips
from fichead_net.ui.model.words import NOTHING, Words
from fichead_net.ui.questions import PricedAction, Question
from fichead_net.ui.visit import Visit
from fichead_net.web.drawing import Drawing, render, screen_for
from fichead_net.web.requests import Do, Sheet, Tap
from fichead_net.wire.messages import Chat, Say

PICK_FIRST = "Tap the cards that you want first."
WHERE_TO_LOOK = "Tap ? for the rules, and the menu for the rest."


@lru_cache(maxsize=MAX_PLAYERS)
def _talk(recent: tuple[Said, ...]) -> str:
    """The table talk as HTML. It is cached, as most drawings have the same talk as the last."""
    return render("talk", recent=recent)


class PhoneFront:
    """One visit to a table, for every tab that one browser has open on it."""

    def __init__(self, code: str, changed: Callable[[], None]) -> None:
        self._code = code
        self._changed = changed
        self._visit = Visit(self, asks=True)
        self.model = TableModel(self._visit)
        self._tips = Tips()
        self._name = Text()
        self._message = NOTHING
        self._alerts = 0
        self._said = 0

    async def run(self, start: Start) -> Stopped:
        self._visit.controls = await start(self._tell)
        return await self._visit.result

    def _tell(self, update: Update) -> None:
        before = self.model.view
        if outdates_messages(before, update):
            self._message = NOTHING
        self.model.take(update, motion=True)
        self._alerts += wants_attention(before, update)
        said = [one for one in update.events if isinstance(one, Chat)]
        self._said += any(one.name == update.view.name for one in said)
        if self._visit.last_word:
            self._visit.leave()
        self._changed()

    def draw(self, sheet: Sheet) -> Drawing:
        view = self.model.view
        screen = screen_for(view)
        values = {"model": self.model, "view": view, "board": view.board, "room": view.room}
        page = render(
            screen,
            **values,
            question=self._visit.question,
            message=self._message,
            tip=self._tips.tip(view),
            offers=self._offers(),
            turn=self._turn,
            now=time.monotonic(),
        )
        return Drawing(
            screen,
            page,
            title=title_for(view),
            sheet=render(sheet, **values, rows=self._menu()) if sheet else "",
            talk=_talk(tuple(self.model.talk.recent)),
            said=self._said,
            code=self._code,
            turn=self._turn,
            alerts=self._alerts,
        ).with_standings(view)

    @property
    def _turn(self) -> str:
        """An id for the turn. Empty unless a move is wanted, and would be made at once."""
        turn_id = self.model.view.turn_id
        room = self.model.view.room
        if not (turn_id and self._visit.wants_move) or (room and room.paused):
            return ""
        table_id, turn = turn_id
        return f"{table_id[:4].hex()} {turn}"

    def _offers(self) -> list[PricedAction]:
        """What has a button of its own, without the menu."""
        view = self.model.view
        if view.over:
            # Leaving is in the menu, as a tap that was meant for the last trick may land here.
            return [one for one in after_a_game(view) if one.action is not LocalAction.LEAVE]
        if self.model.in_suspense:  # Ready would show that the hand has put me out
            return []
        return [*readiness.toggle(view), *(waiting.remedies(view) if view.long_wait else [])]

    def _menu(self) -> list[MenuRow]:
        rows = rows_at_the_table(self.model.view, self._name)
        return [row for row in rows if row.outcome is not BACK]

    # From the page.

    def tap(self, tap: Tap) -> None:
        self._message = NOTHING
        self._visit.note_key()
        try:
            if (action := self._meaning_of(tap)) is not None:
                self._visit.act(action)
                self._said += tap.do is Do.SAY and not isinstance(action, Say)
        except Refusal as refusal:
            self._message = Words(str(refusal), "bad")

    def _meaning_of(self, tap: Tap) -> Action | None:
        """Raises Refusal."""
        match tap.do:
            case Do.MOVE | Do.KEEP | Do.LOWEST if tap.turn and tap.turn == self._turn:
                return self._move(tap)  # one for any other turn is a second tap, or came too late
            case Do.WHY if self.model.view.board:
                held = self.model.hand() or []
                raise Refusal("".join(one.why_not for one in held if str(one.card) == tap.name))
            case Do.HINT:
                return LocalAction.HINT
            case Do.SAY:
                return commands.typed_in_chat(tap.text)
            case Do.CHOOSE:
                return self._chosen(tap)
            case Do.BACK:
                self._visit.question = None
        return None

    def _move(self, tap: Tap) -> PlayCards:
        if tap.do is Do.LOWEST:
            return PlayCards(self._visit.open_turn().lowest)
        if tap.do is Do.KEEP:
            return PlayCards(())
        if not tap.cards:
            raise Refusal(PICK_FIRST)
        return PlayCards(tuple(sorted(set(tap.cards))))

    def _chosen(self, tap: Tap) -> Action | None:
        """The action of the answer, button or menu row that was tapped, if it is on offer."""
        question = self._visit.question
        for answer in [*(question.answers if question else ()), *self._offers()]:
            if answer.label == tap.name:
                return answer.action
        self._name.value = tap.text
        outcome = next((row.choose() for row in self._menu() if row.label == tap.name), None)
        return None if outcome is BACK else outcome

    # From the visit.

    def answer(self, lines: list[str]) -> None:
        self.model.talk.add(lines, "note")

    def show_manual(self, part: Manual) -> None:
        self._message = Words(WHERE_TO_LOOK, "note")

    def ask(self, question: Question) -> None:
        """Do nothing, as the visit's question is in every drawing."""

    def advise(self, situation: Situation, options: list[RatedMove]) -> None:
        if situation == self.model.view.situation:  # the game may have gone on meanwhile
            self._message = Words(" ".join(advice.hint(situation, options)), "note")
            self._changed()

    def review(self, board: Board, seat: int) -> None:
        raise AssertionError("the visit gives no review to a guest of the host's")
