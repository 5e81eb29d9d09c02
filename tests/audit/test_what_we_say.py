"""What is said of a game and of an evening, at honest tables and at dishonest ones."""

import pytest
from msgspec.structs import replace

from fichead_net.audit.account import Basis
from fichead_net.audit.evening import audit_evening
from fichead_net.audit.feats import AWARDS
from fichead_net.board.board import Stage
from fichead_net.options import Route
from fichead_net.orders import ChangeOption, DropPlayer, HostOrder, HurryUp
from fichead_net.reports import account as words
from fichead_net.reports import evening, page, text
from fichead_net.rules.house import HouseRule
from fichead_net.seat.view import Alarm, Exit, SeatRequest, Warned
from fichead_net.table.connection import Origin
from fichead_net.table.members import Members
from fichead_net.table.room import Noticeboard
from fichead_net.table.session import Session
from fichead_net.transcript.entries import BlindClose, CallOff, DealKind, Fold, Lock
from fichead_net.transcript.records import sign_record
from fichead_net.ui import answers
from fichead_net.ui.evening import account_so_far
from fichead_net.ui.finale import Finale
from fichead_net.ui.model import checks
from fichead_net.wire.messages import Attending, Records, Room, Welcome
from tests.sim.scenes import arrive, at_bobs_turn, lobby, notices
from tests.sim.world import World, audit_bytes
from tests.support.crooks import crooked_seat, crooked_table
from tests.support.driver import Visit
from tests.support.recording import said_of
from tests.support.remembering import remembering
from tests.support.saved_games import QuickTable, finished

SHORT = (HouseRule.FIRST_OUT,)
PHONE = {"address": Origin("10.0.0.50", Route.PHONE), "route": Route.PHONE}


@pytest.fixture(autouse=True)
def _quickly():
    with remembering():
        yield


def night_of(process):
    return audit_evening([audit_bytes(file.data) for file in process.disk.games.values()])


def closing(guest):
    """The finale's standings, my games and verdict."""
    finale = Finale(account_so_far(guest.view))
    lines = finale.below_the_podium() if finale.has_a_result else []
    return [line for line in lines if line.partition(":")[0] not in AWARDS]


def play_again(world):
    world.wait(1)
    world.host.order(HostOrder.START)
    world.until(lambda: not any(guest.view.over for guest in world.guests if not guest.stopped))
    world.play_out().wait(1)


def with_rooms(monkeypatch, twist):
    """From now on, tables pass each room through `twist`."""
    honest = Noticeboard._make
    monkeypatch.setattr(Noticeboard, "_make", lambda *parts: twist(honest(*parts)))


def shown_as_blind(room):
    return replace(room, terms=replace(room.terms, deal=DealKind.BLIND), game=bytes(32))


# The terms.


def test_an_offer_with_no_room_before_it_is_refused(monkeypatch):
    monkeypatch.setattr(Session, "_show_room", lambda *_: None)
    world = World(2)
    world.wait(1)
    stopped = [guest.stopped for guest in world.guests]
    assert all(
        one.exit is Exit.FAILED and "without showing its terms" in one.reason for one in stopped
    )
    assert not any(guest.disk.games for guest in world.guests)


def test_a_room_cannot_make_an_open_game_look_blind():
    _, bob = at_bobs_turn()
    bob.hear(shown_as_blind(bob.view.room))
    assert "Open deal: the host's computer knows everyone's cards." in answers.table(bob.view)
    assert not any("lind" in line for line in answers.table(bob.view))


def test_a_room_cannot_hide_a_house_rule_or_a_turn_time_either():
    _, bob = at_bobs_turn(rules=SHORT, turn_ms=9000)
    bob.hear(Room((), (), replace(bob.view.room.terms, rules=(), turn_ms=0), bytes(32), False))
    assert (bob.view.room.terms.rules, bob.view.room.terms.turn_ms) == (SHORT, 9000)


