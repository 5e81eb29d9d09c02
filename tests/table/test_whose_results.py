"""Results belong to a person, through changes of name, namesakes, going home and crashes."""

import pytest

from fichead_net.audit.evening import audit_evening
from fichead_net.board.news import Ended
from fichead_net.options import Route
from fichead_net.orders import HostOrder
from fichead_net.reports import page
from fichead_net.rules.house import HouseRule
from fichead_net.seat.view import CalledOff, Cause, NewName, SeatRequest, Warned
from fichead_net.table.connection import Origin
from fichead_net.transcript.entries import DealKind
from fichead_net.ui import company, waiting
from fichead_net.wire.messages import Attending, Namesake, Offer, Room, Welcome, read_down
from tests.sim.scenes import arrive, at_bobs_turn, crash_and_resume, lobby, notices, wake
from tests.sim.world import World, audit_bytes
from tests.support.marks import slow

SHORT = (HouseRule.FIRST_OUT,)
PHONE = {"address": Origin("10.0.0.50", Route.PHONE), "route": Route.PHONE}


def play(world):
    world.host.order(HostOrder.START)
    world.until(lambda: world.board and not world.board.has_ended)
    world.until(lambda: world.board.has_ended).wait(1)
    return world


def games_played(world):
    """By name. The table and the audit must agree on everyone's figures."""
    ann = world.guests[0]
    rows = ann.view.room.standings
    assert not ann.heard(Warned)
    assert figures(audit_of(world.host).standings) == figures(rows)
    return {row.name: row.games for row in rows}


def figures(rows):
    return [(row.person, row.games, row.wins, row.points) for row in rows]


def night_of(process):
    """As with --evening, a file that a crash left with no record is of no evening."""
    audits = [audit_bytes(file.data) for file in process.disk.games.values()]
    return audit_evening([one for one in audits if one.verified])


def audit_of(process):
    return night_of(process).account


def bob_has_gone_home():
    world = play(lobby(3, rules=SHORT))
    bob = world.guests[1]
    bob.request(SeatRequest.GO_HOME)
    world.wait(1)
    return world, bob


def test_a_newcomer_who_takes_a_name_and_then_changes_it_carries_off_nothing():
    world, _ = bob_has_gone_home()
    eve = arrive(world, "Bob")
    eve.request(NewName("Eve"))
    world.wait(1)
    assert "Bob's results stay under that name" in notices(eve)
    assert games_played(play(world)) == {"Ann": 2, "Col": 2, "Bob": 1, "Eve": 1}


def test_nor_does_one_who_changes_her_name_to_his():
    world, _ = bob_has_gone_home()
    arrive(world, "Eve").request(NewName("Bob"))
    world.wait(1)
    assert games_played(play(world)) == {"Ann": 2, "Col": 2, "Bob": 1, "Bob 2": 1}


def test_a_person_is_asked_whether_she_is_the_absent_player():
    world, _ = bob_has_gone_home()
    asked = arrive(world, "bob", namesake=Namesake.ASK)
    assert (asked.stopped.cause, asked.view.room) == (Cause.NAMESAKE, None)
    arrive(world, "bob", namesake=Namesake.NEW)
    assert games_played(play(world)) == {"Ann": 2, "Col": 2, "Bob": 1, "bob 2": 1}


def test_a_program_is_taken_to_be_the_absent_player():
    world, _ = bob_has_gone_home()
    arrive(world, "Bob")
    assert games_played(play(world)) == {"Ann": 2, "Col": 2, "Bob": 2}


@pytest.mark.parametrize("crashes", [False, True])
def test_one_who_comes_back_on_the_same_computer_is_not_asked_and_may_change_his_name(crashes):
    world, bob = bob_has_gone_home()
    if crashes:
        crash_and_resume(world)
        world.wait(10)
    again = arrive(world, "Bob", badge=bob.guest.badge, namesake=Namesake.ASK)
    again.request(NewName("Rab"))
    world.wait(1)
    assert games_played(play(world)) == {"Ann": 2, "Col": 2, "Rab": 2}


def test_he_has_his_results_back_from_a_namesake_who_came_first():
    world, bob = bob_has_gone_home()
    arrive(world, "Bob")
    arrive(world, "Bob", badge=bob.guest.badge)
    assert games_played(play(world)) == {"Ann": 2, "Col": 2, "Bob 2": 2, "Bob": 1}


