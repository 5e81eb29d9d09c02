"""What this computer has proved of the game: one tick, and the detail behind it.

Nothing else on the screen of a game says that anything was checked.
"""

from fichead_net.board.news import Closed
from fichead_net.options import Route
from fichead_net.reports import account as words
from fichead_net.rules.cards import show
from fichead_net.seat.view import BoardView, Practising
from fichead_net.ui import deals, narration
from fichead_net.ui.model import results
from fichead_net.ui.model.words import Words

HOW = (
    "Everyone here adds a secret to each shuffle, so no one can choose the cards. When a hand "
    "ends, your computer rebuilds the deck and checks every move. If anything is wrong it stops "
    "the game, and says so."
)
NOT_YOUR_OWN = (
    "You are playing {by}, so this screen runs on the host's computer, and yours checks nothing. "
    "A friend who has installed Fichead checks each hand for themselves."
)
NO_COPY = "You have no copy of this game. Anyone who installed Fichead has one."


def tick(view: BoardView) -> Words:
    board = view.board
    proven = {closed.number for closed in board.closed if closed.proven}
    doubtful = [str(one.number) for one in board.results if one.number not in proven]
    if doubtful:
        hands = "hands" if len(doubtful) > 1 else "hand"
        return Words(f"? {hands} {', '.join(doubtful)} unproven", "doubt strong")
    if any(finding.doubt for finding in board.findings):
        which = "this hand" if board.hand_number else "a void hand"
        return Words(f"? {which} is unproven", "doubt strong")
    if board.on_trust:
        return Words("? some steps unproven", "doubt strong")
    done = len(board.closed)
    if done and view.run_by_host:  # no ✓, since the guest's own device checked nothing
        hands = "hand 1" if done == 1 else f"hands 1–{done}"
        return Words(f"{hands} fair, says the host", "faint")
    if done:
        return Words("✓ 1 hand checked" if done == 1 else f"✓ {done} hands checked", "good")
    return Words("no hand was finished" if board.game.winners else "nothing to check yet", "faint")


def detail(view: BoardView) -> list[Words]:
    if isinstance(view, Practising):
        return [Words("This is a practice hand, so there is nothing to check.")]
    history = view.history
    summary = tick(view)
    deal = history.opening.deal
    entries = [
        Words(summary.text, summary.style),
        Words(""),
        Words(NOT_YOUR_OWN.format(by=deals.BY[view.route]) if view.run_by_host else HOW),
    ]
    doubts = [Words(doubt, "doubt") for doubt in words.doubts(results.game_account(view))]
    if view.run_by_host:
        return [*entries, *doubts, *([Words(NO_COPY)] if view.route is Route.SSH else [])]
    entries += [Words(deals.in_words(deal, view)), Words("")]
    if narration.has_company(view):
        entries.append(Words(f"Table mark: {show(history.charter.mark)}", "strong"))
        if view.over:
            entries.append(Words(f"Closing mark: {show(history.closing_mark)}", "strong"))
        entries += [Words("Read aloud, it shows that you are all at the same table."), Words("")]
    for result in view.board.results:
        is_proven = isinstance(result, Closed) and result.proven
        entries.append(Words(narration.check_of(result, view), "" if is_proven else "doubt"))
    return entries + doubts