def made_open_and_started():
    world = lobby(2, deal=DealKind.BLIND, rules=SHORT)
    col = arrive(world, "Col", asks=True)
    assert not col.view.must_agree
    world.host.order(ChangeOption("deal", DealKind.OPEN))
    world.host.order(HostOrder.START)
    world.wait(30)
    assert col.view.must_agree and world.board is None and not col.stopped
    assert "Col is being asked about the open deal." in notices(world.guests[0])
    return world, col


def test_a_person_is_asked_before_an_open_deal_and_only_once():
    world, col = made_open_and_started()
    col.request(SeatRequest.AGREE)
    play_again(world.play_out())
    assert words.my_games(col.view.account)[0].count(",") == 1
    assert (
        "Games 1 and 2 were dealt open, so the host's computer knew the cards." in closing(col)[-1]
    )


def test_one_who_says_no_to_an_open_deal_only_watches():
    world, col = made_open_and_started()
    col.request(SeatRequest.STAND)
    assert world.play_out().board.names == ("Ann", "Bob")


def test_one_who_never_answers_is_neither_dealt_in_nor_sent_away():
    world, _ = made_open_and_started()
    world.wait(60)
    assert "The game has not begun: no answer from Col." in notices(world.guests[0])
    world.host.order(ChangeOption("deal", DealKind.BLIND))
    world.host.order(HostOrder.START)
    assert world.until(lambda: world.board).board.names == ("Ann", "Bob", "Col")


async def test_the_screen_puts_the_question_and_a_stray_enter_is_no_answer():
    _, col = made_open_and_started()
    visit = await Visit.begin(col.view, hosting=False)
    assert "the host's computer will know your cards" in visit.text
    assert not visit.press("enter").sent
    assert visit.press("esc").click("Play with an open deal").sent == [SeatRequest.AGREE]


# Cleaning an evening.


@pytest.mark.parametrize("deal", DealKind)
def test_calling_a_game_off_does_not_hide_what_was_done_to_a_rival(deal):
    world = World(3, deal=deal, rules=(), wait_ms=1000).play_out()
    bob = world.guests[1]
    world.wait(1)
    world.host.order(HostOrder.START)
    world.until(lambda: bob.view.my_turn).guests[1].sleep()
    world.wait(1)
    world.host.order(DropPlayer("Bob"))
    world.until(lambda: world.board.places()[1])
    world.host.order(HostOrder.CALL_OFF)
    world.wait(1)
    for account in (night_of(world.host).account, world.guests[2].view.account):
        assert account.verdict == "unproven"
        assert "The table acted for Bob in game 2: it " in words.verdict(account)
        assert "Game 2 was called off" in words.verdict(account)


def test_nor_a_share_that_was_left_out_of_a_shuffle():
    first = finished("Ann", "Bob")
    second = QuickTable(["Ann", "Bob"], seed=1, rules=(), after=first)
    second.play_hand(without_links=[1])
    second.record({"type": "call-off", "missing": None})
    assert audit_evening([audit_bytes(first.data), second.audit()]).account.verdict == "unproven"


def test_every_summary_counts_a_gap_and_a_call_off():
    first = finished("Ann", "Bob")
    second = finished("Ann", "Bob", seed=1, after=first)
    third = QuickTable(["Ann", "Bob"], seed=2, after=second)
    third.record({"type": "call-off", "missing": None})
    night = audit_evening([first.audit(), third.audit()])
    assert night.account.verdict == "unproven"
    summaries = [text.of_evening(night), page.of_evening(night), Finale(night.account).lines()[-1]]
    for summary in [*summaries, evening.for_the_group_chat(night)[-1]]:
        summary = " ".join(summary.split())
        assert "Game 2 is missing" in summary and "Game 3 was called off." in summary
    assert words.brief(night.account) == "no check failed · 1 missing · 1 called off"


