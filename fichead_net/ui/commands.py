"""Typed lines, moves and slash commands alike. They mean the same in every front end."""

import asyncio
import re
import secrets
import time
from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from fichead_net.bots import coach
from fichead_net.bots.levels import THINK_MS, Level, time_limit
from fichead_net.bots.search import Option
from fichead_net.rules.cards import show, show_ranks
from fichead_net.rules.house import HouseRule
from fichead_net.rules.situation import Situation
from fichead_net.rules.tricks import IllegalMoveError
from fichead_net.seat.view import Controls, View
from fichead_net.text import CHAT_TOO_LONG, MAX_CHAT, as_keyword, as_text, listing
from fichead_net.transcript.entries import DealKind
from fichead_net.ui import manual, narration
from fichead_net.ui.typed import read_move
from fichead_net.wire.limits import MAX_TURN_TIME
from fichead_net.wire.messages import Terms
from fichead_net.wire.orders import AddBot, Call, Order, Remove

HINTS_SHOWN = 4


class Refusal(Exception):
    """A line that was not obeyed. The message says why."""


class Commands:
    controls: Controls

    def __init__(
        self,
        hosting: bool,
        answer: Callable[[list[str]], None],
        advise: Callable[[Situation, list[Option]], None],
        leave: Callable[[], None],
    ) -> None:
        self.hosting, self._answer, self._advise, self._leave = hosting, answer, advise, leave
        self._moved: tuple[bytes, tuple[int, int]] | None = None

    def wants_move(self, view: View) -> bool:
        """The view lags a moment behind a move, and the same turn must not be taken twice."""
        return view.my_turn and self._moved != view.turn_id

    def move(self, typed: str, view: View) -> None:
        board, situation = view.board, view.situation
        if not (board and situation and self.wants_move(view)):
            raise Refusal(why_not_now(view))
        try:
            cards = read_move(typed, situation)
        except IllegalMoveError as error:
            raise Refusal(str(error)) from None
        self._moved = view.turn_id
        self.controls.play(board.turn_id, cards)

    def obey(self, line: str, view: View) -> None:
        """`line` starts with a slash."""
        word, rest = [*line.strip()[1:].split(maxsplit=1), "", ""][:2]
        match word.lower():
            case "say":
                self.say(rest)
            case "quit" | "exit" | "leave" | "q":
                self._leave()
            case "hint":
                self.hint(view)
            case "resign" if view.playing:
                self.controls.resign()
            case "resign":
                raise Refusal("You are not in a game.")
            case "help" | "?":
                self._answer([f"{how}: {what}." for how, what in manual.commands(self.hosting)])
            case "rules":
                house = view.room.terms.rules if view.room else ()
                self._answer([f"{title}. {text}" for title, text in manual.rules(house)])
            case "hand" | "trick" | "scores" | "table" as topic:
                self._answer(repeat(topic, view))
            case "rematch" if not self.hosting:
                self.say("Rematch?")
            case other:
                order = _order(other, rest, view.room.terms if view.room else Terms())
                if not self.hosting:
                    raise Refusal("Only the host can do that.")
                self.controls.order(order)

    def say(self, text: str) -> None:
        if not text.strip():
            raise Refusal("Type your words after /say.")
        if len(as_text(text)) > MAX_CHAT:
            raise Refusal(CHAT_TOO_LONG)
        self.controls.say(text)

    def hint(self, view: View) -> None:
        situation = view.situation
        if not view.hints:
            raise Refusal("Hints are off at this table. The host can allow them in the lobby.")
        if not (situation and self.wants_move(view)):
            raise Refusal("Ask for a hint when it is your turn.")
        rng, time_up = Random(secrets.randbits(64)), time_limit(time.monotonic, THINK_MS)
        thought = asyncio.get_running_loop().run_in_executor(
            None, coach.hint, situation, rng, time_up
        )
        thought.add_done_callback(
            lambda _: None if thought.exception() else self._advise(situation, thought.result())
        )


