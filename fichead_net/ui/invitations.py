"""What the host is told about taking guests by SSH, in sentences."""

from fichead_net.orders import SshInvitation
from fichead_net.seat.view import View
from fichead_net.ui import company

ABOUT = "A friend with nothing installed can play by ssh. Your computer then holds their cards."


def invitation(view: View) -> list[str]:
    """Empty for a guest, or if SSH guests are off."""
    offered = view.ssh_invitation
    if offered is None:
        return []
    likeliest, *others = offered.commands
    lines = [f"Friends with nothing installed type: {likeliest}"]
    lines += [f"Or, if that fails: {command}" for command in others]
    if offered.password:
        lines.append(f"Their password, which is only for SSH: {offered.password}")
    lines.append(f"The first time, ssh shows them this fingerprint: {offered.fingerprint}")
    return lines


def news(before: View, view: View) -> list[str]:
    """A game's screen has room for only a line or two, and the line to type matters most."""
    offered = view.ssh_invitation
    if offered is None or before.ssh_invitation:
        return []
    if not company.game_is_on(view):
        return invitation(view)
    password = f"Their password is {offered.password}, and " if offered.password else ""
    return [f"SSH guests type: {offered.commands[0]}", f"{password}/table has the fingerprint."]


def in_brief(offered: SshInvitation) -> list[tuple[str, str]]:
    """For the lobby: each thing that a friend will need, with its label."""
    rows = [("Or, by SSH:", offered.commands[0])]
    if offered.password:
        rows.append(("SSH password:", offered.password))
    return [*rows, ("SSH fingerprint:", offered.fingerprint)]
