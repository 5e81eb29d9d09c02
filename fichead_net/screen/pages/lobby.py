"""The lobby: how to join, who has, and the host's choices."""

from collections.abc import Callable, Sequence
from enum import Enum, auto

from msgspec.structs import replace

from fichead_net.bots.levels import Level
from fichead_net.orders import AddBot, HostOrder, Readmit, Remove, SwitchSsh
from fichead_net.rules.house import MEANINGS, HouseRule
from fichead_net.screen.pages.state import Model, OpenMenu, TablePage
from fichead_net.screen.toolkit.keys import Char, Key, Press, RowClick
from fichead_net.screen.toolkit.paint import (
    Line,
    Piece,
    beside,
    clip,
    exactly,
    heading,
    inset,
    rule,
    text,
    title,
    wrap,
)
from fichead_net.screen.widgets import seating
from fichead_net.screen.widgets.key_line import Hint, enter, escape, hotkey
from fichead_net.screen.widgets.log import Entry, Log
from fichead_net.screen.widgets.menu import Menu, Row, cycle, on_or_off
from fichead_net.seat.view import Plan, SeatRequest, Update, View
from fichead_net.text import listing
from fichead_net.ui import commands, company, deals, invitations, narration, waiting
from fichead_net.ui.actions import Action, Show
from fichead_net.wire.messages import Room, Terms

TURN_TIMES = [0, 15_000, 30_000, 60_000, 120_000]  # milliseconds
WAITS = [60_000, 120_000, 300_000, 600_000, 1_800_000]
WIDEST = 100  # cells, in the middle of a wider window
TALL = 40  # lines, from which the seats are laid out in a row
PEOPLE_WIDTH = 38
COLUMNS_HEIGHT = 9  # at the least
BESIDE_THE_COLUMNS = 7  # lines: the rules, the row's meaning and a little of the talk
CHANGING_PLACE = "Press esc to sit, stand or change your name."


class Focus(Enum):
    """What Enter acts on. Typing moves it to the chat; an arrow or a bare Enter moves it back."""

    CHOICES = auto()
    CHAT = auto()


