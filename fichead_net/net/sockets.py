"""Listening and connecting, and what to tell people when either fails."""

import asyncio
import errno
import socket
import sys

from fichead_net.net.adapters import with_zones
from fichead_net.net.addresses import DEFAULT_PORT, Address
from fichead_net.text import as_text
from fichead_net.threads import in_daemon_thread

TIME_TO_CONNECT = 7.0  # seconds
SPARE_PORTS = 20
BACKLOG = 256


class NetworkError(Exception):
    """A socket could not listen or connect. The message is for the user."""


class PortError(NetworkError):
    """That port cannot be listened on, though another might."""


class BindError(NetworkError):
    """That address is not one of this computer's, or is no longer."""


def listen(bind: str, port: int | None, usual: int = DEFAULT_PORT) -> socket.socket:
    """Open a listening socket.

    With no port, the usual one or the next that is free. An empty `bind` is every address.
    """
    if port is not None:
        return _listen_on_port(bind, port)
    for spare in range(usual, usual + SPARE_PORTS):
        try:
            return _listen_on_port(bind, spare)
        except PortError:
            continue
    # Windows can reserve a whole range of ports for its virtual machines.
    return _listen_on_port(bind, 0)


def _listen_on_port(bind: str, port: int) -> socket.socket:
    for host in with_zones(bind):
        try:
            return _open_listener(host, port)
        except PermissionError:
            raise _port_error(port, "is not allowed on this computer") from None
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise _port_error(port, "is in use, perhaps by another table") from None
            if not bind:
                raise NetworkError(
                    f"This computer will not let Fichead listen for friends: {error.strerror}. "
                    "Check its network and its firewall, then try again."
                ) from None
        except (ValueError, TypeError):  # text that cannot even be looked up
            break
    raise BindError(
        f"Cannot listen on {as_text(bind)}: it is not an address of this computer. "
        "Connect to that network and try again. Or use every address: choose Host a table on "
        "the start screen."
    )


def _port_error(port: int, why: str) -> PortError:
    return PortError(
        f"Port {port} {why}. Close whatever has it and try again. Or use another: choose Host a "
        "table on the start screen, which finds a free one."
    )


def _open_listener(host: str, port: int) -> socket.socket:
    if not host and socket.has_dualstack_ipv6():
        # One socket for both families, so that port 0 gives one port.
        return socket.create_server(
            ("", port), family=socket.AF_INET6, dualstack_ipv6=True, backlog=BACKLOG
        )
    if ":" in host:
        # Looked up first, since binding to (host, port) would drop the zone of fe80::1%en0.
        *_, where = socket.getaddrinfo(host, port, socket.AF_INET6, socket.SOCK_STREAM)[0]
        return socket.create_server(where, family=socket.AF_INET6, backlog=BACKLOG)
    return socket.create_server((host, port), backlog=BACKLOG)


async def connect(address: Address) -> socket.socket:
    """Raises NetworkError."""
    try:
        async with asyncio.timeout(TIME_TO_CONNECT):
            # A name can take long to look up, and leaving the program must not wait for that.
            return await in_daemon_thread(lambda: _connect(address))
    except (OSError, UnicodeError) as error:
        raise NetworkError(advice(address, error)) from None


def _connect(address: Address) -> socket.socket:
    *earlier, last = with_zones(address.host)
    for host in earlier:
        try:
            return _open_connection(host, address.port)
        except ConnectionRefusedError:
            raise  # the computer answered, so this was the right adapter
        except OSError:
            continue
    return _open_connection(last, address.port)


def _open_connection(host: str, port: int) -> socket.socket:
    # Half the time, since a name often has two addresses, which are tried in turn.
    connected = socket.create_connection((host, port), TIME_TO_CONNECT / 2)
    # asyncio sets TCP_NODELAY, unguarded, on a socket whose protocol is given as TCP. On macOS
    # that raises if the connection has just been reset. So give none, and let Channel set it.
    return socket.socket(connected.family, connected.type, 0, connected.detach())


def advice(address: Address, error: Exception, platform: str = sys.platform) -> str:
    """The likeliest reason why connecting failed, and what to try."""
    check = "Check the address on the host's screen."
    match error:
        case ConnectionRefusedError():
            return f"No table at {address}. {check}"
        case socket.gaierror() | UnicodeError():
            return f"No computer called {address.host} was found. {check}"
        case TimeoutError():
            return (
                f"{address} did not answer. The host's firewall may be blocking Fichead, "
                "or you may be on guest wifi, which keeps devices apart."
            )
        case OSError(errno=errno.EHOSTUNREACH) if platform == "darwin":
            return (
                f"macOS would not reach {address}. Allow your terminal in System Settings, "
                "Privacy & Security, Local Network."
            )
    return f"Cannot reach {address}. Make sure that you are on the host's network. {check}"
