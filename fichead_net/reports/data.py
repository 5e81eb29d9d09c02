"""The audit as JSON. docs/interface.md gives its shape."""

import json
from collections.abc import Sequence

import msgspec

from fichead_net.audit.evening import Evening
from fichead_net.audit.standings import Standing
from fichead_net.audit.verdict import Audit
from fichead_net.board.findings import Finding, OnTrust
from fichead_net.board.news import Closed, Folded
from fichead_net.career.tally import LeagueRow
from fichead_net.rules.cards import codes
from fichead_net.rules.hand import Trick
from fichead_net.rules.layout import Layout
from fichead_net.wire.messages import Ranking

Json = dict[str, object]


def report(audit: Audit) -> str:
    return json.dumps(as_json(audit))


def as_json(audit: Audit) -> Json:
    return {
        "verdict": audit.verdict,
        "findings": [_finding(finding) for finding in audit.findings],
        "on_trust": [_on_trust(step) for step in audit.on_trust],
        "fingerprint": audit.fingerprint.hex() if audit.fingerprint else None,
        "game": _game(audit),
    }


def of_evening(night: Evening, unreadable: Sequence[str]) -> str:
    account = night.account
    return json.dumps(
        {
            "verdict": account.verdict,
            "games": [as_json(game) for game in night.games],
            "missing": sorted({one.number for one in (*account.earlier, *account.gaps)}),
            "gaps": sorted({one.number for one in account.gaps}),
            "unreadable": list(unreadable),
            "standings": standings(account.standings),
        }
    )


def standings(leader_first: Sequence[Standing]) -> list[Json]:
    return [
        {"name": one.name, "games": one.games, "wins": one.wins, "points": one.points}
        for one in leader_first
    ]


def _finding(finding: Finding) -> Json:
    return {"code": finding.code, "hand": finding.hand, "seat": finding.seat, "text": finding.text}


def _on_trust(step: OnTrust) -> Json:
    return {"seat": step.seat, "hand": step.hand, "what": step.what}


def _game(audit: Audit) -> Json:
    """The `game` part of the JSON, with every field, however early the checks stopped."""
    opening = audit.opening
    history = audit.history
    board = audit.board
    return {
        "players": list(board.names) if board else [],
        "winners": list(board.game.winners) if board else [],
        "places": list(board.places()) if board else [],
        "hands": [_hand(closed) for closed in board.closed] if board else [],
        "folds": [_fold(folded) for folded in board.folds] if board else [],
        "run_by_host": board.hosts_guests if board else [],
        "deal": opening.deal if opening else None,
        "rules": list(opening.rules) if opening else [],
        "mark": codes(history.charter.mark) if history else [],
        "closing_mark": codes(history.closing_mark) if history else [],
    }


def _fold(folded: Folded) -> Json:
    return {"number": folded.number, "seat": folded.seat, "scores": list(folded.after.scores)}


def _hand(closed: Closed) -> Json:
    layout = closed.layout
    hand = layout.hand
    return {
        "number": hand.number,
        "dealer": hand.dealer,
        "proven": closed.proven,
        "deck": codes(layout.deck),
        "dealt": [codes(layout.dealt(seat)) for seat in range(len(layout.holdings))],
        "exchanges": [_exchange(layout, made.seat) for made in hand.exchanges],
        "tricks": [_trick(trick) for trick in (*hand.tricks, closed.showdown)],
        "scores": list(closed.after.scores),
    }


def _exchange(layout: Layout, seat: int) -> Json:
    return {
        "seat": seat,
        "discarded": codes(layout.discards[seat]),
        "drawn": codes(layout.drawn(seat)),
    }


def _trick(trick: Trick) -> Json:
    plays = [{"seat": play.seat, "cards": codes(play.cards)} for play in trick.plays]
    return {"plays": plays, "winner": trick.best.seat}


def league(rows: Sequence[Ranking], me: str) -> object:
    """A table's league, in the record's own rows."""
    return msgspec.to_builtins(
        [
            LeagueRow(row.name, row.name == me, row.games, row.wins, row.points, row.beaten)
            for row in rows
        ]
    )
