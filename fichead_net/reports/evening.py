"""What the audit and the page of an evening add to its account: each game, and lines to pass on."""

from fichead_net.audit.account import account_of
from fichead_net.audit.evening import Evening
from fichead_net.audit.result import GameResult
from fichead_net.board.board import Board
from fichead_net.reports import account as words
from fichead_net.reports import explanations
from fichead_net.text import counted, listing

MOST_NAMED = 8  # in a line of standings


def line_for(game: GameResult, board: Board | None) -> str:
    """A game's verdict and result. One that shows cheating has no result."""
    brief = words.brief(account_of([game]))
    placed = explanations.places(board) if board and not game.shows_cheating else ""
    if not placed:
        return f"{brief}."
    return f"{brief}. {placed}." if game.winners else f"{brief}. Out by then: {placed}."


def for_the_group_chat(night: Evening) -> list[str]:
    """A five-line summary of the evening, in plain text, to paste into a group chat."""
    account = night.account
    won = [game for game in account.games if game.winners and game.counts]
    hands = sum(game.hands for game in account.games)
    winners = [listing(game.names[seat] for seat in game.winners) for game in won]
    awards = words.awards(account)
    return [
        f"Twenty-Two: {counted(len(account.games), 'game')}, {counted(hands, 'hand')}.",
        f"Won by: {', then '.join(winners)}." if winners else "No game here has a winner.",
        *(words.standings(account, MOST_NAMED) or ["There are no standings."]),
        ": ".join(awards[0]) if awards else "Nothing much happened.",
        f"Fichead's audit: {words.verdict(account.for_others())}",
    ]
