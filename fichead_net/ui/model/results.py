"""The end of a game: who won and why, what became of the rest, and what to say of it."""

import time

from msgspec.structs import replace

from fichead_net.audit.account import Account, account_of
from fichead_net.audit.result import result_so_far
from fichead_net.board.board import Board
from fichead_net.board.findings import Code
from fichead_net.reports import account as words
from fichead_net.reports.narrator import Narrator
from fichead_net.seat.view import BoardView, InGame, View, host_of
from fichead_net.text import counted
from fichead_net.ui import company, readiness
from fichead_net.ui.model.words import NOTHING, Words
from fichead_net.ui.visit import Visit

_WAYS_OF_LEAVING = {Code.RESIGNED: "resigned", Code.DROPPED: "dropped", Code.FORFEIT: "forfeited"}


def why(board: Board) -> str:
    """The rule that decided who won, in words."""
    game = board.game
    if len(game.winners) > 1:
        return "equal lowest scores share the win"
    if game.live == game.winners:
        return "the last player left wins"
    if game.live:
        return "someone is out, so the lowest score wins"
    return "the last went out together, so the lowest score wins"


def wins_in_words(wins: int) -> list[str]:
    """An evening's wins, in full and then in short."""
    short = "1 win" if wins == 1 else f"{wins} wins"
    return [f"{short} this evening", short]


def fate(board: Board, seat: int) -> str:
    """How a player went out. Empty for one who did not."""
    for finding in board.findings:
        if finding.seat == seat and finding.code in _WAYS_OF_LEAVING:
            return _WAYS_OF_LEAVING[finding.code]
    for result in board.results:
        if seat not in result.after.live:
            return f"out in hand {result.number}"
    return ""


def headline(view: BoardView) -> str:
    return Narrator(view.board.names, view.seat).says(view.board.game.winners, "wins", "win") + "!"


def game_account(view: InGame) -> Account:
    """The account of this game alone. That it has yet to end is no doubt."""
    game = result_so_far(view.history).with_host(host_of(view.room))
    return account_of([replace(game, has_last_record=True)])


def doubts(visit: Visit) -> Words:
    """What keeps the game that has just ended from being fair. Nothing if it is."""
    if visit.view.history is None:
        return NOTHING
    account = game_account(visit.view)
    said = words.doubts(account)
    lead = [f"{words.lead(account)}."] if said else []
    return Words(" ".join([*lead, *said, *visit.warnings_given]), "doubt")


def checks_in_brief(visit: Visit) -> Words:
    """One line on the checks of the game that has just ended, with a count of any warnings."""
    view = visit.view
    if view.history is None:
        return NOTHING
    account = game_account(view)
    source = words.checks_label(on_the_hosts_word=view.run_by_host)
    warned = [counted(visit.warnings, "warning")] if visit.warnings else []
    said = " · ".join([words.brief(account), *warned])
    return Words(f"{source}: {said}.", "doubt" if warned or words.doubts(account) else "faint")


def next_game(view: View) -> Words:
    onlookers = company.onlookers(view.room) if view.room else []
    is_moving = readiness.ready(view) or not view.host  # a host is not told to wait
    roll_call = readiness.in_words(view, time.monotonic()) if is_moving else ""
    said = [roll_call, company.own_place(view), *onlookers, *company.call_offs(view.call_offs)]
    return Words(" ".join(filter(None, said)), "note")


def afterword(view: BoardView) -> list[Words]:
    board = view.board
    said = []
    if board.results and board.results[-1].after.winners:
        said.append(Words(Narrator(board.names, view.seat).loss(board.results[-1])))
    if view.room and any(one.games > 1 for one in view.room.standings):
        said += [Words(line, "note") for line in words.standings(view.account)]
    return said
