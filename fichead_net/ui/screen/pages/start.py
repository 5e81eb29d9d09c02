"""The start screen."""

from collections.abc import Sequence
from enum import StrEnum

from fichead_net.rules.cards import from_codes
from fichead_net.ui.choices import Choice, Learning
from fichead_net.ui.screen.page import BACK, Back, Page
from fichead_net.ui.screen.paint import Line, beside, text
from fichead_net.ui.screen.widgets import cards
from fichead_net.ui.screen.widgets.form import Form
from fichead_net.ui.screen.widgets.menu import Row


class Wanted(StrEnum):
    """The pages that the start screen leads to."""

    PLAY = "play"
    HOST = "host"
    JOIN = "join"
    PAST = "past"
    ABANDONED = "abandoned"
    SETTINGS = "settings"


def start_page(
    unfinished: Sequence[tuple[Choice, str]], problem: str, *, can_clear: bool = False
) -> Page[Choice | Wanted]:
    """`unfinished` has each game that can be taken up, with a few words on it."""
    rows: list[Row[Choice | Wanted | Back]] = [
        Row(f"Carry on: {what}", choice, about="Take up an unfinished game.")
        for choice, what in unfinished
    ]
    past = "Replay a game with every card face up, or check that it was fair."
    rows += [
        Row("Learn to play", Learning(), about="One guided hand. It takes about three minutes."),
        Row("Play against bots", Wanted.PLAY, about="On this computer alone."),
        Row("Host a table", Wanted.HOST, about="Friends on your network can join it."),
        Row("Join a table", Wanted.JOIN, about="Find a friend's table, or type its address."),
        Row("Past games", Wanted.PAST, about=past),
        Row("Settings", Wanted.SETTINGS, about="The bell, the mouse, colours and symbols."),
    ]
    if can_clear:
        about = "Give up unfinished games, so that they are no longer offered."
        rows.append(Row("Clear abandoned games", Wanted.ABANDONED, about=about))
    rows.append(Row("Quit", BACK))
    return Form("", lambda: rows, intro=_banner(), problem=problem, way_out="quit")


def _banner() -> list[Line]:
    faces = [cards.Face(card) for card in from_codes("2S 2H")]
    _gap, *twos = cards.fan(faces, 20, cards.SMALL.height + 1)
    about = [
        [],
        text("Twenty-Two, a card game for 2 to 6.", "strong"),
        text("Don't be left holding the highest card."),
    ]
    return beside(twos, about, 20)
