"""The full screen: the start screen and the join form, and the games that they lead to."""

from functools import partial

from msgspec.structs import replace

from fichead_net.cli import console
from fichead_net.cli.nearby import looking
from fichead_net.cli.resuming import to_carry_on
from fichead_net.cli.run import LEFT, attend
from fichead_net.cli.wiring import default_name, is_nameless
from fichead_net.screen.toolkit.terminal import Terminal
from fichead_net.seat.view import Cause, Exit, Stopped
from fichead_net.store.settings import SettingsFile
from fichead_net.store.unfinished import unfinished_games
from fichead_net.ui.choices import Choice, Joining


async def on_screen(choice: Choice | None, file: SettingsFile) -> Stopped:
    console.forget_early_keys()
    async with Terminal(file).opened() as terminal:
        if choice is None:
            return await _start_screen(terminal, file)
        if isinstance(choice, Joining) and not choice.address:
            return await _join_screen(terminal, file, choice)
        if is_nameless(choice, file):
            from fichead_net.ui.screen import menus

            name = await menus.name(terminal, default_name(file))
            if name is None:
                return LEFT
            file.save(replace(file.settings, name=name))
        return await attend(choice, file, terminal)


async def _start_screen(terminal: Terminal, file: SettingsFile) -> Stopped:
    from fichead_net.screen import asker
    from fichead_net.screen.pages.start import Wanted
    from fichead_net.ui.coaching import record, study
    from fichead_net.ui.screen import abandoned, menus, past

    home = file.path.parent
    problem = file.problem
    start = menus.StartMenu(terminal)
    while True:
        games = unfinished_games(home)
        problem = problem or next((game.problem for game in games if game.problem), "")
        offers = to_carry_on(games, file.settings)
        choice = await start.ask(offers, problem, can_clear=bool(games))
        stopped = LEFT
        match choice:
            case None:
                return LEFT
            case Wanted.PLAY:
                choice = await menus.play(terminal, default_name(file))
            case Wanted.HOST:
                choice = await menus.host(terminal, default_name(file))
            case Wanted.JOIN:
                stopped = await _join_screen(terminal, file, Joining(""))
            case Wanted.PAST:
                await past.browse(terminal, home, default_name(file))
            case Wanted.PRACTICE:
                await asker.study(terminal, study.practice(home, default_name(file)))
            case Wanted.RECORD:
                await asker.show_record(terminal, partial(record.look, home, default_name(file)))
            case Wanted.ABANDONED:
                await abandoned.browse(terminal, home)
            case Wanted.SETTINGS:
                await menus.settings(terminal)
        if choice and not isinstance(choice, Wanted):
            stopped = await attend(choice, file, terminal)
        if stopped.cause is Cause.WENT_HOME:
            return stopped
        problem = "" if stopped.exit is Exit.DONE else stopped.reason


async def _join_screen(terminal: Terminal, file: SettingsFile, joining: Joining) -> Stopped:
    """A table that cannot be reached brings the form back, as it was filled in."""
    from fichead_net.ui.screen import menus

    name = joining.name or default_name(file)
    joining = replace(joining, address=file.settings.address, name=name)
    problem = ""
    while True:
        with looking() as nearby:
            chosen = await menus.join(terminal, joining, nearby, problem)
        if chosen is None:
            return LEFT
        joining = chosen
        stopped = await attend(joining, file, terminal)
        if stopped.exit in (Exit.DONE, Exit.FAILED):
            return stopped
        problem = stopped.reason