class LobbyPage(TablePage):
    """Whatever is typed is chat. The host also has a menu, whose first row starts the game."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._menu = Menu(self._rows)
        self._focus = Focus.CHOICES if model.hosting else Focus.CHAT
        self._terms = Log()  # for a guest whose window cannot hold them all
        self._level = Level.NORMAL  # of the next bot
        self._named: dict[str, str] = {}  # who is chosen, in each row that names someone

    @property
    def _room(self) -> Room:
        assert self._model.view.room
        return self._model.view.room

    def hear(self, before: View, update: Update) -> None:
        if before.board:  # a second press of the Enter that led here must not start a game
            self._focus = Focus.CHAT

    def press(self, press: Press) -> Action | OpenMenu | None:
        model = self._model
        if press is Key.ESCAPE:
            return OpenMenu()
        if isinstance(press, Char) and model.chat.is_empty:
            command = commands.for_key(press.text)
            if command and command.means is Show.RULES:
                return Show.RULES
        if model.hosting and self._is_for_the_menu(press):
            only_wakes_it = press is Key.ENTER and self._focus is Focus.CHAT
            self._focus = Focus.CHOICES
            return None if only_wakes_it else self._menu.press(press)
        if press is Key.ENTER:
            self._focus = Focus.CHAT
            return model.chat.send(model.view)
        model.chat.editor.press(press)
        if not model.chat.is_empty:
            self._focus = Focus.CHAT
        return None

    def scroll(self, press: Press) -> None:
        self._terms.scroll(1 if press is Key.PAGE_UP else -1)
        if self._menu.is_cut:
            self._focus = Focus.CHOICES if self._model.chat.is_empty else Focus.CHAT
            self._menu.press(press)

    def _is_for_the_menu(self, press: Press) -> bool:
        if isinstance(press, RowClick) or press in (Key.UP, Key.DOWN):
            return True
        return press in (Key.LEFT, Key.RIGHT, Key.ENTER) and self._model.chat.is_empty

    def _rows(self) -> list[Row[Action]]:
        others = [member.name for member in self._room.members if not member.host]
        starting = "Deal for everyone here." if others else "Wait for a friend, or add a bot."
        rows: list[Row[Action]] = [
            Row("Start the game", HostOrder.START, about=starting),
            Row(
                "Add a bot",
                AddBot(self._level),
                value=self._level,
                change=self._change_level,
                about="Choose its level with ← and →, then press Enter.",
            ),
        ]
        view = self._model.view
        if present := others + [name for name in self._room.watchers if name != view.name]:
            rows.append(self._naming_row("Remove", Remove, present))
        if self._room.removed:
            rows.append(self._naming_row("Let back in", Readmit, self._room.removed))
        if self._model.invitations:  # these mean nothing against bots alone
            rows += [_ssh_row(view), _part_row(view), _wait_row(self._room.terms)]
        return rows + _terms_rows(self._room.terms)

    def _change_level(self, by: int) -> None:
        self._level = cycle(list(Level), self._level, by)

    def _naming_row(
        self, label: str, order: Callable[[str], Action], names: Sequence[str]
    ) -> Row[Action]:
        name = self._named[label] if self._named.get(label) in names else names[-1]

        def change(by: int) -> None:
            self._named[label] = cycle(names, name, by)

        return Row(label, order(name), name, change, about="Choose who with ← and →.")

    def paint(self, width: int, height: int) -> list[Line]:
        model = self._model
        room = self._room
        column = min(width, WIDEST)
        bottom = [*model.paint_message(column), model.paint_entry(model.chat.paint(column))]
        space = max(0, height - len(bottom) - 2)  # less the title and the keys
        if width < 70 or height < 22:
            body = self._paint_small(column, space - 1)
        elif width >= WIDEST and height >= TALL:
            body = self._paint_tall(column, space)
        else:
            body = self._paint_large(column, space)
        body += model.talk.paint(column, space - len(body))
        seats = f"{len(room.members)} of {room.terms.capacity} seats taken"
        return [
            title("lobby", text(seats, "faint"), width),
            *inset(body[:space] + bottom, column, width),
            model.paint_keys(self._hints(), width),
        ]

    def _paint_small(self, width: int, height: int) -> list[Line]:
        lines = []
        for address, _ in self._model.invitations[:1]:
            lines += wrap(f"Friends join at {address}", width, "turn", indent=1)
        if offered := self._model.view.ssh_invitation:
            for label, value in invitations.in_brief(offered):
                lines += wrap(f"{label} {value}", width, indent=1)
        names = [company.tagged(member.name, self._room) for member in self._room.members]
        lines += wrap(listing(names or ["No one yet"]), width, indent=1)
        if place := company.own_place(self._model.view):
            lines += wrap(place, width, "note", indent=1)
        elif not self._model.hosting:
            lines += wrap(_until_the_start(self._room), width, "turn", indent=1)
        return lines + self._choices(width, max(1, height - len(lines)))

    def _paint_large(self, width: int, height: int) -> list[Line]:
        how_to_join = self._how_to_join(width)
        people = seating.as_a_list(self._room, self._model.view.name, PEOPLE_WIDTH - 1)
        people += self._onlookers(PEOPLE_WIDTH)
        wanted = max(len(people), len(self._rows()) if self._model.hosting else 0)
        tall = max(COLUMNS_HEIGHT, min(wanted, height - len(how_to_join) - BESIDE_THE_COLUMNS))
        choices = self._choices(width - PEOPLE_WIDTH, tall)
        return [
            rule(width),
            *how_to_join,
            [],
            *exactly(beside(people, choices, PEOPLE_WIDTH), tall),
            *exactly(wrap(self._about(), width, "faint"), 2),
            rule(width),
        ]

    def _paint_tall(self, width: int, height: int) -> list[Line]:
        top = [[], *self._how_to_join(width), []]
        top += [*seating.in_a_row(self._room, self._model.view.name, width), []]
        choices = self._choices(width // 2, height - len(top) - BESIDE_THE_COLUMNS)
        rest = width - width // 2
        notes = [*wrap(self._about(), rest, "faint"), [], *self._onlookers(rest)]
        columns = beside(choices, notes, width // 2)
        return [*top, *columns, [], heading("Talk", width)]

    def _about(self) -> str:
        if self._model.hosting:
            return self._menu.row.about
        return f"{company.own_place(self._model.view)} {CHANGING_PLACE}".strip()

    def _hints(self) -> list[Hint]:
        if not self._model.chat.is_empty:
            return [enter("send"), escape("menu")]
        always = [hotkey(Show.RULES), escape("menu")]
        if self._model.hosting:
            return [Hint("↑↓", "move"), Hint("←→", "change"), enter("choose"), *always]
        return [Hint("type", "to chat"), *always]

    def _how_to_join(self, width: int) -> list[Line]:
        lines: list[Line] = []
        offered = self._model.view.ssh_invitation
        for address, network in self._model.invitations[: 2 if offered else 3]:
            if lines:
                line = [Piece("  or, if that fails:  "), Piece(address)]
            else:
                line = [Piece("  Friends join at:    "), Piece(address, "turn")]
            lines.append(clip([*line, Piece(f"   {network}", "faint")], width))
        if lines:
            likeliest, _ = self._model.invitations[0]
            lines += wrap(narration.how_to_join(likeliest), width, indent=2)
        for label, value in invitations.in_brief(offered) if offered else ():
            style = "faint" if offered and value == offered.fingerprint else "turn"
            lines.append(clip([Piece(f"  {label:<20}"), Piece(value, style)], width))
        if self._room.terms.seats > len(self._room.members):
            lines.append(text(f"  {_until_the_start(self._room)}"))
        elif not lines:
            hosting = self._model.hosting
            waiting = "Add bots, then start." if hosting else _until_the_start(self._room)
            lines.append(text(f"  {waiting} Press ? for the rules."))
        for said in company.call_offs(self._model.view.call_offs):
            lines.append(text(f"  {said}", "doubt"))
        return lines

    def _onlookers(self, width: int) -> list[Line]:
        return [
            line for said in company.onlookers(self._room) for line in wrap(said, width, "faint")
        ]

    def _choices(self, width: int, height: int) -> list[Line]:
        if self._model.hosting:
            return self._menu.paint(width, height, focused=self._focus is Focus.CHOICES)
        terms = narration.terms_in_words(self._room.terms, self._model.view)
        lines = [line for one in terms for line in wrap(one, width, indent=1)]
        if len(lines) <= height:
            return lines
        in_one = [Entry(" ".join(terms))]
        if in_one != self._terms.entries:
            self._terms.show(in_one)
        return self._terms.paint(width, height)


def _until_the_start(room: Room) -> str:
    if room.terms.seats > len(room.members):
        return f"The game starts when {room.terms.seats} seats are taken."
    return "Waiting for the host to start."


def _terms_rows(terms: Terms) -> list[Row[Action]]:
    """A change to one of these is an order for the new terms."""
    rows: list[Row[Action]] = [
        Row(
            "Deal",
            value=terms.deal,
            change=lambda by: commands.with_deal_switched(terms),
            about=deals.FOR_THE_HOST[terms.deal],
        ),
        Row(
            "Turn time",
            value=f"{terms.turn_ms / 1000:g} seconds" if terms.turn_ms else "no limit",
            change=lambda by: replace(terms, turn_ms=cycle(TURN_TIMES, terms.turn_ms, by)),
            about="When a player's time runs out, a stand-in makes that move.",
        ),
        Row(
            "Hints for all",
            value=on_or_off(terms.hints),
            change=lambda by: commands.with_hints_switched(terms),
            about="Whether players may ask the coach. Against bots alone, you always can.",
        ),
    ]
    return rows + [_house_rule_row(terms, house) for house in HouseRule]


def _wait_row(terms: Terms) -> Row[Action]:
    budget = terms.wait_budget
    return Row(
        "Wait for a drop",
        value="a turn's time" if budget is None else waiting.duration(budget),
        change=lambda by: replace(terms, wait_ms=cycle(WAITS, round(1000 * (budget or 0)), by)),
        about="How long in all a game waits for each player who drops out, before it goes on "
        "without them.",
    )


def _ssh_row(view: View) -> Row[Action]:
    is_on = view.ssh_invitation is not None
    return Row(
        "SSH guests", value=on_or_off(is_on), change=lambda by: SwitchSsh(), about=invitations.ABOUT
    )


def _part_row(view: View) -> Row[Action]:
    plays = view.plan is Plan.PLAY
    return Row(
        "You will",
        value="play" if plays else "only deal",
        change=lambda by: SeatRequest.STAND if plays else SeatRequest.SIT,
        about="To change your name, press esc.",
    )


def _house_rule_row(terms: Terms, house: HouseRule) -> Row[Action]:
    return Row(
        house.replace("-", " ").capitalize(),
        value=on_or_off(house in terms.rules),
        change=lambda by: commands.with_rule_switched(terms, house),
        about=f"House rule: {MEANINGS[house]}.",
    )
