"""The start screen, and the forms that it leads to."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from fichead_net.bots.levels import Level
from fichead_net.rules.cards import from_codes
from fichead_net.rules.game import MAX_PLAYERS
from fichead_net.text import BadNameError, tidy_name
from fichead_net.ui.choices import Choice, Joining, Learning, NewTable
from fichead_net.ui.screen import cards
from fichead_net.ui.screen.form import Field, Form, Row, turn
from fichead_net.ui.screen.options import preferences
from fichead_net.ui.screen.paint import Line, beside
from fichead_net.ui.screen.paint import text as line
from fichead_net.ui.screen.terminal import Terminal
from fichead_net.wire.messages import Terms

T = TypeVar("T")
Nearby = Callable[[], list[tuple[str, str, str]]]  # each table's address, host and state

LEVELS = {
    Level.EASY: "They make a beginner's mistakes.",
    Level.NORMAL: "They play by good rules of thumb.",
    Level.EXPERT: "They think ahead, and win most games.",
}


async def ask(terminal: Terminal, form: Form[T]) -> T | None:
    return await terminal.show(form, form.result)


def _banner() -> list[Line]:
    twos = cards.fan([cards.Face(card) for card in from_codes("2S 2H")], 20, 5)[1:]
    about = [
        [],
        line("Twenty-Two, a card game for 2 to 6.", "strong"),
        line("Don't be left holding the highest card."),
    ]
    return beside(twos, about, 20)


async def start(
    terminal: Terminal, unfinished: Sequence[tuple[Choice, str]], problem: str
) -> str | Choice | None:
    """A choice, or the name of the form that is wanted next."""

    def row(label: str, result: str | Choice | None, about: str) -> Row:
        return Row(label, lambda: form.finish(result), about=about)

    rows = [
        *(
            row(f"Carry on: {what}", choice, "Take up an unfinished game.")
            for choice, what in unfinished
        ),
        row("Learn to play", Learning(), "One guided hand. It takes about three minutes."),
        row("Play against bots", "play", "On this computer alone."),
        row("Host a table", "host", "Friends on your network can join it."),
        row("Join a table", "join", "Find a friend's table, or type its address."),
        row(
            "Past games",
            "past",
            "Replay a game with every card face up, or check that it was fair.",
        ),
        row("Settings", "settings", "The bell, the mouse, colours and symbols."),
        row("Quit", None, ""),
    ]
    form = Form[str | Choice]("", lambda: rows, _banner())
    form.problem, form.way_out = problem, "quit"
    return await ask(terminal, form)


def _with_name(form: Form[T], name: Field, make: Callable[[str], T]) -> None:
    try:
        form.finish(make(tidy_name(name.text)))
    except BadNameError as error:
        form.problem = str(error).replace(" Choose another with --name.", "")


async def play(terminal: Terminal, default_name: str) -> NewTable | None:
    name, table = Field(default_name), NewTable(online=False, bots=2)

    def change(**fields: object) -> None:
        nonlocal table
        table = replace(table, **fields)

    def go(seats: int) -> None:
        _with_name(form, name, lambda name: replace(table, name=name, terms=Terms(seats=seats)))

    def rows() -> list[Row]:
        bots, level = table.bots, table.level
        return [
            Row(
                "Deal the cards", partial(go, bots + 1), about="During the game, ? shows the rules."
            ),
            Row(
                "Bots",
                None,
                str(bots),
                lambda by: change(bots=turn(range(1, MAX_PLAYERS), bots, by)),
            ),
            Row(
                "Level",
                None,
                level,
                lambda by: change(level=turn(list(Level), level, by)),
                about=LEVELS[level],
            ),
            Row("Your name", field=name),
            Row("More choices", partial(go, 0), about="House rules, a turn time, mixed levels."),
        ]

    form = Form[NewTable]("play against bots", rows)
    return await ask(terminal, form)


async def host(terminal: Terminal, default_name: str) -> NewTable | None:
    name, password, table = Field(default_name), Field(secret=True), NewTable(online=True)

    def switch(by: int) -> None:
        nonlocal table
        table = replace(table, seated=not table.seated)

    def go() -> None:
        _with_name(
            form, name, lambda name: replace(table, name=name, password=password.text.strip())
        )

    def rows() -> list[Row]:
        return [
            Row("Open the table", go, about="Next comes the lobby, with bots and house rules."),
            Row("Your name", go, field=name),
            Row("Password", go, field=password, about="Leave it empty to let anyone nearby join."),
            Row("You will", None, "play" if table.seated else "only deal", switch),
        ]

    form = Form[NewTable]("host a table", rows)
    return await ask(terminal, form)


async def join(
    terminal: Terminal, joining: Joining, nearby: Nearby | None, problem: str
) -> Joining | None:
    name, address = Field(joining.name or ""), Field(joining.address)

    def switch(by: int) -> None:
        nonlocal joining
        joining = replace(joining, watch=not joining.watch)

    def go(where: str | None = None) -> None:
        chosen = where or address.text
        if chosen.strip():
            _with_name(form, name, lambda name: replace(joining, address=chosen, name=name))
        else:
            form.problem = "Type the address that the host's screen shows."

    def rows() -> list[Row]:
        tables = [
            Row(
                f"{who}'s table",
                partial(go, where),
                f"{state} · {where}",
                about="Press Enter to join.",
            )
            for where, who, state in (nearby() if nearby else [])
        ]
        none = "No table has been found nearby yet. " * (nearby is not None and not tables)
        return [
            *tables,
            Row(
                "Address", go, field=address, about=f"{none}Type the address on the host's screen."
            ),
            Row("Your name", go, field=name),
            Row("You will", None, "only watch" if joining.watch else "play", switch),
        ]

    form = Form[Joining]("join a table", rows)
    form.problem, form.ticking = problem, nearby is not None
    return await ask(terminal, form)


async def password(terminal: Terminal, problem: str) -> str | None:
    field = Field(secret=True)
    about = "This table has a password. Ask the host for it."
    row = Row("Password", lambda: form.finish(field.text), field=field, about=about)
    form = Form[str]("join a table", lambda: [row])
    form.problem = problem
    return await ask(terminal, form)


async def settings(terminal: Terminal) -> None:
    form = Form[None]("settings", partial(preferences, terminal))
    form.problem = terminal.file.problem
    await ask(terminal, form)
