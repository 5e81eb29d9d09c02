"""What an audit means, for someone who has never heard of a hash."""

from fichead_net.audit.verdict import Audit, Verdict
from fichead_net.board.board import Board
from fichead_net.board.news import Closed
from fichead_net.text import listing
from fichead_net.transcript.entries import DealKind, Opening

CHECKED = {
    DealKind.OPEN: "Before the game, every player and the host each locked in a secret share of "
    "every shuffle. For each hand, the audit rebuilt the deck from those shares, played the hand "
    "again with every card face up, and checked each move's signature, the rules and the score.",
    DealKind.BLIND: "Before the game, every player locked in a secret for every shuffle. For each "
    "hand, the audit redid each player's locking and shuffling of the pack, played the hand again "
    "with every card face up, and checked each move's signature, the rules and the score.",
}
PROVES = {
    DealKind.OPEN: "In a fair hand no one chose the cards, not even the host, and no card, move "
    "or score was changed.",
    DealKind.BLIND: "In a fair hand no one chose the cards, no card, move or score was changed, "
    "and no one was shown another's cards, not even the host.",
}
LIMITS = {
    DealKind.OPEN: "A host running altered code could have seen the cards, or faked a timeout.",
    DealKind.BLIND: "The host knows its own bots' cards, and could have faked a timeout.",
}
ALWAYS = (
    "Players could have told each other their cards. And anyone can make up a whole game, so "
    "check that the marks are the ones that were on your screen."
)


def headline(audit: Audit) -> str:
    """What follows the verdict at the top of a report."""
    match audit.verdict:
        case Verdict.FAIR:
            hands = len(audit.board.closed) if audit.board else 0
            text = f"{_hands_checked(hands)}, and nothing is wrong."
            return text if audit.copies == 1 else f"{text} The {audit.copies} copies agree."
        case Verdict.UNPROVEN if not audit.finished:
            return "Nothing is wrong so far, but the game is unfinished."
        case Verdict.UNPROVEN:
            return "Nothing is wrong, but not every hand can be proved fair."
        case Verdict.FAILED:
            return audit.faults[0].text


def _hands_checked(hands: int) -> str:
    match hands:
        case 0:
            return "No hand was finished"
        case 1:
            return "The one hand was checked"
        case 2:
            return "Both hands were checked"
        case _:
            return f"All {hands} hands were checked"


def result(board: Board) -> str:
    """Empty until someone has won."""
    winners = [board.names[seat] for seat in board.game.winners]
    return f"{listing(winners)} won." if winners else ""


def terms(opening: Opening) -> str:
    return ", ".join([f"{opening.deal} deal", *opening.rules])


def hand_verdict(closed: Closed) -> Verdict:
    return Verdict.FAIR if closed.proven else Verdict.UNPROVEN


def hand_checks(closed: Closed) -> str:
    hand = closed.layout.hand
    deck = "deck rebuilt" if closed.proven else "deck in doubt"
    return f"{hand.size} cards each; {deck}; {len(closed.moves)} moves legal; score right."


def meaning(audit: Audit) -> list[tuple[str, str]]:
    """The closing paragraphs of a report, each with its heading."""
    deal = audit.opening.deal if audit.opening else DealKind.OPEN
    sections = [
        ("What was checked", CHECKED[deal]),
        ("What it proves", PROVES[deal]),
        ("What it does not", f"{LIMITS[deal]} {ALWAYS}"),
    ]
    if audit.verdict is Verdict.FAILED:
        advice = (
            "Nothing after the failure can be trusted. Keep this file, ask the others for their "
            "copies, and audit them together: that tells a damaged file from a cheat."
        )
        sections.insert(0, ("What to do", advice))
    return sections
