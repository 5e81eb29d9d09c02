"""The forms that the start screen leads to. On each, Enter anywhere sends the whole form."""

from collections.abc import Callable

from msgspec.structs import replace

from fichead_net.bots.levels import Level
from fichead_net.rules.game import MAX_PLAYERS
from fichead_net.screen.widgets import banners
from fichead_net.screen.widgets.editor import Editor
from fichead_net.screen.widgets.form import Form
from fichead_net.screen.widgets.menu import Row, cycle
from fichead_net.text import BadNameError, tidy_name
from fichead_net.ui.actions import Refusal
from fichead_net.ui.choices import AGAINST_BOTS, Joining, NewTable

Nearby = Callable[[], list[tuple[str, str, str]]]  # each table's address, host and state

LEVELS = {
    Level.EASY: "They make a beginner's mistakes.",
    Level.NORMAL: "They play by good rules of thumb.",
    Level.EXPERT: "They think ahead, and win most games.",
}


def name_in(editor: Editor) -> str:
    try:
        return tidy_name(editor.text)
    except BadNameError as error:
        raise Refusal(str(error)) from None


class PlayForm(Form[NewTable]):
    """A game against bots."""

    def __init__(self, default_name: str) -> None:
        intro = banners.saying("Play against bots", "Reach 22 points, and you are out.")
        super().__init__("play against bots", self._list, submit=self._deal, intro=intro)
        self._name = Editor(default_name)
        self._bots = 2
        self._level = Level.NORMAL

    def _list(self) -> list[Row[NewTable]]:
        more = "House rules, a turn time, mixed levels."
        return [
            Row("Deal the cards", action=self._deal, about="During the game, ? shows the rules."),
            Row("Bots", value=str(self._bots), change=self._change_bots),
            Row("Level", value=self._level, change=self._change_level, about=LEVELS[self._level]),
            Row("Your name", editor=self._name),
            Row("More choices", action=self._lobby, about=more),
        ]

    def _change_bots(self, by: int) -> None:
        self._bots = cycle(range(1, MAX_PLAYERS), self._bots, by)

    def _change_level(self, by: int) -> None:
        self._level = cycle(list(Level), self._level, by)

    def _lobby(self) -> NewTable:
        name = name_in(self._name)
        return NewTable(
            online=False, name=name, bots=self._bots, level=self._level, terms=AGAINST_BOTS
        )

    def _deal(self) -> NewTable:
        """With every seat taken, the table starts by itself."""
        return replace(self._lobby(), terms=replace(AGAINST_BOTS, seats=self._bots + 1))


class HostForm(Form[NewTable]):
    """A table for friends."""

    def __init__(self, default_name: str) -> None:
        intro = banners.saying("Host a table", "Your computer deals, so keep it open.")
        super().__init__("host a table", self._list, submit=self._open, intro=intro)
        self._name = Editor(default_name)
        self._password = Editor(secret=True)
        self._seated = True

    def _list(self) -> list[Row[NewTable]]:
        lobby = "Next comes the lobby, with bots and house rules."
        anyone = "Leave it empty to let anyone nearby join."
        return [
            Row("Open the table", action=self._open, about=lobby),
            Row("Your name", editor=self._name),
            Row("Password", editor=self._password, about=anyone),
            Row("You will", value="play" if self._seated else "only deal", change=self._switch),
        ]

    def _switch(self, by: int) -> None:
        self._seated = not self._seated

    def _open(self) -> NewTable:
        name = name_in(self._name)
        return NewTable(
            online=True, name=name, seated=self._seated, password=self._password.text.strip()
        )


class JoinForm(Form[Joining]):
    """The tables nearby, if they are being looked for, and an address to type."""

    def __init__(self, joining: Joining, nearby: Nearby | None, problem: str) -> None:
        looking = nearby is not None
        super().__init__(
            "join a table",
            self._list,
            submit=self._join,
            intro=banners.saying("Join a table", "Be on the same network as the host."),
            problem=problem,
            ticking=looking,
        )
        self._joining = joining
        self._nearby = nearby
        self._name = Editor(joining.name or "")
        self._address = Editor(joining.address)

    def _list(self) -> list[Row[Joining]]:
        tables = [self._table_row(*table) for table in self._nearby()] if self._nearby else []
        about = "Type the address on the host's screen."
        if self._nearby and not tables:
            about = f"No table has been found nearby yet. {about}"
        will = "only watch" if self._joining.watch else "play"
        return [
            *tables,
            Row("Address", editor=self._address, about=about),
            Row("Your name", editor=self._name),
            Row("You will", value=will, change=self._switch),
        ]

    def _table_row(self, address: str, host: str, state: str) -> Row[Joining]:
        return Row(
            f"{host}'s table",
            action=lambda: self._join_at(address),
            value=f"{state} · {address}",
            about="Press Enter to join.",
            name=address,  # two hosts may share a name
        )

    def _switch(self, by: int) -> None:
        self._joining = replace(self._joining, watch=not self._joining.watch)

    def _join(self) -> Joining:
        """At the address that is typed, or with none, at the only table nearby."""
        if self._address.text.strip():
            return self._join_at(self._address.text)
        match self._nearby() if self._nearby else []:
            case [(address, _, _)]:
                return self._join_at(address)
            case []:
                raise Refusal("Type the address that the host's screen shows.")
        raise Refusal("Choose a table above, or type its address.")

    def _join_at(self, address: str) -> Joining:
        return replace(self._joining, address=address, name=name_in(self._name))


def name_form(default_name: str) -> Form[str]:
    editor = Editor(default_name)
    about = "The others will see it. It is remembered, and can be changed between games."
    rows: list[Row[str]] = [Row("Your name", editor=editor, about=about)]
    return Form("what shall we call you?", lambda: rows, submit=lambda: name_in(editor))


def password_form(problem: str) -> Form[str]:
    editor = Editor(secret=True)
    about = "This table has a password. Ask the host for it."
    rows: list[Row[str]] = [Row("Password", editor=editor, about=about)]
    return Form("join a table", lambda: rows, submit=lambda: editor.text, problem=problem)
