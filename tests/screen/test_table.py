"""The card table: what it shows, what moves on it, and what is said around it.

After a change that is meant, `FICHEAD_SNAPSHOTS=write pytest tests/screen/test_table.py` draws the
snapshots again. Look at them before you commit them.
"""

import asyncio
import os
from pathlib import Path
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from fichead_net.audit.verdict import Verdict, audit
from fichead_net.board.board import Board
from fichead_net.board.news import Closed, Drew, Ended, TrickWon
from fichead_net.net.addresses import Listing
from fichead_net.options import Route
from fichead_net.rules.cards import PACK, from_codes, without
from fichead_net.rules.game import Game
from fichead_net.rules.house import HouseRule
from fichead_net.rules.layout import Layout
from fichead_net.screen.pages.replay import Replay
from fichead_net.screen.toolkit.theme import ASCII
from fichead_net.screen.widgets.form import FormPage
from fichead_net.screen.widgets.log import Log
from fichead_net.seat.view import Started, Update
from fichead_net.store import disk
from fichead_net.store.settings import Settings
from fichead_net.table.pacing import PAUSES
from fichead_net.transcript.container import TRANSCRIPT
from fichead_net.ui.actions import PlayCards
from fichead_net.ui.choices import AGAINST_BOTS, Joining
from fichead_net.ui.coaching.lesson import Lesson
from fichead_net.ui.flows.start import join_form
from fichead_net.ui.model import banter, motion, table
from fichead_net.ui.model.talk import Talk
from fichead_net.ui.solo import board_after
from fichead_net.wire.messages import Chat, Member, Say, Status
from tests.support.driver import (
    Driver,
    Visit,
    game_as_told,
    overflow,
    start_page,
    text_of,
    view_when,
)

SNAPSHOTS = Path(__file__).parent / "snapshots"
SAVED_GAME = Path(__file__).parents[1] / "fixtures" / "1" / "open.fichead"
SIZES = [(40, 10), (80, 24), (160, 48)]
NAMES = ("Mòrag", "Calum", "Eilidh", "Ruairidh", "Iain", "Catrìona")
PAGE_UP = "\x1b[5~"
PAGE_DOWN = "\x1b[6~"
TALK = (Chat("Iain", "the kettle is on"), Chat("Calum", "one more ten and I am out"))


def stacked(hands, moves, scores=None):
    """The view of the last seat, which deals, after everyone has kept their cards and `moves`."""
    count = len(hands)
    held = [from_codes(hand) for hand in hands]
    game = replace(Game.start(count, dealer=count - 1), size=len(held[0]))
    game = replace(game, scores=scores or game.scores)
    deck = tuple(card for row in zip(*held, strict=True) for card in row)
    layout = Layout.deal(game, deck + without(PACK, deck))
    board = Board.start(NAMES[:count], frozenset({1} if count > 2 else ()), game).await_move()
    made = [()] * count + [from_codes(move) for move in moves]
    for move in made:
        layout = layout.move(move)
        board = board_after(board, move)
    if layout.hand.left == 1:
        board = replace(board, news=()).close(layout, made)
        layout = None
    return at_a_table(board, layout, count - 1)


def at_a_table(board, layout, seat):
    """A made-up board, in a real game's view."""
    view = view_when(lambda view: view.history)
    commits = tuple(replace(view.history.charter.commits[0], name=name) for name in board.names)
    members = tuple(Member(name, bot="", host=False, away=False, wins=0) for name in board.names)
    return replace(
        view,
        name=board.names[seat],
        room=replace(view.room, members=members, terms=AGAINST_BOTS.terms, pace_ms=1000),
        board=board,
        history=replace(view.history, charter=replace(view.history.charter, commits=commits)),
        seat=seat,
        situation=layout.situation(seat) if layout else None,
        my_turn=layout is not None and board.waiting_for == (seat,),
        deadlines={},
        outcomes={},
    )


def six_and_a_set_of_four():
    hands = [
        "6C 6D 6H 6S 7C 8C 9C",
        "TC TD TH TS 7D 8D 9D",
        "2C 2D 3C 4C 7H 8H 9H",
        "JC JD QC KC 7S 8S 9S",
        "2H 3D 3H 4D 5C 5D AC",
        "2S 3S 5H QD KD AD AH",
    ]
    moves = [" ".join(hand.split()[:4]) for hand in hands[:5]]
    return stacked(hands, moves, scores=(17, 0, 10, 8, 21, 4))


