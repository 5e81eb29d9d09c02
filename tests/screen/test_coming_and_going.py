"""Leaving, waiting, queueing and warnings, on the screen."""

import time
from math import inf

import pytest
from msgspec.structs import replace

from fichead_net.board.findings import OnTrust, Unsigned
from fichead_net.board.news import Ended
from fichead_net.options import Hosting
from fichead_net.orders import DropPlayer, HostOrder, HurryUp, LiftBar
from fichead_net.seat.view import (
    Alarm,
    CalledOff,
    Cause,
    Disconnected,
    Exit,
    LongWait,
    NewName,
    SeatRequest,
    Stopped,
    Update,
    Warned,
)
from fichead_net.transcript.entries import DealKind
from fichead_net.ui.waiting import remedies
from fichead_net.wire.messages import Chat, Notice, Outcome, Say, Status
from tests.sim.scenes import at_bobs_turn, wake
from tests.support.driver import Visit, as_told_to, my_lead, overflow, view_when
from tests.support.remembering import remembering

INVITATIONS = [("10.0.0.1", "wifi")]


@pytest.fixture
def lobby():
    return view_when(lambda view: view.room and not view.board)


@pytest.fixture
def bobs_turn():
    return view_when(
        lambda view: view.situation and view.board.names[view.board.hand.turn] == "Bob"
    )


def in_room(view, **changes):
    return replace(view, room=replace(view.room, **changes))


def with_bob(view, seconds, then=Outcome.STAND_IN, **changes):
    members = [replace(one, **changes) if one.name == "Bob" else one for one in view.room.members]
    deadlines = {view.board.names.index("Bob"): time.monotonic() + seconds}
    outcomes = dict.fromkeys(deadlines, then)
    return replace(in_room(view, members=tuple(members)), deadlines=deadlines, outcomes=outcomes)


def words(visit):
    return " ".join(visit.text.split())


@pytest.mark.parametrize("keys", [["/quit", "enter"], ["ctrl-c"], ["esc", "down", "enter"]])
async def test_leaving_asks_for_now_or_for_good(keys):
    view = my_lead("2C 7D")
    visit = await Visit.begin(view, hosting=False)
    assert "for now, or for good" in visit.press(*keys).text
    assert visit.click("Go home").sent == [SeatRequest.GO_HOME]
    assert not visit.has_left
    assert visit.tell(Update(view, (Stopped(Exit.DONE, "Safe home.", Cause.WENT_HOME),))).has_left


async def test_a_drop_is_told_once_and_only_while_it_lasts(lobby):
    for view in (lobby, my_lead("2C 7D")):
        visit = await Visit.begin(view, hosting=False)
        visit.tell(Update(replace(view, connected=False), (Disconnected(),)))
        assert visit.text.count("Trying to get back") == 1
    assert "Trying to get back" not in visit.tell(Update(view, ())).text


async def test_a_long_wait_is_forgotten_with_its_hand(bobs_turn):
    visit = await Visit.begin(bobs_turn)
    assert "waiting a while" in visit.tell(Update(bobs_turn, (LongWait(1),))).text
    later = view_when(lambda view: view.board and view.board.closed)
    assert "waiting a while" not in visit.tell(Update(later, (later.board.closed[-1],))).text


async def test_a_host_can_stop_playing_and_keep_dealing():
    visit = await Visit.begin(my_lead("2C 7D"))
    visit.press("/quit", "enter").click("keep dealing")
    assert (visit.sent, visit.has_left) == ([SeatRequest.RESIGN, SeatRequest.STAND], False)


async def test_a_host_is_warned_before_closing_a_table_between_games():
    visit = await Visit.begin(view_when(lambda view: view.over))
    assert "Close it?" in visit.click("Leave").text
    assert visit.click("End it").has_left


async def test_the_host_is_offered_choices_about_an_absence_and_loses_no_keys(bobs_turn):
    visit = await Visit.begin(bobs_turn)
    visit.press("tab", "where is").tell(with_bob(bobs_turn, 60, away=True)).press(" he?", "enter")
    price = "bot plays for Bob until they are back."
    assert f"for Bob to come back. Then a {price} Press esc" in words(visit)
    assert words(visit.press("esc", "down")).count(f"A {price}") == 1
    visit.press("enter", "esc").click("Drop Bob")
    assert visit.sent == [
        Say("where is he?"),
        HostOrder.GO_ON,
        DropPlayer("Bob"),
    ]


@pytest.mark.parametrize(("score", "ending"), [(10, "points."), (11, "points, and is out.")])
async def test_everyone_is_told_that_a_fold_is_coming_and_its_price(bobs_turn, score, ending):
    board = replace(bobs_turn.board, game=replace(bobs_turn.board.game, scores=(score,) * 3))
    view = replace(with_bob(bobs_turn, 300, Outcome.FOLD, away=True), board=board)
    price = f"Bob folds this hand, for 11 {ending}"
    assert f"Then {price}" in words(await Visit.begin(view, hosting=False))
    go_on, drop = remedies(as_told_to(view, hosting=True).view)
    assert go_on.price == f"{price} That waits until they have been gone 1 minute."
    assert "Bob is out of it after missing one whole hand" in drop.price


