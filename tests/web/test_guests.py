"""A phone guest's evening, over real sockets and with no browser."""

import asyncio
import io
import json
import re
from zipfile import ZipFile

import pytest

from fichead_net.board.board import Stage
from fichead_net.options import Route
from fichead_net.orders import ChangeOption, GiveSeatBack, HostOrder, Remove
from fichead_net.rules.house import HouseRule
from fichead_net.transcript.entries import DealKind
from fichead_net.web import limits
from fichead_net.web.drawing import card_name
from fichead_net.web.requests import Do, Sheet, Tap
from fichead_net.wire.messages import Terms
from tests import fuzz
from tests.support.driver import my_lead, view_when
from tests.support.phones import Page, front_showing, in_a_game, phones_on, words_in
from tests.support.programs import PATIENCE
from tests.support.recording import audit_bytes

SHORT = (HouseRule.FIRST_OUT,)


@pytest.fixture
def light_sleepers(monkeypatch):
    monkeypatch.setattr(limits, "POLL", 2 * limits.FRAME)
    monkeypatch.setattr(limits, "TIME_TO_SLEEP", 1.0)


async def test_phones_are_off_until_the_host_switches_them_on(evening):
    table = await evening(ssh=False)
    assert table.view.invitation(Route.PHONE) is None
    table.controls.send(ChangeOption("phone"))
    await table.until(lambda: table.view.invitation(Route.PHONE))
    bob = await Page(table).sit()
    await table.until(lambda: table.view.room.phones == ("Bob",))
    table.controls.send(ChangeOption("phone"))
    await bob.shows("The host has stopped taking phone guests")


async def test_a_guest_is_told_once_whom_they_trust_and_never_sees_a_tick(evening):
    _, bob = await in_a_game(evening, rules=SHORT)
    assert "You are trusting the host" in bob.text
    assert "listen in on this wifi" in bob.text
    await bob.move()
    bob.raw.clear()
    await bob.play_out()
    assert "Checks, by the host's word: fair." in bob.text
    assert not re.search("trusting|✓|esc", "".join(words_in(one.decode()) for one in bob.raw))


async def test_an_evening_of_two_games_can_be_taken_home(evening):
    table, bob = await in_a_game(evening, rules=SHORT)
    assert (await bob.post("/games.zip"))[0].status == 404
    for games in (1, 2):
        await bob.play_out()
        assert re.search(r"<h1[^>]*>(You win|Calum wins|.* win)!", bob.drawing["page"])
        await table.until(lambda n=games: any(s.games == n for s in table.view.room.standings))
        table.controls.send(HostOrder.START)
        await bob.has_turn()
        archive = ZipFile(io.BytesIO((await bob.post("/games.zip"))[1]))
        assert [audit_bytes(archive.read(one)).verdict for one in archive.namelist()] == [
            "fair"
        ] * games
    assert b"Bob" in (await bob.post("/evening.html"))[1]
    await table.stop()
    await bob.shows(r"Your games: (won|2nd of 2), (won|2nd of 2)\. The host's computer says")


async def test_no_response_has_a_card_of_another_hand_or_a_path(evening, home):
    table = await phones_on(evening, terms=Terms(DealKind.OPEN, seats=3))
    television = Page(table, table_view=True)
    bob, col = await Page(table).sit(), await Page(table).sit("Col")
    await table.until(lambda: table.view.situation)
    await asyncio.gather(*(page.until(lambda p=page: p.holding) for page in (bob, col)))
    await television.shows("Hand 1")
    hands = {bob: bob.holding, col: col.holding, None: table.view.situation.holding}
    for page in (bob, col, television):
        others = [card for owner, hand in hands.items() if owner is not page for card in hand]
        assert len(others) >= 14
        for sheet in Sheet:
            _, body = await page.post("/poll", sheet=sheet, table_view=page is television)
            text = body.decode()
            assert str(home) not in text
            for card in others:
                assert card_name(card) not in text
                assert not re.search(rf"(held|laid)-{card}\b", text)
            assert len(re.findall('class=\\\\"rank', text)) == len(hands.get(page, ()))
            assert len(re.findall("[♣♦♥♠]", text)) == len(hands.get(page, ()))
    assert [one.name for one in table.view.room.members] == ["Ann", "Bob", "Col"]
    assert table.view.room.watchers == ("a table view at 127.0.0.1",)


async def test_none_of_the_hosts_commands_or_rows_can_be_reached(evening):
    table, bob = await in_a_game(evening)
    for label in ("Call the game off", "Pause", "Rematch", "Review my hands"):
        await bob.tap("choose", label)
    await bob.tap("say", text="/call-off")
    await bob.shows("Only the host can do that")
    await bob.tap("say", text="/review")
    await bob.shows("A review needs Fichead on your own computer")
    assert table.view.board.stage is Stage.MOVE
    assert not table.view.room.paused


