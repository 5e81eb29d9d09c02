"""The audit as JSON. docs/interface.md gives its shape."""

import json

from fichead_net.audit.verdict import Audit
from fichead_net.board.news import Closed
from fichead_net.ui.jsonl import codes


def report(audit: Audit) -> str:
    board = audit.board
    game = {
        "players": board.names if board else [],
        "winners": board.game.winners if board else [],
        "hands": [_hand(closed) for closed in board.closed] if board else [],
        "deal": audit.opening.deal if audit.opening else None,
        "rules": audit.opening.rules if audit.opening else [],
        "mark": codes(audit.history.charter.mark) if audit.history else [],
        "closing_mark": codes(audit.history.closing_mark) if audit.history else [],
    }
    findings = [{"hand": finding.hand, "text": finding.text} for finding in audit.findings]
    return json.dumps({"verdict": audit.verdict, "findings": findings, "game": game})


def _hand(closed: Closed) -> dict[str, object]:
    layout, hand = closed.layout, closed.layout.hand
    return {
        "number": hand.number,
        "dealer": hand.dealer,
        "proven": closed.proven,
        "deck": codes(layout.deck),
        "dealt": [codes(layout.dealt(seat)) for seat in range(len(layout.holdings))],
        "exchanges": [
            {
                "seat": one.seat,
                "discarded": codes(layout.discards[one.seat]),
                "drawn": codes(layout.drawn(one.seat)),
            }
            for one in hand.exchanges
        ],
        "tricks": [
            {
                "plays": [{"seat": play.seat, "cards": codes(play.cards)} for play in trick.plays],
                "winner": trick.best.seat,
            }
            for trick in (*hand.tricks, closed.showdown)
        ],
        "scores": closed.after.scores,
    }
