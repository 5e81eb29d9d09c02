"""The menus at a table: the lobby's, the one that Escape opens, and what to do after a game."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from msgspec.structs import astuple, replace

from fichead_net.bots.levels import Level
from fichead_net.options import Route
from fichead_net.orders import AddBot, GiveSeatBack, HostOrder, LiftBar, Refuse, Remove
from fichead_net.seat.view import InGame, NewName, Plan, SeatRequest, View
from fichead_net.store.settings import Suits
from fichead_net.ui import commands, company, options, questions, readiness, waiting
from fichead_net.ui.actions import Action, LocalAction, Manual
from fichead_net.ui.forms import BACK, Back, Cursor, Form, Pick, Preferences, Row, Text
from fichead_net.ui.questions import PricedAction
from fichead_net.ui.visit import Visit, why_no_review
from fichead_net.wire.messages import Room, Status

MenuRow = Row[Action | Back]

MOST_ROWS_OF_A_KIND = 4
READY = "ready"
PAUSE = "pause"  # the row's name, whichever way it will switch

# Each field of Settings that is on or off, with its label and what it is for.
SWITCHES = {
    "bell": ("Bell", "A sound when it is your turn."),
    "title": ("Window title", "Shows when it is your turn."),
    "mouse": ("Mouse", "Click on cards. Turn it off to select text as usual."),
    "colour": ("Colour", "Nothing is told by colour alone."),
    "motion": ("Motion", "The last cards turn over one by one, and tricks are cleared."),
}

T = TypeVar("T")


def settings_rows(preferences: Preferences) -> list[Row[T]]:
    """A row for each setting. A change is saved at once, and leaves the menu open."""
    settings = preferences.settings

    def row(field: str, label: str, about: str, values: Mapping[str, object]) -> Row[T]:
        choices = {
            words: partial(preferences.save, replace(settings, **{field: value}))
            for words, value in values.items()
        }
        now = next(words for words, value in values.items() if value == getattr(settings, field))
        return Row(label, value=now, choices=choices, about=about)

    rows = [row(field, *words, {"off": False, "on": True}) for field, words in SWITCHES.items()]
    about = "Choose letters if ♣ ♦ ♥ ♠ or the cards' edges look wrong."
    return [*rows, row("suits", "Suits", about, {way: way for way in Suits})]


class LobbyMenu:
    """The host's choices before a game."""

    def __init__(self) -> None:
        self._level = Pick(Level, Level.NORMAL)  # of the next bot
        self._named: dict[str, Pick[str]] = {}  # who is chosen, in each row that names someone

    def rows(self, view: View) -> list[Row[Action]]:
        """The rows, of which a guest has none."""
        room = view.room
        if room is None or view.host is None:
            return []
        others = [member.name for member in room.members if not member.host]
        starting = "Deal for everyone here." if others else "Wait for a friend, or add a bot."
        adding = "It fills a seat that no one has."
        rows: list[Row[Action]] = [
            Row("Start the game", HostOrder.START, about=starting),
            self._level.row("Add a bot", adding, AddBot(self._level.value)),
        ]
        if any(not (member.host or member.bot) for member in room.members):
            rows[1:1] = [
                Row(one.label, one.action, about=one.price, name=READY)
                for one in readiness.toggle(view)
            ]
        if present := others + company.people_watching(view):
            rows.append(self._naming_row("Remove", Remove, present))
        if room.removed:
            rows.append(self._naming_row("Let back in", LiftBar, room.removed))
        hosting = replace(view.host.hosting, terms=room.terms)
        return rows + options.lobby_rows(hosting, len(room.members))

    def _naming_row(
        self, label: str, order: Callable[[str], Action], names: Sequence[str]
    ) -> Row[Action]:
        """A row that names someone: the latest to come, until the host picks another."""
        picked = self._named.setdefault(label, Pick(names, ""))
        picked.values = list(names)
        name = picked.value if picked.value in names else names[-1]
        row = picked.row(label, "", order(name))
        return dataclasses.replace(row, value=name)


def after_a_game(view: View) -> list[PricedAction]:
    """What I can do next."""
    found = readiness.toggle(view)
    if view.host:
        found += [
            PricedAction("Rematch", LocalAction.REMATCH),
            PricedAction("Lobby", HostOrder.LOBBY),
        ]
    elif view.plan is Plan.WATCH:
        found.append(PricedAction("Play next", SeatRequest.SIT))
    return [*found, PricedAction(_leaving(view), LocalAction.LEAVE)]


def _leaving(view: View) -> str:
    return "End the evening" if view.is_relied_on else "Leave"


def is_always_at_hand(outcome: object, view: View) -> bool:
    """Whether the host's view gives a row a button of its own, whatever else is going on."""
    is_between_games = not company.game_is_on(view)
    is_usual = isinstance(outcome, AddBot) or outcome is LocalAction.LEAVE
    return isinstance(outcome, GiveSeatBack | Refuse) or (is_usual and is_between_games)


