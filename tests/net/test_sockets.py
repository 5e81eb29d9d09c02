"""A real host, and connections that do not behave."""

import asyncio
import os
import signal
import socket
import ssl
import threading
from contextlib import ExitStack, suppress
from queue import SimpleQueue

import pytest

from fichead_net.net import sockets, tls
from fichead_net.net.addresses import Address
from fichead_net.net.channel import Channel
from fichead_net.net.remote_seat import TableConnection
from fichead_net.transcript.codec import encode
from fichead_net.wire import limits
from fichead_net.wire import messages as wire
from fichead_net.wire.frames import Framer, frame
from tests.support.programs import LOOPBACK, PATIENCE

HELLO = frame(encode(wire.Hello(wire.VERSION)))


def dial(port, secure=True):
    sock = socket.create_connection(("127.0.0.1", port), PATIENCE)
    return tls.client_context().wrap_socket(sock) if secure else sock


def last_word(sock):
    framer, heard = Framer(limits.MAX_FRAME_DOWN), []
    with suppress(OSError):
        while data := sock.recv(65536):
            heard += filter(None, framer.feed(data))
    return wire.read_down(heard[-1]).reason


@pytest.fixture
def game(start):
    """A host waiting on its own turn, with one guest."""
    host = start("host", "host", *LOOPBACK, "--players", 2, moves=0)
    port = host.next("listening")["port"]
    guest = start("guest", "join", f"127.0.0.1:{port}")
    return host, port, guest, host.next("turn")


def test_bad_frames_end_only_their_own_connections(game):
    host, port, guest, turn = game
    for data, words in [
        ((2**31).to_bytes(4), "over the limit of 4096"),
        (HELLO + frame(b"\xc1\xc1"), "could not be read"),
        (frame(b"") * 500, "heartbeats too fast"),
        (
            HELLO + frame(encode(wire.Join("Eve", True))) + frame(encode(wire.More())) * 500,
            "too fast",
        ),
    ]:
        with dial(port) as sock:
            sock.sendall(data)
            assert words in last_word(sock)
    with dial(port, secure=False) as browser, suppress(ConnectionError):
        browser.sendall(b"GET / HTTP/1.1\r\n\r\n")
        assert b"HTTP" not in browser.recv(100)
    old = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    old.check_hostname, old.verify_mode, old.maximum_version = (
        False,
        ssl.CERT_NONE,
        ssl.TLSVersion.TLSv1_2,
    )
    with dial(port, secure=False) as sock, pytest.raises(OSError):
        old.wrap_socket(sock)
    host.play_on(turn)
    assert host.transcript().read_bytes() == guest.transcript().read_bytes()


@pytest.mark.slow
def test_a_game_plays_on_and_a_player_rejoins_among_200_bad_connections(game, start):
    host, port, guest, turn = game
    guest.kill()
    with ExitStack() as crowd:
        for number in range(200):
            with suppress(OSError):
                sock = crowd.enter_context(dial(port, secure=number % 2))
                sock.sendall([b"", b"", b"\x16\x03\x01\x10", HELLO + b"\0\0\x0f\0junk"][number % 4])
        guest = start("guest", "join", f"127.0.0.1:{port}")
        guest.next("started")
        host.play_on(turn)
        assert host.transcript().read_bytes() == guest.transcript().read_bytes()


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.slow
def test_the_host_can_quit_with_idle_sending_and_frozen_clients(game, start):
    host, port, guest, _ = game
    frozen = start("frozen", "join", f"127.0.0.1:{port}", "--watch")
    frozen.next("started")
    frozen.process.send_signal(signal.SIGSTOP)
    with dial(port, secure=False), dial(port) as sending:
        sending.sendall(HELLO + b"\0\0")
        host.send("/quit")
        assert host.end() == 0
        assert "closed the table" in last_word(sending)
    frozen.process.send_signal(signal.SIGCONT)
    assert guest.end() == 3
    assert "The game is saved" in guest.events[-1]["reason"]


@pytest.mark.slow
def test_a_second_host_on_a_busy_port_leaves_the_first_unharmed(game, start):
    host, port, guest, turn = game
    second = start("host", "host", "--bind", "127.0.0.1", "--port", port)
    assert (second.end(), len(second.events)) == (3, 1)
    assert f"Port {port} is in use" in second.events[0]["reason"]
    host.play_on(turn)
    assert host.transcript().read_bytes() == guest.transcript().read_bytes()


def test_a_client_will_not_take_a_new_table_for_its_old_one(game, start):
    host, port, guest, _ = game
    host.kill()
    start("other", "host", "--bind", "127.0.0.1", "--port", port)
    assert guest.end() == 3
    assert "a different table" in guest.events[-1]["reason"]


