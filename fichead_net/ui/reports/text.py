"""The audit as text."""

from textwrap import fill

from fichead_net.audit.verdict import Audit
from fichead_net.rules.cards import show
from fichead_net.text import listing
from fichead_net.ui.narration import Narrator
from fichead_net.ui.reports import explanations


def report(audit: Audit, width: int = 79) -> str:
    def para(text: str, indent: int = 0) -> str:
        return fill(text, width, initial_indent=" " * indent, subsequent_indent=" " * indent)

    def findings(hand: int | None) -> list[str]:
        found = explanations.tally(one for one in audit.findings if one.hand == hand)
        return [para(text, 4) for text in found]

    lines = [para(f"{audit.verdict.upper()}. {explanations.headline(audit)}"), ""]
    board = audit.board
    if board and (history := audit.history):
        lines.append(para(f"Players: {listing(board.names)}. {explanations.result(board)}"))
        lines.append(
            para(f"Terms: {', '.join([f'{history.opening.deal} deal', *history.opening.rules])}")
        )
        lines.append(f"Table mark:   {show(history.charter.mark)}")
        lines += [f"Closing mark: {show(history.closing_mark)}"] * audit.finished + [""]
        for closed in board.closed:
            state = "fair" if closed.proven else "unproven"
            lines.append(para(f"Hand {closed.number}, {state}: {explanations.hand_checks(closed)}"))
            lines += [para(Narrator(board.names, None).loss(closed), 4), *findings(closed.number)]
    done = len(board.closed) if board else 0
    for hand in dict.fromkeys(one.hand for one in audit.findings):
        if hand is None or hand > done:
            lines += [f"Hand {hand}, not checked to its end:" if hand else "Also:", *findings(hand)]
    for heading, text in explanations.meaning(audit):
        lines += ["", heading, para(text, 4)]
    return "\n".join(lines)