def test_a_verdict_names_its_run_and_earlier_games_accuse_no_one():
    second = finished("Ann", "Bob", seed=1, after=finished("Ann", "Bob"))
    third = finished("Ann", "Bob", seed=2, after=second)
    said = words.verdict(audit_evening([second.audit(), third.audit()]).account)
    assert said.startswith(
        "Fair. Games 2 and 3 were checked, and found fair. This leaves out game 1"
    )


def test_two_games_with_one_number_are_unproven_but_a_false_start_is_not():
    first = finished("Ann", "Bob")
    again = finished("Ann", "Bob", seed=1, after=first)
    other = finished("Ann", "Bob", seed=2, after=first)
    games = [first.audit(), again.audit()]
    assert audit_evening([*games, other.audit()]).account.verdict == "unproven"
    assert audit_evening([*games, other.audit(records=2)]).account.verdict == "fair"


# Blame.


def with_a_phone_guest():
    world = World(2, deal=DealKind.BLIND, seats=3)
    world.wait(1)
    dot = world.add("Dot", **PHONE)
    return world.until(lambda: all(guest.view.board for guest in world.guests)), dot


def test_tampering_with_a_phone_guests_key_names_the_host():
    world, dot = with_a_phone_guest()

    def swapping_two(history, duty):
        if isinstance(duty, Lock) and len(history.deal.packs) <= len(world.guests):
            return replace(duty, points=(duty.points[1], duty.points[0], *duty.points[2:]))
        return duty

    crooked_seat(dot, swapping_two)
    bob = world.until(lambda: world.guests[1].stopped).guests[1]
    assert "the host, using Dot's key, tampered with the pack" in bob.stopped.reason
    assert [fault.seat for fault in bob.audit().faults] == [None]


def test_a_roster_that_hides_whose_key_the_host_holds_is_refused(monkeypatch):
    with_rooms(monkeypatch, lambda room: replace(room, phones=("Col",)))
    world = World(3)
    world.until(lambda: world.guests[1].stopped)
    assert "the roster hides that the host holds Col's key" in world.guests[1].stopped.reason


@pytest.mark.parametrize("who", ["Calum", "Dot", "Ann"], ids=["bot", "phone", "host"])
def test_folding_a_seat_on_the_hosts_own_computer_is_warned_of_and_not_excused(monkeypatch, who):
    def folding(referee, entry):
        is_first_close = isinstance(entry, BlindClose) and not referee.board.results
        return Fold(referee.board.names.index(who)) if is_first_close else entry

    crooked_table(monkeypatch, folding)
    world = World(2, deal=DealKind.BLIND, seats=4)
    world.add("Calum", home=True, bot="easy")
    world.add("Dot", **PHONE)
    bob = world.guests[1]
    world.until(lambda: bob.view.board and bob.view.board.folds)
    (warning,) = bob.heard(Warned)
    assert (warning.code, f"acted for {who}" in warning.text) == (Alarm.HOSTS_OWN_SEAT, True)
    report = " ".join(text.report(bob.audit()).split())
    assert "wifi" not in report and "stall" not in report + warning.text
    assert "no lost connection explains that" in words.verdict(account_so_far(bob.view))
    if who != "Ann":  # a roster does not say which seat is the host's own
        assert "no lost connection explains that" in report and "away" not in report


def test_dropping_a_phone_guest_who_is_away_is_no_cause_for_a_warning():
    world, dot = with_a_phone_guest()
    dot.strategy = None
    world.until(lambda: dot.view.my_turn)
    dot.request(Attending(False))
    world.wait(1)
    world.host.order(DropPlayer("Dot"))
    world.until(lambda: world.board.on_trust).wait(1)
    assert not any(guest.heard(Warned) for guest in world.guests)
    assert "Dot was away, according to the host." in said_of(world.host.audit())


# The standings.


