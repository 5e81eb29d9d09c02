"""Where a table listens, and following this computer when its address changes."""

import socket
from collections.abc import Iterable
from contextlib import ExitStack

from msgspec.structs import replace

from fichead_net.hosting.doors import Door
from fichead_net.net import adapters, sockets
from fichead_net.net.addresses import EVERYWHERE, is_loopback
from fichead_net.options import Hosting, Route

LOOK_EVERY = 2.0  # seconds

Listeners = dict[Route, socket.socket]


def listen(
    hosting: Hosting, doors: Iterable[Door], on_failure: ExitStack
) -> tuple[Listeners, Hosting]:
    """Open the table's sockets, and fill in the ports that they got. Raises NetworkError."""
    if not hosting.online:
        return {}, hosting
    sock = on_failure.enter_context(sockets.listen(hosting.bind, hosting.port))
    address, port, *_ = sock.getsockname()
    is_on_one_network = hosting.bind not in EVERYWHERE and not is_loopback(hosting.bind)
    adapter = adapters.adapter_with(address) if is_on_one_network else ""
    hosting = replace(hosting, port=port, adapter=adapter)
    listeners = {Route.NETWORK: sock}
    for door in doors:
        if hosting.get(door.route):
            sock, hosting = door.listen(hosting, door.port(hosting))
            listeners[door.route] = on_failure.enter_context(sock)
    return listeners, hosting


def still_usable(hosting: Hosting) -> str | None:
    """The table's address, or its replacement, which is never more exposed. None if neither."""
    bind = hosting.bind
    if bind in EVERYWHERE or any(map(adapters.can_bind, adapters.with_zones(bind))):
        return bind
    return "127.0.0.1" if is_loopback(bind) else adapters.successor(bind, hosting.adapter)
