"""What this computer has proved of the game: one tick, and the detail behind it.

Nothing else on the screen of a game says that anything was checked.
"""

from fichead_net.board.board import Board
from fichead_net.reports import explanations
from fichead_net.rules.cards import show
from fichead_net.screen.toolkit.paint import Piece
from fichead_net.screen.widgets.log import Entry
from fichead_net.seat.view import View
from fichead_net.ui import deals, narration

HOW = (
    "Everyone here adds a secret to each shuffle, so no one can choose the cards. When a hand "
    "ends, your computer rebuilds the deck and checks every move. If anything is wrong it stops "
    "the game, and says so."
)
BY_SSH = (
    "You are playing by SSH, so this screen runs on the host's computer, and yours checks nothing. "
    "A friend who has installed Fichead checks each hand for themselves."
)


def tick(view: View, board: Board) -> Piece:
    proven = {closed.number for closed in board.closed if closed.proven}
    doubtful = [str(one.number) for one in board.results if one.number not in proven]
    if doubtful:
        hands = "hands" if len(doubtful) > 1 else "hand"
        return Piece(f"? {hands} {', '.join(doubtful)} unproven", "doubt strong")
    if any(finding.doubt for finding in board.findings):
        which = "this hand" if board.hand_number else "a void hand"
        return Piece(f"? {which} is unproven", "doubt strong")
    done = len(board.closed)
    if done and view.by_ssh:  # the tick stands for one's own check
        hands = "hand 1" if done == 1 else f"hands 1–{done}"
        return Piece(f"{hands} fair, says the host", "faint")
    if done:
        return Piece("✓ 1 hand checked" if done == 1 else f"✓ {done} hands checked", "good")
    return Piece("no hand was finished" if board.game.winners else "nothing to check yet", "faint")


def detail(view: View, board: Board) -> list[Entry]:
    history = view.history
    if history is None:
        return [Entry("This is a practice hand, so there is nothing to check.")]
    summary = tick(view, board)
    deal = history.opening.deal
    entries = [
        Entry(summary.text, summary.style),
        Entry(""),
        Entry(BY_SSH if view.by_ssh else HOW),
    ]
    if view.by_ssh:
        return entries
    entries += [Entry(deals.in_words(deal, view)), Entry("")]
    if narration.has_company(view):
        entries.append(Entry(f"Table mark: {show(history.charter.mark)}", "strong"))
        if view.over:
            entries.append(Entry(f"Closing mark: {show(history.closing_mark)}", "strong"))
        entries += [Entry("Read aloud, it shows that you are all at the same table."), Entry("")]
    for closed in board.closed:
        entries.append(Entry(narration.check_of(closed, view), "" if closed.proven else "doubt"))
    notes = dict.fromkeys(explanations.note(finding, board.names) for finding in board.findings)
    return entries + [Entry(note, "doubt") for note in notes]