def test_a_claim_of_nine_stars_after_one_game_is_objected_to(monkeypatch):
    def inflated(room):
        rows = (replace(row, points=9) if row.name == "Ann" else row for row in room.standings)
        return replace(room, standings=tuple(rows))

    with_rooms(monkeypatch, inflated)
    world = World(3, rules=SHORT).play_out()
    world.wait(1)
    bob = world.guests[1]
    assert [one.code for one in bob.heard(Warned)] == [Alarm.FALSE_STANDINGS]
    assert bob.view.room.standings == night_of(bob).account.standings
    standings, _, verdict = closing(bob)
    assert standings.startswith("Standings, from the games checked here:") and "9" not in standings
    assert words.DISPUTED in verdict


def test_a_table_that_swaps_two_ids_cannot_give_a_win_away(monkeypatch):
    world = World(3, rules=SHORT).play_out()
    honest = Members.identify
    monkeypatch.setattr(Members, "identify", lambda *given: honest(*given)[::-1])
    play_again(world)
    col = world.guests[2]
    games = night_of(world.host).games
    stars = sum(sum(other > one.board.places()[2] for other in one.board.places()) for one in games)
    his_own = audit_evening(games, my_seat=lambda game: 2).account
    for account in (col.view.account, his_own):
        assert account.basis is Basis.DISPUTED
        assert [row.points for row in account.standings if row.name == "Col"] == [stars]
    assert [one.code for one in col.heard(Warned)] == [Alarm.FALSE_STANDINGS]
    assert "Col played earlier as Ann." in text.of_evening(night_of(world.host))


def test_a_table_cannot_pass_the_winners_row_off_under_a_rivals_name(monkeypatch):
    def swapped(room):
        names = [row.name for row in room.standings][::-1]
        rows = (replace(row, name=names[at]) for at, row in enumerate(room.standings))
        return replace(room, standings=tuple(rows))

    with_rooms(monkeypatch, swapped)
    world = World(2, rules=SHORT).play_out()
    world.wait(1)
    assert world.guests[1].view.room.standings == night_of(world.host).account.standings


def test_a_latecomer_is_told_which_standings_are_the_hosts_count():
    world = World(2, rules=SHORT, seats=0, start=False)
    play_again(world)
    col = arrive(world, "Col")
    play_again(world)
    assert closing(col)[0].startswith("Standings, partly by the host's count:")
    assert closing(world.guests[1])[0].startswith("Standings: ")
    assert col.view.room.standings == world.guests[1].view.room.standings
    assert closing(col)[-1].startswith(
        "Fair. Game 2 was checked, and found fair. This leaves out game 1"
    )


# An honest evening.


@pytest.mark.parametrize("deal", DealKind)
@pytest.mark.parametrize("way", [{}, PHONE], ids=["terminal", "phone"])
def test_one_who_goes_home_reads_that_it_was_fair_for_as_long_as_she_played(deal, way):
    world = World(2, deal=deal, seats=3)
    world.wait(1)
    dot = world.add("Dot", **way)
    world.until(lambda: dot.view.my_turn and dot.view.board.closed)
    dot.request(SeatRequest.GO_HOME)
    world.until(lambda: dot.stopped)
    assert account_so_far(dot.view).verdict == "unproven"
    stops = "in hand 2, which could not be checked" if deal is DealKind.OPEN else "after hand 2"
    lead = f"Fair for as long as you played. This copy of the game stops {stops}."
    assert closing(dot)[-1].startswith(lead)


def test_one_who_is_cut_off_while_still_in_is_not_told_that_it_was_fair():
    world = World(3, rules=SHORT).play_out()
    bob = world.guests[1]
    world.wait(1)
    world.host.order(HostOrder.START)
    world.until(lambda: bob.view.my_turn)
    assert closing(bob)[-1].startswith("No check failed. This copy of game 2 stops in hand 1")
    assert closing(bob)[0].startswith("Standings, without game 2:")


@pytest.mark.parametrize("deal", DealKind)
def test_a_game_that_my_going_home_ends_is_in_my_standings_too(deal):
    world, bob = at_bobs_turn(players=2, deal=deal)
    world.until(lambda: bob.view.my_turn)
    bob.request(SeatRequest.GO_HOME)
    world.until(lambda: bob.stopped).wait(20)
    ann = world.guests[0]
    assert closing(ann)[0] == "Standings: Ann 1 star, Bob 0."
    assert closing(bob)[0].endswith(": Ann 1 star, Bob 0.")


