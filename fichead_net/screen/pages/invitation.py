"""The code for phones, shown over a game for a latecomer."""

from fichead_net.options import Route
from fichead_net.orders import Invitation
from fichead_net.screen.pages.state import ScreenState
from fichead_net.screen.toolkit.keys import Press
from fichead_net.screen.toolkit.paint import Line, beside, cells, exactly, title, wrap
from fichead_net.screen.widgets import qr
from fichead_net.screen.widgets.bars import Hint, key_line
from fichead_net.ui import invitations
from fichead_net.ui.forms import BACK, Back

LEAST_BESIDE = 30  # columns


class InvitationPage:
    """The code, if it fits whole, and the addresses beside it."""

    ticking = False

    def __init__(self, phones: Invitation, model: ScreenState) -> None:
        self._phones = phones
        self._model = model

    def press(self, press: Press) -> Back:
        return BACK

    def paint(self, width: int, height: int) -> list[Line]:
        self._phones = self._model.view.invitation(Route.PHONE) or self._phones
        code = qr.for_phones(self._phones)
        fits = len(code) <= height - 2 and cells(code[0]) + LEAST_BESIDE <= width
        how = "Point a camera at this." if fits else "A larger window would show a code to scan."
        if not self._model.draws_codes:
            fits, how = False, "This terminal cannot draw a code, but the table view shows one."
        left = cells(code[0]) + 1 if fits else 0
        words = [[], *wrap(how, width - left), []]
        for label, value in invitations.phones_in_brief(self._phones):
            words += [*wrap(label, width - left, "faint"), *wrap(value, width - left, "turn")]
        body = exactly(beside(code if fits else [], words, left), height - 2)
        return [title("for phones", [], width), *body, key_line([Hint("any key", "back")], width)]
