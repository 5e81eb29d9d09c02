"""The data folder is deleted while a game is on."""

import os
import shutil

import pytest

from tests.support.commands import run
from tests.support.programs import LOOPBACK

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows will not delete an open file")


@pytest.fixture
def game(start):
    options = ["--open", "--players", 3, "--bots", 1, "--level", "easy", "--rule", "first-out"]
    host = start("ann", "host", *LOOPBACK, *options, "--name", "Ann")
    address = f"127.0.0.1:{host.next('listening')['port']}"
    bob = start("bob", "join", address, "--name", "Bob", moves=1)
    return host, bob, address, bob.next("turn", left_open=True)


@pytest.mark.slow
def test_it_is_noticed_said_and_saved_again(game):
    host, bob, _, turn = game
    for player in (host, bob):
        shutil.rmtree(player.home)
    bob.play_on(turn)
    copies = [host.transcript(), bob.transcript()]
    assert run("audit", *copies).exit_code == 0
    for player in (host, bob):
        assert sum("saved again" in one["text"] for one in player.all("notice")) == 1


def test_a_game_that_is_left_at_once_can_still_be_carried_on(game, start):
    host, bob, address, _ = game
    for player in (bob, host):
        shutil.rmtree(player.home)
        player.send("/quit")
        assert player.end() == 0
    host = start("ann", "host", "--resume")
    host.next("listening")
    bob = start("bob", "join", address, "--name", "Bob")
    assert run("audit", host.transcript(), bob.transcript()).exit_code == 0


@pytest.mark.slow
def test_if_it_cannot_be_saved_again_that_is_said(game):
    _, bob, _, _ = game
    shutil.rmtree(bob.home)
    bob.home.write_text("in the way")
    bob.send("/quit")
    assert bob.end() == 3
    assert "Cannot save" in bob.events[-1]["reason"]
