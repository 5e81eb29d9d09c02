"""What a player is told on asking: the table, the hand, the trick, the scores, or a hint."""

from fichead_net.board.board import Board
from fichead_net.bots.search import Option
from fichead_net.rules.cards import show, show_ranks
from fichead_net.rules.situation import Situation
from fichead_net.seat.view import View
from fichead_net.text import listing
from fichead_net.ui import commands, company, manual, ssh_guests
from fichead_net.ui.intents import Show
from fichead_net.ui.narration import Narrator, spoken, terms_in_words
from fichead_net.wire.messages import Room

HINTS_SHOWN = 4


def answer(asked: Show, view: View, hosting: bool) -> list[str]:
    match asked:
        case Show.HELP:
            return [f"{how}: {what}." for how, what in commands.described(hosting)]
        case Show.RULES:
            house = view.room.terms.rules if view.room else ()
            return [f"{title}. {text}" for title, text in manual.rules(house)]
        case Show.TABLE if view.room:
            return table(view) + ssh_guests.invitation(view)
        case Show.HAND if view.board:
            return [hand(view)]
        case Show.SCORES if view.board:
            return [scores(view.board, view.seat)]
        case Show.TRICK if view.board:
            return trick(view.board, view.seat)
    return ["The game has not started yet."]


def table(view: View) -> list[str]:
    """Who is here, and on what terms."""
    room = view.room
    if room is None:
        return []
    lines = [seated(room), *company.onlookers(room), *terms_in_words(room.terms, view)]
    if room.removed:
        lines.append(f"Removed for the evening: {listing(room.removed)}.")
    lines += company.call_offs(view.call_offs)
    if view.history:
        lines.append(f"Table mark: {show(view.history.charter.mark)}.")
    return lines


def seated(room: Room) -> str:
    people = [
        f"{one.name} (bot)" if one.bot else company.tagged(one.name, room) for one in room.members
    ]
    return f"At the table: {listing(people or ['no one yet'])}."


def hand(view: View) -> str:
    holding = view.situation.holding if view.situation else ()
    return f"You hold {spoken(holding)}."


def scores(board: Board, me: int | None) -> str:
    who = Narrator(board.names, me).who
    each = []
    for seat, score in enumerate(board.game.scores):
        out = "" if seat in board.game.live else " (out)"
        each.append(f"{who(seat)} {score}{out}")
    return f"Scores: {', '.join(each)}."


def trick(board: Board, me: int | None) -> list[str]:
    played = board.hand.trick
    if played is None:
        return ["No card has been played to this trick."]
    who = Narrator(board.names, me).who
    lines = [f"{who(play.seat)} played {spoken(play.cards)}." for play in played.plays]
    return [*lines, f"The play to beat is {spoken(played.best.cards)}."]


def advice(situation: Situation, options: list[Option]) -> list[str]:
    """The coach's options, which come best first."""

    def name(option: Option) -> str:
        if not option.move:
            return "keep them all"
        verb = "swap" if situation.exchanging else "play"
        return f"{verb} {show_ranks(option.move)}"

    best, *others = options[:HINTS_SHOWN]
    others.sort(key=lambda option: option.losing_hand)
    risk = f"a {best.losing_hand:.0%} chance of losing the hand"
    # The best move for the game may risk this hand more, and that would look like a mistake.
    if others and round(best.losing_hand, 2) > round(others[0].losing_hand, 2):
        risk += " but best for the game"
    lines = [f"Hint: {name(best)}, with {risk}."]
    if others:
        each = [f"{name(option)}, {option.losing_hand:.0%}" for option in others]
        lines.append(f"Or: {'; '.join(each)}.")
    return lines
