"""Carrying on when the address, or the files, are not as they were left."""

import asyncio
import os
import shutil
import socket
from pathlib import Path

import pytest
from msgspec.structs import replace

from fichead_net.cli.visits import DOORS
from fichead_net.hosting.host import Host
from fichead_net.net import sockets
from fichead_net.net.adapters import can_bind
from fichead_net.store.tables import TableFiles, saved_tables
from tests.support.commands import run
from tests.support.laptops import adapters
from tests.support.programs import Screen

FIXTURES = Path(__file__).parents[1] / "fixtures" / "1"


@pytest.fixture
def resume_from(home, monkeypatch):
    """Resumes a table that was on this address and adapter, and gives where it then listens."""
    shutil.copytree(FIXTURES / "open-table", home)
    (folder,) = saved_tables(home)
    laptop = [("eth0", "10.0.0.7"), ("wlan0", "192.168.0.4"), ("ppp0", "203.0.113.5")]
    adapters(monkeypatch, *laptop)
    ours = [ip for _, ip in laptop]
    monkeypatch.setattr("fichead_net.net.adapters.can_bind", lambda ip: ip in ours)
    listened = []

    def listen(bind, port):
        listened.append((bind, port))
        return socket.create_server(("127.0.0.1", 0))

    def resume(bind, adapter, flags=()):
        files = TableFiles.open(folder)
        files.update(replace(files.hosting, bind=bind, adapter=adapter, port=22222))
        files.close()
        host = Host.resume(folder, dict(flags), DOORS)
        assert host.hosting.bind == listened[0][0]  # which is where the invitation comes from
        asyncio.run(host.stop())
        return listened[0]

    monkeypatch.setattr(sockets, "listen", listen)
    return resume


@pytest.mark.parametrize(
    ("saved", "adapter", "used"),
    [
        ("192.168.0.4", "wlan0", "192.168.0.4"),
        ("192.168.0.3", "wlan0", "192.168.0.4"),
        ("", "", ""),
        ("::1", "", "127.0.0.1"),
    ],
)
def test_an_address_that_has_gone_is_replaced_by_its_adapters_new_one(
    resume_from, saved, adapter, used
):
    assert resume_from(saved, adapter) == (used, 22222)


@pytest.mark.parametrize("adapter", ["", "wlan1", "ppp0"], ids=["not saved", "gone", "now public"])
def test_a_resumed_table_stops_rather_than_listen_more_widely(resume_from, adapter):
    with pytest.raises(sockets.NetworkError, match=r"only on 192\.168\.0\.3.*--bind"):
        resume_from("192.168.0.3", adapter)
    flags = {"bind": "10.0.0.7", "port": 0}
    assert resume_from("192.168.0.3", adapter, flags=flags) == ("10.0.0.7", 0)


def test_an_address_is_ours_if_the_system_lets_us_bind_to_it(monkeypatch):
    def refuse(sock, address):
        raise OSError("Cannot assign requested address")

    assert can_bind("127.0.0.1")
    monkeypatch.setattr(socket.socket, "bind", refuse)
    assert not can_bind("127.0.0.1")


def test_a_game_finishes_fair_though_both_data_folders_are_a_mess(start, tmp_path):
    for fixture in ("open-table", "blind-table"):
        shutil.copytree(FIXTURES / fixture, tmp_path / "table", dirs_exist_ok=True)
    (tmp_path / "table" / "tables" / "aaf6a3168c78722e" / "host.state").write_bytes(b"")
    (game,) = (tmp_path / "table" / "games").glob("*-9299c242-host.fichead")
    game.with_stem(f"{game.stem} (1)").write_bytes(game.read_bytes()[:2000])
    shutil.copytree(FIXTURES / "open-seat", tmp_path / "seat")
    (copy,) = (tmp_path / "seat" / "games").iterdir()
    copy.write_bytes(b"garbage" * 100)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    host = start("table", "host", "--resume", "--bind", "127.0.0.1", "--port", port)
    host.next("listening")
    guest = start("seat", "join", f"127.0.0.1:{port}", "--name", "Iain")
    assert host.transcript() == game
    assert guest.transcript().read_bytes() == game.read_bytes()
    assert run("audit", game).exit_code == 0
    assert "passed over" in host.errors
    assert [path.read_bytes() for path in copy.parent.glob("*.damaged")] == [b"garbage" * 100]


def test_a_table_that_has_lost_its_journal_is_refused_before_it_listens(start, tmp_path):
    shutil.copytree(FIXTURES / "open-table", tmp_path / "table")
    (folder,) = saved_tables(tmp_path / "table")
    (folder / "table.state").unlink()
    host = start("table", "host", "--resume", "--bind", "127.0.0.1")
    assert host.end() == 3
    assert [event["event"] for event in host.events] == ["error"]
    assert "table.state is missing" in host.events[0]["reason"]


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_the_way_out_of_a_damaged_game_works_on_the_start_screen(start, tmp_path):
    shutil.copytree(FIXTURES / "open-table", tmp_path / "me")
    (folder,) = saved_tables(tmp_path / "me")
    (folder / "table.state").write_bytes(b"")
    me = start("me", kind=Screen)
    me.shows(r"table\.state\s+is\s+damaged")
    me.press("up", "up", "enter").shows("hosted: cannot be carried on")
    me.press("enter").shows("Keep it")
    me.press("enter").shows(r"table\.state")
    assert folder.exists()
    me.press("enter").shows("Keep it")
    me.press("down", "enter").shows("Learn to play")
    assert not folder.exists()
    assert "damaged" not in me.text
