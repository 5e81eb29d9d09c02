"""A room of phones with no one at the terminal, over real sockets and with no browser."""

import asyncio
import logging
import secrets
import sys
import threading
from contextlib import contextmanager

import pytest

from fichead_net.hosting import whereabouts
from fichead_net.options import Route
from fichead_net.orders import GiveSeatBack, HostOrder, Refuse
from fichead_net.reports import page as report
from fichead_net.rules.house import HouseRule
from fichead_net.seat.view import Stopped
from fichead_net.store import games
from fichead_net.transcript.entries import DealKind
from fichead_net.ui import invitations
from fichead_net.web import limits, server
from fichead_net.wire.messages import Terms
from tests.support.laptops import adapters
from tests.support.phones import Page, Tab, hosts_view, in_a_game, phones_on
from tests.support.programs import LOOPBACK, Screen

SHORT = Terms(DealKind.OPEN, (HouseRule.FIRST_OUT,))


@pytest.fixture(autouse=True)
def _quickly(monkeypatch):
    monkeypatch.setattr("fichead_net.table.readiness.TIME_TO_START", 0.2)
    monkeypatch.setattr(limits, "POLL", 2 * limits.FRAME)
    monkeypatch.setattr(limits, "TIME_FOR_FAREWELLS", 0.3)


@pytest.fixture
def light_sleepers(monkeypatch):
    monkeypatch.setattr(limits, "TIME_TO_SLEEP", 1.0)


async def party(evening, *names, **choices):
    table = await phones_on(evening, **{"seated": False, "terms": SHORT, **choices})
    return table, [await Page(table).sit(name) for name in names]


async def test_phones_start_each_game_themselves_and_the_host_is_no_watcher(evening):
    table, phones = await party(evening, "Bob", "Col")
    for number in (1, 2):
        await phones[0].tap("choose", "Ready")
        await phones[1].shows("Ready: Bob. Waiting for you.")
        await phones[1].tap("choose", "Ready")
        await table.until(
            lambda n=number: table.view.history and table.view.history.opening.number == n
        )
        await asyncio.gather(*(phone.until(lambda p=phone: p.holding) for phone in phones))
        await asyncio.gather(*(phone.play_out() for phone in phones))
    assert not table.view.room.watchers


# The host's view.


async def test_the_hosts_view_runs_an_evening(evening):
    table, (bob,) = await party(evening, "Bob")
    host = hosts_view(table, sheet="menu")
    await host.shows("Start the game.*Turn time")
    await host.tap("pick", "Add a bot", text="easy")
    await host.tap("choose", "Add a bot")
    await host.tap("pick", "turn_ms", text="120 seconds")
    await table.until(lambda: table.view.room.terms.turn_ms and len(table.view.room.members) == 2)
    assert table.view.room.members[1].bot == "easy"
    await host.tap("choose", "Start the game")
    await bob.has_turn()
    await host.shows("Hurry Bob")
    await host.tap("choose", "Hurry Bob")
    await bob.shows("hurrying you")
    await host.tap("choose", "Call the game off")
    await host.shows("cannot be undone")
    await host.tap("choose", "Call it off")
    await host.shows("Remove")
    await host.tap("pick", "Remove", text="Bob")
    await host.tap("choose", "Remove")
    await bob.shows("has removed you")
    await host.tap("choose", "End the evening")
    await host.shows("End it")
    assert not table.heard(Stopped)
    await host.tap("choose", "End it")
    await table.until(lambda: table.heard(Stopped))


async def test_the_hosts_view_goes_on_without_a_seat_that_is_away(evening, light_sleepers):
    table, bob = await in_a_game(evening, rules=SHORT.rules)
    host = hosts_view(table)
    bob.sleep()
    await host.shows("Go on without Bob")
    await host.tap("choose", "Go on without Bob")
    await table.until(lambda: table.view.over)


async def test_the_hosts_view_shows_no_ones_cards_not_even_the_hosts(evening):
    table = await phones_on(evening, bots=1, terms=Terms(DealKind.OPEN, seats=2))
    await table.until(lambda: table.view.situation)
    host = hosts_view(table, sheet="menu")
    await host.shows("Hand 1")
    assert not any(suit in b"".join(host.raw).decode() for suit in "♣♦♥♠")


