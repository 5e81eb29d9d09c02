"""Nothing that an SSH guest can type reaches the host's files, terminal or others' cards."""

import shutil
import string
import sys
from pathlib import Path

import pytest

from fichead_net.ssh import limits
from fichead_net.ui.actions import LocalAction
from fichead_net.ui.commands import COMMANDS
from fichead_net.wire.limits import Rate
from fichead_net.wire.messages import Terms
from tests.support.evening import SCREEN, holding, in_a_game

PAST_GAME = Path(__file__).parents[1] / "fixtures" / "1" / "open.fichead"  # Iain played in it
NO_REVIEW = "A review needs Fichead on your own computer."
AT_THE_START = {"games", "tables", "ssh-key.state"}  # the host's own doing, which shows that we see

_watching = []


def _note_file(event, arguments):
    if _watching and event in ("open", "os.listdir", "os.scandir"):
        _watching[0].append(str(arguments[0]))


@pytest.fixture(scope="module")
def audit_hook():
    sys.addaudithook(_note_file)  # Python has no way to remove one


@pytest.fixture
def touched(home, audit_hook, monkeypatch):
    """Gives what has been opened or listed, by any thread, in a data folder that has a past."""
    (home / "games").mkdir(parents=True)
    shutil.copy(PAST_GAME, home / "games" / "2026-01-01-2000-9299c242-host.fichead")
    (home / "settings.toml").write_text('format = 1\nname = "Iain"\n')
    (home / "fichead.log").write_text("Iain\n")
    monkeypatch.setattr(limits, "LINE_RATE", Rate(1000, 1000))
    monkeypatch.setattr(limits, "BATCH_RATE", Rate(1000, 1000))
    paths = []
    _watching.append(paths)

    def touched():
        ours = [Path(path) for path in paths if path.startswith(str(home))]
        paths.clear()
        return {(path.relative_to(home).parts or ["."])[0] for path in ours}

    yield touched
    _watching.clear()


def every_command():
    """But those that leave, and with the words of the command line's own that a guest might try."""
    names = [
        one.name for one in COMMANDS if one.name != "go-home" and one.means is not LocalAction.LEAVE
    ]
    return [f"/{name}" for name in [*names, "record", "practice", "replay", "audit", "settings"]]


async def test_no_command_in_plain_mode_opens_a_file_of_the_hosts(evening, touched, capfd):
    _, bob = await in_a_game(evening)
    await bob.play_out()
    assert touched() >= AT_THE_START
    assert "/review" not in bob.text
    bob.type("\n".join([*every_command(), "/say that is all", ""]))
    await bob.shows("Bob: that is all")
    assert NO_REVIEW in bob.text
    assert "Iain" not in bob.text
    assert touched() <= {"tables"}  # where the table notes who wants a seat
    assert capfd.readouterr() == ("", "")


async def test_no_command_key_or_menu_on_the_screen_opens_one(evening, touched, capfd):
    table = await evening(bots=1, seated=False, terms=Terms(seats=2))
    bob = await table.seated(**SCREEN)
    bob.type("\r")
    await bob.shows("Your turn: swap")
    bob.type("/resign\r\x1b[B\r")
    await bob.shows("game over")
    assert touched() >= AT_THE_START
    assert "review" not in bob.text

    bob.type("%")
    await bob.shows(NO_REVIEW)
    bob.type("\x1b")
    await bob.shows("Settings")
    assert not any(word in bob.text for word in ("Review", "Past games", "Practice", "Record"))
    bob.type("\x1b[A\r\x1b[A\x1b[C")
    await bob.shows("symbols")
    bob.type("\x03")
    for typed in [*string.punctuation, *(f"{command}\r" for command in every_command())]:
        bob.type(f"{typed}\x15\r")  # which clears the line, or closes the page that has opened
    bob.type("that is all\r")
    await bob.shows("Bob: that is all")
    assert b"Iain" not in bob.raw
    assert touched() <= {"tables"}
    assert capfd.readouterr() == ("", "")


async def test_each_guest_is_shown_only_their_own_cards(evening):
    table = await evening(seated=False, terms=Terms(seats=2))
    players = [await table.seated(name) for name in ("Bob", "Col")]
    watcher = await table.seated("Dot")
    await table.until(lambda: table.view.board and table.view.board.hand_number)
    for guest in [*players, watcher]:
        await guest.shows("dealt 7 cards each")
        guest.type("/hand\n")
        await guest.shows("You hold")
    assert holding(players[0]) != holding(players[1])
    assert holding(watcher) == "You hold nothing."
