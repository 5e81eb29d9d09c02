"""The table for a television: what anyone may see, and the code that lets a latecomer in."""

from markupsafe import Markup

from fichead_net.orders import Invitation
from fichead_net.seat.view import Update
from fichead_net.ui import invitations
from fichead_net.ui.model.table import TableModel
from fichead_net.web.drawing import Drawing, Followed, render, screen_for
from fichead_net.web.front import PhoneFront
from fichead_net.web.requests import Sheet


class TableView(Followed):
    """One model for every such page. It is fed no seat's View, and takes no taps."""

    def __init__(self, invitation: Invitation) -> None:
        super().__init__()
        self._front = PhoneFront("", self.changed)
        self._invitation = invitation
        self._code = Markup(invitations.qr_code(invitation).svg_inline(light="#fff", omitsize=True))

    @property
    def model(self) -> TableModel:
        return self._front.model

    def show(self, update: Update) -> None:
        self.model.take(update, motion=True)
        self.changed()

    def draw(self, sheet: Sheet) -> Drawing:
        view = self.model.view
        page = render(
            "table_view",
            screen=screen_for(view),
            model=self.model,
            view=view,
            board=view.board,
            room=view.room,
            code=self._code,
            address=invitations.phone_addresses(self._invitation)[0],
            password=self._invitation.password,
        )
        return Drawing("table-view", page, title="Fichead: the table")
