"""The end of a game, on the felt: who won, and where everyone finished."""

from random import Random

from fichead_net.rules.cards import SUIT_SYMBOLS
from fichead_net.rules.game import OUT_AT
from fichead_net.screen.toolkit.paint import (
    Line,
    Piece,
    blank,
    cells,
    centre,
    clip,
    fit,
    inset,
    midway,
    on,
)
from fichead_net.screen.widgets import banners, cards, felt, places
from fichead_net.seat.view import BoardView
from fichead_net.ui.model import results, tableau

WIDE = 70  # columns, from which the standings have bars and piles
FALL = 14  # lines that the confetti falls through
_THIN = 0.06  # the share of cells that have confetti in them
_AIRY = 16  # spare lines, from which the standings are spaced out
_TALLEST = 28  # lines, of the standings and all that is above them
_BRIEF = 3  # pieces of a row: the place, the name and the score
_INKS = ("good", "red", "strong", "note")


def podium(view: BoardView, cheer: float | None, width: int, height: int) -> list[Line]:
    """Draw the standings within `height`. Confetti falls as `cheer` goes from 0 to 1."""
    wins = results.headline(view)
    headline = [Piece(f" {wins} ", "plate")]
    inner = width - felt.RAILS - 2
    standings = _standings(view, inner)
    spare = height - felt.RAILS - len(standings)
    if spare < 0:
        lines = [centre(headline, width), *_in_columns(standings, width, height - 1)]
        return [on("felt", fit(line, width)) for line in lines[:height]]

    letters = banners.in_large_letters("YOU WIN", "good")
    if view.seat in view.board.game.winners and spare > len(letters) and cells(letters[0]) <= inner:
        display = letters
    elif spare >= 3:
        display = banners.boxed(wins, inner, "turn")
        headline = []
    else:
        display = []
    if spare >= _AIRY:
        standings = [line for row in standings for line in (row, [])][:-1]
        spare = height - felt.RAILS - len(standings)
    # Where there is room, the table keeps about the size that it had during the game.
    sky = max(len(display) + 4, min(spare - 1, _TALLEST - len(standings)))
    top = midway(display, min(spare, sky) if display else 0)
    top = [_in_confetti(line, row, cheer, inner) for row, line in enumerate(top)]
    below: list[Line] = [[]] if spare > len(top) else []
    lines = [*top, *inset(standings, max(map(cells, standings)), inner), *below]
    return felt.railed(lines, inner, 1, heading=headline, foot=results.why(view.board))


def _in_confetti(line: Line, row: int, cheer: float | None, width: int) -> Line:
    """The line, centred, with what is falling past on either side of it."""
    if cheer is None:
        return centre(line, width)
    # Each row of confetti is the same wherever it has fallen to, and it thins out towards the end.
    rng = Random(row - int(cheer * FALL))
    flakes = []
    for _ in range(width):
        flake = Piece(rng.choice(SUIT_SYMBOLS), f"confetti {rng.choice(_INKS)}")
        flakes.append(flake if rng.random() < _THIN * min(1, 3 * (1 - cheer)) else blank(1))
    left = (width - cells(line)) // 2
    return [*flakes[:left], *line, *flakes[left + cells(line) :]]


def _in_columns(lines: list[Line], width: int, height: int) -> list[Line]:
    if len(lines) <= height:
        return [[blank(1), *line] for line in lines]
    half = (len(lines) + 1) // 2
    brief = [fit([blank(1), *line[:_BRIEF]], width // 2) for line in lines]
    return [left + right for left, right in zip(brief[:half], [*brief[half:], []], strict=False)]


def _standings(view: BoardView, width: int) -> list[Line]:
    board = view.board
    seated = tableau.seated(board, board.game, view.seat).places
    longest = max(cells([Piece(place.name)]) for place in seated)
    column = min(longest, width // 4) + 1
    piles = max(cells(cards.chips(place.pile)) for place in seated)
    lines = []
    finished = board.places()
    for seat in board.standings():
        place = seated[seat]
        won = seat in board.game.winners
        name = fit(clip([Piece(place.name)], column - 1), column)
        line = [
            Piece(f"{finished[seat]}  ", "turn" if won else "faint"),
            Piece("".join(piece.text for piece in name), "turn" if won else "strong"),
            Piece(f"{place.score:>3} ", "strong"),
        ]
        if width >= WIDE:
            line += [*places.score_bar(place.score, OUT_AT // 2), blank(2)]
            line += fit(cards.chips(place.pile), min(piles, width // 5))
        member = view.member(seat)
        tally = results.wins_in_words(member.wins) if member and member.wins else ["", ""]
        fate = results.fate(board, seat)
        tails = [(fate, tally[0]), (fate, tally[1]), ("", tally[1] or fate), ("", "")]
        for tail in tails:
            words = Piece("  " + ", ".join(filter(None, tail)), "faint")
            if cells([*line, words]) <= width:
                line.append(words)
                break
        lines.append(line)
    return lines
