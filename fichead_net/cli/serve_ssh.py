"""The way in to fichead_net/ssh, none of which is imported until SSH guests are switched on."""

import warnings

from fichead_net.hosting.doors import SshServer, SshTable


async def serve_ssh(table: SshTable) -> SshServer:
    """Raises StoreError."""
    # It warns, on the host's screen, of old ciphers that are not offered here.
    warnings.filterwarnings("ignore", module="asyncssh")
    from fichead_net.ssh.server import GuestServer

    server = GuestServer(table)
    await server.listen()
    return server
