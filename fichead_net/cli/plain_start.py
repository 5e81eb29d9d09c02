"""Plain mode's start menu, which has all that the start screen has."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from fichead_net.career.copies import my_seat_in
from fichead_net.cli import afterwards, improving, plain_forms
from fichead_net.cli.plain_menu import choose, confirm
from fichead_net.cli.resuming import to_carry_on
from fichead_net.cli.wiring import default_name
from fichead_net.lines.output import say
from fichead_net.store import disk
from fichead_net.store.disk import StoreError
from fichead_net.store.games import audit_files
from fichead_net.store.home import past_games
from fichead_net.store.settings import SettingsFile
from fichead_net.store.unfinished import clear, unfinished_games
from fichead_net.ui.choices import Choice, Learning
from fichead_net.ui.saved_games import CLEARING, MOST_LISTED, describe_past, describe_unfinished

Page = Callable[[], Awaitable[Choice | None]]
"""Gives a game to play, or None to come back to the start menu."""


async def start_menu(file: SettingsFile) -> Choice:
    """Raises Quit."""
    while True:
        chosen = await choose("Fichead a Dhà, or Twenty-Two.", _options(file), way_out="quit")
        choice = await chosen() if callable(chosen) else chosen
        if choice:
            return choice


def _options(file: SettingsFile) -> list[tuple[str, Choice | Page]]:
    """What is only sometimes there comes last, so that the other numbers never change."""
    home = file.path.parent
    name = default_name(file)
    options: list[tuple[str, Choice | Page]] = [
        ("Learn to play", Learning()),
        ("Play against bots", partial(plain_forms.play, name)),
        ("Host a table", partial(plain_forms.host, name)),
        ("Join a table", partial(plain_forms.join, name, file.settings.address)),
        ("Past games", partial(_past_games, home, name)),
        ("Settings", partial(plain_forms.settings, file)),
        ("Practice", partial(improving.practice_in_lines, home, name)),
        ("Record", partial(improving.record_in_lines, home, name)),
    ]
    games = unfinished_games(home)
    for choice, what in to_carry_on(games, file.settings):
        options.append((f"Carry on with {what}", choice))
    if games:
        options.append(("Clear abandoned games", partial(_abandoned_games, home)))
    return options


async def _past_games(home: Path, my_name: str) -> None:
    paths = past_games(home)[:MOST_LISTED]
    if not paths:
        say("No game has been saved here yet.")
        return
    games = [(describe_past(path).replace("  ", ": ").replace(" ·", ";"), path) for path in paths]
    while path := await choose("Past games.", games):
        try:
            await _past_game(path, my_name)
        except StoreError as error:
            say(str(error))


async def _past_game(path: Path, my_name: str) -> None:
    from fichead_net.lines.plain import in_words
    from fichead_net.reports import text

    checked = audit_files([path])

    async def read_audit() -> None:
        say(in_words(text.report(checked)))

    async def save_page() -> None:
        say(f"Saved as {disk.shown(afterwards.save_page(checked, path.parent, path))}")

    actions: list[tuple[str, Page]] = []
    if (board := checked.board) and board.closed:
        me = my_seat_in(checked, [path], my_name)
        actions.append(("Replay it", partial(improving.replay_in_lines, board, me)))
        actions.append(("Review it with the coach", partial(improving.review_in_lines, board, me)))
    actions.append(("Read the audit", read_audit))
    actions.append(("Save the audit as a web page", save_page))
    while action := await choose(f"The audit's verdict on that game: {checked.verdict}.", actions):
        await action()


async def _abandoned_games(home: Path) -> None:
    while games := unfinished_games(home):
        options = [(describe_unfinished(game), game) for game in games]
        game = await choose("Which unfinished game do you want to clear?", options)
        if game is None:
            return
        if game.problem:
            say(game.problem)
        if await confirm(f"{describe_unfinished(game)}. {CLEARING} Clear it?"):
            try:
                clear(game)
            except StoreError as error:
                say(str(error))
            else:
                say("It is cleared.")
