"""An SSH guest at the table: an ordinary seat, honestly labelled, that can be taken back."""

import asyncio
import re
import stat
import sys

import asyncssh
import pytest

from fichead_net.hosting import guests
from fichead_net.options import Route
from fichead_net.orders import ChangeOption, GiveSeatBack, HostOrder, LiftBar, Remove
from fichead_net.rules.house import HouseRule
from fichead_net.store.disk import StoreError
from fichead_net.store.journal import Journal
from fichead_net.text import tidy_name
from fichead_net.transcript.entries import DealKind
from fichead_net.wire.messages import Terms
from tests.support.evening import SCREEN, holding, in_a_game
from tests.support.recording import audit_bytes


async def after_a_drop(evening, **terms):
    table, bob = await in_a_game(evening, **terms)
    bob.connection.abort()
    await table.sees_away("Bob")
    return table, bob


async def test_a_guest_with_no_terminal_plays_a_whole_game_on_the_hosts_word(evening, home):
    _, bob = await in_a_game(evening)
    await bob.play_out()
    assert bob.text.count("you are trusting the host") == 1
    assert "The host's computer says that the deal of hand 1 was fair." in bob.text
    assert "is checked" not in bob.text
    assert home.name not in bob.text.replace("go-home", "")
    assert "saved in" not in bob.text
    bob.type("/quit\n")
    assert await bob.ends() == 0
    assert "To come back" not in bob.text


async def test_a_terminal_gets_the_screen_with_chat_resizing_and_the_mouse(evening):
    table = await evening()
    morag = await table.seated("Mòrag", **SCREEN)
    await morag.shows("Got it")
    row = next(number for number, line in enumerate(morag.screen.display, 1) if "Got it" in line)
    morag.type(f"\x1b[<0;5;{row}M\x1b[<0;5;{row}m")
    await morag.shows("say:")
    morag.type("halò\r")
    await morag.shows("Mòrag: halò")
    assert "Mòrag  you, SSH" in morag.text
    morag.screen.resize(30, 120)
    morag.channel.change_terminal_size(120, 30)
    await morag.shows("(?m)^ Fichead.{90,}seats taken")


async def test_a_guests_settings_are_not_the_hosts(evening, home):
    table = await evening()
    bob = await table.seated(**SCREEN)
    bob.type("\r")
    await bob.shows("say:")
    bob.type("\x1b")
    await bob.shows("Settings")
    bob.type("\x1b[A\r\x1b[A\x1b[C")
    await bob.shows("symbols")
    assert not (home / "settings.toml").exists()


async def test_a_guest_whose_locale_is_not_utf_8_is_sent_none(evening):
    table = await evening()
    bob = await table.seated(env={"LANG": "C"}, **SCREEN)
    assert bob.raw.isascii()


async def test_a_guest_has_no_hosts_powers_and_is_not_shown_the_password(evening):
    table = await evening(password="secret")
    password = table.view.invitation(Route.SSH).password
    bob = await table.seated(password=password)
    bob.type("/start\n/remove Ann\n/ssh\n/admit\n/table\n/say done\n")
    await bob.shows("Bob: done")
    assert bob.text.count("Only the host can do that.") == 4
    assert password not in bob.text
    assert [member.host for member in table.view.room.members] == [True, False]


async def test_a_name_that_was_copied_from_the_lobby_is_asked_for(evening):
    table = await evening()
    guest = await table.guest("yourname")
    await guest.shows("What should the others call you")
    guest.type(f"{'x' * 25}\nIain\n")
    await guest.shows("24 characters(.|\n)*You are here as Iain")


@pytest.mark.parametrize("deal", DealKind)
async def test_the_code_takes_a_seat_back_and_the_name_alone_does_not(evening, deal):
    table, before = await after_a_drop(evening, deal=deal)
    bob = await table.guest("bob")
    bob.type("12\n")
    await bob.shows("That is not the code")
    assert "You hold" not in bob.text
    bob.type(f" {before.code.replace(' ', '-')} \n")
    await bob.shows("Your turn: swap")
    assert holding(bob) == holding(before)


async def test_one_who_comes_back_by_the_lobbys_own_line_is_offered_the_seat(evening):
    table, before = await after_a_drop(evening)
    plain = await table.guest("yourname")
    await plain.shows("I am Bob")
    bob = await table.guest("yourname", **SCREEN)
    await bob.shows("I am Bob")
    bob.type("\x1b[B\r")
    await bob.shows("Bob has a seat here")
    bob.type(f"{before.code}\r")
    await bob.shows("Your turn: swap")


async def test_guessing_at_a_code_is_limited(evening):
    table, before = await after_a_drop(evening)
    bob = await table.guest()
    bob.type("111 111\n" * 8 + f"{before.code}\n")
    await bob.shows("too many wrong codes")
    assert "You hold" not in bob.text