@pytest.fixture
def relay(tmp_path):
    """Passes every byte between a guest and a table, under a certificate of its own."""
    context = tls.server_context(tls.new_certificate()[0], tmp_path)

    async def pump(reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()

    async def serve(port, ready):
        async def relay_one(reader, writer):
            far = await asyncio.open_connection("127.0.0.1", port, ssl=tls.client_context())
            await asyncio.gather(pump(reader, far[1]), pump(far[0], writer))
            done.set()

        done = asyncio.Event()
        async with await asyncio.start_server(relay_one, "127.0.0.1", 0, ssl=context) as server:
            ready(server.sockets[0].getsockname()[1])
            await asyncio.wait_for(done.wait(), PATIENCE)

    def open_to(port):
        ports = SimpleQueue()
        threading.Thread(target=asyncio.run, args=[serve(port, ports.put)], daemon=True).start()
        return f"127.0.0.1:{ports.get(timeout=PATIENCE)}"

    return open_to


def test_a_relay_gets_nowhere_with_a_password(start, relay):
    host = start("host", "host", *LOOPBACK, "--players", 2, "--password", "sesame")
    guest = start("guest", "join", relay(host.next("listening")["port"]), "--password", "sesame")
    assert guest.end() == 3
    assert [event["event"] for event in guest.events] == ["error"]
    assert all(len(event["players"]) == 1 for event in host.all("table"))


def test_without_a_password_a_relay_is_caught_by_the_opening_record(start, relay):
    host = start("host", "host", *LOOPBACK, "--players", 2)
    guest = start("guest", "join", relay(host.next("listening")["port"]))
    assert guest.end() == 1
    assert "another table's game" in guest.events[-1]["reason"]
    assert host.all("started") == []


def not_a_table(reader, writer):
    writer.write(b"HTTP/1.1 400 Bad Request\r\n")
    writer.close()


async def test_a_port_that_refuses_never_answers_or_speaks_something_else(monkeypatch):
    monkeypatch.setattr("fichead_net.net.remote_seat.TIME_TO_SECURE", 0.2)
    with socket.socket() as closed, socket.create_server(("127.0.0.1", 0)) as silent:
        closed.bind(("127.0.0.1", 0))
        web = await asyncio.start_server(not_a_table, "127.0.0.1", 0)
        for sock, words in (
            (closed, "No table at"),
            (silent, "firewall"),
            (web.sockets[0], "not a Fichead table"),
        ):
            with pytest.raises(sockets.NetworkError, match=words):
                await TableConnection().dial(Address(*sock.getsockname()))
        web.close()


async def test_the_queue_for_a_client_that_stops_reading_is_bounded(tmp_path):
    loop, line = asyncio.get_running_loop(), TableConnection()
    context = tls.server_context(tls.new_certificate()[0], tmp_path)
    async with await loop.create_server(lambda: Channel(context, line), "127.0.0.1", 0) as server:
        with await asyncio.to_thread(dial, server.sockets[0].getsockname()[1]):
            await line._secured
            most = 0
            for _ in range(1000):
                line.channel.send(bytes(50_000))
                most = max(most, line.channel._transport.get_write_buffer_size())
            await asyncio.wait_for(line.channel.gone, 1)
    assert limits.MAX_QUEUE / 2 < most <= limits.MAX_QUEUE


@pytest.mark.slow
def test_closing_tls_ends_the_connection_whatever_follows(game):
    with dial(game[1]) as sock:
        sock.sendall(HELLO + frame(encode(wire.Join("Eve", True))))
        game[0].next("table", watchers=["Eve"])
        with socket.socket(fileno=socket.dup(sock.fileno())) as raw, pytest.raises(OSError):
            with suppress(OSError):
                sock.unwrap()
            raw.settimeout(PATIENCE)
            for _ in range(1000):
                raw.sendall(bytes(50_000))
    game[0].next("table", watchers=[])


async def test_a_write_that_tls_refuses_cuts_only_that_connection(tmp_path):
    """As when the other end stops half way through a change of keys."""

    def refuse(data):
        raise ssl.SSLWantReadError

    loop, line = asyncio.get_running_loop(), TableConnection()
    context = tls.server_context(tls.new_certificate()[0], tmp_path)
    async with await loop.create_server(lambda: Channel(context, line), "127.0.0.1", 0) as server:
        with await asyncio.to_thread(dial, server.sockets[0].getsockname()[1]):
            await line._secured
            line.channel._tls.write = refuse
            line.channel.send(b"goodbye")
            await asyncio.wait([line.channel.gone], timeout=1)
            assert line.channel.gone.done()
