"""The terminal as a device: one that is not the process's own, suspended, and closed."""

import asyncio
import io
import os
import shutil
import signal
import sys

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Screen as Grid
from prompt_toolkit.layout.screen import WritePosition
from prompt_toolkit.output.vt100 import Vt100_Output

from fichead_net.screen.toolkit.canvas import Canvas, Ink
from fichead_net.screen.toolkit.paint import Piece, cells, fit, glyphs, wrap
from fichead_net.screen.toolkit.terminal import Remote, Terminal
from fichead_net.screen.toolkit.theme import Palette
from fichead_net.screen.widgets.form import FormPage
from fichead_net.ui.flows.start import host_form
from tests.support.driver import Device
from tests.support.programs import LOOPBACK, Screen

posix = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
OUR_SCREEN = (b"\x1b[?1049h", b"\x1b[?1049l")  # what turns it on, and off
OUR_MOUSE = (b"\x1b[?1000h", b"\x1b[?1000l")


class Window(io.StringIO):
    encoding = "utf-8"

    def __init__(self):
        super().__init__()
        self.drawn = asyncio.Event()

    def flush(self):
        if "Password" in self.getvalue():
            self.drawn.set()


@posix
async def test_a_remote_terminal_has_its_own_keys_and_ignores_those_from_before_its_page(capsys):
    window = Window()
    output = Vt100_Output(window, lambda: Size(24, 80), enable_cpr=False)
    with create_pipe_input() as keys, create_app_session(keys, output):
        async with Terminal(Device(), Remote(keys, output, {})).opened() as terminal:

            async def fill_in():
                await window.drawn.wait()
                keys.send_text("\x1b[BBob\x1a\r")  # Ctrl-Z too, which must not stop this process

            filling = asyncio.create_task(fill_in())
            keys.send_text("\r")
            table = await terminal.ask(FormPage(host_form("Ann")))
            filling.cancel()
    assert table.name == "Bob"
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("👩\u200d🚀", "👩"),
        ("👍🏽", "👍"),
        ("❤\ufe0f", "❤ "),
        ("1\ufe0f\u20e3", "1 "),
        ("🇬🇧", "GB"),
        ("⌚\ufe0e", "?"),
        ("a\u200db", "ab"),
        ("山o\u0300", "山o\u0300"),
        ("किताब", "किताब"),
    ],
)
def test_a_name_takes_the_cells_that_were_kept_for_it_on_any_terminal(name, drawn):
    line = [*fit([Piece(name)], 8), Piece("|")]
    screen = Grid()
    canvas = Canvas(lambda *size: [line], lambda: Ink(Palette.NONE, symbols=True), print)
    canvas.write_to_screen(screen, MouseHandlers(), WritePosition(0, 0, 9, 1), "", False, None)
    row = [screen.data_buffer[0][x] for x in range(9)]
    assert "".join(cell.char for cell in row).startswith(drawn + " ")
    assert (row[8].char, sum(cell.width for cell in row)) == ("|", 9)


def is_on(screen, mode):
    on, off = mode
    return screen.raw.rfind(on) > screen.raw.rfind(off)


@posix
@pytest.mark.skipif(not shutil.which("bash"), reason="needs a shell with job control")
def test_suspending_gives_a_clean_shell_and_then_a_redrawn_game(start):
    # It stops twice, and each time the shell waits for a line before it says fg.
    script = 'set -m; "$@"; echo "shell 1: $(jobs -p)"; read; fg; echo shell 2; read; fg'
    me = start("me", "learn", kind=Screen, prefix=["bash", "-c", script, "bash"])
    me.shows("Type 7 8 9")
    pid = int(me.press("7", "\x1a").shows(r"shell 1: (\d+)")[1])
    assert not is_on(me, OUR_SCREEN) and not is_on(me, OUR_MOUSE)
    me.screen.reset()
    me.press("enter").shows("(?s)Type 7 8 9.*> 7")
    assert is_on(me, OUR_SCREEN) and is_on(me, OUR_MOUSE)

    os.kill(pid, signal.SIGTSTP)
    me.shows("shell 2")
    assert not is_on(me, OUR_SCREEN) and not is_on(me, OUR_MOUSE)
    me.screen.reset()
    me.press("enter").shows("Type 7 8 9")
    me.press(" 8").shows("> 7 8 .*swaps 2 cards")