async def test_the_host_can_let_in_one_who_has_lost_the_code(evening):
    table, before = await after_a_drop(evening)
    bob = await table.guest()
    bob.type("host\n")
    await table.shows("Someone at 127.0.0.1 asks for Bob's seat")
    table.controls.send(GiveSeatBack("bob"))
    await bob.shows("Your turn: swap")
    assert holding(bob) == holding(before)
    await table.until(lambda: not table.view.host.claims)
    code = (await bob.shows(r"code is (\d{3} \d{3})"))[1]
    finder = await table.guest()
    finder.type(f"{before.code}\n")
    await finder.shows("That is not the code")
    finder.type(f"{code}\n")
    await finder.shows("Your turn: swap")


@pytest.mark.parametrize("crash", [False, True])
async def test_a_guests_blind_seat_runs_on_without_them_and_is_never_folded(evening, home, crash):
    table, before = await after_a_drop(evening, deal=DealKind.BLIND, rules=(HouseRule.FIRST_OUT,))
    if crash:
        await table.stop()
        await table.resume()
    await table.until(lambda: table.view.awaited)
    table.controls.send(HostOrder.GO_ON)
    await table.until(lambda: table.view.over)
    (transcript,) = (home / "games").iterdir()
    checked = audit_bytes(transcript.read_bytes())
    assert (checked.verdict, checked.board.hosts_guests) == ("fair", [1])
    bob = await table.guest()
    bob.type(f"{before.code}\n")
    await bob.shows("Closing mark")


async def test_a_blind_guest_who_goes_home_and_closes_the_window_keeps_no_one_waiting(evening):
    table, bob = await in_a_game(evening, deal=DealKind.BLIND)
    table.controls.send(HostOrder.PAUSE)
    bob.type("/go-home\n")
    await table.until(lambda: table.view.board.leaving)
    bob.connection.abort()
    await table.sees_away("Bob")
    table.controls.send(HostOrder.PAUSE)
    await table.until(lambda: table.view.over)
    assert not table.view.board.on_trust


@pytest.mark.parametrize("password", ["", "sesame"])
async def test_one_who_is_not_near_gets_in_only_where_there_is_a_password(
    evening, monkeypatch, password
):
    monkeypatch.setattr("fichead_net.ssh.server.is_near", lambda address: False)
    table = await evening(password=password)
    if password:
        await table.seated(password=table.view.invitation(Route.SSH).password)
        return
    with pytest.raises(asyncssh.PermissionDenied):
        await table.connect(password="")
    await table.shows("Someone at 127.0.0.1 was turned away.*a password would let them in")


async def test_the_host_cannot_give_away_the_seat_of_one_who_is_here(evening):
    table, _ = await in_a_game(evening)
    impostor = await table.guest()
    impostor.type("host\n")
    await table.shows("asks for Bob's seat")
    table.controls.send(GiveSeatBack())
    await table.shows("Bob is still connected")
    assert "You hold" not in impostor.text


async def test_the_code_replaces_a_window_that_is_still_open(evening):
    table, before = await in_a_game(evening)
    bob = await table.guest()
    bob.type(f"{before.code}\n")
    await bob.shows("Your turn: swap")
    assert await before.ends() == 3
    assert "taken back from another window" in before.text


async def test_someone_else_of_the_same_name_gets_a_number_and_waits_for_a_seat(evening):
    table, _ = await in_a_game(evening)
    other = await table.guest()
    other.type("new\n")
    await other.shows("as Bob 2(.|\n)*You play in the next game")
    assert "You hold" not in other.text


async def test_leaving_a_game_gives_the_code_and_going_home_does_not(evening):
    table, before = await in_a_game(evening)
    before.type("/quit\n")
    assert await before.ends() == 0
    assert before.text.endswith(f"give your code: {before.code}.\n")
    bob = await table.guest()
    bob.type(f"{before.code}\n/go-home\n")
    assert await bob.ends() == 0
    assert "Safe home.\n" in bob.text
    assert "give your code" not in bob.text


async def test_a_guest_who_is_removed_stays_out_until_allowed(evening):
    table = await evening()
    bob = await table.seated()
    table.controls.send(Remove("Bob"))
    assert await bob.ends() == 3
    again = await table.guest()
    await again.shows("The host has removed you")
    await again.ends()
    table.controls.send(LiftBar("Bob"))
    await table.shows("Bob may join again")
    await table.seated()


async def test_guests_are_told_when_the_table_closes_and_nothing_of_them_is_left(evening, home):
    table = await evening()
    bob = await table.seated(**SCREEN)
    await table.stop()
    assert await bob.ends() == 3
    after_the_screen = bob.raw.rpartition(b"\x1b[?1049l")[2]
    assert b"The host has closed the table." in after_the_screen
    assert not list((home / "tables").iterdir())


