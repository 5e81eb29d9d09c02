"""Every page, and every moment of a game, painted at every size."""

import pytest
from msgspec.structs import replace

from fichead_net.audit.verdict import Verdict
from fichead_net.rules.cards import PACK, rank, rank_name, show, show_ranks
from fichead_net.screen.pages.replay import Replay
from fichead_net.screen.toolkit.paint import Piece, cells, clip, wrap
from fichead_net.screen.toolkit.theme import ASCII
from fichead_net.screen.widgets import felt
from fichead_net.screen.widgets.cards import Face, fan
from fichead_net.screen.widgets.form import FormPage
from fichead_net.ui.choices import Joining
from fichead_net.ui.coaching import replay
from fichead_net.ui.flows.start import host_form, play_form
from tests.support.driver import (
    Driver,
    Visit,
    game_as_told,
    join_page,
    overflow,
    start_page,
    text_of,
)

NAMES = ["Tom & Jo", "山田太郎", "🂡 🎉", "Mo\u0300rag\u0323\u0301", "x" * 24, "\x1b[31m"]
INVITATIONS = [("192.168.100.100:22223", "has a password; a long network's name")]
SIZES = [(80, 24), (120, 40), (40, 10), (60, 20), (56, 21), (70, 22)]
TOO_SMALL = [(10, 3), (1, 1)]  # the terminal cuts these, but painting them must not fail


@pytest.fixture
def told():
    return game_as_told(*NAMES)


def check_fit(page):
    for size in SIZES:
        assert overflow(page, *size) == [], size
        assert all(line.isprintable() for line in text_of(page.paint(*size)))
    for size in TOO_SMALL:
        page.paint(*size)


@pytest.mark.slow
async def test_every_moment_fits_and_each_turn_shows_what_is_needed_to_play(told):
    visit = await Visit.begin(invitations=INVITATIONS)
    turns = 0
    for number, update in enumerate(told):
        view = update.view
        visit.tell(update)
        if number % 4 == 0 or view.my_turn or view.over or not view.board:
            check_fit(visit.page)
        if view.my_turn:
            turns += 1
            for size in SIZES:
                lines = text_of(visit.page.paint(*size))
                below_prompt = " ".join(lines).rpartition("Your ")[2].partition(".")[2]
                for name in [rank_name(rank(card)) for card in view.situation.holding]:
                    assert name in below_prompt
                    below_prompt = below_prompt.partition(name)[2]
                assert any(line.startswith(" > ") for line in lines)
    assert turns > 5


async def test_the_check_of_fit_catches_a_row_that_is_one_cell_too_wide(told, monkeypatch):
    visit = await Visit.begin(next(update for update in told if update.view.my_turn))
    check_fit(visit.page)
    monkeypatch.setattr(felt, "draw", lambda table, width, height: [[Piece("x" * 81)]])
    with pytest.raises(AssertionError, match="x" * 20):
        check_fit(visit.page)


@pytest.mark.parametrize(
    "keys", [["esc"], ["?"], ["/resign", "enter"], ["tab", "山" * 90], ["x" * 200]]
)
async def test_what_opens_over_a_game_or_is_typed_in_it_fits(told, keys):
    visit = await Visit.begin(next(update for update in told if update.view.my_turn))
    check_fit(visit.press(*keys).page)


def test_the_menus_fit_on_every_row():
    for page in (
        start_page("A long problem. " * 9),
        FormPage(play_form("山" * 24)),
        FormPage(host_form("x" * 24)),
        join_page(Joining("x" * 90, "Ann"), ("192.168.100.100:22223", "x" * 24)),
    ):
        for _ in range(8):
            check_fit(page)
            Driver(page).press("down")


async def test_the_table_keeps_its_shape_whatever_the_names_and_only_they_need_more_than_ascii(
    told,
):
    visit = await Visit.begin(next(update for update in told if update.view.my_turn))
    lines = visit.text.splitlines()
    assert {cells([Piece(row)]) for row in lines[1:11]} == {80}
    names = "à".join(told[-1].view.board.names)
    assert all(char.isascii() or char in names for char in "".join(lines).translate(ASCII))


def test_eleven_cards_are_drawn_whole_in_eighty_columns():
    lines = fan([Face(card) for card in PACK[30:41]], 80, 5)
    assert (len(lines), max(map(cells, lines))) == (5, 78)


def test_a_cards_state_shows_in_its_shape():
    states = [Face(0), Face(0, raised=True), Face(0, cursor=True), Face(0, barred=True)]
    shapes = {"\n".join(text_of(fan([face], 80, 5))).translate(ASCII) for face in states}
    assert len(shapes) == 4


def test_text_is_broken_and_cut_by_cells_and_never_inside_a_character():
    assert text_of(wrap("山" * 10, 12)) == ["  山山山山", "  山山山山", "  山山"]
    astronaut = "👩\u200d🚀"
    assert text_of([clip([Piece(astronaut * 3)], 5)]) == [astronaut * 2 + "…"]


def test_the_replay_steps_both_ways_with_every_hand_face_up(told):
    board = told[-1].view.board
    replay = Driver(Replay(board, Verdict.FAIR))
    first = replay.text
    large = "".join(text_of(replay.page.paint(200, 50)))
    assert all(show([card]) in large for card in board.closed[0].layout.deck[: 6 * 7])
    replay.press("\x1b[F")
    assert f"hand {len(board.closed)} of" in replay.text
    replay.press(*["up"] * len(board.closed))
    assert replay.text == first


def test_the_replay_hides_no_card_in_forty_columns(told):
    board = told[-1].view.board
    largest = max(board.closed, key=lambda closed: closed.layout.hand.size)
    assert largest.layout.hand.size >= 10
    board = replace(board, closed=(board.closed[0], largest))
    page = Driver(Replay(board, Verdict.FAIR), size=(40, 10))
    for moment in replay.moments(board):
        check_fit(page.page)
        rows = page.text.translate(str.maketrans("", "", "♣♦♥♠")).splitlines()[1:7]
        for row, held in zip(rows, moment.layout.holdings, strict=True):
            assert show_ranks(held) in row
        page.press("right")
