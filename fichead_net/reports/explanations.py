"""What an audit means, for someone who has never heard of a hash."""

from collections.abc import Sequence

from fichead_net.audit.result import result_of
from fichead_net.audit.verdict import Audit
from fichead_net.board.board import Board
from fichead_net.board.findings import Code, Finding
from fichead_net.board.news import Closed
from fichead_net.text import as_text, listing, ordinal, with_seats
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
    DealKind.BLIND: "In a fair hand no one chose the cards, and no card, move or score was "
    "changed. No one, not even the host, was shown the cards of a player who used their own "
    "computer.",
}
LIMITS = {
    DealKind.OPEN: "In an open deal the host's computer knows everyone's cards.",
    DealKind.BLIND: "The host's computer knows the cards of the seats that it runs, such as its "
    "bots'. And the other cards stay secret only if everyone's copies agree.",
}
ALWAYS = (
    "Players could have told each other their cards. And anyone can make up a whole game, so "
    "someone else's file does not prove who won: check its fingerprint against your own copy's."
)
ASK_THEM = "A file cannot show whether someone was really away, so if it matters, ask them."
WHY_ABSENT = {
    Code.MISSING_LINK: "A hand is proved by every player's share of its shuffle. A host who leaves "
    "one out could choose between decks.",
    Code.HELD: "A table that holds a seat plays it for that hand, and so knows its cards.",
    Code.FOLD: "A blind hand cannot be finished, or checked, without every player. The table ends "
    "it by folding whoever it says did not answer.",
    Code.FORFEIT: "A blind hand needs every player's keys. Whoever the table says did not answer "
    "forfeits, and the others play that hand with a new deck.",
}
WHY_INCOMPLETE = {
    Code.CHALLENGE: "A player's computer found a card that made no sense, and asked for the hand "
    "to be checked. That check was never made, so the file cannot show who was right.",
    Code.CALLED_OFF: "The game was called off, so it has no winner, and any hand that was in play "
    "was never checked.",
    Code.CUT_SHORT: "The end of this file is lost. Another player's copy may be whole.",
    Code.UNFINISHED: "The game was stopped or is still going on, or this player left before its "
    "end, or their computer stopped at something that no file can show. Another player's copy may "
    "go further.",
}
WHY_NOT_FAIR = "A game is called fair only if the table never had to act for anyone."
AFTER_DAMAGE = (
    "Mail, sync tools, editors and failing disks can all do this. Nothing past the damage can be "
    "checked, but every player has a copy of the game: ask for another, and audit it alone."
)
AFTER_CHEATING = (
    "Nothing after the failure can be trusted. Keep this file, ask the others for their copies, "
    "and audit them together. A name is whatever its key's holder chose: if the person named "
    "played by phone or SSH, or never sat down, then that key was not theirs."
)


def last_line(audit: Audit) -> str:
    """The verdict again, for the foot of a terminal whose top may have scrolled away."""
    verdict = f"Verdict: {audit.verdict}."
    if audit.faults and not audit.faults[0].accuses:
        return f"{verdict} That is damage to a file, and accuses no one."
    if audit.on_trust:
        return f"{verdict} Some steps rest on the host's word, as the first lines say."
    return verdict


def note(finding: Finding, names: Sequence[str]) -> str:
    """A finding for people. Its own text is for programs too, and is blunter."""
    if finding.code is Code.MISSING_LINK and finding.seat is not None:
        name = names[finding.seat]
        return f"The table dealt without {name}'s share of the shuffle."
    if finding.code is Code.FOLD and finding.seat is not None:
        return f"Only the host's word says that {names[finding.seat]} did not answer."
    if finding.code is Code.HELD and finding.seat is not None:
        name = names[finding.seat]
        return (
            f"The table plays {name}'s seat in this hand, so the host's computer knows its cards."
        )
    if finding.code is Code.DROPPED and finding.seat is not None:
        return f"The host dropped {names[finding.seat]} from the game."
    if finding.code is Code.STAND_IN and finding.seat is not None:
        return f"A bot played for {names[finding.seat]}."
    return finding.in_full


def players(audit: Audit) -> str:
    """The players' names, with their seats if one of them is accused."""
    history = audit.history
    if history is None:
        return ""
    if any(fault.seat is not None for fault in audit.faults):
        return listing(with_seats([as_text(commit.name) for commit in history.charter.commits]))
    return listing(history.board.names)


def result(board: Board) -> str:
    """Who won, as a sentence. Empty until someone has."""
    winners = [board.names[seat] for seat in board.game.winners]
    return f"{listing(winners)} won." if winners else ""


def places(board: Board) -> str:
    """Those who have a place, in order."""
    placed = board.places()
    seats = board.standings()
    return ", ".join(f"{ordinal(at)} {board.names[seat]}" for seat in seats if (at := placed[seat]))


def terms(opening: Opening) -> str:
    return ", ".join([f"{opening.deal} deal", *opening.rules])


def hand_checks(closed: Closed) -> str:
    hand = closed.layout.hand
    return f"{hand.size} cards each; deck rebuilt; {len(closed.moves)} moves legal; score right."


def meaning(audit: Audit) -> list[tuple[str, str]]:
    """The closing paragraphs of a report, each with its heading."""
    deal = audit.opening.deal if audit.opening else DealKind.OPEN
    limits = LIMITS[deal]
    if (board := audit.board) and board.hosts_guests:
        guests = listing(board.names[seat] for seat in board.hosts_guests)
        limits += f" It ran the game for {guests}, so it knew their cards and signed their moves."
    elif audit.opening and audit.opening.format == 1:
        limits += " A file of this age does not say whether anyone played on it by SSH."
    sections = [
        ("What was checked", CHECKED[deal]),
        ("What it proves", PROVES[deal]),
        ("What it does not", f"{limits} {ALWAYS}"),
    ]
    if audit.faults:
        advice = AFTER_CHEATING if audit.faults[0].accuses else AFTER_DAMAGE
        return [("What to do", advice), *sections]
    codes = {finding.code for finding in audit.findings}
    if Code.CUT_SHORT in codes:
        codes.discard(Code.UNFINISHED)  # one is the cause of the other
    reasons = [WHY_NOT_FAIR] if audit.on_trust else []
    reasons += [reason for code, reason in WHY_ABSENT.items() if code in codes]
    game = result_of(audit)
    if any(one.what is not Code.CHALLENGE and not game.is_hosts_doing(one) for one in game.doubts):
        reasons.append(ASK_THEM)
    reasons += [reason for code, reason in WHY_INCOMPLETE.items() if code in codes]
    return [("Why it is unproven", " ".join(reasons)), *sections] if reasons else sections