async def test_a_second_tap_a_late_one_and_one_sent_again_do_nothing(evening):
    _, bob = await in_a_game(evening)
    first = bob.drawing["turn"]
    await bob.move()
    await bob.has_turn()
    holding, turn = bob.holding, bob.drawing["turn"]
    await bob.tap("lowest", turn=first)
    await bob.tap("lowest", turn="")
    for _ in range(2):
        await bob.tap("say", text="zebra", id="0" * 32)
    await bob.tap("say", text="that is all")
    await bob.shows("that is all")
    assert (bob.holding, bob.drawing["turn"], bob.text.count("zebra")) == (holding, turn, 1)


async def test_another_tab_has_the_same_seat_with_no_questions(evening):
    table, bob = await in_a_game(evening)
    other = Page(table, bob.token)
    await other.has_turn()
    assert other.holding == bob.holding
    await other.move()
    await bob.until(lambda: bob.drawing["turn"] and "Play lowest" in bob.text)


async def test_another_browser_has_the_seat_by_its_code(evening):
    table, scanner = await in_a_game(evening)
    holding = scanner.holding
    real = Page(table)
    await real.answer("Your name", "bob")
    await real.answer("Your code", "000")
    await real.shows("That is not the code")
    await real.answer("Your code", scanner.code)
    await real.has_turn()
    assert real.holding == holding
    await scanner.shows("taken back from another window")
    await scanner.tap("join")
    await scanner.shows("Your name")


async def test_or_from_the_host_once_the_first_is_silent(evening, light_sleepers):
    table, scanner = await in_a_game(evening)
    real = Page(table)
    await real.answer("Your name", "Bob")
    await real.shows("Your code")
    await real.tap("back")
    await real.answer("Your name", "Bob")
    await real.shows("Your code")
    await real.tap("choose", "I have lost it")
    await table.shows("asks for Bob's seat")
    table.controls.send(GiveSeatBack())
    await table.shows("Bob is still connected")
    scanner.sleep()
    await real.has_turn()
    assert real.holding == scanner.holding


async def test_a_sleeping_phone_holds_no_one_up_in_a_blind_game(evening, light_sleepers):
    table = await phones_on(evening, bots=1, seated=False, terms=Terms(rules=SHORT))
    bob = await Page(table).sit()
    bob.sleep()
    table.controls.send(HostOrder.START)
    await table.sees_away("Bob")
    await table.until(lambda: table.view.awaited and table.view.board.stage is Stage.MOVE)
    table.controls.send(HostOrder.GO_ON)
    await table.until(lambda: table.view.over)
    assert not table.view.board.on_trust  # the seat signed each of the stand-in's moves
    bob.wake()
    await bob.until(lambda: bob.drawing["screen"] == "over")
    await table.until(lambda: not any(one.away for one in table.view.room.members))


async def test_the_first_drawing_after_a_tap_has_the_move_in_it(evening, monkeypatch):
    # Two people, since a bot might answer before any drawing.
    table = await phones_on(evening, bots=0, seated=False, terms=Terms(DealKind.OPEN, seats=2))
    pages = {name: await Page(table).sit(name) for name in ("Bob", "Col")}
    await table.until(lambda: table.view.board and table.view.board.is_dealt)
    mover = pages[table.view.board.names[table.view.board.hand.turn]]
    await mover.has_turn()
    monkeypatch.setattr(limits, "FRAME", PATIENCE)  # however slow this machine is
    mover.raw.clear()
    await mover.move()
    first = next(sent for sent in mover.raw if b'"turn":""' in sent)
    assert re.search(r"You D? ?0 points, out at 22 kept all", words_in(json.loads(first)["page"]))


async def test_one_that_sleeps_in_the_lobby_is_dealt_in(evening, light_sleepers):
    table = await phones_on(evening, bots=1, seated=False)
    bob, col = await Page(table).sit(), Page(table)
    bob.sleep()
    while "I am Bob" not in col.text:  # which shows that he is taken to be asleep
        await col.tap("back")
        await col.settles()  # or else the taps would pass their limit
    table.controls.send(HostOrder.START)
    await table.sees_away("Bob")
    bob.wake()
    await bob.has_turn()
    await table.until(lambda: not table.view.awaited)


