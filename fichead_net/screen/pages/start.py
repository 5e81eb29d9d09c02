"""The start screen."""

from collections.abc import Sequence
from enum import StrEnum

from fichead_net.screen.toolkit.page import BACK, Back, Page
from fichead_net.screen.toolkit.paint import Line, text
from fichead_net.screen.widgets import banners, cards
from fichead_net.screen.widgets.form import Form
from fichead_net.screen.widgets.menu import Cursor, Row
from fichead_net.ui.choices import Choice, Learning

PLAY = "Play against bots"
WHAT = "Twenty-Two, a card game for 2 to 6"
AIM = "Don't be left holding the highest card."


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


def _banner(width: int, height: int) -> list[Line]:
    """The largest that there is room for."""
    name = [*banners.in_large_letters("FICHEAD", "good"), [], text(AIM, "strong")]
    large = banners.with_twos(name, cards.LARGE)
    return (
        banners.on_felt([[], *large, []], width, height, foot=WHAT)
        or banners.on_felt(large, width, height, foot=WHAT)
        or banners.saying(WHAT, AIM)(width, height)
    )
