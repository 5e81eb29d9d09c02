"""What a person is asked and told on coming to a table again, through real programs."""

import json
import os

import pytest

from tests.support.commands import run
from tests.support.programs import LOOPBACK, Screen, fichead

posix = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


def table(start, *arguments, **options):
    terms = ["--name", "Ann", "--stay", "--open", "--rule", "first-out"]
    host = start("host", "host", *LOOPBACK, *terms, *arguments, **options)
    return host, f"127.0.0.1:{host.next('listening')['port']}"


@posix
def test_a_person_is_asked_about_an_open_deal_once_an_evening_whatever_the_window(start):
    host, address = table(start, "--players", 2)
    bob = start("bob", "join", address, "--name", "Bob", "--plain", kind=Screen)
    bob.shows("Play with an open deal: type /agree")
    host.next("notice", text="Bob is being asked about the open deal.")
    bob.press("/agree", "enter").shows("Your turn")
    host.send("/call-off")
    bob.shows("called the game off")
    bob.press("/quit", "enter").end()

    bob = start("bob", "join", address, "--plain", kind=Screen)
    bob.shows("You are here as Bob")
    host.send("/start")
    bob.shows("Your turn")
    assert b"/agree" not in bob.raw


@posix
def test_a_namesake_is_asked_and_the_same_computer_is_not(start):
    host, address = table(start, "--players", 2)
    start("bob", "join", address, "--name", "Bob").transcript()
    host.next("table", away=["Bob"])

    other = start("other", "join", address, "--name", "Bob", kind=Screen)
    other.shows("(?s)Was that you.*Someone called Bob played here earlier")
    other.press("enter")
    host.next("table", players=["Ann", "Bob", "Bob 2"])

    start("bob", "join", address, "--plain", kind=Screen).shows("You are here as Bob\\.")


def test_a_watcher_who_starts_again_has_one_whole_file(start):
    host, address = table(start, "--bots", 1, moves=1)
    watching = ["join", address, "--name", "Wyn", "--watch"]
    first = start("wyn", *watching)
    first.next("seated")
    host.send("/start")
    first.next("exchanged")
    first.kill()
    again = start("wyn", *watching)
    again.next("started")
    host.play_on(host.next("turn", left_open=True))
    path = again.transcript()
    assert start("wyn", *watching).transcript() == path
    assert list(path.parent.iterdir()) == [path]
    assert json.loads(run("audit", "--json", path).stdout)["verdict"] == "fair"


def test_one_who_went_home_is_sent_the_rest_of_that_game_on_coming_back(start):
    host, address = table(start, "--players", 3, "--bots", 1)
    bob = start("bob", "join", address, "--name", "Bob", moves=0)
    bob.next("turn")
    bob.send("/go-home")
    assert bob.end() == 0
    host.next("game_over")
    early = fichead("audit", env={"FICHEAD_HOME": str(bob.home)})
    assert (early.returncode, early.stdout[:31]) == (3, "Fair for as long as you played.")

    again = start("bob", "join", address)
    again.next("seated", name="Bob")
    host.send("/start")
    assert again.next("started")["seat"] is not None
    again.transcript()
    assert len(again.all("game_over")) == 1
    report = json.loads(run("audit", "--json", again.home).stdout)
    assert (report["verdict"], len(report["games"])) == ("fair", 2)
