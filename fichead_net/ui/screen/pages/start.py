"""The start screen."""

from collections.abc import Sequence
from enum import StrEnum

from fichead_net.rules.cards import from_codes
from fichead_net.ui.choices import Choice, Learning
from fichead_net.ui.screen.page import BACK, Back, Page
from fichead_net.ui.screen.paint import Line, beside, blank, cells, text
from fichead_net.ui.screen.widgets import cards, felt
from fichead_net.ui.screen.widgets.form import Form
from fichead_net.ui.screen.widgets.menu import Cursor, Row

PLAY = "Play against bots"
_TWOS = 12  # cells for the two cards of the banner


class Wanted(StrEnum):
    """The pages that the start screen leads to."""

    PLAY = "play"
    HOST = "host"
    JOIN = "join"
    PAST = "past"
    PRACTICE = "practice"
    RECORD = "record"
    ABANDONED = "abandoned"
    SETTINGS = "settings"


def start_page(
    unfinished: Sequence[tuple[Choice, str]],
    problem: str,
    *,
    can_clear: bool = False,
    cursor: Cursor | None = None,
) -> Page[Choice | Wanted]:
    """`unfinished` has each game that can be taken up, with a few words on it."""
    rows: list[Row[Choice | Wanted | Back]] = [
        Row(f"Carry on: {what}", choice, about="Take up an unfinished game.")
        for choice, what in unfinished
    ]
    past = "Review a game with the coach, replay it, or check that it was fair."
    rows += [
        Row("Learn to play", Learning(), about="One guided hand. It takes about three minutes."),
        Row(PLAY, Wanted.PLAY, about="On this computer alone."),
        Row("Host a table", Wanted.HOST, about="Friends on your network can join it."),
        Row("Join a table", Wanted.JOIN, about="Find a friend's table, or type its address."),
        Row("Past games", Wanted.PAST, about=past),
        Row("Practice", Wanted.PRACTICE, about="Find the moves that you missed in past games."),
        Row("Record", Wanted.RECORD, about="Your wins and form, and head to head with friends."),
        Row("Settings", Wanted.SETTINGS, about="The bell, the mouse, motion and colours."),
    ]
    if can_clear:
        about = "Give up unfinished games, so that they are no longer offered."
        rows.append(Row("Clear abandoned games", Wanted.ABANDONED, about=about))
    rows.append(Row("Quit", BACK))
    return Form("", lambda: rows, intro=_banner, problem=problem, way_out="quit", cursor=cursor)


def _banner(width: int) -> list[Line]:
    twos = cards.laid(from_codes("2S 2H"), cards.PLAIN, cards.SMALL, _TWOS)
    about = [
        [],
        text("Twenty-Two, a card game for 2 to 6.", "turn"),
        text("Don't be left holding the highest card."),
    ]
    lines = beside([[blank(2), *line] for line in twos], about, _TWOS + 2)
    inner = min(width, 80) - felt.RAILS - 2
    return felt.railed(lines, inner, 1, heading=[]) if max(map(cells, lines)) <= inner else []
