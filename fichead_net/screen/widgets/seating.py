"""The table before a game: who has a seat, and which seats are free."""

from fichead_net.screen.toolkit.paint import Line, Piece, cells, centre, clip, exactly, wrap
from fichead_net.screen.widgets import cards, felt
from fichead_net.ui import company
from fichead_net.ui.model.tableau import Blank
from fichead_net.wire.messages import Room

_TAG_LINES = 2


def as_a_list(room: Room, me: str, width: int) -> list[Line]:
    inner = width - felt.RAILS - 1
    lines = []
    for number, member in enumerate(room.members, 1):
        place = Piece(f" {number}  ", "faint")
        tags = Piece(f"  {company.about(member, me, room)}", "faint")
        longest = max(inner // 3, inner - cells([place, tags]))
        lines.append([place, *clip([Piece(member.name, "strong")], longest), tags])
    for number in range(len(room.members) + 1, room.terms.capacity + 1):
        lines.append([Piece(f" {number}  free", "faint")])
    return felt.railed(lines, inner, 1, heading=[])


def in_a_row(room: Room, me: str, width: int) -> list[Line]:
    """The seats in a row, with a card face down at each that is taken."""
    inner = width - felt.RAILS - 2
    column = inner // room.terms.capacity

    def seat(card: Blank, name: Piece, tags: str) -> list[Line]:
        under = exactly(wrap(tags, column, "faint", indent=0), _TAG_LINES)
        lines = [
            [],
            *cards.laid([card], cards.PLAIN, cards.LARGE, column),
            clip([name], column - 1),
        ]
        return [centre(line, column) for line in lines + under]

    seats = [
        seat(Blank.BACK, Piece(member.name, "strong"), company.about(member, me, room))
        for member in room.members
    ]
    seats += [seat(Blank.SLOT, Piece("free", "faint"), "")] * (room.terms.capacity - len(seats))
    return felt.railed([centre(line, inner) for line in felt.joined(seats)], inner, 1, heading=[])
