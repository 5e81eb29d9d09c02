"""The lobby: how to join, who has, and the host's choices."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from fichead_net.bots.levels import Level
from fichead_net.rules.house import MEANINGS, HouseRule
from fichead_net.seat.view import View
from fichead_net.text import listing
from fichead_net.ui import narration
from fichead_net.ui.commands import with_deal_switched, with_rule_switched
from fichead_net.ui.screen.form import Menu, Row, turn
from fichead_net.ui.screen.log import Log
from fichead_net.ui.screen.paint import (
    Line,
    Piece,
    beside,
    clip,
    exactly,
    rule,
    text,
    title,
    wrap,
)
from fichead_net.wire.messages import Room
from fichead_net.wire.orders import AddBot, Call, Order, Remove

TURN_TIMES = [0, 15_000, 30_000, 60_000, 120_000]


class Lobby:
    def __init__(
        self,
        view: Callable[[], View],
        order: Callable[[Order], None] | None,
        invitations: Sequence[tuple[str, str]],
    ) -> None:
        """`order` is given only to the host."""
        self._view, self._order, self._invitations = view, order, invitations
        self._level, self._target = Level.NORMAL, ""
        self.menu = Menu(self._rows) if order else None

    def _rows(self) -> list[Row]:
        room, order = self._view().room, self._order
        assert room and order
        terms = room.terms
        others = [member.name for member in room.members if not member.host]
        starting = "Deal for everyone here." if others else "Wait for a friend, or add a bot."
        rows = [
            Row("Start the game", partial(order, Call.START), about=starting),
            Row(
                "Add a bot",
                partial(order, AddBot(self._level)),
                self._level,
                self._change_level,
                about="Choose its level with ← and →, then press Enter.",
            ),
        ]
        if others:
            target = self._target if self._target in others else others[-1]
            remove, about = partial(order, Remove(target)), "Choose who with ← and →."
            change = partial(self._change_target, others, target)
            rows.append(Row("Remove", remove, target, change, about=about))
        seconds = f"{terms.turn_ms / 1000:g} seconds" if terms.turn_ms else "no limit"
        rows += [
            Row(
                "Deal",
                value=terms.deal,
                change=lambda by: order(with_deal_switched(terms)),
                about="In a blind deal the host cannot see others' cards, but one who drops for "
                "long forfeits.",
            ),
            Row(
                "Turn time",
                value=seconds,
                change=lambda by: order(
                    replace(terms, turn_ms=turn(TURN_TIMES, terms.turn_ms, by))
                ),
                about="When a player's time runs out, a stand-in makes that move.",
            ),
            Row(
                "Hints for all",
                value=_on(terms.hints),
                change=lambda by: order(replace(terms, hints=not terms.hints)),
                about="Whether players may ask the coach. Against bots alone, you always can.",
            ),
        ]
        for house in HouseRule:
            switch = partial(order, with_rule_switched(terms, house))
            value, about = _on(house in terms.rules), f"House rule: {MEANINGS[house]}."
            label = house.replace("-", " ").capitalize()
            rows.append(Row(label, switch, value, partial(_either_way, switch), about=about))
        return rows

    def _change_level(self, by: int) -> None:
        self._level = turn(list(Level), self._level, by)

    def _change_target(self, others: list[str], target: str, by: int) -> None:
        self._target = turn(others, target, by)

    def paint(
        self, room: Room, log: Log, bottom: list[Line], width: int, height: int
    ) -> list[Line]:
        seats = f"{len(room.members)} of {room.terms.capacity} seats taken"
        top = [title("lobby", text(seats, "faint"), width)]
        if width < 70 or height < 22:
            top += [text(f" {line}", "turn") for line, _ in self._invitations[:1]]
            top += wrap(
                listing([one.name for one in room.members] or ["No one yet"]), width, indent=1
            )
            room_left = max(1, height - len(top) - len(bottom) - 1)
            top += self._choices(room, width, room_left)
        else:
            top += [rule(width), *self._how_to_join(room), []]
            choices = self._choices(room, width - 38, 9)
            top += exactly(beside(self._people(room), choices, 38), 9)
            top += exactly(wrap(self.menu.about() if self.menu else "", width, "faint"), 2)
            top.append(rule(width))
        space = height - len(bottom)
        return (top + log.paint(width, max(0, space - len(top))))[:space] + bottom

    def _how_to_join(self, room: Room) -> list[Line]:
        lines = [
            [
                Piece("  or, if that fails:  " if number else "  Friends join with:  "),
                Piece(line, "" if number else "turn"),
                Piece(f"   {network}", "faint"),
            ]
            for number, (line, network) in enumerate(self._invitations[:3])
        ]
        if lines:
            lines.append(
                text("  They can also choose Join a table on their start screen.", "faint")
            )
        if room.terms.seats > len(room.members):
            return [*lines, text(f"  The game starts when {room.terms.seats} seats are taken.")]
        waiting = "Add bots, then start." if self._order else "Waiting for the host to start."
        return lines or [text(f"  {waiting} Press ? for the rules.")]

    def _people(self, room: Room) -> list[Line]:
        me, lines = self._view().name, []
        for at in range(room.terms.capacity):
            if at >= len(room.members):
                lines.append(text(f"  {at + 1}  free", "faint"))
                continue
            one = room.members[at]
            tags = ["you"] * (one.name == me) + ["host"] * one.host
            tags += [f"{one.bot} bot"] * bool(one.bot) + [f"won {one.wins}"] * bool(one.wins)
            name = clip([Piece(one.name, "strong")], 20)
            lines.append([Piece(f"  {at + 1}  "), *name, Piece(f"  {', '.join(tags)}", "faint")])
        if room.watchers:
            lines += [[], text(f"  Watching: {listing(room.watchers)}", "faint")]
        return lines

    def _choices(self, room: Room, width: int, height: int) -> list[Line]:
        if self.menu:
            return self.menu.paint(width, height)
        terms = narration.terms_in_words(room.terms)
        return [line for one in terms for line in wrap(one, width, indent=1)][:height]


def _on(chosen: bool) -> str:
    return "on" if chosen else "off"


def _either_way(switch: Callable[[], None], by: int) -> None:
    switch()
