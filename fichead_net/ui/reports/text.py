"""The audit as text."""

from textwrap import fill

from fichead_net.audit.verdict import Audit
from fichead_net.rules.cards import show
from fichead_net.text import listing
from fichead_net.ui.reports import wording
from fichead_net.ui.words import Narrator


def report(audit: Audit, width: int = 79) -> str:
    def para(text: str, indent: int = 0) -> str:
        return fill(text, width, initial_indent=" " * indent, subsequent_indent=" " * indent)

    def findings(hand: int | None) -> list[str]:
        found = wording.tally(one for one in audit.findings if one.hand == hand)
        return [para(text, 4) for text in found]

    lines = [para(f"{audit.verdict.upper()}. {wording.headline(audit)}"), ""]
    board = audit.board
    if board and board.names:
        lines.append(para(f"Players: {listing(board.names)}. {wording.result(board)}"))
        lines.append(
            para(f"Terms: {', '.join([f'{board.opening.deal} deal', *board.opening.rules])}")
        )
        lines.append(f"Table mark:   {show(board.mark)}")
        lines += [f"Closing mark: {show(board.closing_mark)}"] * audit.finished + [""]
        for closed in board.closed:
            state = "fair" if closed.proven else "unproven"
            lines.append(para(f"Hand {closed.number}, {state}: {wording.hand_checks(closed)}"))
            lines += [para(Narrator(board.names, None).loss(closed), 4), *findings(closed.number)]
    done = len(board.closed) if board else 0
    for hand in dict.fromkeys(one.hand for one in audit.findings):
        if hand is None or hand > done:
            lines += [f"Hand {hand}, not checked to its end:" if hand else "Also:", *findings(hand)]
    for heading, text in wording.meaning(audit):
        lines += ["", heading, para(text, 4)]
    return "\n".join(lines)
