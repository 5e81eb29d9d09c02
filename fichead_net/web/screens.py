"""The pages that show the table to a room: a television's, and the host's own, with its menus."""

import time
from collections.abc import Callable
from functools import lru_cache

from markupsafe import Markup

from fichead_net.hosting.doors import TABLE_CLOSED, for_anyone
from fichead_net.options import Route
from fichead_net.orders import HostOrder, Invitation, Order
from fichead_net.seat.view import Cause, Exit, SeatAction, Stopped, Update
from fichead_net.ui import company, invitations, waiting
from fichead_net.ui.actions import Action, LocalAction, Manual
from fichead_net.ui.evening import finale_of
from fichead_net.ui.forms import BACK, Refusal, Row, Text
from fichead_net.ui.model import menus
from fichead_net.ui.model.table import TableModel
from fichead_net.ui.model.words import NOTHING, Words
from fichead_net.web.drawing import Drawing, Followed, render, screen_for
from fichead_net.web.front import PhoneFront
from fichead_net.web.requests import Do, Sheet, Tap

CLOSED = Stopped(Exit.DONE, "", Cause.CLOSED)


@lru_cache(maxsize=1)
def _code(phones: Invitation) -> Markup:
    return Markup(invitations.qr_code(phones).svg_inline(light="#fff", omitsize=True))


class TableView(Followed):
    """One model for every television. It is given no seat's cards, and takes no taps."""

    title = "Fichead: the table"

    def __init__(self, invitation: Invitation) -> None:
        super().__init__()
        self._front = PhoneFront("", self.changed)
        self._invitation = invitation
        self._last_word = ""

    @property
    def model(self) -> TableModel:
        return self._front.model

    def show(self, update: Update) -> None:
        """Take an update of the host's, which has had its cards taken out."""
        self._invitation = update.view.invitation(Route.PHONE) or self._invitation
        self.model.take(self._mine(update), motion=True)
        self.changed()

    async def close(self, reason: str) -> None:
        self._last_word = reason
        self.changed()
        await self.let_pages_fetch()

    def draw(self, sheet: Sheet) -> Drawing:
        view = self.model.view
        values = {"model": self.model, "view": view, "board": view.board, "room": view.room}
        controls = self._controls()
        finale = finale_of(view, CLOSED) if self._last_word == TABLE_CLOSED else None
        ending = "finale" if finale and finale.has_a_result else "closed"
        page = render(
            "table_view",
            **values,
            **controls,
            screen=ending if self._last_word else screen_for(view),
            finale=finale,
            last_word=self._last_word,
            code=_code(self._invitation),
            address=invitations.phone_addresses(self._invitation)[0],
            password=self._invitation.password,
            now=time.monotonic(),
        )
        return Drawing(
            "table-view",
            page,
            title=self.title,
            sheet=self._sheet(controls) if sheet and not self._last_word else "",
            is_closed=bool(self._last_word),
        ).with_standings(view)

    def _mine(self, update: Update) -> Update:
        return for_anyone(update)

    def _controls(self) -> dict[str, object]:
        return {"rows": [], "question": None, "message": NOTHING}

    def _sheet(self, controls: dict[str, object]) -> str:
        return ""


class HostsView(TableView):
    """The table view with the host's menus, which are the terminal's own rows.

    It is also the Controls of its visit, and passes what they send to the host's table.
    """

    title = "Fichead: the host's view"
    transcript = ""

    def __init__(self, invitation: Invitation, obey: Callable[[SeatAction | Order], None]) -> None:
        super().__init__(invitation)
        self._obey = obey
        self._lobby = menus.LobbyMenu()
        self._message = NOTHING
        self._visit = self.model.visit
        self._visit.controls = self
        self._visit.result.add_done_callback(lambda _: obey(HostOrder.CLOSE))

    def send(self, action: SeatAction | Order) -> None:
        self._obey(action)

    def tap(self, tap: Tap) -> None:
        self._message = NOTHING
        try:
            if tap.do is Do.BACK:
                self._visit.question = None
            elif (action := self._meaning_of(tap)) is not None:
                self._visit.act(action)
        except Refusal as refusal:
            self._message = Words(str(refusal), "bad")
        self.changed()

    def _meaning_of(self, tap: Tap) -> Action | None:
        """Only what is on offer can be chosen."""
        question = self._visit.question
        answers = {one.label: one.action for one in question.answers} if question else {}
        row = next((row for row in self._rows() if row.identity == tap.name), None)
        if tap.do is Do.PICK and row and tap.text in row.choices:
            return row.choices[tap.text]()
        if tap.do is Do.CHOOSE:
            # While a question is up, ignore the rows, so that a double click cannot confirm it.
            return answers.get(tap.name) if question else row.outcome if row else None
        return None

    def _rows(self) -> list[Row[Action]]:
        """The lobby's rows between games, and then the menu's."""
        view = self.model.view
        lobby = [] if company.game_is_on(view) else self._lobby.rows(view)
        menu: list[Row[Action]] = [
            Row(row.label, row.outcome, about=row.about, name=row.name)
            for row in menus.rows_at_the_table(view, Text())
            if row.outcome is not BACK and row.outcome is not Manual.INVITATION  # QR is on show
        ]
        return [row for row in [*lobby, *menu] if row.name != "phone"]  # it would close this page

    def _mine(self, update: Update) -> Update:
        return update

    def _controls(self) -> dict[str, object]:
        """The template's values for the host: rows that get a button, the question and message."""
        view = self.model.view
        urgent = waiting.remedies(view) if view.awaited or view.long_wait else []
        actions = [HostOrder.START, LocalAction.UNPAUSE, *(one.action for one in urgent)]
        rows = [
            row
            for row in self._rows()
            if row.outcome in actions or menus.is_always_at_hand(row.outcome, view)
        ]
        return {"rows": rows, "question": self._visit.question, "message": self._message}

    def _sheet(self, controls: dict[str, object]) -> str:
        shown = controls["rows"]
        assert isinstance(shown, list)
        at_hand = {row.identity for row in shown if not row.choices}
        return render(
            "hosts_menu", rows=[row for row in self._rows() if row.identity not in at_hand]
        )
