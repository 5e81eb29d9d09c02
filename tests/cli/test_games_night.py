"""People coming and going, as real processes over loopback."""

import json
import os
import re
import subprocess

import pytest

from fichead_net.table.archive import MOST_GAMES_KEPT
from tests.support.commands import run
from tests.support.programs import COMMAND, LOOPBACK, OPEN_AND_BLIND, Screen, environment, fichead

posix = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal or job control")


def table(start, *arguments, **options):
    deal = [] if "--blind" in arguments else ["--open"]  # which is quicker
    host = start("host", "host", *LOOPBACK, "--name", "Ann", *deal, *arguments, **options)
    return host, f"127.0.0.1:{host.next('listening')['port']}"


def verdict(game_over):
    return json.loads(run("audit", "--json", game_over["transcript"]).stdout)["verdict"]


def test_a_latecomer_who_queues_plays_the_next_game_of_a_host_who_stays(start):
    host, address = table(start, "--players", 2, "--bots", 1, "--level", "easy", "--stay", moves=0)
    turn = host.next("turn")
    refused = start("col", "join", address, "--name", "Col")
    late = start("bob", "join", address, "--name", "Bob", "--queue")
    host.next("table", queue=["Bob"])
    assert refused.end() == 3
    assert late.next("started")["seat"] is None
    host.play_on(turn)
    host.next("game_over")
    late.next("game_over")
    late.send("/name Rab")
    host.next("notice", text="Bob is now called Rab.")
    host.send("/rematch")
    assert late.next("started")["players"] == ["Ann", "Rab"]
    assert verdict(late.next("game_over")) == "fair"
    assert late.end() == 0
    told = [notice["text"] for notice in late.all("notice")]
    assert "You play in the next game." in told
    assert not any("all taken" in text for text in told)
    assert 'name = "Rab"' in (late.home / "settings.toml").read_text()
    host.next("game_over")
    host.process.stdin.close()
    assert host.end() == 0
    assert len(host.all("started")) == len(host.all("game_over")) == 2


@pytest.mark.parametrize("deal", OPEN_AND_BLIND)
@pytest.mark.slow
def test_going_home_leaves_the_game_fair_even_if_the_input_ends(start, deal):
    host, address = table(start, "--players", 3, "--bots", 1, "--level", "easy", f"--{deal}")
    leaver = start("bob", "join", address, "--name", "Bob", moves=0)
    leaver.next("turn")
    leaver.send("/go-home")
    leaver.process.stdin.close()
    assert leaver.end() == 0
    assert verdict(host.next("game_over")) == "fair"
    assert host.all("started")[0]["deal"] == deal


def test_a_call_off_ends_a_program_unless_it_stays(start):
    host, address = table(start, "--players", 3, "--stay", moves=0)
    once = start("bob", "join", address, "--name", "Bob", moves=0)
    staying = start("col", "join", address, "--name", "Col", "--stay", moves=0)
    for player in (host, once, staying):
        player.next("dealt")
    host.send("/call-off")
    assert once.end() == 3
    assert [event["event"] for event in once.events[-2:]] == ["called_off", "error"]
    assert verdict(staying.next("called_off")) == "unproven"
    host.next("table", players=["Ann", "Col"])
    host.send("/start")
    assert staying.next("started")["players"] == ["Ann", "Col"]


@pytest.mark.parametrize(
    ("flags", "waits"),
    [
        ([], ["5 minutes"]),
        (["--turn-time", 9], []),
        (["--turn-time", 9, "--wait", 60], ["1 minute"]),
    ],
)
@pytest.mark.slow
def test_the_wait_is_among_the_terms_unless_a_turn_time_was_given_alone(flags, waits):
    told = fichead("play", "--json", *flags, typed="/table\n").stdout
    assert "At the table" in told
    assert re.findall("A game waits up to (.*?) for", told) == waits


@pytest.mark.slow
def test_a_blind_game_waits_only_as_long_as_it_was_told_and_says_what_is_coming(start):
    host, address = table(start, "--players", 2, "--blind", "--wait", 1)
    gone = start("bob", "join", address, "--name", "Bob", moves=0)
    gone.next("turn")
    gone.kill()
    assert host.next("folded", seat=1, hand=1)["scores"] == [0, 11]
    assert verdict(host.next("game_over")) == "unproven"
    told = "\n".join(notice["text"] for notice in host.all("notice"))
    assert re.search(r"Waiting \d+ seconds? for Bob to come back. Then Bob folds this hand", told)
    assert "type /go-on" in told