def test_a_friend_who_borrows_his_computer_is_someone_else():
    world, bob = bob_has_gone_home()
    arrive(world, "Eve", badge=bob.guest.badge)
    assert games_played(play(world)) == {"Ann": 2, "Col": 2, "Bob": 1, "Eve": 1}


def test_a_person_never_has_a_bots_results():
    world = lobby(2, rules=SHORT)
    calum = arrive(world, "Calum", home=True, bot="easy")
    play(world)
    calum.request(SeatRequest.GO_HOME)
    world.wait(1)
    arrive(world, "Calum")
    assert games_played(play(world)) == {"Ann": 2, "Bob": 2, "Calum": 1, "Calum 2": 1}


def test_one_who_goes_home_in_mid_hand_and_comes_straight_back_is_still_himself():
    world, bob = at_bobs_turn(rules=SHORT, seats=0, start=False)
    for other in world.guests:
        other.strategy = None
    bob.request(SeatRequest.GO_HOME)
    world.until(lambda: bob.stopped).wait(1)
    again = arrive(world, "Bob", badge=bob.guest.badge, queue=True)
    assert (again.view.name, again.view.seat, again.stopped) == ("Bob", None, None)
    for other in (world.guests[0], world.guests[2]):
        wake(other)
    world.until(lambda: world.board.has_ended).wait(1)
    assert games_played(play(world)) == {"Ann": 2, "Col": 2, "Bob": 2}


@pytest.mark.parametrize("effects", [one if one % 8 == 1 else slow(one) for one in range(1, 45)])
def test_a_crash_at_any_moment_between_games_loses_no_ones_results(effects):
    """Bob changes his name, Dot comes, and a game is started. The table dies at some point."""
    world = play(lobby(2, rules=SHORT))
    done = []
    perform = world.host.do

    def until_the_crash(effect):
        done.append(effect)
        if len(done) < effects:
            perform(effect)
        elif len(done) == effects:
            world.clock.after(0, world.host.crash)

    world.host.do = until_the_crash
    world.guests[1].request(NewName("Rab"))
    world.wait(0.2)
    world.add("Dot", queue=True)
    world.wait(0.2)
    if world.host.machine:
        world.host.order(HostOrder.START)
    world.until(lambda: world.host.machine is None)
    world.host.do = perform
    world.host.start()
    world.wait(15)
    if world.board is None:
        play(world)
    world.until(lambda: world.board.has_ended).wait(1)
    name = world.guests[1].view.name
    assert games_played(world) == {"Ann": 2, name: 2, "Dot": 1}
    assert audit_of(world.host).verdict == "fair"


def test_the_page_has_everyone_once_under_their_latest_name():
    world = lobby(2, rules=SHORT)
    dot = arrive(world, "Dot", **PHONE)
    play(world)
    dot.request(NewName("Dorothy"))
    world.wait(1)
    html = page.of_evening(night_of(play(world).host))
    assert "Dorothy played on the host&#39;s computer" in html
    assert html.count("Dot") == html.count("Dorothy played earlier as Dot.") == 1


# Being sent what was missed.


@pytest.mark.parametrize("games_later", [0, 1, 3])
def test_a_watcher_whose_wifi_drops_as_a_game_ends_is_sent_the_end(games_later):
    world = lobby(2, rules=SHORT)
    watcher = arrive(world, "Wyn", watch=True)
    world.host.order(HostOrder.START)
    world.until(lambda: watcher.view.board and watcher.view.board.closed)
    watcher.sleep()
    world.until(lambda: world.board.has_ended).wait(1)
    first = world.host.transcript
    for _ in range(games_later):
        play(world)
    world.host.order(HostOrder.PAUSE)
    watcher.asleep = False
    world.wait(10)
    assert bytes(next(iter(watcher.disk.games.values())).data) == first
    assert watcher.heard(Ended) and not watcher.heard(Warned)
    assert watcher.view.room.standings == world.guests[0].view.room.standings


@pytest.mark.parametrize("crashes", [False, True])
def test_a_player_who_was_away_at_a_call_off_is_sent_it(crashes):
    world, bob = at_bobs_turn()
    bob.sleep()
    world.wait(1)
    world.host.order(HostOrder.CALL_OFF)
    if crashes:
        crash_and_resume(world)
    wake(bob)
    world.wait(10)
    assert bob.transcript == world.host.transcript
    assert (len(bob.heard(CalledOff)), bob.disk.forgotten, bob.view.name) == (1, True, "Bob")