def _order(word: str, rest: str, terms: Terms) -> Order:
    choice = as_keyword(rest)
    match word:
        case "start" | "rematch":
            return Call.START
        case "lobby":
            return Call.LOBBY
        case "pause" | "unpause":
            return Call.PAUSE
        case "remove" | "drop" | "kick":
            return Remove(rest)
        case "bot" if choice in ("", *Level):
            return AddBot(choice or Level.NORMAL)
        case "bot":
            raise Refusal(f"The levels are {listing(Level)}.")
        case "rule" if choice in list(HouseRule):
            return with_rule_switched(terms, HouseRule(choice))
        case "rule":
            raise Refusal(f"The house rules are {listing(HouseRule)}.")
        case "blind":
            return with_deal_switched(terms)
        case "hints":
            return replace(terms, hints=not terms.hints)
        case "time" if re.fullmatch("[0-9]{1,5}", choice) and int(choice) <= MAX_TURN_TIME:
            return replace(terms, turn_ms=1000 * int(choice))
        case "time":
            raise Refusal("Give a number of seconds, such as /time 30, or 0 for no limit.")
    raise Refusal(f"There is no command /{as_text(word)[:20]}. Type /help for the list.")


def with_rule_switched(terms: Terms, rule: HouseRule) -> Terms:
    chosen = set(terms.rules) ^ {rule}
    return replace(terms, rules=tuple(one for one in HouseRule if one in chosen))


def with_deal_switched(terms: Terms) -> Terms:
    return replace(terms, deal=next(kind for kind in DealKind if kind is not terms.deal))


def why_not_now(view: View) -> str:
    if view.board is None:
        return "The game has not started yet."
    if not view.connected:
        return "The table is out of reach. Play when the link is back."
    if not view.playing:
        return "The game is over." if view.board.game.winners else "You are only watching."
    return "It is not your turn."


def advice(situation: Situation, options: list[Option]) -> list[str]:
    def name(option: Option) -> str:
        verb = "swap" if situation.exchanging else "play"
        return f"{verb} {show_ranks(option.move)}" if option.move else "keep them all"

    best, *others = options[:HINTS_SHOWN]
    others.sort(key=lambda option: option.losing_hand)
    safest = not others or round(best.losing_hand, 2) <= round(others[0].losing_hand, 2)
    risk = f"a {best.losing_hand:.0%} chance of losing the hand"
    lines = [f"Hint: {name(best)}, with {risk}{'' if safest else ' but best for the game'}."]
    if others:
        lines.append(f"Or: {'; '.join(f'{name(one)}, {one.losing_hand:.0%}' for one in others)}.")
    return lines


def repeat(topic: str, view: View) -> list[str]:
    board, room = view.board, view.room
    if topic == "table" and room:
        people = [member.name + " (bot)" * bool(member.bot) for member in room.members]
        lines = [f"At the table: {listing(people or ['no one yet'])}."]
        lines += [f"Watching: {listing(room.watchers)}."] if room.watchers else []
        lines += narration.terms_in_words(room.terms)
        if view.history:
            lines.append(f"Table mark: {show(view.history.charter.mark)}.")
        return lines
    if board is None:
        return ["The game has not started yet."]
    who = narration.Narrator(board.names, view.seat).who
    if topic == "hand":
        return [f"You hold {narration.spoken(view.situation.holding if view.situation else ())}."]
    if topic == "scores":
        scores = [
            f"{who(seat)} {score}{' (out)' * (seat not in board.game.live)}"
            for seat, score in enumerate(board.game.scores)
        ]
        return [f"Scores: {', '.join(scores)}."]
    if (trick := board.hand.trick) is None:
        return ["No card has been played to this trick."]
    lines = [f"{who(play.seat)} played {narration.spoken(play.cards)}." for play in trick.plays]
    return [*lines, f"The play to beat is {narration.spoken(trick.best.cards)}."]