@posix
@pytest.mark.slow
def test_a_host_whose_output_is_not_read_holds_no_one_up(start, tmp_path):
    reading, writing = os.pipe()
    arguments = ["host", *LOOPBACK, "--no-seat", "--players", "2", "--json"]
    env = environment(tmp_path / "host")
    with (
        subprocess.Popen(
            [*COMMAND, *arguments], stdin=subprocess.PIPE, stdout=writing, env=env
        ) as host,
        os.fdopen(reading) as output,
    ):
        try:
            address = f"127.0.0.1:{json.loads(output.readline())['port']}"
            host.stdin.write(b"/rules\n" * 500)  # far more in answer than a pipe holds
            host.stdin.flush()
            players = [start(name, "join", address, "--name", name) for name in ("Bob", "Col")]
            assert [verdict(player.next("game_over")) for player in players] == ["fair", "fair"]
            assert host.poll() is None  # for it is still stuck, and has yet to hear of the end
        finally:
            host.kill()
            os.close(writing)


@posix
def test_a_plain_host_cannot_suspend_and_is_warned_before_closing_the_table(start):
    host = start("host", "host", *LOOPBACK, "--name", "Ann", "--plain", kind=Screen, size=(120, 40))
    address = host.shows(r"command: join (\S+)")[1]
    guest = start("bob", "join", address, "--name", "Bob")
    host.shows("Bob joined")
    host.press("\x1a").shows("suspending Fichead would stop it")
    host.press("ctrl-c").shows("Your computer is the table, for Bob too")
    assert host.press("/quit", "enter").end() == 0
    assert guest.end() == 3


@pytest.mark.slow
def test_a_call_off_that_was_missed_does_not_end_the_next_visit(start):
    host, address = table(start, "--players", 2, "--stay", moves=0)
    first = start("bob", "join", address, "--name", "Bob", moves=0)
    first.next("dealt")
    first.kill()
    host.send("/call-off")
    host.next("called_off")
    again = start("bob", "join", address, "--name", "Bob", moves=0)
    again.next("called_off")
    again.next("seated")
    host.send("/start")
    assert again.next("started")["players"] == ["Ann", "Bob"]


def test_a_host_who_goes_home_deals_until_the_game_ends(start):
    host, address = table(start, "--players", 3, "--bots", 1, "--level", "easy", moves=0)
    guest = start("bob", "join", address, "--name", "Bob")
    host.next("turn")
    host.send("/go-home")
    host.process.stdin.close()
    assert verdict(guest.next("game_over")) == "fair"
    assert host.end() == 0


@pytest.mark.slow
def test_a_damaged_file_that_is_set_aside_is_told_of(start):
    _, address = table(start, "--players", 2, moves=0)
    first = start("bob", "join", address, "--name", "Bob", moves=0)
    first.next("dealt")
    first.kill()
    next((first.home / "games").iterdir()).write_bytes(b"not a game at all" * 9)
    again = start("bob", "join", address, "--name", "Bob", moves=0)
    assert again.next("notice")["text"].endswith(".damaged")
    again.next("started")


def test_a_port_that_is_taken_is_met_with_the_flag_at_a_command_line(start):
    _, address = table(start)
    refused = fichead("host", "--bind", "127.0.0.1", "--port", address.split(":")[1])
    assert (refused.returncode, "another --port" in refused.stderr) == (3, True)
    ssh = ("--ssh", "--ssh-port", address.split(":")[1])
    refused = fichead("host", "--bind", "127.0.0.1", "--port", "0", *ssh)
    assert (refused.returncode, "another --ssh-port" in refused.stderr) == (3, True)


def test_a_saved_seat_that_the_table_does_not_know_is_kept_and_the_guest_joins_afresh(start):
    host, address = table(start, "--players", 2, "--stay", "--wait", 0.2, moves=0)
    first = start("bob", "join", address, "--name", "Bob", moves=0)
    first.next("dealt")
    first.kill()
    (secret,) = first.home.rglob("*.state")
    saved = secret.read_bytes()
    host.send("/bot easy")
    host.next("notice", text="A bot can be added once this game is over.")
    host.send("/drop Bob")
    host.moves = 10_000
    for turn in host.all("turn"):
        host.answer(turn)
    host.next("game_over")
    host.send("/bot easy")
    host.next("table", players=["Ann", "Bob", "Calum"])
    host.moves = 0
    for _ in range(MOST_GAMES_KEPT):  # for those who missed their ends
        host.send("/rematch")
        host.next("started")
        host.send("/call-off")
        host.next("called_off")
    again = start("bob", "join", address, "--name", "Bob")
    again.next("seated")
    assert secret.read_bytes() == saved
