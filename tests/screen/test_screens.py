"""The real program on a real pseudo-terminal."""

import os
import re
import shutil
from pathlib import Path

import pytest

from tests.support.commands import run
from tests.support.programs import LOOPBACK, Screen, play_out

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
VECTORS = Path(__file__).parents[2] / "protocol" / "vectors"


@pytest.fixture
def screen(start):
    return lambda *arguments, folder="me", **options: start(
        folder, *arguments, kind=Screen, **options
    )


def test_a_host_and_two_friends_play_by_ip_and_then_a_rematch(screen):
    host = screen("host", *LOOPBACK, "--name", "Mòrag", "--password", "sesame", folder="a")
    address = host.shows(r"command: join (127.0.0.1:\d+)")[1]
    friend = screen("join", address, "--name", "Tom & Jo", folder="b")
    friend.shows("has a password")
    friend.press("wrong", "enter").shows("not the table's password")
    friend.press("sesame", "enter").shows("Tom & Jo +you")
    other = screen("join", "--password", "sesame", folder="c")
    other.shows("Address")
    other.press("nonsense address here", "enter").shows("is not an address")
    other.press("\x15", address, "enter").shows("3 of 6 seats")
    host.shows("3 of 6 seats")
    host.press("down", "down", "right", "enter").shows("Calum +expert bot")
    host.press("down", "enter").shows("Calum left")
    host.press("up", "up", "up", "up", "enter")
    friend.shows("House rule first-out")
    friend.press("<3", "enter")
    host.shows("Tom & Jo: <3")
    host.press("down", "enter")
    everyone = [host, friend, other]
    play_out(everyone)
    assert "Closing mark" not in host.text
    assert len({one.press("=").shows(r"Closing mark: (.*?) *\n")[1] for one in everyone}) == 1
    for one in everyone:
        one.press("q").shows(r"Checks: fair\.")
    paths = [next((one.home / "games").iterdir()) for one in everyone]
    assert len({path.read_bytes() for path in paths}) == 1
    assert run("audit", *paths).exit_code == 0
    host.shows("1 win this evening")
    host.press("great game, r", "enter").shows("Mòrag: great game, r")
    host.press("right", "right", "enter")
    friend.shows("hand 1 ")
    host.shows("hand 1 ")
    host.press("ctrl-c").shows("Close it now")
    assert host.press("ctrl-c").end() == 0
    assert host.raw.rindex(b"\x1b[?1049l") > host.raw.rindex(b"\x1b[?1049h")
    friend.shows("(?s)leads? the evening so far.*1st.*The host has closed the table")
    assert friend.press("enter").end() == 3


def test_the_lesson_by_typing_arrows_and_mouse(screen):
    lesson = screen("learn", "--pace", 0)
    lesson.shows("Type 7 8 9")
    lesson.press("right", "right", " ", "right", " ", "right", "up").shows(
        "> 7 8 9 .*swaps 3 cards"
    )
    lesson.press("enter").shows("Lead the queen")
    row = next(y for y, line in enumerate(lesson.text.splitlines()) if "│ Q  │" in line)
    lesson.click(lesson.text.splitlines()[row].index("Q"), row)
    lesson.shows("> Q .*leads 1 card")
    lesson.press("enter").shows("play 2 cards to cover 9 9, or your lowest, 2 3")
    assert "┆ 6  ┆" in lesson.text
    lesson.press("6k", "enter").shows("6 K doesn't cover 9 9")
    lesson.press("10 j", "enter", "enter").shows("lead the 6")  # Enter twice, and it leads next
    lesson.press("6", "enter").shows("can't cover A")
    assert "try 6" not in lesson.text
    lesson.press("?").shows("The last trick")
    lesson.press("q", "enter", "enter").shows("You choose this one")
    lesson.press("k", "enter").shows("Well played")
    lesson.shows(r"(?s)7♦.*Eilidh.*loses \+7")
    assert lesson.press("enter").end() == 0