async def test_nothing_but_this_computer_with_the_secret_can_give_an_order(evening, monkeypatch):
    table, (bob,) = await party(evening, "Bob", bots=1)
    secret = table.view.host.hosting.view_secret
    television = Page(table, table_view=True)

    async def start_from(page, headers=None, **body):
        tap = {"id": secrets.token_hex(16), "do": "choose", "name": "Start the game"}
        sent = {"token": page.token, **tap, **body}
        async with page.session.post("/tap", json=sent, headers=headers) as response:
            return response.status

    assert await start_from(bob) == await start_from(television, table_view=True) == 204
    assert await start_from(bob, secret=bob.token) == 401
    assert await start_from(bob, {"Origin": "http://evil.example"}, secret=secret) == 403
    assert await start_from(bob, {"Host": "evil.example"}, secret=secret) == 403
    honest = server.address_of
    with monkeypatch.context() as wifi:
        wifi.setattr(
            server, "address_of", lambda one, end="": honest(one, end) if end else "192.168.0.9"
        )
        assert await start_from(bob, secret=secret) == 401
    await bob.tap("say", text="still here")
    await bob.shows("still here")
    assert table.view.board is None
    assert await start_from(bob, secret=secret) == 204
    await bob.has_turn()


async def test_the_secret_is_on_no_page_in_no_code_and_in_no_log(evening, caplog):
    caplog.set_level(logging.DEBUG)
    table, (bob,) = await party(evening, "Bob", bots=1)
    secret = table.view.host.hosting.view_secret
    pages = [bob, Page(table, table_view=True), hosts_view(table, sheet="menu")]
    table.controls.send(HostOrder.START)
    await asyncio.gather(*(page.shows("Hand 1") for page in pages))
    sent = b"".join(body for page in pages for body in page.raw).decode()
    assert len(secret) == 32
    assert secret not in sent + caplog.text + invitations.link(table.view.invitation(Route.PHONE))


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_party_asks_nothing_and_opens_the_hosts_view_but_not_for_json(start, tmp_path):
    opened = tmp_path / "opened"
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho noise; echo "$1" >> {opened}\n')
    browser.chmod(0o700)
    options = ["party", *LOOPBACK, "--phone-port", 0]
    listening = start("json", *options, env={"BROWSER": str(browser)}).next("listening")
    assert listening["host_view_url"].startswith(listening["phone_url"] + "host#")

    host = start("host", *options, "--plain", kind=Screen, env={"BROWSER": str(browser)})
    host.shows("in this computer's browser")
    host.until(lambda: opened.exists() and opened.read_text().strip())
    assert opened.read_text().strip().encode() in host.raw
    assert b"noise" not in host.raw


# The table stays up.


async def test_the_laptop_stays_awake_for_as_long_as_it_is_a_table(evening, monkeypatch):
    awake, asleep = threading.Event(), threading.Event()

    @contextmanager
    def running(on_fail):
        awake.set()
        yield
        asleep.set()

    monkeypatch.setattr("wakepy.keep.running", running)
    table = await phones_on(evening)
    assert await asyncio.to_thread(awake.wait, 30) and not asleep.is_set()
    await table.stop()
    assert asleep.is_set()