def two_and_a_hand_of_eleven():
    hands = ["2C 3C 4C 5C 8C 8D 9C TC JC QC KC", "2D 3D 4D 5D 7D 9D TD JD QD KD AD"]
    return stacked(hands, ["8C 8D"], scores=(11, 7))


def a_tie_that_puts_one_out():
    return stacked(["2C 9C", "3C 4D", "AC 9D"], ["2C", "3C", "AC"], scores=(15, 0, 3))


@pytest.fixture
def clock(monkeypatch):
    class Clock:
        now = 0.0

        def monotonic(self):
            return self.now

    monkeypatch.setattr(table, "time", Clock())
    return table.time


def matches_its_snapshot(name, page):
    drawn = ""
    for size in SIZES:
        assert overflow(page, *size) == []
        lines = [line.rstrip() for line in text_of(page.paint(*size))]
        drawn += "\n".join([f"== {size[0]} by {size[1]} ==", *lines, ""])
    path = SNAPSHOTS / f"{name}.txt"
    if os.environ.get("FICHEAD_SNAPSHOTS") == "write":
        path.write_text(drawn, encoding="utf-8")
    assert drawn == path.read_text(encoding="utf-8")
    assert set(drawn.translate(ASCII)) <= set(map(chr, range(128))) | set("àòì")


@pytest.mark.parametrize(
    "moment", [six_and_a_set_of_four, two_and_a_hand_of_eleven, a_tie_that_puts_one_out]
)
async def test_a_game_looks_as_it_did(moment):
    visit = await Visit.begin(Update(moment(), TALK))
    matches_its_snapshot(moment.__name__, visit.page)


@pytest.mark.parametrize(("name", "key"), [("menu", "esc"), ("log", "#")])
async def test_what_opens_over_a_game_looks_as_it_did(name, key):
    visit = await Visit.begin(Update(six_and_a_set_of_four(), TALK))
    matches_its_snapshot(name, visit.press(key).page)


async def test_the_other_main_pages_look_as_they_did():
    matches_its_snapshot("start", start_page())

    lobby = Update(view_when(lambda view: view.room and len(view.room.members) == 2), TALK)
    host = await Visit.begin(lobby, invitations=[("192.168.0.3:22222", "wifi")])
    matches_its_snapshot("lobby", host.page)
    matches_its_snapshot("leaving", host.press("ctrl-c").page)

    guest = await Visit.begin(lobby, hosting=False)
    matches_its_snapshot("guests_lobby", guest.page)

    nearby = [(SimpleNamespace(short="192.168.0.3:22222"), Listing("Iain", 2, False))]
    matches_its_snapshot("join", FormPage(join_form(Joining("", "Mòrag"), lambda: nearby, "")))

    lesson = await Visit.begin()
    await Lesson(pace=0).start(lesson.page.tell)
    matches_its_snapshot("lesson", lesson.page)

    checked = audit(*disk.read_items(SAVED_GAME, TRANSCRIPT))
    replay = Driver(Replay(checked.board, Verdict.FAIR)).press("down", *["right"] * 5)
    matches_its_snapshot("replay", replay.page)

    won = at_a_table(checked.board, None, checked.board.game.winners[0])
    over = await Visit.begin(Update(replace(won, history=checked.history), TALK))
    matches_its_snapshot("game_over", over.page)


