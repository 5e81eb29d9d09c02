"""The game in whole sentences, a line at a time, fit for a screen reader."""

import re
import sys
from collections.abc import Sequence

from fichead_net.board.news import Closed, Ended
from fichead_net.bots.search import Option
from fichead_net.rules.cards import SUIT_SYMBOLS, show
from fichead_net.rules.situation import Situation
from fichead_net.seat.view import Event, Started, View
from fichead_net.text import listing
from fichead_net.ui import narration
from fichead_net.ui.commands import advice, repeat
from fichead_net.ui.lines import is_terminal
from fichead_net.wire.messages import Room

_SUITS = dict(zip(SUIT_SYMBOLS, ["clubs", "diamonds", "hearts", "spades"], strict=True))
_COURTS = {"J": "jack", "Q": "queen", "K": "king", "A": "ace"}
_CARD = re.compile(f"(10|[2-9JQKA])([{SUIT_SYMBOLS}])( (?=(?:10|[2-9JQKA])[{SUIT_SYMBOLS}]))?")


def in_words(line: str) -> str:
    """Suit symbols are read badly aloud, and some terminals lack them."""
    return _CARD.sub(
        lambda card: f"{_COURTS.get(card[1], card[1])} of {_SUITS[card[2]]}{', ' * bool(card[3])}",
        line,
    )


def _wins(room: Room) -> str:
    return ", ".join(f"{member.name} {member.wins}" for member in room.members if member.wins)


class PlainVoice:
    def __init__(
        self, invitations: Sequence[tuple[str, str]], *, hosting: bool, bell: bool, rematches: bool
    ) -> None:
        self._invitations, self._hosting, self.rematches = invitations, hosting, rematches
        self._bell = bell and is_terminal(sys.stdout)

    def answer(self, lines: list[str]) -> None:
        for line in lines:
            print(in_words(line), flush=True)

    def refused(self, reason: str) -> None:
        self.answer([reason])

    def advise(self, situation: Situation, options: list[Option]) -> None:
        self.answer(advice(situation, options))

    def event(self, event: Event, view: View, transcript: str) -> None:
        lines, board = narration.narrate(event, view, narration.spoken), view.board
        match event:
            case Started() if board:
                lines.insert(0, f"The players are {listing(board.names)}.")
                lines.append("Type /rules to learn the game, or /help for the commands.")
            case Closed() if board and event is board.closed[-1]:
                lines += repeat("scores", view)
            case Ended() if view.history:
                lines += repeat("scores", view)
                lines.append(f"Closing mark: {show(view.history.closing_mark)}.")
                lines.append(f"The game is saved in {transcript}")
                if self.rematches:
                    lines.append("Type /rematch for another game, or /quit.")
        self.answer(lines)

    def room(self, before: View, view: View) -> None:
        if view.room is None or view.room.game:
            self.answer(narration.changes(before.room, view.room))
            if view.over and view.room and before.room and _wins(view.room) != _wins(before.room):
                self.answer([f"Wins this evening: {_wins(view.room)}."])
            return
        known = repeat("table", before) if before.room and not before.room.game else []
        lines = [line for line in repeat("table", view) if line not in known]
        if before.room and not before.room.game and before.room.terms != view.room.terms:
            lines = ["The terms have changed.", *narration.terms_in_words(view.room.terms)]
        if not known:
            lines += [
                f"{'Or' if number else 'Friends join by typing'}: {line} ({on})"
                for number, (line, on) in enumerate(self._invitations)
            ]
            if view.room.terms.seats > len(view.room.members):
                lines.append(f"The game starts when {view.room.terms.seats} seats are taken.")
            elif self._hosting and not view.room.terms.seats:
                lines.append("Type /start to begin, /bot to add a bot, or /help for more.")
            elif not self._hosting:
                lines.append("The host will start the game.")
        self.answer(lines)

    def turn(self, view: View, situation: Situation) -> None:
        lines = [*repeat("hand", view), narration.prompt(situation, narration.spoken)]
        if situation.exchanging:
            lines[-1] += " Type the cards, or keep."
        if view.history and (limit := view.history.opening.turn_ms):
            lines.append(f"You have {limit / 1000:g} seconds.")
        print("\a" * self._bell, end="")
        self.answer(lines)
