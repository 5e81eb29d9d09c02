"""In UTF-8 mode, which is the default from Python 3.15, the locale still says what can be shown."""

import os
import sys

import pytest

from tests.support.programs import Screen


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_latin_1_terminal_is_sent_latin_1(start):
    program = "import locale; locale.getencoding = lambda: 'ISO-8859-1'\n"
    program += "from fichead_net.__main__ import main; main()"
    me = start("me", "learn", kind=Screen, command=[sys.executable, "-c", program])
    me.shows("Type 7 8 9")
    assert "Dhà".encode("latin-1") in me.raw
    assert "─".encode() not in me.raw
