"""Whole games between real processes, over loopback, through --json."""

import json
import os
import signal
import stat

import pytest

from tests.support.commands import run
from tests.support.programs import LOOPBACK, OPEN_AND_BLIND, fichead

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, modes or limits")


def table(start, *arguments, **options):
    deal = [] if "--blind" in arguments else ["--open"]  # which is quicker
    host = start("host", "host", *LOOPBACK, "--name", "Mòrag", *deal, *arguments, **options)
    return host, f"127.0.0.1:{host.next('listening')['port']}"


def audit(*players):
    """Of transcripts that must be the same bytes."""
    paths = [player.transcript() for player in players]
    assert len({path.read_bytes() for path in paths}) == 1
    return json.loads(run("audit", "--json", *paths).stdout)


def private_files(program):
    return [path for kind in ("seats", "tables") for path in (program.home / kind).rglob("*")]


def test_three_players_and_a_spectator_play_and_all_that_they_were_told_is_in_the_audit(start):
    host, address = table(start, "--players", 3, "--password", "fàilte", "--rule", "Must_Cover")
    joining = ["join", address + " ", "--password", "fa\u0300ilte"]
    watcher = start("w", *joining, "--watch")
    watcher.next("seated")
    # The folders are named apart from the players, since to Windows these names are one folder.
    sams = [start("a", *joining, "--name", "Sam"), start("b", *joining, "--name", "sam ")]
    players = [host, *sams]
    report = audit(*players, watcher)
    game = report["game"]
    assert (report["verdict"], report["findings"], game["rules"]) == ("fair", [], ["must-cover"])
    assert host.events[0]["event"] == "listening"
    assert [one.all("started")[0]["seat"] for one in (host, watcher)] == [0, None]
    plays = [play for hand in game["hands"] for trick in hand["tricks"] for play in trick["plays"]]
    for one in (*players, watcher):
        assert [{"seat": e["seat"], "cards": e["cards"]} for e in one.all("played")] == plays
        assert [e["hand"] for e in one.all("verified") if e["proven"]] == [
            h["number"] for h in game["hands"]
        ]
        assert (one.all("started")[0]["players"], one.all("started")[0]["mark"]) == (
            game["players"],
            game["mark"],
        )
        assert (one.events[-1]["winners"], one.events[-1]["scores"]) == (
            game["winners"],
            game["hands"][-1]["scores"],
        )
        assert private_files(one) == []
    assert sorted(host.all("turn")[0]["hand"]) == sorted(game["hands"][0]["dealt"][0])


@pytest.mark.slow
def test_six_processes_play_a_blind_game_that_audits_as_fair(start):
    host, address = table(start, "--players", 6, "--blind", "--rule", "first-out")
    report = audit(host, *(start(f"p{n}", "join", address) for n in range(5)))
    assert (report["verdict"], report["game"]["deal"], len(report["game"]["players"])) == (
        "fair",
        "blind",
        6,
    )


def test_a_host_with_no_seat_deals_for_bots(start):
    host, _ = table(
        start, "--no-seat", "--players", 2, "--bots", 2, "--level", "Expert", "--think", 5
    )
    assert audit(host)["game"]["players"] == ["Calum", "Eilidh"]
    assert host.all("turn") == []


def test_a_refused_line_leaves_the_turn_open_and_commands_work_at_any_time(start):
    host, address = table(start, moves=0, env={"FICHEAD_DEBUG": "1"})
    guest = start("guest", "join", address, moves=0, env={"FICHEAD_DEBUG": "1"})
    guest.next("seated")
    for line, words in (
        ("/start", "Only the host"),
        ("/nope", "/help"),
        ("/say " + "x" * 5000, "longer than"),
    ):
        guest.send(line)
        assert words in guest.next("refused")["reason"]
    guest.send("/say <3")
    assert host.next("chat")["text"] == "<3"
    host.send("/start")
    first, second = (host, guest) if host.next("dealt")["dealer"] == 1 else (guest, host)
    guest.next("dealt")
    turn = first.next("turn")
    second.send("keep")
    assert second.next("refused")["reason"] == "It is not your turn."
    for line in ("zz", "low", "2 2 2 2 2", "/hint"):
        first.send(line)
        assert first.next("refused")["reason"]
    assert len(first.all("turn")) == 1
    seen = json.dumps([event for event in second.events if event["event"] != "started"])
    seen += (host.home / "fichead.log").read_text()
    assert not any(f'"{card}"' in seen for card in turn["hand"])
    assert not any(suit in seen for suit in ("♣", "♦", "♥", "♠", "\\u266", "hold"))
    second.moves = 10_000
    first.play_on(turn)
    assert audit(host, guest)["verdict"] == "fair"


def test_the_coach_is_on_against_bots(start):
    game = start("me", "play", "--bots", 1, moves=0)
    hand = game.next("turn")["hand"]
    game.send("/hint")
    moves = game.next("hint")["moves"]
    assert len(moves) > 1
    assert all(set(move["cards"]) <= set(hand) and 0 <= move["losing_hand"] <= 1 for move in moves)
    game.send("/quit")
    assert game.end() == 0


