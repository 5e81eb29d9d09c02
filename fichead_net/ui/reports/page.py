"""The audit as one HTML page, with no script and nothing fetched."""

from collections.abc import Iterable
from html import escape
from importlib.resources import files

from fichead_net.audit.verdict import Audit
from fichead_net.board.board import Board
from fichead_net.board.findings import Finding
from fichead_net.board.history import History
from fichead_net.board.news import Closed
from fichead_net.rules.cards import Card, show
from fichead_net.rules.game import OUT_AT
from fichead_net.text import listing
from fichead_net.ui.narration import Narrator
from fichead_net.ui.reports import explanations
from fichead_net.ui.reports.luck import luck

DASHES = ["none", "7 3", "2 3", "9 3 2 3", "4 4", "12 4"]  # so that colour is not all there is


def report(audit: Audit) -> str:
    board, verdict = audit.board, audit.verdict
    parts = [
        '<p class="faint">A game of Twenty-Two, checked by Fichead</p>',
        f'<div class="verdict {verdict}"><h1>{verdict.capitalize()}</h1>'
        f"<p>{escape(explanations.headline(audit))}</p></div>",
    ]
    if audit.history:
        parts.append(_summary(audit.history))
    if board and board.closed:
        parts += ["<h2>Scores</h2>", _chart(board), _luck(board), "<h2>Hand by hand</h2>"]
        parts += [_hand(board, closed, audit.findings) for closed in board.closed]
    done = len(board.closed) if board else 0
    if others := [one for one in audit.findings if one.hand is None or one.hand > done]:
        parts += ["<h2>Also found</h2>", _findings(others)]
    parts += [
        f"<h2>{heading}</h2><p>{escape(text)}</p>" for heading, text in explanations.meaning(audit)
    ]
    parts.append(
        '<p class="faint">This page is only a report, and could have been edited. '
        "To be sure, run <code>fichead audit</code> on your own copy of the game.</p>"
    )
    style = files(__package__).joinpath("page.css").read_text(encoding="utf-8")
    return (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<meta http-equiv="Content-Security-Policy" '
        "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        f"<title>Twenty-Two: {verdict}</title>\n<style>\n{style}</style>\n"
    ) + "\n".join([*parts, "</html>\n"])


def _cards(cards: Iterable[Card]) -> str:
    shown = (show([card]) for card in cards)
    return "".join(f'<span class="card{" red" * (one[-1] in "♦♥")}">{one}</span>' for one in shown)


def _table(heads: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    head = "".join(f"<th>{head}</th>" for head in heads)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f"<table>{f'<tr>{head}</tr>' * bool(head)}{body}</table>"


def _findings(findings: Iterable[Finding]) -> str:
    items = "".join(f"<li>{escape(text)}</li>" for text in explanations.tally(findings))
    return f"<ul>{items}</ul>" if items else ""


def _summary(history: History) -> str:
    board = history.board
    rows = [
        ("Players", escape(f"{listing(board.names)}. {explanations.result(board)}")),
        ("Terms", ", ".join([f"{history.opening.deal} deal", *history.opening.rules])),
        ("Table mark", _cards(history.charter.mark)),
        ("Closing mark", _cards(history.closing_mark) or "none"),
    ]
    return f"<h2>The game</h2>{_table([], rows)}"


def _chart(board: Board) -> str:
    totals = [(0,) * len(board.names), *(closed.after.scores for closed in board.closed)]
    top, hands = max(OUT_AT, *totals[-1]) + 1, len(totals) - 1

    def x(hand: int) -> float:
        return round(28 + 250 * hand / hands, 1)

    def y(score: float) -> float:
        return round(200 - 190 * score / top, 1)

    parts = [
        f'<line x1="28" x2="278" y1="{y(score)}" y2="{y(score)}"/>'
        f'<text x="22" y="{y(score) + 4}" text-anchor="end">{score}</text>'
        for score in (0, OUT_AT // 2, OUT_AT)
    ]
    parts.append(f'<text x="32" y="{y(OUT_AT) - 4}">out</text><text x="0" y="218">hand</text>')
    parts += [
        f'<text x="{x(hand)}" y="218" text-anchor="middle">{hand}</text>'
        for hand in range(1, hands + 1)
        if hands <= 12 or hand % 2 == 0
    ]
    label = 214.0
    for seat in sorted(range(len(board.names)), key=lambda seat: totals[-1][seat]):
        played = sum(seat in closed.layout.hand.order for closed in board.closed)
        points = " ".join(f"{x(hand)},{y(totals[hand][seat])}" for hand in range(played + 1))
        label = min(label - 14, y(totals[-1][seat]) + 4)
        name = board.names[seat]
        parts.append(
            f'<polyline points="{points}" style="stroke:var(--s{seat})" '
            f'stroke-dasharray="{DASHES[seat]}"/><text x="284" y="{label}" '
            f'style="fill:var(--s{seat})">{totals[-1][seat]} '
            f"{escape(name[:11] + '…' * (len(name) > 11))}</text>"
        )
    above = min(0, label - 14)
    return (
        f'<svg viewBox="0 {above} 390 {226 - above}" role="img" '
        f'aria-label="Each player\'s score after each hand">{"".join(parts)}</svg>'
    )


def _luck(board: Board) -> str:
    rows = [
        (escape(name), f"{one.good}", f"{one.expected:.1f}", f"{one.better_than:.0%} of deals")
        for seat, name in enumerate(board.names)
        for one in [luck(board.closed, seat)]
    ]
    return (
        "<h2>Who had the luck</h2><p>A good card here is a 2 or a 3, which is safe to end on, "
        "or a king or ace, which wins tricks. Only the cards first dealt are counted.</p>"
        + _table(["Player", "Good cards", "Expected", "Luckier than"], rows)
        + "<p>One game shows very little. With fair shuffles, one player in five lands above 90% "
        "or below 10%. These figures say nothing about skill, and are no sign of cheating.</p>"
    )


def _hand(board: Board, closed: Closed, findings: Iterable[Finding]) -> str:
    layout, state = closed.layout, "fair" if closed.proven else "unproven"
    last = {play.seat: play.cards for play in closed.showdown.plays}
    rows = [
        (
            escape(board.names[seat]),
            _cards(sorted(layout.dealt(seat)))
            + (
                f'<br><span class="faint">swapped</span> {_cards(layout.discards[seat])} '
                f'<span class="faint">for</span> {_cards(sorted(layout.drawn(seat)))}'
            )
            * bool(layout.discards[seat]),
            _cards(last[seat]),
            str(closed.after.scores[seat]),
        )
        for seat in layout.hand.order
    ]
    return (
        f"<details{' open' * (closed.number == 1)}><summary><b>Hand {closed.number}</b> "
        f'<span class="{state}">{state}</span>. '
        f"{escape(Narrator(board.names, None).loss(closed))}</summary>"
        f"<p>Dealt by {escape(board.names[layout.hand.dealer])}: "
        f"{explanations.hand_checks(closed)}</p>"
        f"{_table(['Player', 'Dealt', 'Last', 'Score'], rows)}"
        f"{_findings(one for one in findings if one.hand == closed.number)}</details>"
    )