async def test_a_visit_that_was_forgotten_is_taken_up_again(evening, light_sleepers, monkeypatch):
    monkeypatch.setattr(limits, "TIME_TO_FORGET", 0.7)
    table, bob = await in_a_game(evening)
    bob.sleep()
    await table.sees_away("Bob")
    again = Page(table, bob.token)
    await again.has_turn()
    assert again.holding == bob.holding


async def test_players_and_those_in_the_queue_come_back_to_a_resumed_table(evening):
    table, bob = await in_a_game(evening)
    col = await Page(table).sit("Col")
    await col.shows("You play in the next game")
    holding = bob.holding
    await table.stop()
    await bob.shows("The host has closed the table")
    await table.resume(phone_port=bob.port)
    await bob.has_turn()
    assert bob.holding == holding
    await table.until(lambda: set(table.view.room.phones) == {"Bob", "Col"})


async def test_leaving_for_now_and_then_for_good(evening):
    table, bob = await in_a_game(evening, bots=2)
    await bob.tap("choose", "Leave")
    await bob.shows("Leave for now, or for good")
    await bob.tap("choose", "Leave for now")
    await bob.shows("Your seat is kept")
    await table.sees_away("Bob")
    await bob.tap("join")
    bob = Page(table, bob.token)
    await bob.has_turn()
    await bob.tap("choose", "Leave")
    await bob.tap("choose", "Go home for good")
    await bob.shows("Safe home")
    assert bob.drawing["is_final"]


async def test_the_menu_changes_a_name_and_sits_out_and_the_host_can_remove(evening):
    table = await phones_on(evening)
    bob = await Page(table).sit()
    await bob.tap("choose", "Your name", text="<b>Rob")
    await bob.tap("choose", "Sit out the next game")
    await table.until(lambda: table.view.room.watchers == ("<b>Rob",))
    await bob.shows("Watching: <b>Rob")
    assert "<b>Rob" not in bob.drawing["page"]
    table.controls.send(Remove("<b>Rob"))
    await bob.shows("The host has removed you")


async def test_a_hint_is_given_where_it_is_allowed(evening):
    _, bob = await in_a_game(evening, hints=True)
    await bob.tap("hint")
    await bob.until(lambda: re.search(r'class="message note"[^>]*>\w', bob.drawing["page"]))


async def test_the_host_is_told_what_to_try_if_no_phone_comes(evening, monkeypatch):
    monkeypatch.setattr(limits, "TIME_TO_WORRY", 0)
    table = await phones_on(evening)
    await table.shows("No phone has come yet.*mobile data")


def tapped(front, do, **more):
    front.tap(Tap(token="", id="", do=do, turn=front.draw(Sheet.NONE).turn, **more))
    return words_in(front.draw(Sheet.NONE).page)


async def test_a_card_that_cannot_be_played_says_why():
    def has_a_barred_card(view):
        return view.my_turn and "barred" in front_showing(view).draw(Sheet.NONE).page

    front = front_showing(view_when(has_a_barred_card))
    card = re.search(r'barred" value="(\d+)"', front.draw(Sheet.NONE).page)[1]
    assert "isn't your lowest" in tapped(front, Do.WHY, name=card)


async def test_the_page_teaches_refuses_in_the_shared_words_and_shows_the_turn():
    front = front_showing(my_lead("2C 7D 7H"))
    assert front.draw(Sheet.NONE).title == "Your turn! Fichead"
    assert "Always keep one card" in front.draw(Sheet.NONE).page
    assert "Tap the cards" in tapped(front, Do.MOVE)
    assert "of one rank" in tapped(front, Do.MOVE, cards=front.model.view.situation.holding[:2])


def test_any_body_and_any_taps_are_borne():
    for seed in range(60):
        fuzz.phone_requests(seed.to_bytes(2))
    fuzz.phone_requests(b"[" * 4000)


def test_any_taps_on_the_hosts_view_are_borne():
    assert sum(len(fuzz.hosts_view(seed.to_bytes(2))) for seed in range(20)) > 5


async def test_a_phone_that_gives_an_absent_players_name_is_asked_and_the_same_one_is_not(evening):
    table, bob = await in_a_game(evening, bots=2)
    await bob.tap("say", text="/go-home")
    await bob.shows("You have left the game.*you saw: Fair for as long as you played")
    await table.until(lambda: table.view.over)

    other = Page(table)
    await other.answer("Your name", "Bob")
    await other.shows("Was that you\\? Someone called Bob played here earlier")
    await other.tap("choose", "No, I am someone else")
    await other.shows("my code is")
    await bob.tap("join")
    bob.drawing["is_final"] = False
    bob.wake()
    await bob.shows("You are (here|back) as Bob\\.")
    await table.until(lambda: {"Bob", "Bob 2"} <= set(table.view.room.phones))
