"""Other computers' network adapters, as mocks."""

from types import SimpleNamespace


def adapters(monkeypatch, *found, unplugged=(), prefix=24):
    """Each is a name and an address, in ifaddr's form."""
    listed = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, network_prefix=prefix)])
        for name, ip in found
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: listed)
    monkeypatch.setattr("fichead_net.net.adapters.can_bind", lambda ip: ip not in unplugged)
