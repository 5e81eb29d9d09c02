"""What the host is told to pass on, so that friends can come."""

from typing import TYPE_CHECKING

from fichead_net.net.addresses import EVERYWHERE, Address
from fichead_net.options import Hosting, Route
from fichead_net.orders import Invitation
from fichead_net.seat.view import View
from fichead_net.ui import company

if TYPE_CHECKING:
    import segno

ABOUT_SSH = "A friend with nothing installed can play by ssh. Your computer then holds their cards."
ABOUT_PHONES = "Friends scan a code, and play in a browser. Your computer then holds their cards."
ANY_NAME = "yourname"  # in the line that SSH guests are given
TABLE_VIEW = "/table"
HOSTS_VIEW = "/host"
NO_PHONE_YET = (
    "No phone has come yet. Each must be on this wifi, with mobile data off. A firewall, or "
    "guest wifi, can keep phones out: a phone's hotspot will do instead."
)


def how_to_join(address: str) -> str:
    """What friends do with the address, whether they start Fichead as `fichead` or by a script."""
    return f"They choose Join a table, or add to their command: join {address}"


def ssh_commands(ssh: Invitation) -> list[str]:
    """
    >>> ssh_commands(Invitation(("127.0.0.1",), 22223, password=""))
    ['ssh -p 22223 yourname@127.0.0.1']
    """
    return [f"ssh -p {ssh.port} {ANY_NAME}@{host}" for host in ssh.hosts]


def phone_addresses(phones: Invitation) -> list[str]:
    """What can be typed into a browser, the likeliest first."""
    return [f"http://{Address(host, phones.port)}" for host in phones.hosts]


def link(phones: Invitation, path: str = "/") -> str:
    """The URL for phones, with any password in its fragment, which a browser does not send.

    >>> link(Invitation(("::1",), 22224, password="k7mq-2xrd"))
    'http://[::1]:22224/#k7mq-2xrd'
    """
    address = phone_addresses(phones)[0] + path
    return f"{address}#{phones.password}" if phones.password else address


def hosts_view(hosting: Hosting) -> str:
    """The address of the host's view, which opens only on this computer. It is a secret."""
    here = "127.0.0.1" if hosting.bind in EVERYWHERE else hosting.bind.partition("%")[0]
    return f"http://{Address(here, hosting.phone_port or 0)}{HOSTS_VIEW}#{hosting.view_secret}"


def qr_code(phones: Invitation) -> "segno.QRCode":
    import segno  # slow to import

    return segno.make_qr(link(phones), error="L")


def in_full(view: View) -> list[str]:
    """How guests with nothing installed can come. Empty for anyone but the host."""
    return _phones_in_full(view) + (
        _ssh_in_full(ssh) if (ssh := view.invitation(Route.SSH)) else []
    )


def _phones_in_full(view: View) -> list[str]:
    phones = view.invitation(Route.PHONE)
    if not (phones and view.host):
        return []
    likeliest, *others = phone_addresses(phones)
    lines = [f"Friends with a phone open: {likeliest}"]
    lines += [f"Or, if that fails: {address}" for address in others]
    if phones.password:
        lines.append(f"Their password, which is only for phones: {phones.password}")
    lines.append(f"The table view, for a television: {likeliest}{TABLE_VIEW}")
    return [*lines, f"The host's view, in this computer's browser: {hosts_view(view.host.hosting)}"]


def _ssh_in_full(ssh: Invitation) -> list[str]:
    likeliest, *others = ssh_commands(ssh)
    lines = [f"Friends with nothing installed type: {likeliest}"]
    lines += [f"Or, if that fails: {command}" for command in others]
    if ssh.password:
        lines.append(f"Their password, which is only for SSH: {ssh.password}")
    lines.append(f"The first time, ssh shows them this fingerprint: {ssh.fingerprint}")
    return lines


def news(before: View, view: View) -> list[str]:
    """Lines on a phone or SSH invitation that is new or changed. In a game, SSH's is shortened."""
    is_new = view.invitation(Route.PHONE) != before.invitation(Route.PHONE)
    lines = _phones_in_full(view) if is_new else []
    ssh = view.invitation(Route.SSH)
    if ssh is None or ssh == before.invitation(Route.SSH):
        return lines
    if not company.game_is_on(view):
        return lines + _ssh_in_full(ssh)
    password = f"Their password is {ssh.password}. " if ssh.password else ""
    typed = f"SSH guests type: {ssh_commands(ssh)[0]}"
    return [*lines, typed, f"{password}For the SSH fingerprint, type /table."]


def in_brief(view: View) -> list[tuple[str, str]]:
    """For the lobby: each thing that a guest with nothing installed will need, with its label."""
    rows = phones_in_brief(phones) if (phones := view.invitation(Route.PHONE)) else []
    if ssh := view.invitation(Route.SSH):
        rows.append(("Or, by SSH:", ssh_commands(ssh)[0]))
        if ssh.password:
            rows.append(("SSH password:", ssh.password))
        rows.append(("SSH fingerprint:", ssh.fingerprint))
    return rows


def phones_in_brief(phones: Invitation) -> list[tuple[str, str]]:
    address = phone_addresses(phones)[0]
    rows = [("By phone:", address)]
    if phones.password:
        rows.append(("Phone password:", phones.password))
    return [*rows, ("Table view:", address + TABLE_VIEW)]
