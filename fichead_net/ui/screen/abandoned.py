"""Unfinished games, to be cleared away at their owner's word."""

from pathlib import Path

from fichead_net.screen.toolkit.page import BACK, Back, Page
from fichead_net.screen.toolkit.terminal import Terminal
from fichead_net.screen.widgets.form import Form
from fichead_net.screen.widgets.menu import Row
from fichead_net.store.disk import StoreError
from fichead_net.store.unfinished import Unfinished, clear, unfinished_games
from fichead_net.ui.saved_games import CLEARING, describe_unfinished

HEADING = "clear abandoned games"


async def browse(terminal: Terminal, home: Path) -> None:
    """Until none is left, or the player backs out."""
    problem = ""
    while games := unfinished_games(home):
        game = await terminal.ask(_list_page(games, problem))
        if game is None:
            return
        problem = ""
        if await terminal.ask(_confirming_page(game)):
            try:
                clear(game)
            except StoreError as error:
                problem = str(error)


def _list_page(games: list[Unfinished], problem: str) -> Page[Unfinished]:
    about = "Choose it if you will never finish it. You are asked again before it is cleared."
    rows: list[Row[Unfinished | Back]] = [
        Row(describe_unfinished(game), game, about=game.problem or about, name=str(game.path))
        for game in games
    ]
    return Form(HEADING, lambda: rows, problem=problem)


def _confirming_page(game: Unfinished) -> Page[Unfinished]:
    """The cursor starts on keeping it, so that a second Enter deletes nothing."""
    what = describe_unfinished(game)
    rows: list[Row[Unfinished | Back]] = [
        Row("Keep it", BACK, about=f"{what}."),
        Row("Clear it for good", game, about=f"{what}. {CLEARING}"),
    ]
    return Form(HEADING, lambda: rows)