async def test_the_host_switches_ssh_on_and_off_but_not_under_a_player(evening):
    table = await evening(ssh=False)
    assert table.view.invitation(Route.SSH) is None
    table.controls.send(ChangeOption("ssh"))
    await table.until(lambda: table.view.invitation(Route.SSH))
    bob = await table.seated()
    table.controls.send(HostOrder.START)
    await table.until(lambda: table.view.board)
    table.controls.send(ChangeOption("ssh"))
    await table.shows("Wait until the game is over")
    table.controls.send(HostOrder.CALL_OFF)
    await table.until(lambda: table.view.board is None)
    table.controls.send(ChangeOption("ssh"))
    await bob.shows("stopped taking SSH guests")
    await table.until(
        lambda: len(table.view.room.members) == 1 and not table.view.invitation(Route.SSH)
    )


async def test_the_host_key_is_private_and_outlasts_the_evening(evening, home):
    first = await evening()
    shown = first.view.invitation(Route.SSH).fingerprint
    await first.stop()
    connection = await (await evening()).connect()
    assert connection.get_server_host_key().get_fingerprint() == shown
    if sys.platform != "win32":
        assert stat.S_IMODE((home / "ssh-key.state").stat().st_mode) == 0o600


async def test_a_damaged_host_key_is_reported_and_not_replaced(evening, home):
    home.mkdir()
    (home / "ssh-key.state").write_bytes(b"nonsense")
    with pytest.raises(StoreError, match=r"ssh-key\.state is damaged"):
        await evening()
    assert (home / "ssh-key.state").read_bytes() == b"nonsense"


async def test_only_the_host_is_told_which_file_could_not_be_saved(evening, monkeypatch):
    add = Journal.add

    def fail_for_guests(journal, note, **options):
        if journal.path.name.startswith("ssh-seat"):
            raise StoreError(f"Cannot save to {journal.path}.")
        add(journal, note, **options)

    monkeypatch.setattr(Journal, "add", fail_for_guests)
    table = await evening(terms=Terms(seats=2))
    bob = await table.guest()
    assert await bob.ends() == 3
    await table.shows(r"Cannot save to .*ssh-seat-1\.state")
    assert "The host has been told why" in bob.text
    assert ".state" not in bob.text


async def test_only_so_many_may_sit_down(evening, monkeypatch):
    monkeypatch.setattr(guests, "MAX_SEATED", 1)
    table = await evening()
    await table.seated()
    col = await table.guest("Col")
    assert await col.ends() == 3
    assert "all the 1 guests" in col.text


async def test_only_wrong_codes_count(evening):
    table, bob = await in_a_game(evening)
    for _ in range(10):
        again = await table.guest()
        again.type(f"{bob.code}\n")
        await again.shows("Your turn: swap")


async def test_a_seats_holder_gets_in_however_many_guests_are_on(evening, monkeypatch):
    table, before = await after_a_drop(evening)
    monkeypatch.setattr(guests, "MAX_SEATED", 1)
    await table.seated("Col")
    bob = await table.guest()
    bob.type(f"{before.code}\n")
    await bob.shows("Your turn: swap")


async def test_the_result_stays_on_the_terminal_of_one_who_leaves(evening):
    _, bob = await in_a_game(evening)
    await bob.play_out()
    bob.type("/quit\n")
    assert await bob.ends() == 0
    assert re.search(
        r"(?s)so far.\n1st: .*Standings: .*Your games: .*you saw: Fair\. .*has the report",
        bob.text,
    )


@pytest.mark.parametrize("name", ["Bob 🎉", "علي 2 b", "می\u200cنا", "Ｂｏｂ", "கார்த்திக்"])
async def test_a_name_that_works_by_join_works_by_ssh(evening, name):
    table = await evening()
    await table.seated(name)
    await table.until(lambda: table.view.room.ssh == (tidy_name(name),))


async def test_a_dumb_terminal_with_a_pty_gets_plain_mode_with_echo(evening):
    bob = await (await evening()).seated(term_type="dumb")
    bob.type("/say helo\x7f\x1b[Dlo\r")
    await bob.shows("Bob: hello\r\n")
    assert "/say helo\b \blo\r\n" in bob.text
    bob.type("\x03")
    assert await bob.ends() == 0


async def test_a_failed_login_is_logged_with_its_address_and_reason(evening, caplog):
    table = await evening(password="secret")
    with pytest.raises(asyncssh.PermissionDenied):
        await table.connect(password="hunter2")
    await table.stop()
    assert "login from 127.0.0.1 failed: it gave a wrong password" in caplog.text
    assert "hunter2" not in caplog.text


async def test_a_report_of_the_wheel_in_two_parts_is_not_typed(evening):
    bob = await (await evening()).seated(**SCREEN)
    bob.type("\rhello \x1b[<64;10")
    await bob.shows("say: hello")
    await asyncio.sleep(0.15)  # the pause is the point
    bob.type(";12Mall\r")
    await bob.shows("Bob: hello all")
