"""Only typing and pasting are text, however what a terminal sends is split."""

from collections import deque

import pytest
from prompt_toolkit.data_structures import Size
from prompt_toolkit.keys import Keys

from fichead_net.screen.toolkit.keyboard import Keyboard
from fichead_net.screen.toolkit.keys import Char, Edit, Key, Paste
from fichead_net.screen.toolkit.sequences import MOST_KEPT, PATIENCE, Sequences

CLICK = "a click"
MEANINGS = {
    "\x1b[A": [Key.UP],
    "\x1bOD": [Key.LEFT],
    "\x1b[1;5C": [Edit.WORD_FORWARD],
    "\x1b[5~": [Key.PAGE_UP],
    "\x1bOM": [Key.ENTER],
    "\x9b3~": [Key.DELETE],
    "\x1b[<64;10;12M": [CLICK],
    "\x1b[M#!!": [CLICK],
    "\x1b[200~q\rq\x1b[201~": [Paste("q q")],
    "\x1b[I": [],
    "\x1b[12;40R": [],
    "\x1b[?62;4;22c": [],
    "\x1b[?2026;2$y": [],
    "\x1b[57399;1u": [],
    "\x1b[8;24;80t": [],
    "\x1b[[A": [],
    "\x1b[23$": [],
    "\x1b[<0;999;1M": [],
    "\x1b]11;rgb:00/00/00\x07": [],
    "\x1b]52;c;aGk=\x1b\\": [],
    "\x1bP>|xterm(390)\x1b\\": [],
    "\x1b_Gi=1;OK\x1b\\": [],
}


def pressed_by(*pieces, pause=0.15):
    presses, waiting, keyboard = [], deque(), Keyboard()
    now = 0
    parser = Sequences(waiting.append, lambda: Size(24, 80), lambda: now)
    for piece in pieces:
        for step in (lambda piece=piece: parser.feed(piece), parser.flush):
            step()
            while waiting:
                key = waiting.popleft()
                is_click = key.key is Keys.Vt100MouseEvent
                presses.append(CLICK if is_click else keyboard.read(key, waiting))
        now += pause
    return [press for press in presses if press]


@pytest.mark.parametrize("sequence", MEANINGS)
def test_a_sequence_means_the_same_wherever_it_is_split(sequence):
    meant = [Char("a"), *MEANINGS[sequence], Char("b")]
    for at in range(2, len(sequence) + 1):
        assert pressed_by("a" + sequence[:at], sequence[at:] + "b") == meant
    assert pressed_by("a" + sequence[:2], *sequence[2:], "b") == meant


def test_a_lone_escape_answers_at_the_first_pause_and_a_late_tail_is_still_not_text():
    assert pressed_by("\x1b") == [Key.ESCAPE]
    assert pressed_by("\x1b", "[<64;10;12M") == [Key.ESCAPE, CLICK]
    assert pressed_by("\x1b", "[", "O") == [Key.ESCAPE, Char("["), Char("O")]


def test_a_chord_that_looks_like_a_beginning_does_not_eat_later_typing():
    for chord in ("\x1b[", "\x1bO", "\x1bP", "\x1b]"):
        assert pressed_by(chord, "h", pause=PATIENCE + 1) == [Char("h")]
        assert pressed_by(chord, "\r") == [Key.ENTER]
    assert pressed_by("\x1b[<64;1", "0;12M", pause=60) == [CLICK]


def test_ctrl_c_gets_past_a_paste_that_never_ends():
    assert pressed_by("\x1b[200~abc", "\x03", pause=PATIENCE + 1) == [Key.INTERRUPT]


def test_an_endless_paste_is_not_kept():
    kept = []
    parser = Sequences(kept.append, lambda: Size(24, 80))
    for piece in ("\x1b[200~", *["x" * 1000] * 100, "\x1b[20", "1~"):
        parser.feed(piece)
    assert [len(press.data) <= MOST_KEPT + 6 for press in kept] == [True]