async def test_every_address_and_code_follows_the_computers(evening, monkeypatch, light_sleepers):
    """Two loopback addresses stand for the wifi's and the hotspot's."""
    monkeypatch.setattr(whereabouts, "LOOK_EVERY", 0.05)
    monkeypatch.setattr(whereabouts, "is_loopback", lambda bind: False)
    adapters(monkeypatch, ("wlan0", "127.0.0.1"))
    table, bob = await in_a_game(evening)
    television = Page(table, table_view=True)
    await television.shows("http://127.0.0.1")
    old_code = television.drawing["page"].partition("<svg")[2]

    adapters(monkeypatch, ("eth0", "127.0.0.3"), ("wlan0", "127.0.0.2"), unplugged=["127.0.0.1"])
    await television.shows("http://127.0.0.2")
    assert old_code not in television.drawing["page"]
    assert table.view.host.addresses[0][0].startswith("127.0.0.2")
    for elsewhere in ("127.0.0.1", "127.0.0.3"):
        with pytest.raises(OSError):
            await asyncio.open_connection(elsewhere, bob.port)

    bob.sleep()
    again = Page(table, host="127.0.0.2")
    await again.choose("I am Bob")
    await again.choose("I have lost it")
    await table.shows("asks for Bob's seat")
    table.controls.send(GiveSeatBack())
    await again.has_turn()
    assert again.holding == bob.holding


async def test_each_page_is_told_that_the_table_has_closed(evening):
    table, (bob,) = await party(evening, "Bob")
    pages = [bob, Page(table, table_view=True), hosts_view(table)]
    await asyncio.gather(*(page.shows("Bob") for page in pages))
    await table.stop()
    for page in pages:
        await page.until(lambda p=page: p.drawing["is_closed"])
        assert "closed" in page.text and "kept" not in page.text and "Scan" not in page.text


# Coming back.


async def test_the_first_of_two_namesakes_is_given_her_own_seat(evening, light_sleepers):
    table, (ann,) = await party(evening, "Una")
    other = Page(table)
    await other.answer("Your name", "Una")
    await other.choose("I am someone else")
    await other.shows("as Una 2")
    table.controls.send(HostOrder.START)
    await asyncio.gather(*(page.until(lambda p=page: p.holding) for page in (ann, other)))
    for page in (ann, other):
        page.sleep()
    await table.sees_away("Una 2")
    again = Page(table)
    await again.answer("Your name", "Una")
    await again.choose("I have lost it")
    await table.until(lambda: table.view.host.claims)
    table.controls.send(GiveSeatBack())
    await again.until(lambda: again.holding)
    assert again.holding == ann.holding


async def test_a_browser_that_is_the_wrong_person_can_say_so(evening):
    table, bob = await in_a_game(evening)
    fresh = await Page(table).sit("Bobb")
    await fresh.tap("choose", "Not you?")
    await fresh.answer("Your name", "Bob")
    await fresh.answer("Your code", bob.code)
    await fresh.has_turn()
    await table.shows("Bob's seat has moved to another device or window, by its code")
    await table.until(lambda: table.view.room.phones == ("Bob",))

    await fresh.tap("choose", "Not you?")
    await fresh.shows("Bob is in this game")
    await fresh.tap("choose", "I am someone else")
    await fresh.shows("I am Bob")


async def ask_for_bobs_seat(table):
    page = Page(table)
    await page.answer("Your name", "Bob")
    await page.choose("I have lost it")
    number = int((await page.shows(r"request (\d\d)"))[1])
    await table.until(lambda: [one.number for one in table.view.host.claims] == [number])
    return page, number


async def test_a_new_request_replaces_the_last_and_the_host_can_refuse(evening):
    table, _ = await in_a_game(evening)
    first, stale = await ask_for_bobs_seat(table)
    second, _ = await ask_for_bobs_seat(table)
    await first.shows("Someone else has asked for that seat since")
    table.controls.send(GiveSeatBack("Bob", stale))
    await table.shows("Name one of those who are asking")
    table.controls.send(Refuse())
    await second.shows("The host has said no")
    await table.until(lambda: not table.view.host.claims)


async def test_a_yes_that_is_too_soon_is_kept_and_the_whole_table_is_told(evening, light_sleepers):
    table, bob = await in_a_game(evening)
    col, television = await Page(table).sit("Col"), Page(table, table_view=True)
    host = hosts_view(table)
    asker, _ = await ask_for_bobs_seat(table)
    await host.choose("Give Bob's seat back")
    await host.shows("Bob is still connected")
    bob.sleep()
    await asker.has_turn()
    for page in (col, television):
        await page.shows("Bob's seat has moved to another device or window, on the host's word")