async def test_a_fold_is_in_the_pile_and_in_the_list_of_checks():
    world, bob = at_bobs_turn(deal=DealKind.BLIND, rules=SHORT)
    bob.sleep()
    ann = world.guests[0]
    view = world.play_out([ann]).guests[0].view
    detail = [line.text for line in checks.detail(view)]
    assert "Hand 1 is unproven: it was folded, so it could not be checked." in detail
    shown = (await Visit.begin(view)).text
    assert "fold" in next(line for line in shown.splitlines() if "Bob " in line and "━" in line)


def test_the_moves_that_a_bot_makes_after_a_hurry_are_counted_in_the_first_lines():
    world, _ = at_bobs_turn(rules=SHORT)
    world.host.order(HurryUp())
    checked = world.play_out().host.audit()
    moves = sum(finding.code == "stand-in" for finding in checked.findings)
    assert moves > 5
    assert said_of(checked).startswith("Fair.")
    assert f"A bot played {moves} moves for Bob." in said_of(checked)


def test_the_tick_leaves_out_no_doubt():
    world, bob = at_bobs_turn()
    bob.sleep()
    ann = world.guests[0]
    world.until(lambda: ann.view.board.closed and ann.view.board.stage is Stage.SHUFFLE)
    assert "unproven" in checks.tick(ann.view).text


def test_a_record_out_of_its_place_is_laid_to_the_host_and_not_kept_as_damage():
    world, bob = at_bobs_turn()
    bob.hear(Records((sign_record(world.host.secret.key, bytes(32), CallOff(None)),)))
    assert "the host sent something that is no part of the game" in bob.stopped.reason
    assert not bob.audit().faults


def test_my_results_cannot_be_shown_under_a_name_that_is_not_mine(monkeypatch):
    def relabelled(room):
        rows = (replace(row, name="Dot") if row.name == "Bob" else row for row in room.standings)
        return replace(room, standings=tuple(rows))

    with_rooms(monkeypatch, relabelled)
    bob = World(2, rules=SHORT).play_out().guests[1]
    bob.world.wait(1)
    assert bob.heard(Warned) and "Dot" not in " ".join(closing(bob))


def test_nor_can_my_id_be_lent_to_someone_while_i_sit_out(monkeypatch):
    world = World(2, rules=SHORT).play_out()
    bob = world.guests[1]
    bob.request(SeatRequest.STAND)
    arrive(world, "Dot")
    monkeypatch.setattr(Members, "identify", lambda *_: (0, 1))
    play_again(world)
    assert bob.heard(Warned)
    assert {row.name: row.games for row in bob.view.room.standings} == {
        "Ann": 2,
        "Bob": 1,
        "Dot": 1,
    }


def test_a_welcome_to_no_game_buys_the_table_no_room_for_unseen_games():
    world = World(2, rules=SHORT).play_out()
    world.wait(1)
    bob = world.guests[1]
    room = bob.view.room
    bob.hear(Welcome("Bob", None, 0, None))
    rows = tuple(replace(row, games=20, points=row.points + 9) for row in room.standings)
    bob.hear(replace(room, game=None, standings=rows))
    assert bob.view.account.basis is Basis.DISPUTED


def test_a_call_off_names_the_hand_that_it_left_unchecked():
    world, _ = at_bobs_turn()
    world.host.order(HostOrder.CALL_OFF)
    assert "was called off in hand 1, which was never checked." in said_of(world.host.audit())


def test_a_hand_in_which_the_table_moved_for_someone_is_not_listed_as_fair():
    table = QuickTable(["Ann", "Bob"], rules=())
    table.play_hand(moving_for=[1])
    assert "Hand 1, fairly dealt, but the table acted for someone" in text.report(table.audit())
