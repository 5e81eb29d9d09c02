"""Listening and connecting, on loopback. What only Windows or macOS would do is mocked."""

import asyncio
import errno
import signal
import socket
import threading

import pytest

from fichead_net.net import event_loop, sockets
from fichead_net.net.addresses import Address
from fichead_net.net.channel import Channel
from fichead_net.net.tls import client_context
from tests.support.laptops import adapters
from tests.support.programs import PATIENCE


@pytest.mark.parametrize(
    ("error", "platform", "words"),
    [
        (ConnectionRefusedError(), "linux", "No table at 192.168.0.3:22222. Check the address"),
        (TimeoutError(), "win32", "firewall may be blocking Fichead, or you may be on guest wifi"),
        (OSError(errno.EHOSTUNREACH, ""), "darwin", "Local Network"),
        (OSError(errno.EHOSTUNREACH, ""), "linux", "on the host's network"),
        (socket.gaierror(), "linux", "No computer called"),
    ],
)
def test_each_way_of_failing_to_connect_has_its_own_advice(error, platform, words):
    assert words in sockets.advice(Address("192.168.0.3"), error, platform)


def test_a_busy_default_port_gives_way_to_the_next_but_one_asked_for_does_not():
    with sockets.listen("127.0.0.1", 0) as first:
        busy = first.getsockname()[1]
        with sockets.listen("127.0.0.1", None, usual=busy) as second:
            assert busy < second.getsockname()[1] < busy + sockets.SPARE_PORTS
        with pytest.raises(sockets.PortError, match=f"Port {busy} is in use.*start screen"):
            sockets.listen("127.0.0.1", busy)


def test_a_table_opens_even_if_every_usual_port_is_reserved(monkeypatch):
    create_server = socket.create_server

    def reserving(address, **options):
        if address[1]:
            raise PermissionError(errno.EACCES, "reserved")
        return create_server(address, **options)

    monkeypatch.setattr(socket, "create_server", reserving)
    with sockets.listen("127.0.0.1", None) as listener:
        assert listener.getsockname()[1]
    with pytest.raises(sockets.PortError, match="Port 22222 is not allowed"):
        sockets.listen("127.0.0.1", 22222)


@pytest.fixture
def link_local(monkeypatch):
    """A laptop that has fe80::a on adapter 7, and like Linux wants to be told the adapter."""

    def create_server(address, **options):
        if tuple(address[3:]) != (7,):
            raise OSError(errno.EINVAL, "Invalid argument")
        return "listening"

    adapters(monkeypatch, ("wlan0", ("fe80::b", 0, 2)), ("eth0", ("fe80::a", 0, 7)))
    monkeypatch.setattr(socket, "create_server", create_server)


@pytest.mark.parametrize("bind", ["fe80::a%7", "fe80::a"])
def test_a_table_may_listen_on_a_link_local_address(link_local, bind):
    assert sockets.listen(bind, 5) == "listening"


def test_an_address_that_is_not_ours_has_a_way_out_from_the_screen_too(link_local):
    with pytest.raises(sockets.BindError, match=r"not an address of this.*start screen"):
        sockets.listen("fe80::a%2", 5)


def test_no_flag_is_blamed_when_none_was_given(link_local):
    with pytest.raises(sockets.NetworkError, match="will not let Fichead listen") as error:
        sockets.listen("", 5)
    assert "--" not in str(error.value)


async def test_a_guest_tries_each_adapter_for_a_link_local_table(link_local, monkeypatch):
    tried = []

    def create_connection(address, timeout):
        tried.append(address[0])
        if address[0].endswith("%7"):
            raise ConnectionRefusedError
        raise TimeoutError

    monkeypatch.setattr(socket, "create_connection", create_connection)
    with pytest.raises(sockets.NetworkError, match="No table at"):
        await sockets.connect(Address("fe80::c"))
    assert tried == ["fe80::c%2", "fe80::c%7"]


class Unheeding:
    def __getattr__(self, name):
        return lambda *arguments: None


async def open_channel(listener):
    connected = await sockets.connect(Address(*listener.getsockname()))
    channel = Channel(client_context(), Unheeding())
    await asyncio.get_running_loop().create_connection(lambda: channel, sock=connected)
    return connected, channel


async def test_a_move_is_sent_without_delay():
    with sockets.listen("127.0.0.1", 0) as listener:
        connected, channel = await open_channel(listener)
        assert connected.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
        channel.close()
        await channel.gone


async def test_a_connection_that_is_reset_at_once_just_closes_on_macos(monkeypatch):
    def refuse(*arguments):
        raise OSError(errno.EINVAL, "Invalid argument")

    with sockets.listen("127.0.0.1", 0) as listener:
        monkeypatch.setattr(socket.socket, "setsockopt", refuse)
        _, channel = await open_channel(listener)
        listener.accept()[0].close()
        await asyncio.wait_for(channel.gone, PATIENCE)


def test_a_table_still_listens_after_an_accept_has_failed(monkeypatch):
    failures = [OSError(errno.EINVAL, "The specified network name is no longer available")]
    accept = socket.socket.accept

    def flaky(listener):
        if failures:
            raise failures.pop()
        return accept(listener)

    async def host_and_join():
        loop = asyncio.get_running_loop()
        assert isinstance(loop, asyncio.SelectorEventLoop)  # the proactor accepts by other means
        loop.set_exception_handler(lambda *_: None)
        monkeypatch.setattr(socket.socket, "accept", flaky)
        listener = sockets.listen("127.0.0.1", 0)
        async with await asyncio.start_server(lambda _, guest: guest.close(), sock=listener):
            reader, writer = await asyncio.open_connection(*listener.getsockname())
            assert await asyncio.wait_for(reader.read(), PATIENCE) == b""
            writer.close()

    event_loop.run(host_and_join())
    assert not failures


def test_a_signal_wakes_a_loop_that_is_idle():
    async def idle():
        loop = asyncio.get_running_loop()
        signalled = asyncio.Event()
        gave_up = loop.call_later(PATIENCE, signalled.set)
        signal.signal(signal.SIGINT, lambda *_: loop.call_soon_threadsafe(signalled.set))
        # As on Windows, it is another thread that takes the signal.
        threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
        await signalled.wait()
        assert loop.time() < gave_up.when() - 1

    before = signal.getsignal(signal.SIGINT)
    try:
        event_loop.run(idle())
    finally:
        signal.signal(signal.SIGINT, before)
