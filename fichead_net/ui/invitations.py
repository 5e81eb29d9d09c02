"""What the host is told to pass on, so that friends can come."""

from fichead_net.options import Route
from fichead_net.orders import Invitation
from fichead_net.seat.view import View
from fichead_net.ui import company

ABOUT_SSH = "A friend with nothing installed can play by ssh. Your computer then holds their cards."
ANY_NAME = "yourname"  # in the line that SSH guests are given


def how_to_join(address: str) -> str:
    """What friends do with the address, whether they start Fichead as `fichead` or by a script."""
    return f"They choose Join a table, or add to their command: join {address}"


def ssh_commands(ssh: Invitation) -> list[str]:
    """
    >>> ssh_commands(Invitation(("127.0.0.1",), 22223, password=""))
    ['ssh -p 22223 yourname@127.0.0.1']
    """
    return [f"ssh -p {ssh.port} {ANY_NAME}@{host}" for host in ssh.hosts]


def in_full(view: View) -> list[str]:
    """How guests with nothing installed can come. Empty for anyone but the host."""
    return _ssh_in_full(ssh) if (ssh := view.invitation(Route.SSH)) else []


def _ssh_in_full(ssh: Invitation) -> list[str]:
    likeliest, *others = ssh_commands(ssh)
    lines = [f"Friends with nothing installed type: {likeliest}"]
    lines += [f"Or, if that fails: {command}" for command in others]
    if ssh.password:
        lines.append(f"Their password, which is only for SSH: {ssh.password}")
    lines.append(f"The first time, ssh shows them this fingerprint: {ssh.fingerprint}")
    return lines


def news(before: View, view: View) -> list[str]:
    """A way in that has just been opened. In a game there is room for only a line or two."""
    ssh = view.invitation(Route.SSH)
    if ssh is None or before.invitation(Route.SSH):
        return []
    if not company.game_is_on(view):
        return _ssh_in_full(ssh)
    password = f"Their password is {ssh.password}, and " if ssh.password else ""
    return [f"SSH guests type: {ssh_commands(ssh)[0]}", f"{password}/table has the fingerprint."]


def in_brief(view: View) -> list[tuple[str, str]]:
    """For the lobby: each thing that a guest with nothing installed will need, with its label."""
    ssh = view.invitation(Route.SSH)
    if ssh is None:
        return []
    rows = [("Or, by SSH:", ssh_commands(ssh)[0])]
    if ssh.password:
        rows.append(("SSH password:", ssh.password))
    return [*rows, ("SSH fingerprint:", ssh.fingerprint)]
