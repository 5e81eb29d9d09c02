"""The menu that Escape opens at a table. Each row means what a command would."""

from fichead_net.orders import Admit, HostOrder, Readmit, Remove
from fichead_net.screen.pages.forms import name_in
from fichead_net.screen.pages.state import Model
from fichead_net.screen.toolkit.page import BACK, Back, Page, Preferences
from fichead_net.screen.widgets.editor import Editor
from fichead_net.screen.widgets.form import Form
from fichead_net.screen.widgets.menu import Row
from fichead_net.seat.view import NewName, Plan, SeatRequest, View
from fichead_net.ui import company, questions, waiting
from fichead_net.ui.actions import Action, LocalAction
from fichead_net.ui.questions import Answer
from fichead_net.ui.screen.pages.settings import settings_rows
from fichead_net.ui.solo import is_solo
from fichead_net.wire.messages import Room, Status

MenuRow = Row[Action | Back]

MOST_ROWS_OF_A_KIND = 4
PAUSE = "pause"  # the row's name, whichever way it will switch


def game_menu(model: Model, preferences: Preferences) -> Page[Action]:
    name = Editor(model.view.name)

    def rows() -> list[MenuRow]:
        view = model.view
        remedies = waiting.remedies(view, model.hosting)
        if remedies and (view.awaited or view.long_wait):
            found = [MenuRow("Keep waiting", BACK, about="It costs nothing but time.", name="back")]
            found += map(_priced, remedies)
            found += _leaving_rows(model)
        else:
            found = [MenuRow("Back to the table", BACK, name="back"), *_leaving_rows(model)]
            found += map(_priced, remedies)
        if model.review_key:
            about = "The coach goes over your costliest decisions."
            found.append(MenuRow("Review my hands", LocalAction.REVIEW, about=about))
        found[1:1] = _admitting_rows(view)  # above the rows that would give up on that guest
        if model.hosting and view.room:
            found += _hosts_rows(view, view.room)
        if view.room and not is_solo(view) and (not model.hosting or model.invitations):
            found += _next_game_rows(view, name)
        return found + settings_rows(preferences)

    # It reopens where it was left, unless a stray Enter there would cost something.
    harmless: list[MenuRow] = settings_rows(preferences)
    if model.menu_cursor.at not in [PAUSE, *(row.identity for row in harmless)]:
        model.menu_cursor.at = None
    if model.view.awaited or model.view.long_wait:  # what can be done about it is at the top
        model.menu_cursor.at = None
    return Form("menu", rows, cursor=model.menu_cursor)


def _priced(answer: Answer) -> MenuRow:
    return MenuRow(answer.label, answer.action, about=answer.price)


def _leaving_rows(model: Model) -> list[MenuRow]:
    rows = [MenuRow("Leave", LocalAction.LEAVE, about=_about_leaving(model))]
    if model.view.playing and not is_solo(model.view):
        rows.append(MenuRow("Resign", LocalAction.RESIGN, about="Give up this game."))
    return rows


def _about_leaving(model: Model) -> str:
    if questions.before_leaving(model.view, model.hosting):
        return "For now, or for good. You are asked first."
    if model.hosting and company.game_is_on(model.view):
        return "The table closes. The game is saved, to be resumed."
    return "The table closes." if model.hosting else ""


def _admitting_rows(view: View) -> list[MenuRow]:
    asking = view.ssh_invitation.asking if view.ssh_invitation else ()
    about = "Someone asks for it by SSH, without the code. Make sure that it is really them."
    return [MenuRow(f"Give {name}'s seat back", Admit(name), about=about) for name in asking]


def _hosts_rows(view: View, room: Room) -> list[MenuRow]:
    rows = []
    if company.game_is_on(view):
        if room.paused:
            rows.append(MenuRow("Carry on", LocalAction.UNPAUSE, name=PAUSE))
        else:
            rows.append(MenuRow("Pause", HostOrder.PAUSE, name=PAUSE))
        rows += [_priced(waiting.dropping(name)) for name in _could_be_dropped(view)]
        rows.append(MenuRow("Call the game off", HostOrder.CALL_OFF, about="No one wins it."))
    watchers = [name for name in room.watchers if name != view.name]
    about = "They are kept out for the evening, unless you let them back in."
    for name in watchers[-MOST_ROWS_OF_A_KIND:]:
        rows.append(MenuRow(f"Remove {name}", Remove(name), about=about))
    for name in room.removed[-MOST_ROWS_OF_A_KIND:]:
        rows.append(MenuRow(f"Let {name} back in", Readmit(name), about="They may join again."))
    return rows


def _could_be_dropped(view: View) -> list[str]:
    """Those who are away and still in the game. Any who are awaited have a row already."""
    live = view.board.game.live if view.board else ()
    members = (view.member(seat) for seat in live if seat not in view.awaited)
    gone = (Status.DROPPED, Status.GONE_HOME)
    return [one.name for one in members if one and one.away and one.status not in gone]


def _next_game_rows(view: View, name: Editor) -> list[MenuRow]:
    rows = []
    if view.plan is Plan.PLAY:
        rows.append(
            MenuRow("Sit out the next game", SeatRequest.STAND, about="You can still watch.")
        )
    elif view.plan is Plan.WATCH:
        rows.append(MenuRow("Play in the next game", SeatRequest.SIT, about="You join the queue."))
    if view.seat is None or view.over:
        about = "Type another, and press Enter."
        rows.append(
            MenuRow("Your name", editor=name, action=lambda: NewName(name_in(name)), about=about)
        )
    return rows