async def test_a_fold_is_shown_on_the_table_and_stays_in_the_log():
    world, bob = at_bobs_turn(deal=DealKind.BLIND, pace=0.1)
    ann = world.guests[0]
    bob.sleep()
    with remembering():
        world.until(lambda: ann.view.board.folds and not ann.view.deadlines)
        shown = words(await Visit.begin(ann.view))
        assert "The table folded Bob's hand: 11 points." in shown
        assert "folds +11" in shown
        assert "hand 1 unproven" in shown
        world.until(lambda: ann.view.my_turn)
        wake(bob)
        world.until(lambda: bob.view.board.folds)
    visit = await Visit.begin(bob.view, hosting=False, size=(80, 40))
    assert "The table is playing your seat. You are back in from the next hand." in words(visit)
    log = words(visit.press("#"))
    assert log.index("Hand 1:") < log.index("The table folded your hand") < log.index("Hand 2:")


async def test_a_host_whose_wifi_may_be_down_is_told_that_the_game_waits(bobs_turn):
    view = with_bob(bobs_turn, inf, away=True)
    assert "The game waits for Bob. No guest is connected" in words(await Visit.begin(view))


@pytest.mark.parametrize("size", [(40, 10), (80, 24)])
async def test_a_guest_is_told_that_an_open_deal_shows_the_host_their_cards(lobby, bobs_turn, size):
    for view in (lobby, bobs_turn):  # a game that starts when its seats are full shows no lobby
        visit = await Visit.begin(view, hosting=False, size=size)
        assert "everyone's cards" in words(visit)


async def test_a_long_wait_leads_to_a_nudge_and_a_hurry_that_all_can_see(bobs_turn):
    visit = await Visit.begin(replace(bobs_turn, long_wait=True))
    assert "Press esc to nudge or hurry" in words(visit)
    visit.press("esc", "down", "enter", "esc", "down", "down", "enter")
    assert visit.sent == [SeatRequest.NUDGE, HurryUp()]
    guest = await Visit.begin(with_bob(bobs_turn, 30, status=Status.HURRIED), hosting=False)
    assert "hurrying Bob: 0:" in words(guest)
    assert guest.press("left", "?").controls.keys_pressed == 2


async def test_a_latecomer_is_told_that_they_play_next(bobs_turn):
    watching = replace(bobs_turn, name="Dee", seat=None, situation=None)
    visit = await Visit.begin(in_room(watching, watchers=("Dee",), queue=("Dee",)), hosting=False)
    assert "You play in the next game." in visit.text


async def test_a_guest_can_stand_and_change_name_in_the_lobby(lobby):
    visit = await Visit.begin(lobby, hosting=False)
    visit.press("esc").click("Sit out").press(
        "esc", "down", "down", "down", "down", "Annie", "enter"
    )
    assert visit.sent == [SeatRequest.STAND, NewName("Annie")]


async def test_the_lobby_shows_the_queue_and_call_offs_and_lets_the_host_relent(lobby):
    view = in_room(lobby, watchers=("Dee", "Eve"), queue=("Eve", "Dee"), removed=("Fay",))
    told = Update(replace(view, call_offs=2), (CalledOff(2, signed=True),))
    visit = await Visit.begin(told, invitations=INVITATIONS)
    assert "Waiting for a seat: Eve, then Dee." in visit.text
    assert "called off while you have been here: 2" in visit.text
    assert visit.click("Let back in").sent == [LiftBar("Fay")]


async def test_a_turn_time_chosen_in_the_lobby_leaves_the_budget_in_force(lobby):
    visit = await Visit.begin(lobby, invitations=INVITATIONS)
    [order] = visit.click("Turn time").sent
    terms = order.applied_to(Hosting()).terms
    assert (terms.turn_ms, terms.wait_budget) == (15_000, 300)


@pytest.mark.parametrize("size", [(40, 10), (80, 24)])
async def test_a_warning_stays_in_sight_until_it_is_cleared(bobs_turn, size):
    warned = Update(bobs_turn, (Warned(Alarm.MOVED_FOR_YOU, "The table moved for you."),))
    visit = await Visit.begin(warned, size=size)
    visit.tell(*[Update(bobs_turn, (Chat("Bob", "look away"),))] * 30).press("left")
    assert "Warning: The table moved for you." in visit.text
    assert overflow(visit.page, *size) == []
    assert "Warning" not in visit.press("esc").text


async def test_the_end_of_a_game_has_one_line_on_the_checks_and_the_rest_is_a_key_away():
    over = view_when(lambda view: view.over)
    board = replace(over.board, on_trust=(OnTrust(1, 1, Unsigned.STAND_IN),))
    visit = await Visit.begin(replace(over, history=over.history.with_board(board)))
    visit.tell(Update(over, (Notice("Kate is back."),)))
    over = replace(over, history=over.history.with_board(board))
    shown = words(visit.tell(Update(over, (Ended(board.game),))))
    assert shown.index("!") < shown.index("Checks: no check failed · in doubt. = has the detail.")
    assert not any(noise in shown for noise in ("Kate is back", "mark", "acted for"))
    detail = words(visit.press("=")) + words(visit.press(*["down"] * 30))
    assert f"The table acted for {board.names[1]}: it made 1 move." in detail
    assert "Closing mark" in detail
