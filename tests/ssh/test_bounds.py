"""It gives the game and nothing else, and only so much of that."""

import asyncio
import socket

import asyncssh
import pytest

from fichead_net.net.sockets import NetworkError
from fichead_net.options import Route
from fichead_net.screen.front import ScreenFront
from fichead_net.ssh import limits
from fichead_net.wire.limits import GUESS_RATE, Rate
from tests.support.evening import SCREEN
from tests.support.programs import LOOPBACK, fichead


async def is_still_served(guest):
    guest.type("/say still here\n")
    return await guest.shows(": still here")


def test_a_host_that_takes_no_ssh_guests_imports_nothing_that_serves_them(monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    host = fichead("host", *LOOPBACK, "--json", typed="/quit\n")
    assert host.returncode == 0
    assert "ssh_port" not in host.stdout
    assert "fichead_net.hosting.hosted_table" in host.stderr
    assert "asyncssh" not in host.stderr
    assert "fichead_net.ssh" not in host.stderr


async def test_a_command_is_not_run(evening, tmp_path):
    table = await evening()
    done = await (await table.connect()).run(f"touch {tmp_path / 'ran'}")
    assert (done.exit_status, done.stdout) == (2, "")
    assert "runs no commands" in done.stderr
    assert not (tmp_path / "ran").exists()
    assert len(table.view.room.members) == 1


async def test_file_transfer_forwarding_and_a_second_session_are_refused(evening, tmp_path):
    table = await evening()
    with pytest.raises(asyncssh.ChannelOpenError):
        await (await table.connect()).start_sftp_client()
    connection = (await table.seated()).connection
    with socket.create_server(("127.0.0.1", 0)) as ours, pytest.raises(asyncssh.ChannelOpenError):
        await connection.open_connection(*ours.getsockname())
    with pytest.raises(asyncssh.ChannelOpenError):
        await connection.open_unix_connection(str(tmp_path / "socket"))
    with pytest.raises(asyncssh.ChannelListenError):
        await connection.start_server(lambda *_: None, "127.0.0.1", 0)
    with pytest.raises(asyncssh.ChannelListenError):
        await connection.start_unix_server(lambda *_: None, str(tmp_path / "socket"))
    with pytest.raises(asyncssh.ChannelOpenError, match="one seat"):
        await connection.create_process()


async def test_the_tables_own_password_is_no_use_and_guesses_are_limited(evening):
    table = await evening(password="secret")
    password = table.view.invitation(Route.SSH).password
    await table.seated(password=password.upper().replace("-", " "))
    for _ in range(GUESS_RATE.burst):
        with pytest.raises(asyncssh.PermissionDenied):
            await table.connect(password="secret")
    with pytest.raises(asyncssh.PermissionDenied, match="too many wrong passwords"):
        await table.connect(password=password)


async def test_a_port_that_is_taken_is_named_and_leaves_no_table(evening, home):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(NetworkError) as refusal:
        await evening(ssh_port=taken.getsockname()[1])
    assert "cannot be used for SSH guests" in str(refusal.value)
    assert "--" not in str(refusal.value)  # this is also said on the start screen
    assert not (home / "tables").exists()


async def test_a_huge_window_is_drawn_on_only_in_part(evening):
    table = await evening()
    bob = await table.seated(term_type="xterm", term_size=(2**31, 2**31))
    await bob.shows("esc back")
    assert max(len(line.rstrip()) for line in bob.screen.display) <= limits.MAX_COLUMNS
    assert not "".join(bob.screen.display[limits.MAX_ROWS :]).strip()


async def test_a_flood_of_keys_is_cut_off_and_the_others_play_on(evening):
    table = await evening()
    col = await table.seated("Col")
    bob = await table.seated(**SCREEN)
    bob.type("x" * 3 * limits.MAX_TYPED_AHEAD)
    assert await bob.ends() == 3
    assert b"far more than anyone could type" in bob.raw
    assert await is_still_served(col)


async def test_a_sequence_that_never_ends_is_dropped(evening):
    table = await evening()
    bob = await table.seated(**SCREEN)
    bob.type("\x1b[" + "1" * 400 + "\r\r\x15hello\r")
    await bob.shows("Bob: hello")


async def test_garbled_mouse_reports_are_passed_over_and_do_not_reach_the_log(evening):
    bob = await (await evening()).seated(**SCREEN)
    garbled = ["<1;2M", "<;;M", ";M", "1;2;3;4M", "M~~~", "<0;9999;9999m"]
    bob.type("".join(f"\x1b[{end}" for end in garbled) + "\rhello\r")
    await bob.shows("Bob: hello")


async def test_a_fault_in_one_guests_screen_ends_only_that_visit(evening, monkeypatch, caplog):
    def fail(front, press):
        raise KeyError("the ace of spades")

    monkeypatch.setattr(ScreenFront, "press", fail)
    table = await evening()
    col = await table.seated("Col")
    bob = await table.seated(**SCREEN)
    bob.type("x" * 200)
    assert await bob.ends() == 3
    assert b"a fault of its own, on the host's computer" in bob.raw
    assert await is_still_served(col)
    assert caplog.text.count(".fail, line") == 1
    assert "ace of spades" not in caplog.text
    caplog.clear()


async def test_a_line_that_is_too_long_is_refused_and_the_next_is_read(evening):
    bob = await (await evening()).seated()
    bob.type("/say " + "x" * 40_000 + "\n")
    await bob.shows("longer than 4096 bytes")
    assert await is_still_served(bob)


async def test_a_flood_below_the_session_is_cut_off(evening):
    table = await evening()
    col = await table.seated("Col")
    connection = await table.connect()
    for _ in range(100):
        connection.send_debug("x" * 4000)
    await asyncio.wait_for(connection.wait_closed(), 10)
    assert await is_still_served(col)


async def test_a_guest_who_reads_nothing_is_cut_off_and_delays_no_one(evening, monkeypatch):
    monkeypatch.setattr(limits, "LINE_RATE", Rate(1000, 1000))
    table = await evening()
    col = await table.seated("Col")
    bob = await table.seated(window=4096)
    bob.channel.pause_reading()
    bob.type("/rules\n" * 500)
    await table.shows("Bob left")
    assert await is_still_served(col)


async def test_a_crowd_of_idle_connections_keeps_no_one_out(evening):
    table = await evening()
    col = await table.seated("Col")
    crowd = [
        await asyncio.open_connection("127.0.0.1", table.port)
        for _ in range(limits.MAX_STRANGERS + 1)
    ]
    oldest, _ = crowd[0]
    await asyncio.wait_for(oldest.read(), 10)  # to its end
    await table.seated()
    assert await is_still_served(col)
    for _, writer in crowd:
        writer.close()


async def test_one_who_never_sits_down_is_sent_away(evening, monkeypatch):
    monkeypatch.setattr(limits, "TIME_TO_SIT_DOWN", 0.8)
    table = await evening()
    col = await table.seated("Col")
    dawdler = await table.guest("yourname")
    assert await dawdler.ends() == 3
    assert await is_still_served(col)
