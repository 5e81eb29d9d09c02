"""Every moment of a game, painted at every size."""

import pytest

from fichead_net.rules.cards import PACK, rank, rank_name
from fichead_net.seat.view import Update
from fichead_net.store.settings import SettingsFile
from fichead_net.ui.screen.cards import Face, fan
from fichead_net.ui.screen.front import ScreenFront
from fichead_net.ui.screen.paint import Piece, cells, clip, wrap
from fichead_net.ui.screen.replay import Replay
from fichead_net.ui.screen.terminal import ASCII
from tests.sim.world import World

NAMES = ["Tom & Jo", "山田太郎", "🂡 🎉", "Mo\u0300rag\u0323\u0301", "x" * 24, "\x1b[31m"]
SIZES = [(80, 24), (120, 40), (40, 10), (60, 20), (10, 3), (1, 1)]


class Device:
    def __init__(self, home):
        self.file = SettingsFile(home)

    def redraw(self): ...
    def ring(self): ...
    def set_title(self, title): ...


def text(lines, width):
    return ["".join(piece.text for piece in clip(line, width)) for line in lines]


@pytest.fixture
def tells():
    world, told = World(0, seats=6, seed=4), []
    first = world.add(NAMES[0])
    see = first._see
    first._see = lambda view, events: (told.append(Update(view, events)), see(view, events))
    for name in NAMES[1:]:
        world.add(name)
    world.play_out()
    return told


async def test_every_screen_fits_and_always_shows_what_is_needed_to_play(home, tells):
    front, turns = ScreenFront(Device(home), True, [("fichead join 192.168.0.3", "wifi")]), 0
    for number, tell in enumerate(tells):
        front.tell(tell)
        for width, height in SIZES if number % 4 == 0 or tell.view.my_turn else ():
            lines = text(front.paint(width, height), width)
            assert all(line.isprintable() and cells([Piece(line)]) <= width for line in lines)
            assert len(lines) <= height or height < 10
            if tell.view.my_turn and height >= 10:
                turns += 1
                below = " ".join(lines).partition("Your ")[2]
                assert all(rank_name(rank(card)) in below for card in tell.view.situation.holding)
                assert any(line.startswith(" > ") for line in lines)
    assert turns > 20


async def test_columns_line_up_whatever_the_names_and_only_they_need_more_than_ascii(home, tells):
    front = ScreenFront(Device(home), False, [])
    front.tell(next(tell for tell in tells if tell.view.my_turn))
    lines = text(front.paint(80, 24), 80)
    assert len({cells([Piece(row[: row.index("·····")])]) for row in lines[3:9]}) == 1
    names = "à".join(tells[-1].view.board.names)
    assert all(char.isascii() or char in names for char in "".join(lines).translate(ASCII))


def test_eleven_cards_are_drawn_whole_in_eighty_columns():
    lines = fan([Face(card) for card in PACK[30:41]], 80, 5)
    assert (len(lines), max(map(cells, lines))) == (5, 79)


def test_a_cards_state_shows_in_its_shape():
    states = [Face(0), Face(0, raised=True), Face(0, cursor=True), Face(0, barred=True)]
    assert len({"\n".join(text(fan([face], 80, 5), 80)).translate(ASCII) for face in states}) == 4


def test_a_long_word_is_broken_by_cells():
    assert text(wrap("山" * 10, 12), 12) == ["  山山山山", "  山山山山", "  山山"]


async def test_the_replay_steps_both_ways_with_every_hand_face_up(tells):
    board = tells[-1].view.board
    replay = Replay(board, "fair")
    first = text(replay.paint(80, 24), 80)
    assert all(sum(map(row.count, "♣♦♥♠")) == 7 for row in first[3:9])
    for _ in replay._moments:
        replay.press("right")
        for width, height in SIZES:
            assert len(replay.paint(width, height)) <= height
    assert f"hand {len(board.closed)} of" in text(replay.paint(80, 24), 80)[0]
    for _ in board.closed:
        replay.press("up")
    assert text(replay.paint(80, 24), 80) == first
