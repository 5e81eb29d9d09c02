"""The start menu, and the forms for playing, hosting and joining."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from msgspec.structs import replace

from fichead_net.bots.levels import Level
from fichead_net.career.copies import Me
from fichead_net.net import discovery
from fichead_net.net.addresses import Address, Listing
from fichead_net.options import Hosting
from fichead_net.rules.game import MAX_PLAYERS
from fichead_net.store.settings import SettingsFile
from fichead_net.store.unfinished import unfinished_games
from fichead_net.ui.choices import AGAINST_BOTS, PARTY, WITH_FRIENDS, Choice, Joining, Learning
from fichead_net.ui.flows import coaching, saved_games
from fichead_net.ui.flows.coaching import Presenter
from fichead_net.ui.forms import (
    BACK,
    Asker,
    Back,
    Cursor,
    Form,
    Intro,
    Pick,
    Preferences,
    Refusal,
    Row,
    Text,
)
from fichead_net.ui.model.menus import settings_rows

PLAY = "Play against bots"
LEVELS = {
    Level.EASY: "They make a beginner's mistakes.",
    Level.NORMAL: "They play by good rules of thumb.",
    Level.EXPERT: "They think ahead, and win most games.",
}

Flow = Callable[[], Awaitable[Choice | None]]
"""Gives a game to play, or None to come back to the start menu."""

Nearby = Callable[[], list[tuple[Address, Listing]]]
"""Gives the tables that have been found so far."""


class StartMenu:
    """The start menu. It keeps its cursor from one showing to the next."""

    def __init__(self, asker: Presenter, file: SettingsFile) -> None:
        self._asker = asker
        self._file = file
        self._cursor = Cursor()
        self._offered: set[str] = set()

    async def choose(self, problem: str) -> Choice | None:
        """Ask until there is a game to play. None if the person quits."""
        while chosen := await self._asker.ask(self.form(problem)):
            problem = ""
            if isinstance(chosen, Learning):
                self._cursor.at = PLAY  # the likeliest thing to want next
            if choice := await chosen() if callable(chosen) else chosen:
                return choice
        return None

    def form(self, problem: str) -> Form[Choice | Flow | Back]:
        games = unfinished_games(self._file.path.parent)
        offers = saved_games.to_carry_on(games, self._file.settings)
        if not offers.keys() <= self._offered:  # a game has just been left unfinished
            self._cursor.at = None
        self._offered = set(offers)
        rows = self._rows(offers, can_clear=bool(games))
        return Form(
            "",
            lambda: rows,
            intro=Intro(
                "Twenty-Two, a card game for 2 to 6", "Don't be left holding the highest card."
            ),
            problem=problem or next((game.problem for game in games if game.problem), ""),
            way_out="quit",
            cursor=self._cursor,
        )

    def _rows(
        self, offers: Mapping[str, Choice], *, can_clear: bool
    ) -> list[Row[Choice | Flow | Back]]:
        asker = self._asker
        home = self._file.path.parent
        name = self._file.default_name
        rows: list[Row[Choice | Flow | Back]] = [
            Row(f"Carry on: {what}", choice, about="Take up an unfinished game.", occasional=True)
            for what, choice in offers.items()
        ]
        rows += [
            Row(
                "Learn to play", Learning(), about="One guided hand. It takes about three minutes."
            ),
            Row(PLAY, lambda: asker.ask(play_form(name)), about="On this computer alone."),
            Row(
                "Host a table",
                lambda: asker.ask(host_form(name)),
                about="Friends on your network can join it.",
            ),
            Row(
                "Party with phones",
                PARTY,
                about="Friends scan a code. You run the evening from this computer's browser.",
            ),
            Row("Join a table", Joining(""), about="Find a friend's table, or type its address."),
            Row(
                "Past games",
                partial(saved_games.browse_past, asker, Me(home, name)),
                about="Review a game with the coach, replay it, or check that it was fair.",
            ),
            Row(
                "Practice",
                partial(coaching.practise, asker, Me(home, name)),
                about="Find the moves that you missed in past games.",
            ),
            Row(
                "Record",
                partial(coaching.show_record, asker, Me(home, name)),
                about="Your wins and form, and head to head with friends.",
            ),
            Row(
                "Settings",
                lambda: asker.ask(settings_form(self._file)),
                about="The bell, the mouse, motion and colours.",
            ),
        ]
        if can_clear:
            about = "Give up unfinished games, so that they are no longer offered."
            clear = partial(saved_games.clear_abandoned, asker, home)
            rows.append(Row("Clear abandoned games", clear, about=about, occasional=True))
        return [*rows, Row("Quit", BACK, occasional=True)]


def play_form(default_name: str) -> Form[Hosting | Back]:
    name = Text(default_name)
    bots = Pick(range(1, MAX_PLAYERS), 2)
    level = Pick(Level, Level.NORMAL)

    def to_the_lobby() -> Hosting:
        return replace(AGAINST_BOTS, name=name.as_name()).with_bots(bots.value, level.value)

    def deal() -> Hosting:
        return to_the_lobby().changed("seats", bots.value + 1)  # a full table starts by itself

    def rows() -> list[Row[Hosting | Back]]:
        more = "House rules, a turn time, mixed levels."
        return [
            Row("Deal the cards", action=deal, about="During the game, ? shows the rules."),
            bots.row("Bots"),
            level.row("Level", LEVELS[level.value]),
            Row("Your name", text=name),
            Row("More choices", action=to_the_lobby, about=more),
        ]

    intro = Intro(PLAY, "Reach 22 points, and you are out.")
    return Form("play against bots", rows, deal, intro=intro)


def host_form(default_name: str) -> Form[Hosting | Back]:
    name = Text(default_name)
    password = Text(secret=True)
    seated = Pick([True, False], True, lambda plays: "play" if plays else "only deal")

    def open_table() -> Hosting:
        return replace(
            WITH_FRIENDS, name=name.as_name(), seated=seated.value, password=password.value.strip()
        )

    def rows() -> list[Row[Hosting | Back]]:
        lobby = "Next comes the lobby, with bots and house rules."
        return [
            Row("Open the table", action=open_table, about=lobby),
            Row("Your name", text=name),
            Row("Password", text=password, about="Leave it empty to let anyone nearby join."),
            seated.row("You will"),
        ]

    intro = Intro("Host a table", "Your computer deals, so keep it open.")
    return Form("host a table", rows, open_table, intro=intro)


async def ask_where_to_join(asker: Asker, joining: Joining, problem: str) -> Joining | None:
    """Ask the join form, while looking for tables on this network."""
    finder = discovery.Finder()
    try:
        nearby = (lambda: finder.nearby) if discovery.is_enabled() else None
        return await asker.ask(join_form(joining, nearby, problem))
    finally:
        finder.stop()


def join_form(joining: Joining, nearby: Nearby | None, problem: str) -> Form[Joining | Back]:
    address = Text(joining.address)
    name = Text(joining.name)
    watch = Pick([False, True], joining.watch, lambda watches: "only watch" if watches else "play")

    def join_at(where: str) -> Joining:
        return replace(joining, address=where, name=name.as_name(), watch=watch.value)

    def submit() -> Joining:
        if address.value.strip():
            return join_at(address.value)
        match nearby() if nearby else []:
            case [(only, _)]:
                return join_at(only.short)
            case []:
                raise Refusal("Type the address that the host's screen shows.")
        raise Refusal("Choose a table above, or type its address.")

    def rows() -> list[Row[Joining | Back]]:
        tables: list[Row[Joining | Back]] = [
            Row(
                f"{listing.host}'s table",
                action=partial(join_at, where.short),
                value=f"{listing.state} · {where.short}",
                about="Press Enter to join.",
                name=where.short,  # two hosts may share a name
            )
            for where, listing in (nearby() if nearby else [])
        ]
        about = "Type the address on the host's screen."
        if nearby and not tables:
            about = f"No table has been found nearby yet. {about}"
        return [
            *tables,
            Row("Address", text=address, about=about),
            Row("Your name", text=name),
            watch.row("You will"),
        ]

    return Form(
        "join a table",
        rows,
        submit,
        answer=address,
        intro=Intro("Join a table", "Be on the same network as the host."),
        problem=problem,
        ticking=nearby is not None,
    )


def name_form(default_name: str) -> Form[str | Back]:
    name = Text(default_name)
    about = "The others will see it. It is remembered, and can be changed between games."
    rows: list[Row[str | Back]] = [Row("Your name", text=name, about=about)]
    return Form("what shall we call you?", lambda: rows, name.as_name, answer=name)


def password_form(problem: str) -> Form[str | Back]:
    password = Text(secret=True)
    about = "This table has a password. Ask the host for it."
    rows: list[Row[str | Back]] = [Row("Password", text=password, about=about)]
    return Form("join a table", lambda: rows, lambda: password.value, password, problem=problem)


def settings_form(preferences: Preferences) -> Form[Choice | Back]:
    return Form("settings", lambda: settings_rows(preferences), problem=preferences.problem)