@pytest.mark.parametrize("how", ["forgotten", "resumed"])
async def test_one_who_has_gone_home_stays_there_until_she_asks(evening, monkeypatch, how):
    monkeypatch.setattr(limits, "TIME_TO_FORGET", 0.5 if how == "forgotten" else 600)
    table, (dot, bob) = await party(evening, "Dot", "Bob", bots=1)
    table.controls.send(HostOrder.START)
    await dot.until(lambda: dot.holding)
    await dot.tap("say", text="/go-home")
    await dot.until(lambda: dot.drawing["is_final"])
    if how == "resumed":
        await table.stop()
        await bob.until(lambda: bob.drawing["is_closed"])
        await table.resume(phone_port=dot.port)
        await bob.until(lambda: bob.holding)
    else:
        await asyncio.sleep(0.6)  # the pause is the point
    reloaded = Page(table, dot.token)
    await reloaded.shows("No game will deal you in until you ask")
    await bob.play_out()
    await bob.tap("choose", "Ready")
    await table.until(lambda: table.view.history and table.view.history.opening.number == 2)
    assert "Dot" not in table.view.board.names
    await reloaded.tap("join")
    reloaded.drawing["is_final"] = False
    reloaded.wake()
    await table.until(lambda: "Dot" in table.view.room.queue)


def test_standing_up_and_a_locked_phones_place_outlive_a_crash(start):
    async def evening():
        host = start("host", "party", *LOOPBACK, "--phone-port", 0, "--stay", "--bots", 1)
        port = int(host.next("listening")["phone_url"].rpartition(":")[2].strip("/"))
        wyn, dot = await Tab(port).sit("Wyn"), await Tab(port).sit("Dot")
        await wyn.tap("choose", "Sit out the next game")
        await wyn.shows("You will watch the next game")
        dot.sleep()
        host.kill()
        host = start("host", "party", "--resume", "--stay")
        await asyncio.to_thread(host.next, "table", watchers=["Wyn"], phones=["Dot", "Wyn"])
        host.send("/start")
        players = (await asyncio.to_thread(host.next, "started"))["players"]
        await asyncio.gather(wyn.close(), dot.close())
        return players

    assert sorted(asyncio.run(evening())) == ["Calum", "Dot"]


# The rest of the room.


async def test_the_evenings_page_checks_no_game_again(evening, monkeypatch):
    table, bob = await in_a_game(evening, rules=SHORT.rules)
    await bob.play_out()
    await table.until(lambda: table.view.account.games)
    monkeypatch.setattr(games, "audit", None)
    response, body = await bob.post("/evening.html")
    assert (response.status, report.SIGNATURE in body) == (200, True)


async def test_only_one_who_has_sat_or_a_listed_table_view_can_fetch_it(evening):
    table, bob = await in_a_game(evening, rules=SHORT.rules)
    await bob.play_out()
    stranger = Page(table)
    for path in ("/evening.html", "/games.zip"):
        assert (await stranger.post(path))[0].status == 403
    television = Page(table, table_view=True)
    await bob.shows("Watching: a table view at 127.0.0.1")
    assert (await television.post("/evening.html"))[0].status == 200


async def test_a_tab_from_last_week_is_told_that_this_is_a_new_table(evening):
    table = await phones_on(evening, password="secret")
    await Page(table, password="k7mq-2xrd").shows("This is a new table: scan its code")


async def test_a_latecomer_is_told_once_that_she_plays_in_the_next_game(evening):
    table, bob = await in_a_game(evening)
    col = await Page(table).sit("Col")
    await col.shows("You play in the next game")
    await bob.shows("Col has arrived, and plays in the next game")
    assert col.text.count("in the next game") == 1 and "until there is a seat" not in col.text


@pytest.mark.parametrize("name", ["localhost", "Anns-MacBook-Air.local"])
@pytest.mark.parametrize("path", ["/", "/table/", "/Table", "/host"])
async def test_the_address_opens_however_it_is_typed(evening, name, path):
    page = Page(await phones_on(evening))
    async with page.session.get(path, headers={"Host": f"{name}:{page.port}"}) as response:
        assert response.status == 200
