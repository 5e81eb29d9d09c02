"""The pages that open over a game: the menu, the preferences and the rules."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from fichead_net.rules.house import HouseRules
from fichead_net.seat.view import View
from fichead_net.store.settings import Suits
from fichead_net.ui import manual
from fichead_net.ui.screen.form import Form, Reader, Row, definitions, turn
from fichead_net.ui.screen.terminal import Terminal

DROPPING = "They are put out of the game, unless they come back first."
SWITCHES = {
    "bell": ("Bell", "A sound when it is your turn."),
    "title": ("Window title", "Shows when it is your turn."),
    "mouse": ("Mouse", "Click on cards. Turn it off to select text as usual."),
    "colour": ("Colour", "Nothing is told by colour alone."),
}


def preferences(terminal: Terminal) -> list[Row]:
    settings = terminal.settings

    def switch(name: str, by: int) -> None:
        terminal.file.save(replace(settings, **{name: not getattr(settings, name)}))

    def change_suits(by: int) -> None:
        terminal.file.save(replace(settings, suits=turn(list(Suits), settings.suits, by)))

    rows = [
        Row(
            label,
            None,
            "on" if getattr(settings, name) else "off",
            partial(switch, name),
            None,
            about,
        )
        for name, (label, about) in SWITCHES.items()
    ]
    about = "Choose letters if ♣ ♦ ♥ ♠ or the cards' edges look wrong."
    return [*rows, Row("Suits", value=settings.suits, change=change_suits, about=about)]


def rules_page(house: HouseRules, hosting: bool) -> Reader:
    return Reader(
        "the rules",
        lambda width: [
            *definitions(manual.rules(house), width),
            [],
            *definitions(manual.commands(hosting), width),
        ],
    )


def game_menu(
    terminal: Terminal, view: Callable[[], View], hosting: bool, obey: Callable[[str], None]
) -> Form[None]:
    """Each row is a command that could also be typed."""
    sure = False

    def do(command: str) -> None:
        form.finish(None)
        obey(command)

    def resign() -> None:
        nonlocal sure
        if sure:
            do("/resign")
        sure, form.problem = True, "This cannot be undone. Press Enter again to resign."

    def rows() -> list[Row]:
        now = view()
        going = now.board is not None and not now.over
        leaving = "Your seat is kept. Join again to take it back." * now.playing
        if hosting:
            leaving = "The table closes. " + "The game is saved, to be resumed." * going
        found = [
            Row("Back to the table", partial(form.finish, None)),
            Row("Leave", partial(do, "/quit"), about=leaving),
        ]
        if now.playing:
            about = "Give up this game. A stand-in finishes the hand, so please stay until it ends."
            found.append(Row("Resign", resign, about=about))
        if hosting and going and now.room:
            found.append(Row("Carry on" if now.room.paused else "Pause", partial(do, "/pause")))
            found += [
                Row(f"Drop {one.name}", partial(do, f"/drop {one.name}"), about=DROPPING)
                for one in now.room.members
                if one.away
            ]
        return found + preferences(terminal)

    form = Form[None]("menu", rows)
    return form
