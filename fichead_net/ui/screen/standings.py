"""The end of a game."""

from fichead_net.board.board import Board
from fichead_net.rules.cards import show
from fichead_net.ui import narration
from fichead_net.ui.screen.game import Scene, header
from fichead_net.ui.screen.paint import Line, Piece, cells, clip, fit, rule, text, wrap
from fichead_net.ui.screen.players import score_bar


def _fate(board: Board, seat: int) -> str:
    out = (one.number for one in board.closed if seat not in one.after.live)
    hand = next(out, None)
    if seat in board.leaving:
        return "gave up the seat"
    return f"out in hand {hand}" if hand else ""


def paint(scene: Scene, width: int, height: int) -> list[Line]:
    view, board = scene.view, scene.board
    narrator, game = narration.Narrator(board.names, view.seat), board.game
    roomy = height >= 16 + len(board.names)
    gap: list[Line] = [[]] * roomy
    top = [header(view, board, width), *[rule(width)] * roomy, *gap]
    top += [*wrap(f"{narrator.says(game.winners, 'wins', 'win')}!", width, "good strong"), *gap]
    column = min(
        width // 4, max(cells(text(narrator.who(seat))) for seat in range(len(board.names)))
    )
    for place, seat in enumerate(narration.standings(board), 1):
        member, won = view.member(seat), seat in game.winners
        wins = member.wins if member else 0
        top.append(
            [
                Piece(f"  {1 if won else place}  "),
                *fit(clip([Piece(narrator.who(seat), "strong" * won)], column), column + 2),
                *score_bar(game.scores[seat], 22 if width - column >= 72 else 11 * (width >= 70)),
                Piece(f"{game.scores[seat]:>3}", "strong"),
                Piece(f"  {_fate(board, seat):<16}" if width >= 70 else "", "faint"),
                Piece(f" {wins} win{'s' * (wins > 1)} this evening" * bool(wins)),
            ]
        )
    top += gap
    if roomy and view.history:
        top += wrap(
            f"Closing mark: {show(view.history.closing_mark)}. All should see the same.", width
        )
        top += wrap(
            "Past games, on the start screen, can replay it or check it again.", width, "faint"
        )
        top.append(rule(width))
    said = wrap(scene.message.text, width, scene.message.style) if scene.message else []
    bottom = [*said, *[scene.entry] * bool(scene.entry), *[rule(width)] * roomy, scene.keys]
    room = height - len(bottom)
    return (top + scene.log.paint(width, max(0, room - len(top))))[:room] + bottom