@pytest.mark.slow
def test_two_terminals_in_one_data_folder_are_two_players(start):
    host, address = table(start, "--players", 3)
    first, second = (start("host", "join", address) for _ in range(2))
    assert len(set(audit(host, first, second)["game"]["players"])) == 3
    assert len(list((host.home / "games").iterdir())) == 3


@pytest.mark.parametrize("deal", OPEN_AND_BLIND)
@pytest.mark.slow
def test_a_killed_client_gets_its_seat_and_cards_back(start, deal):
    host, address = table(start, "--players", 2, "--rule", "first-out", f"--{deal}")
    guest = start("guest", "join", address, moves=2)
    turn = guest.next("turn", left_open=True)
    guest.kill()
    host.next("table", away=[guest.all("seated")[0]["name"]])
    guest = start("guest", "join", address, moves=0)
    assert guest.next("started")["seat"] == 1
    assert guest.next("turn") == turn
    guest.play_on(turn)
    assert audit(host, guest)["findings"] == []
    assert host.all("started")[0]["deal"] == deal


@pytest.mark.parametrize("deal", OPEN_AND_BLIND)
def test_a_killed_host_resumes_with_its_bots_and_the_clients_come_back(start, deal):
    host, address = table(
        start,
        "--players",
        3,
        "--bots",
        1,
        "--password",
        "x",
        "--rule",
        "first-out",
        f"--{deal}",
        moves=3,
    )
    guest = start("guest", "join", address, "--password", "x")
    host.next("turn", left_open=True)
    for _ in range(2):
        host.kill()
        guest.next("disconnected")
        host = start("host", "host", "--resume", moves=0)
        assert f"127.0.0.1:{host.next('listening')['port']}" == address
        turn = host.next("turn")
        guest.next("started")
    host.play_on(turn)
    assert audit(host, guest)["findings"] == []
    assert private_files(host) == []
    assert host.all("started")[0]["deal"] == deal


@posix
@pytest.mark.slow
def test_a_game_against_bots_can_be_left_for_the_night(start):
    game = start("me", "play", moves=4)
    turn = game.next("turn", left_open=True)
    assert len(private_files(game)) > 3
    for path in private_files(game):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0
    game.process.send_signal(signal.SIGTERM)
    assert game.end() == 0
    game = start("me", "play", "--resume", moves=0)
    assert game.next("turn") == turn
    game.play_on(turn)
    assert audit(game)["verdict"] == "fair"
    assert start("me", "play", "--resume").end() == 3


@posix
@pytest.mark.slow
def test_a_silent_connection_shows_at_both_ends_and_the_client_keeps_trying(start):
    """Two tables, so that the two silences are waited out together."""
    first, address = table(start, "--players", 2, moves=0)
    second = start("second", "host", *LOOPBACK, "--players", 2, moves=0)
    frozen = start("frozen", "join", address, "--name", "Sleepy")
    guest = start("guest", "join", f"127.0.0.1:{second.next('listening')['port']}")
    turns = [host.next("turn") for host in (first, second)]
    for one in (frozen, second):
        one.process.send_signal(signal.SIGSTOP)
    first.next("table", away=["Sleepy"])
    guest.next("disconnected")
    for one in (frozen, second):
        one.process.send_signal(signal.SIGCONT)
    for host, turn in zip((first, second), turns, strict=True):
        host.play_on(turn)
    assert audit(first, frozen)["verdict"] == audit(second, guest)["verdict"] == "fair"


@posix
def test_when_the_disk_fills_nothing_is_sent_that_was_not_saved(start):
    import resource

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))

    host, address = table(start, "--players", 2, preexec_fn=small_disk)
    guest = start("guest", "join", address)
    assert host.end() == 3
    assert "Free some space" in host.events[-1]["reason"]
    guest.next("disconnected")
    (saved,), (sent,) = ((one.home / "games").iterdir() for one in (host, guest))
    assert sent.stat().st_size > 2000  # or the next line would hold of any file
    assert saved.read_bytes().startswith(sent.read_bytes())
    assert audit(start("host", "host", "--resume"), guest)["verdict"] == "fair"


@pytest.mark.slow
def test_a_data_folder_that_cannot_be_written_gets_a_clear_message(start, tmp_path):
    (tmp_path / "file").touch()
    host, address = table(start)
    for arguments in (["play"], ["join", address]):
        program = start("file/home", *arguments)
        assert program.end() == 3
        assert "Set FICHEAD_HOME to a folder" in program.events[-1]["reason"]
    assert host.process.poll() is None


def test_a_script_of_moves_waits_for_each_turn_and_leaves_when_it_runs_out():
    result = fichead("play", "--json", typed="keep\nlow\n")
    events = [json.loads(line)["event"] for line in result.stdout.splitlines()]
    assert (result.returncode, events.count("turn"), events.count("refused")) == (0, 3, 0)


@pytest.mark.slow
def test_the_hosts_own_seat_comes_back_after_breaking_a_limit(start):
    game = start("me", "play", moves=0)
    game.next("turn")
    game.send("\n".join(["/say hi"] * 400))
    game.next("disconnected")
    game.next("seated")