@posix
@pytest.mark.slow
def test_closing_the_window_is_leaving_and_no_fault(start):
    me = start("me", "play", "--turn-time", 600, "--pace", 0, kind=Screen)
    me.shows("Your turn")
    me.child.ptyproc.fileobj.close()
    assert me.child.wait() == 0
    assert not (me.home / "fichead.log").exists()


@posix
@pytest.mark.parametrize(("term", "has_felt"), [("xterm-256color", True), ("linux", False)])
@pytest.mark.slow
def test_the_felt_is_laid_only_where_there_is_a_dark_enough_green(start, term, has_felt):
    me = start("me", "learn", kind=Screen, env={"TERM": term})
    me.shows("Your turn: swap")
    assert me.screen.buffer[2][40].bg == ("005f00" if has_felt else "default")


@posix
def test_the_wheel_scrolls_and_the_start_menu_moves_on_after_the_lesson(start):
    me = start("me", kind=Screen)
    me.shows("▸ Learn to play")
    me.press("enter").shows("Type 7 8 9")
    me.press("?").shows("The aim")
    me.press("\x1b[<65;9;9M").until(lambda: "The aim" not in me.text)
    me.press("\x1b[<64;9;9M").shows("The aim")
    me.press("enter").shows("Type 7 8 9")
    me.press("ctrl-c").shows("▸ Play against bots")
    me.press("up", "up", "up", "enter").shows("▸ Bell")
    me.press("esc").shows("▸ Settings")


@posix
def test_a_split_sequence_is_not_typed_at_a_real_terminal(start):
    me = start("me", "play", "--pace", 0, kind=Screen)
    me.shows("Your turn")
    for first, rest in [("hello \x1b[<64;10", ";12M"), ("\x1b[", "C"), ("\x1b]11;r", "gb\x07")]:
        me.press("tab" if "hello" in first else "", first).read(0.15)
        me.press(rest)
    me.press("all").shows("say: hello all")


@posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGQUIT", "SIGINT"])
def test_the_terminal_is_left_as_it_was_found(start, name):
    me = start("me", "learn", kind=Screen)
    me.shows("Your turn")
    me.until(lambda: b"Your turn! Fichead" in me.raw)
    me.child.kill(getattr(signal, name))
    assert me.end() == 0
    assert not is_on(me, OUR_SCREEN) and not is_on(me, OUR_MOUSE)
    for mode in (b"2004", b"1006"):
        assert not is_on(me, (b"\x1b[?%bh" % mode, b"\x1b[?%bl" % mode))
    for mode in (b"7", b"25"):  # wrapping, and the cursor
        assert not is_on(me, (b"\x1b[?%bl" % mode, b"\x1b[?%bh" % mode))
    assert me.raw.count(b"\x1b[22;0t") == me.raw.count(b"\x1b[23;0t") == 1
    assert me.raw.rfind(b"\x1b]2;") < me.raw.rfind(b"\x1b[23;0t")
    assert b"\x1b[?12l" not in me.raw


@posix
@pytest.mark.slow
def test_the_screen_goes_on_while_the_wall_clock_runs_backwards(start):
    program = "import itertools, time; time.time = itertools.count(4e9, -3600).__next__\n"
    program += "from fichead_net.__main__ import main; main()"
    me = start("me", "learn", kind=Screen, command=[sys.executable, "-c", program])
    me.shows("Type 7 8 9")
    me.press("7 8").shows("swaps 2 cards")


@posix
@pytest.mark.parametrize("name", ["கார்த்திக்", "क्षत्रिय", "น้ำ"])
def test_the_columns_after_a_name_line_up_whatever_width_the_terminal_gives_it(start, name):
    me = start("me", "host", *LOOPBACK, "--name", name, "--bots", 1, kind=Screen)
    me.shows("Calum")
    me.shows("esc menu")
    rows = [me.screen.buffer[y] for y in range(24)]
    rails = [[x for x in range(80) if row[x].data == "│"] for row in rows]
    assert len({tuple(found) for found in rails if found}) == 1


def test_a_line_is_measured_as_it_is_drawn():
    name = "கார்த்திக் " * 9
    assert cells([Piece(name)]) == sum(glyph.width for glyph in glyphs(name))
    assert cells(fit([Piece(name)], 20)) == 20
    assert max(map(cells, wrap(name, 30))) < 30