def table_menu(visit: Visit, preferences: Preferences, cursor: Cursor) -> Form[Action | Back]:
    """The menu that Escape opens. Each row means what a command would."""
    name = Text(visit.view.name)
    are_settings_open = False

    def open_settings() -> None:
        nonlocal are_settings_open
        are_settings_open = True
        cursor.at = "back"

    def rows() -> list[MenuRow]:
        if are_settings_open:
            return [MenuRow("Back to the table", BACK, name="back"), *settings_rows(preferences)]
        about = "The bell, the mouse, motion and colours."
        settings = MenuRow("Settings", choices={"": open_settings}, about=about)
        return [*rows_at_the_table(visit.view, name), settings]

    # It reopens where it was left, unless a stray Enter there would cost something.
    if cursor.at != PAUSE:
        cursor.at = None
    if visit.view.awaited or visit.view.long_wait:  # what can be done about it is at the top
        cursor.at = None
    return Form("menu", rows, cursor=cursor)


def rows_at_the_table(view: View, name: Text) -> list[MenuRow]:
    """What I can do other than play. `name` is where another name is typed."""
    remedies = waiting.remedies(view)
    if remedies and (view.awaited or view.long_wait):
        found = [MenuRow("Keep waiting", BACK, about="It costs nothing but time.", name="back")]
        found += map(_priced, remedies)
        found += _leaving_rows(view)
    else:
        found = [MenuRow("Back to the table", BACK, name="back"), *_leaving_rows(view)]
        found += map(_priced, remedies)
    if not why_no_review(view):
        about = "The coach goes over your costliest decisions."
        found.append(MenuRow("Review my hands", LocalAction.REVIEW, about=about))
    if view.must_agree:
        found[1:1] = [_priced(questions.OPEN_DEAL.answers[0])]
    found[1:1] = _admitting_rows(view)  # above the rows that would give up on that guest
    if view.invitation(Route.PHONE):
        about = "For a latecomer's camera, and the address of the table view."
        found.append(MenuRow("Show the code for phones", Manual.INVITATION, about=about))
    if view.host and view.room:
        found += _hosts_rows(view, view.room)
    if view.room and view.name and (not view.host or view.is_relied_on):
        found += _next_game_rows(view, name)
    if view.route is Route.PHONE:
        about = f"This browser is {view.name}. Come as someone else, or take your own seat back."
        found.append(MenuRow("Not you?", LocalAction.NOT_ME, about=about))
    return found


def _priced(answer: PricedAction) -> MenuRow:
    return MenuRow(answer.label, answer.action, about=answer.price)


def _leaving_rows(view: View) -> list[MenuRow]:
    rows = [MenuRow(_leaving(view), LocalAction.LEAVE, about=_about_leaving(view))]
    if view.playing and view.history:
        rows.append(MenuRow("Resign", SeatRequest.RESIGN, about="Give up this game."))
    return rows


def _about_leaving(view: View) -> str:
    if questions.before_leaving(view):
        return "For now, or for good. You are asked first."
    if view.host and company.game_is_on(view):
        return "The table closes. The game is saved, to be resumed."
    return "The table closes." if view.host else ""


def _admitting_rows(view: View) -> list[MenuRow]:
    """Rows to grant or refuse each request for a seat, by number, so a newer one is not granted."""
    rows = []
    for name, _, number in map(astuple, view.host.claims if view.host else ()):
        about = f"They would see the cards. Check that {name}'s screen shows request {number}."
        label = f"Give {name}'s seat back"
        rows.append(
            MenuRow(label, GiveSeatBack(name, number), about=about, name=f"{label} {number}")
        )
        rows.append(MenuRow(f"Refuse {name}'s seat", Refuse(name, number)))
    return rows


def _hosts_rows(view: View, room: Room) -> list[MenuRow]:
    rows = []
    if view.history and not view.over:
        if room.paused:
            rows.append(MenuRow("Carry on", LocalAction.UNPAUSE, name=PAUSE))
        else:
            rows.append(MenuRow("Pause", HostOrder.PAUSE, name=PAUSE))
        rows += [_priced(waiting.dropping(name)) for name in _could_be_dropped(view)]
    for command in commands.COMMANDS:
        if command.row and command.row.is_offered(view):
            rows.append(MenuRow(command.row.label, command.read(""), about=command.row.about))
    watchers = company.people_watching(view)
    about = "They are kept out for the evening, unless you let them back in."
    for name in watchers[-MOST_ROWS_OF_A_KIND:]:
        rows.append(MenuRow(f"Remove {name}", Remove(name), about=about))
    for name in room.removed[-MOST_ROWS_OF_A_KIND:]:
        rows.append(MenuRow(f"Let {name} back in", LiftBar(name), about="They may join again."))
    return rows


def _could_be_dropped(view: InGame) -> list[str]:
    """Those who are away and still in the game. Any who are awaited have a row already."""
    staying = filter(view.board.is_in, view.board.game.live)
    members = (view.member(seat) for seat in staying if seat not in view.awaited)
    gone = (Status.DROPPED, Status.GONE_HOME)
    return [one.name for one in members if one and one.away and one.status not in gone]


def _next_game_rows(view: View, name: Text) -> list[MenuRow]:
    rows = [_priced(answer) for answer in readiness.toggle(view)]
    if view.plan is Plan.PLAY:
        rows.append(
            MenuRow("Sit out the next game", SeatRequest.STAND, about="You can still watch.")
        )
    elif view.plan is Plan.WATCH:
        rows.append(MenuRow("Play in the next game", SeatRequest.SIT, about="You join the queue."))
    if view.seat is None or view.over:
        about = "Type another, and press Enter."
        rows.append(
            MenuRow("Your name", text=name, action=lambda: NewName(name.as_name()), about=about)
        )
    return rows