def test_a_half_typed_move_outlasts_chat_and_resizing(screen, start):
    host = start("host", "host", *LOOPBACK, "--players", 2, "--turn-time", 600)
    me = screen("join", f"127.0.0.1:{host.next('listening')['port']}", size=(120, 40))
    me.shows("what shall we call you")
    me.press("\x15", "Ishbel", "enter")
    assert host.next("started")["players"][1] == "Ishbel"
    assert 'name = "Ishbel"' in (me.home / "settings.toml").read_text()
    me.shows(r"Your turn: swap.* (10:00|9:\d\d) left")
    assert (me.screen.title, b"\a" in re.sub(rb"\x1b\].*?\a", b"", me.raw)) == (
        "Your turn! Fichead",
        True,
    )
    picked = me.press(" ", "right", " ").shows(r"> (\w+ \w+) .*swaps 2 cards")[1]
    host.send("/say hurry up")
    me.shows(f"(?s)hurry up.*> {picked} .*swaps 2 cards")
    me.press("kee").shows("> kee")
    host.send("/say \x1b[2J<3")
    me.shows(re.escape("^[[2J<3"))
    for size in ((40, 10), (120, 40)):
        me.resize(*size)
        me.shows("(?s)Your turn: swap.*> kee")
    me.press("tab", "hello", "enter")
    assert host.next("chat", text="hello")
    me.press("p", "enter").shows("You kept every card")  # in the log beside the table


def test_the_start_screen_leads_to_a_game_and_offers_it_again_later(screen):
    me = screen(env={"NO_COLOR": "1"})
    me.shows("Learn to play")
    me.press("down", "enter").shows("Deal the cards")
    me.press("down", "left", "down", "down", "\x15", "Sìne", "enter")
    me.shows("Your turn: swap")
    assert "mark" not in me.text  # there is no one to read it to
    mark = me.press("/table", "enter").shows(r"Table mark: (.*)\.")[1]
    me.press("q").shows("Your turn: swap")
    assert {cell.fg for row in me.screen.buffer.values() for cell in row.values()} == {"default"}
    me.press("esc").shows("Back to the table")
    me.press("up", "enter", "up", "left", "esc").shows("Your turn: swap")
    me.press("esc").shows("Back to the table")
    me.press("down", "enter").shows(r"> Carry on: your game against bots")
    me.press("enter").shows("(?s)as Sìne.*Your turn: swap")
    me.press("/table", "enter").shows(mark.translate(str.maketrans("♣♦♥♠", "cdhs")))
    assert 'suits = "letters"' in (me.home / "settings.toml").read_text(encoding="utf-8")


def test_past_games_can_be_replayed_and_audited_though_some_files_are_damaged(screen, tmp_path):
    (games := tmp_path / "me" / "games").mkdir(parents=True)
    (games.parent / "settings.toml").write_text("[[[")
    (games / "old.fichead").write_text("junk")
    shutil.copy(VECTORS / "open.fichead", games)
    me = screen()
    me.shows("Your settings were not read")
    me.press(*["down"] * 5, "enter").shows("(?s)Ann, Bob and Col.*old.fichead cannot be read")
    me.press("down", "enter").shows("not a Fichead\\s+transcript")
    me.press("up", "enter").shows("Replay it")
    me.press("enter").shows("replay · hand 1 of 9")
    me.press("right").shows("swapped|kept every card")
    me.press("down").shows("hand 2 of 9")
    me.press("q").shows("Replay it")
    me.press("down", "down", "enter").shows("Fair. All 9 hands")
    me.press("q").shows("Replay it")
    me.press("down", "enter").shows("Saved as")
    assert (games / "open.html").exists()
    assert (games.parent / "settings.toml").read_text() == "[[["


def test_a_password_can_be_typed_unseen(screen, start):
    host = screen("host", *LOOPBACK, "--plain", "--password")
    host.shows("Password:")
    host.press("sesame", "enter").shows("Type your name")
    address = host.press("Ann", "enter").shows(r"(?s)here as Ann.*command: join (\S+)")[1]
    friend = screen("join", address, "--plain", "--name", "Bob", folder="friend")
    friend.shows("Type the password")
    friend.press("sesame", "enter").shows("starts when everyone is ready")
    assert b"sesame" not in host.raw + friend.raw


@pytest.mark.parametrize(("mode", "keys"), [([], ["!"]), (["--plain"], ["/hint", "enter"])])
def test_someone_who_plays_against_bots_can_ask_for_a_hint(start, mode, keys):
    screen = start("ann", "play", "--name", "Ann", "--pace", 0, *mode, kind=Screen)
    screen.shows("Your turn: swap")
    screen.press(*keys).shows("Hint: (swap|keep)")
