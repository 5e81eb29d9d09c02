"""What a host can and cannot do with the unaltered program, and no flags."""

import json
import shutil

import pytest

from tests.support.commands import run
from tests.support.programs import LOOPBACK, fichead

TOLD = "Open deal: the host's computer knows everyone's cards."


def table(start, *arguments, guest_moves=0):
    """Ann hosts, and Bob joins."""
    host = start("host", "host", *LOOPBACK, "--name", "Ann", "--players", 2, *arguments)
    address = f"127.0.0.1:{host.next('listening')['port']}"
    return host, start("bob", "join", address, "--name", "Bob", moves=guest_moves)


def audit(path):
    result = run("audit", "--json", path)
    return result.exit_code, json.loads(result.stdout)


@pytest.mark.parametrize(("flags", "is_shown"), [([], False), (["--open"], True)])
@pytest.mark.slow
def test_a_host_who_resumes_a_copy_of_the_table_cannot_read_a_guests_live_hand(
    start, tmp_path, flags, is_shown
):
    host, bob = table(start, "--wait", 0.2, "--rule", "first-out", *flags)
    hand = bob.next("turn")["hand"]
    host.kill()
    shutil.copytree(host.home, tmp_path / "copy", ignore=shutil.ignore_patterns("*.lock"))
    copy = start("copy", "host", "--resume", "--port", 0)
    copy.next("started")
    copy.send("/go-on")
    _, report = audit(copy.transcript())
    dealt = [sorted(cards) for one in report["game"]["hands"] for cards in one["dealt"]]
    assert (sorted(hand) in dealt) == is_shown
    assert [one["hand"] for one in copy.all("folded")] == ([] if is_shown else [1])


@pytest.mark.parametrize("flags", [[], ["--open"]])
@pytest.mark.slow
def test_a_host_who_cuts_a_guest_off_drops_her_and_wins_gets_no_fair_verdict(start, flags):
    host, bob = table(start, "--wait", 0.2, *flags)
    bob.next("turn")
    bob.kill()
    host.next("table", away=["Bob"])
    host.send("/drop Bob")
    path = host.transcript()
    code, report = audit(path)
    assert (code, report["verdict"], report["on_trust"][0]["seat"]) == (3, "unproven", 1)
    first_lines = " ".join(run("audit", path).stdout.partition("\n\n")[0].split())
    assert first_lines.startswith("No check failed.")
    assert "The table acted for Bob: it " in first_lines


@pytest.mark.parametrize(
    ("flags", "deal"), [([], "blind"), (["--blind"], "blind"), (["--open"], "open")]
)
@pytest.mark.slow
def test_host_deals_blind_and_a_guest_is_told_before_the_start_if_not(start, flags, deal):
    _, bob = table(start, *flags)
    started = bob.next("started")
    before = bob.events[: bob.events.index(started)]
    assert started["deal"] == deal
    assert ({"event": "notice", "text": TOLD} in before) == (deal == "open")


def test_play_deals_open_and_the_two_flags_cannot_both_be_given(start):
    assert start("me", "play", moves=0).next("started")["deal"] == "open"
    assert "either --blind or --open" in fichead("play", "--blind", "--open").stderr


def test_blind_always_means_blind_and_open_is_the_way_back(start):
    host = start("host", "host", *LOOPBACK, "--bots", 1, "--stay", moves=0)
    host.next("table")
    for typed, deal in [("/blind", "blind"), ("/open", "open"), ("/blind", "blind")]:
        for line in (typed, "/start"):
            host.send(line)
        assert host.next("started")["deal"] == deal
        host.send("/call-off")
        host.next("called_off")


def test_an_audits_page_replaces_only_an_earlier_one(tmp_path):
    game = "protocol/vectors/open.fichead"
    notes = tmp_path / "notes.txt"
    notes.write_text("milk, eggs")
    refused = run("audit", game, "--html", notes)
    assert (refused.exit_code, notes.read_text()) == (2, "milk, eggs")
    assert "left alone" in refused.stderr
    page = tmp_path / "page.html"
    for name, verdict in [("open", "Fair"), ("rough", "No check failed")]:
        run("audit", f"protocol/vectors/{name}.fichead", "--html", page)
        assert f"<h1>{verdict}</h1>" in page.read_text(encoding="utf-8")
