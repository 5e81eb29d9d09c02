"""Listening and connecting, and what to tell people when either fails."""

import asyncio
import errno
import socket
import sys
import threading
from concurrent.futures import Future

from fichead_net.net.addresses import DEFAULT_PORT, Address
from fichead_net.text import as_text

TIME_TO_CONNECT = 7.0
SPARE_PORTS = 20


class NetworkError(Exception):
    """The message is for the user."""


def listen(bind: str, port: int | None) -> socket.socket:
    """With no port, the default one or the next that is free."""
    ports = range(DEFAULT_PORT, DEFAULT_PORT + SPARE_PORTS) if port is None else [port]
    for each in ports:
        try:
            return _listen(bind, each)
        except (OSError, UnicodeError, TypeError) as error:
            code = error.errno if isinstance(error, OSError) else None
            if code not in (errno.EADDRINUSE, errno.EACCES):
                raise NetworkError(
                    f"Cannot listen on {as_text(bind)}: it is not an address of this computer. "
                    "Leave out --bind to use them all."
                ) from None
    why = "is in use, perhaps by another table" if code == errno.EADDRINUSE else "is not allowed"
    raise NetworkError(f"Port {ports[0]} {why}. Close what is using it, or choose another --port.")


def _listen(bind: str, port: int) -> socket.socket:
    # One socket for both families, so that port 0 gives one port.
    both = not bind and socket.has_dualstack_ipv6()
    family = socket.AF_INET6 if both or ":" in bind else socket.AF_INET
    return socket.create_server((bind, port), family=family, dualstack_ipv6=both, backlog=256)


async def connect(address: Address) -> socket.socket:
    # In a thread that nothing waits for at exit, since a name can take long to look up.
    result: Future[socket.socket] = Future()

    def work() -> None:
        if result.set_running_or_notify_cancel():
            try:
                where = address.host, address.port
                result.set_result(socket.create_connection(where, TIME_TO_CONNECT / 2))
            except (OSError, UnicodeError) as error:
                result.set_exception(NetworkError(advice(address, error)))

    threading.Thread(target=work, daemon=True).start()
    try:
        return await asyncio.wait_for(asyncio.wrap_future(result), TIME_TO_CONNECT)
    except TimeoutError as error:
        raise NetworkError(advice(address, error)) from None


def advice(address: Address, error: Exception, platform: str = sys.platform) -> str:
    check = "Check the address on the host's screen."
    if isinstance(error, ConnectionRefusedError):
        return f"No table at {address}. {check}"
    if isinstance(error, socket.gaierror | UnicodeError):
        return f"No computer called {address.host} was found. {check}"
    if isinstance(error, TimeoutError):
        return (
            f"{address} did not answer. The host's firewall may be blocking Fichead, "
            "or you may be on guest wifi, which keeps devices apart."
        )
    if platform == "darwin" and isinstance(error, OSError) and error.errno == errno.EHOSTUNREACH:
        return (
            f"macOS would not reach {address}. Allow your terminal in System Settings, "
            "Privacy & Security, Local Network."
        )
    return f"Cannot reach {address}. Make sure that you are on the host's network. {check}"