async def test_the_last_cards_turn_over_one_by_one_and_nothing_gives_the_result_away(clock):
    view = a_tie_that_puts_one_out()
    visit = await Visit.begin(Update(view, view.board.news), size=(160, 48))
    backs = []
    for clock.now in (0, 0.7, 1.3, 1.9):
        backs.append(visit.text.count("│░░░░░░░│") // 5)
        assert not any(word in visit.text for word in ("lost", "loses +", "is out", " 24"))
    assert backs == [3, 2, 1, 0]
    clock.now = PAUSES[Closed].everyone
    assert "Mòrag is out!" in visit.text
    assert "a tie: each of them scores" in visit.text


def test_all_motion_ends_within_the_tables_own_pauses():
    assert PAUSES[TrickWon].everyone >= motion.SWEEP
    for players in range(2, 7):
        assert not motion.showdown_frame(PAUSES[Closed].everyone - 2, players).moving


@pytest.mark.parametrize(("pace_ms", "wanted"), [(0, True), (800, False)])
async def test_nothing_moves_at_no_pace_or_with_motion_off(clock, pace_ms, wanted):
    view = a_tie_that_puts_one_out()
    view = replace(view, room=replace(view.room, pace_ms=pace_ms))
    visit = await Visit.begin()
    visit.device.settings = Settings(motion=wanted)
    assert "Mòrag is out!" in visit.tell(Update(view, view.board.news)).text


async def test_a_trick_shows_who_took_it_until_it_is_cleared_and_no_key_waits(clock):
    view = stacked(["2C 5C 9C", "3C 4D KD"], ["5C", "KD"])
    visit = await Visit.begin(Update(view, view.board.news))
    assert "took it" in visit.text
    assert visit.press("4", "enter").sent == [PlayCards(from_codes("4D"))]
    clock.now = 2
    assert "took it" not in visit.text
    assert "previous trick: You, with K♦" in visit.text


async def test_a_tie_in_the_draw_shows_both_cards_and_says_why():
    visit = await Visit.begin()
    for update in game_as_told(*NAMES, seed=3):
        visit.tell(update)
        if any(isinstance(event, Drew) for event in update.events):
            break
    assert "Eilidh and Ruairidh tied, and drew again." in visit.text
    assert "┃A ┃ A  ┃" in visit.text


async def test_those_yet_to_play_hold_as_many_cards_as_i_do():
    visit = await Visit.begin(stacked(["2C 5C 9C 9S", "3C 4D KD 9H", "3D 4H KH 9D"], []))
    assert visit.text.count("╭╭╭╭──╮") == 1  # the leader has an outline, and mine are at the foot


async def test_equal_plays_are_explained():
    visit = await Visit.begin(stacked(["2C 5C 9C", "3C 5D KD", "3D 4D KH"], ["5C", "5D"]))
    assert "of equal plays, the later wins" in visit.text


@pytest.mark.parametrize(
    ("change", "shown"),
    [
        ({"away": True}, "away"),
        ({"status": Status.HURRIED}, "hurried"),
        ({"away": True, "status": Status.DROPPED}, "dropped"),
        ({"away": True, "status": Status.GONE_HOME}, "gone home"),
    ],
)
async def test_what_has_become_of_a_player_shows_at_their_seat(change, shown):
    view = view_when(lambda view: view.my_turn)
    members = [replace(one, **change) if one.name == "Bob" else one for one in view.room.members]
    visit = await Visit.begin(replace(view, room=replace(view.room, members=tuple(members))))
    above, names = visit.text.splitlines()[2:4]
    assert abs(above.index(shown) - names.index("Bob")) < 6


async def test_talk_stays_in_sight_through_a_whole_game_and_under_every_cover():
    first, *rest = game_as_told("Ann", "Bob", "Col")
    visit = await Visit.begin(first)
    for update in rest:
        visit.tell(update)
        if update.view.my_turn:
            break
    visit.tell(Update(update.view, TALK[:1]))
    for key in ("?", "#", "=", "esc"):
        assert "Iain: the kettle is on" in visit.press(key).text
        visit.press("esc")
    for later in rest[rest.index(update) + 1 :]:
        assert "Iain: the kettle is on" in visit.tell(later).text


async def test_talk_stays_in_sight_during_a_review():
    visit = await Visit.begin(game_as_told("Ann", "Bob", "Col")[-1])
    shown = asyncio.get_running_loop().create_future()

    async def show(page, until):
        until.close()  # the coach need not think
        shown.set_result(page)
        await asyncio.Event().wait()

    visit.device.show = show
    visit.press("%")
    review = Driver(await shown)
    visit.tell(Update(visit.page.visit.view, TALK[:1]))
    assert "review" in review.text
    assert "Iain: the kettle is on" in review.text
    assert overflow(review.page, 80, 24) == overflow(review.page, 40, 10) == []


async def test_the_log_is_whole_for_a_screen_that_has_only_just_come():
    told = game_as_told("Ann", "Bob", "Col")
    last = max(at for at, update in enumerate(told) if update.view.my_turn)
    throughout = await Visit.begin(*told[: last + 1], size=(80, 900))
    just_come = await Visit.begin(Update(told[last].view, (Started(),)), size=(80, 900))
    log = just_come.press("#").text
    assert log == throughout.press("#").text
    board = told[last].view.board
    plays = sum(len(closed.layout.hand.plays) for closed in board.closed) + len(board.hand.plays)
    assert sum(map(log.count, (" led ", " covered with ", " played low: "))) == plays
    assert log.count("lost the hand") == len(board.closed) > 1


async def test_a_key_that_opens_the_log_is_only_a_letter_in_a_sentence():
    visit = await Visit.begin(view_when(lambda view: view.my_turn))
    assert visit.press("tab", "#1 =)", "enter").sent == [Say("#1 =)")]


async def test_the_mark_is_shown_at_the_start_and_only_with_someone_to_read_it_to():
    told = game_as_told("Ann", "Bob", "Col")
    visit = await Visit.begin()
    seen = set()
    for update in told:
        if "Table mark" in visit.tell(update).text:
            seen.add(len(update.view.board.closed))
    assert seen == {0}
    assert "Table mark" in visit.press("=").text

    view = view_when(lambda view: view.my_turn)
    alone = replace(view, board=replace(view.board, bots=frozenset({0, 1, 2}) - {view.seat}))
    visit = await Visit.begin(Update(alone, (Started(),)))
    assert "mark" not in visit.text + visit.press("=").text


async def test_a_guest_by_ssh_is_shown_no_check_as_their_own():
    view = view_when(lambda view: view.my_turn and view.board.closed)
    own = await Visit.begin(view)
    assert "✓ 1 hand checked" in own.text
    guest = await Visit.begin(replace(view, route=Route.SSH))
    for shown in (guest.text, guest.press("#").text, guest.press("=").text):
        assert not any(claim in shown for claim in ("✓", "checked", "rebuilds"))


def test_a_pane_scrolls_to_each_end_and_shows_a_long_entry_from_its_start():
    talk = Talk()
    log = Log(lambda: talk.entries)
    talk.add(map(str, range(10)))

    def shown():
        return [line.strip() for line in text_of(log.paint(30, 4))]

    assert shown() == ["6", "7", "8", "9"]
    for _ in range(9):
        log.scroll(1)
    assert shown() == ["0", "1", "2", "↓ page down for more"]
    for _ in range(3):
        log.scroll(-1)
    assert shown() == ["6", "7", "8", "9"]
    talk.add(["first " + "word " * 40 + "last"])
    assert shown()[0].startswith("first")


def test_page_keys_move_through_a_menu_and_stop_at_its_ends():
    start = Driver(start_page(), size=(40, 10))
    assert "↓ more" in start.text
    assert "▸ Quit" in start.press(*[PAGE_DOWN] * 9).text
    assert "▸ Learn" in start.press(*[PAGE_UP] * 9).text


async def test_page_keys_reach_the_last_of_the_lobbys_choices():
    lobby = await Visit.begin(view_when(lambda view: view.room and not view.board), size=(40, 10))
    assert "↓" in lobby.text
    assert "▸ Game" in lobby.press(*[PAGE_DOWN] * 9).text
    assert "↑" in lobby.text
    assert lobby.sent == []


async def test_a_guest_in_a_small_window_can_scroll_to_every_house_rule():
    view = view_when(lambda view: view.room and not view.board)
    terms = replace(view.room.terms, rules=tuple(HouseRule))
    view = replace(view, room=replace(view.room, terms=terms))
    lobby = await Visit.begin(view, hosting=False, size=(40, 10))
    assert "page down for more" in lobby.text
    seen = lobby.text + "".join(lobby.press(PAGE_DOWN).text for _ in range(9))
    assert all(rule in seen for rule in HouseRule)


async def test_the_names_stay_at_the_head_of_a_long_score_sheet():
    visit = await Visit.begin(game_as_told(*NAMES)[-1], size=(80, 10))
    shown = visit.press("#", "right", "right").text
    assert "Eilidh" in shown
    assert "↑ more" in shown


async def test_the_game_menu_has_one_row_for_settings_and_never_reopens_on_leaving():
    visit = await Visit.begin(view_when(lambda view: view.my_turn))
    assert "Suits" not in visit.press("esc").text
    assert "▸ Suits" in visit.press("up", "enter", "up").text
    assert "▸ Leave" in visit.press("esc", "esc", "down").text
    assert "▸ Back to the table" in visit.press("esc", "esc").text


async def test_bots_speak_seldom_name_no_card_and_send_nothing():
    names = ("Ann", "Calum", "Eilidh", "Tormod")
    told = game_as_told(*names)
    visit = await Visit.begin()
    for view, events in ((one.view, one.events) for one in told if one.view.board):
        bots = frozenset(range(4)) - {view.seat}
        visit.tell(Update(replace(view, board=replace(view.board, bots=bots)), events))
    assert any(isinstance(event, Ended) for update in told for event in update.events)
    remarks = [entry for entry in visit.page._model.talk.entries if entry.speaker]
    assert 2 <= len(remarks) < len(view.board.closed)
    assert visit.sent == []
    lines = [
        line for manner in banter.MANNERS.values() for each in manner.values() for line in each
    ]
    assert all(remark.text in lines for remark in remarks)