# Whom the table waits for.


def test_after_a_resume_no_one_is_told_of_a_wait_for_a_seat_on_the_hosts_own_computer():
    world = lobby(2, deal=DealKind.BLIND)
    dot = arrive(world, "Dot", **PHONE)
    ann, bob, _ = world.guests
    world.host.order(HostOrder.START)
    world.until(lambda: dot.view.my_turn).host.crash()
    for guest in world.guests:
        guest.sleep()
        guest.updates = []
    world.host.start()
    for guest in (ann, bob, dot):
        guest.asleep = False
        world.wait(3)
    told = [update.view for guest in (ann, bob) for update in guest.updates]
    assert not [view for view in told if {0, 2} & set(view.awaited)]
    assert not world.board.on_trust


def test_the_table_does_not_wait_for_a_phone_guest_who_has_gone_home():
    world = lobby(2, deal=DealKind.BLIND, pace=0.8)
    dot = arrive(world, "Dot", **PHONE)
    ann = world.guests[0]
    world.host.order(HostOrder.START)
    world.until(lambda: dot.view.my_turn)
    dot.request(SeatRequest.GO_HOME)
    dot.request(Attending(False))
    world.wait(0.5)
    ann.updates = []
    world.until(lambda: dot.stopped).wait(1)
    for view in (update.view for update in ann.updates):
        assert not view.awaited and "Dot" not in company.guests(view)
        assert not any("Dot" in one.label for one in waiting.remedies(view))


def test_every_welcome_to_a_game_comes_before_its_room():
    world = World(3)
    world.until(lambda: all(guest.view.board for guest in world.guests))
    for guest in world.guests:
        kinds = [type(read_down(payload)) for payload in guest.received]
        assert kinds[kinds.index(Offer) + 1 :][:2] == [Welcome, Room]


def test_a_change_of_name_during_an_offer_does_not_call_it_off():
    world = lobby(2)
    watcher = arrive(world, "Wyn", watch=True)
    world.guests[1].frozen_until = world.clock.now + 2
    world.host.order(HostOrder.START)
    watcher.request(NewName("Wynne"))
    assert world.play_out().board.has_ended
    assert not any(guest.heard(CalledOff) for guest in world.guests)


def test_a_watcher_who_is_back_before_the_table_has_missed_her_is_still_there():
    world = lobby(2)
    watcher = arrive(world, "Wyn", watch=True)
    table_lost, guest_lost = watcher.connection.ends
    watcher.connection.ends = [guest_lost]
    watcher.connection.cut(0)
    world.wait(3)
    table_lost()
    world.wait(1)
    assert world.guests[0].view.room.watchers == ("Wyn",)


def test_one_who_missed_the_end_has_his_results_back_from_a_namesake_by_his_key():
    world = lobby(2, rules=SHORT, pace=0.5)
    bob = world.guests[1]
    world.host.order(HostOrder.START)
    world.until(lambda: world.board and world.board.game.winners)
    bob.sleep()
    world.wait(20)
    world.host.order(HostOrder.LOBBY)
    arrive(world, "Bob")
    bob.asleep = False
    world.wait(5)
    assert games_played(play(world)) == {"Ann": 2, "Bob 2": 2, "Bob": 1}
    assert not bob.heard(Warned)


def test_his_key_gives_him_his_results_though_the_table_has_yet_to_miss_his_old_window():
    world = lobby(2, rules=SHORT, pace=0.5)
    bob = world.guests[1]
    world.host.order(HostOrder.START)
    world.until(lambda: world.board and world.board.game.winners)
    bob.connection.ends = []  # so his program dies, and the table hears nothing of that
    bob.crash()
    world.until(lambda: world.board.has_ended)
    world.host.order(HostOrder.LOBBY)
    bob.start()
    world.wait(2)
    assert bob.view.name == "Bob"
    assert games_played(play(world)) == {"Ann": 2, "Bob": 2}


def test_results_stay_with_the_second_device_that_he_has_played_on():
    world, first = bob_has_gone_home()
    second = arrive(world, "Bob")
    play(world)
    arrive(world, "Bob", badge=first.guest.badge, watch=True)
    assert games_played(play(world)) == {"Ann": 3, "Col": 3, "Bob": 3}
    assert not second.heard(Warned)
