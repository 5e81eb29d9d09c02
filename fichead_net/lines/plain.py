"""The game in whole sentences, a line at a time, fit for a screen reader."""

import re
import sys
import time
from collections.abc import Callable

from fichead_net.board.board import Board
from fichead_net.board.news import (
    Closed,
    Dealt,
    Ended,
    Exchanged,
    Folded,
    HandResult,
    Played,
    TrickWon,
)
from fichead_net.bots.search import RatedMove
from fichead_net.lines.input import is_terminal
from fichead_net.orders import HostPanel
from fichead_net.reports import account as words
from fichead_net.reports import explanations
from fichead_net.reports.narrator import Narrator
from fichead_net.rules.cards import SUIT_SYMBOLS, show
from fichead_net.rules.situation import Situation
from fichead_net.seat.view import Event, Started, View
from fichead_net.text import listing
from fichead_net.ui import answers, company, invitations, league, narration, readiness
from fichead_net.ui.coaching import advice
from fichead_net.ui.model import results
from fichead_net.ui.options import terms_in_words
from fichead_net.ui.visit import Visit, why_no_review
from fichead_net.wire.messages import Room

RESULTS_ONLY = "From here on only the result of each hand is told. /trick and /scores say more."
REVIEW = "Type /review to go over your costliest decisions with the coach."

_SUITS = dict(zip(SUIT_SYMBOLS, ["clubs", "diamonds", "hearts", "spades"], strict=True))
_COURTS = {"J": "jack", "Q": "queen", "K": "king", "A": "ace"}
_CARD = f"(?:10|[2-9JQKA])[{SUIT_SYMBOLS}]"
_RUN_OF_CARDS = re.compile(f"{_CARD}(?: {_CARD})*")


def in_words(line: str) -> str:
    """A line with its cards in words. Suit symbols are read badly aloud, and may be lacking.

    >>> in_words("Mark: 10♦ A♠.")
    'Mark: 10 of diamonds, ace of spades.'
    """
    return _RUN_OF_CARDS.sub(lambda run: ", ".join(map(_card_in_words, run[0].split())), line)


def _card_in_words(card: str) -> str:
    rank = card[:-1]
    return f"{_COURTS.get(rank, rank)} of {_SUITS[card[-1]]}"


def _print(text: str) -> None:
    print(text, end="", flush=True)


class PlainVoice:
    """Puts everything as sentences, on standard output unless `write` says otherwise."""

    def __init__(
        self, *, bell: bool, rematches: bool, write: Callable[[str], None] = _print
    ) -> None:
        self._write = write
        self._bell = bell and is_terminal(sys.stdout)
        self.rematches = rematches
        # Whether I am out of the game. It follows the events, as the view may be several ahead.
        self._out = False

    def answer(self, lines: list[str]) -> None:
        for line in lines:
            self._write(f"{in_words(line)}\n")

    def refused(self, reason: str) -> None:
        self.answer([reason])

    def advise(self, situation: Situation, options: list[RatedMove]) -> None:
        self.answer(advice.hint(situation, options))

    def event(self, event: Event, visit: Visit) -> None:
        view = visit.view
        lines = narration.narrate(event, view, narration.spoken)
        board = view.board
        match event:
            case Started() if board:
                self._out = view.seat is not None and view.seat not in board.game.live
                lines.insert(0, f"The players are {listing(board.names)}.")
                lines.append("Type /rules to learn the game, or /help for the commands.")
            case Dealt() | Exchanged() | Played() | TrickWon() if self._out:
                # Bots left alone play at once, and a screen reader would be minutes behind.
                lines = []
            case Closed() | Folded() if board and self._out:
                lines = _result(event, board, view)
            case Closed() | Folded() if board:
                if event is board.results[-1]:
                    lines.append(answers.scores(board, view.seat))
                self._out = view.seat is not None and view.seat not in event.after.live
                if self._out and view.history and not event.after.winners:
                    lines.append(RESULTS_ONLY)
                    if not why_no_review(view):
                        lines.append(REVIEW)
            case Ended() if view.history:
                lines.append(answers.scores(view.board, view.seat))
                lines.append(f"Places: {explanations.places(view.board)}.")
                if doubts := results.doubts(visit).text:
                    lines.append(doubts)
                lines.append(f"Closing mark: {show(view.history.closing_mark)}.")
                if not view.run_by_host:
                    lines.append(f"The game is saved in {visit.transcript}")
                if self.rematches and not why_no_review(view):
                    lines.append(REVIEW)
                if self.rematches:
                    again = "/rematch" if view.host else "/ready"
                    lines.append(f"Type {again} for another game, or /quit.")
        if narration.rings(event, view):
            self._ring()
        self.answer(lines)

    def room(self, before: View, view: View) -> None:
        room = view.room
        if room is None:
            return
        if room.game:
            self.answer(narration.changes(before.room, room))
            here_before = (*before.room.watchers, *before.room.queue) if before.room else ()
            is_arrival = not set(room.queue) <= set(here_before)  # which the table announces
            if before.room and room.queue and room.queue != before.room.queue and not is_arrival:
                self.answer(company.onlookers(room))
            if before.room and room.standings != before.room.standings:
                self.answer(words.standings(view.account))
        elif before.room is None or before.room.game:
            self.answer([*answers.table(view), *self._how_it_starts(room, view.host)])
        elif before.room.terms != room.terms:
            self.answer(["The terms have changed.", *terms_in_words(room.terms, view)])
        else:
            self.answer(_comings_and_goings(before, view))
            if room.league != before.room.league:
                self.answer(league.in_words(room.league))
        self.answer(readiness.news(before, view, time.monotonic()))

    def turn(self, view: View, situation: Situation) -> None:
        prompt = narration.prompt(situation, narration.spoken)
        if situation.exchanging:
            prompt += " Type the cards, or keep."
        lines = [answers.hand(view), prompt]
        if view.history and (limit := view.history.opening.turn_ms):
            lines.append(f"You have {limit / 1000:g} seconds.")
        self._ring()
        self.answer(lines)

    def _ring(self) -> None:
        if self._bell:
            self._write("\a")

    def _how_it_starts(self, room: Room, host: HostPanel | None) -> list[str]:
        addresses = host.addresses if host else ()
        lines: list[str] = []
        for address, network in addresses:
            lead = "Or, if that fails" if lines else "Friends join at"
            lines.append(f"{lead}: {address} ({network})")
        if lines:
            likeliest, _ = addresses[0]
            lines.append(invitations.how_to_join(likeliest))
        if room.terms.seats > len(room.members):
            lines.append(company.until_the_start(room))
        elif not host:
            lines.append(f"{company.until_the_start(room)} Type /ready when you are.")
        elif not room.terms.seats:
            lines.append("Type /start to begin, /bot to add a bot, or /help for more.")
        return lines


def _result(result: HandResult, board: Board, view: View) -> list[str]:
    """A whole hand in a line, and a second only if there is doubt of it."""
    loss = Narrator(board.names, None, narration.spoken).loss(result)
    lines = [f"Hand {result.number}: {loss}"]
    if isinstance(result, Closed) and not result.proven:
        lines.append(narration.check_of(result, view))
    return lines


def _comings_and_goings(before: View, view: View) -> list[str]:
    assert before.room and view.room
    lines = []
    if answers.seated(view.room) != answers.seated(before.room):
        lines.append(answers.seated(view.room))
    if company.onlookers(view.room) != company.onlookers(before.room):
        lines += company.onlookers(view.room)
    return lines
