"""Names that people could take for each other."""

import subprocess
import sys

import pytest

from fichead_net.text import MAX_NAME, distinct_name, look_alike, name_key, told_apart
from tests.sim.world import World
from tests.support.recording import audit_bytes

CYRILLIC_ANN = "\N{CYRILLIC CAPITAL LETTER A}nn"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ann", CYRILLIC_ANN),
        ("Bob", "\N{CYRILLIC CAPITAL LETTER VE}ob"),
        ("Iain", "\N{CYRILLIC CAPITAL LETTER BYELORUSSIAN-UKRAINIAN I}ain"),
        ("Mòrag", "M\N{GREEK SMALL LETTER OMICRON}\N{COMBINING GRAVE ACCENT}rag"),
        ("Zoë", "Zo\N{CYRILLIC SMALL LETTER IO}"),
        ("Ann", "Ａｎｎ"),
        ("Ann", "Ann\N{HANGUL FILLER}"),
        ("Ann", "A\N{COMBINING GRAPHEME JOINER}nn\N{VARIATION SELECTOR-16}"),
        ("Вера", "вера"),
    ],
)
def test_names_that_look_the_same_have_one_key(one, other):
    assert name_key(one) == name_key(other)
    assert distinct_name(other, [one]) == f"{other} 2"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ned", "\N{GREEK CAPITAL LETTER NU}ed"),
        ("Eve", "E\N{GREEK SMALL LETTER NU}e"),
        ("Col", "Co\N{CYRILLIC CAPITAL LETTER BYELORUSSIAN-UKRAINIAN I}"),
        ("Col", "Co\N{HEBREW PUNCTUATION PASEQ}"),
        ("Пётр", "\N{GREEK CAPITAL LETTER PI}ётр"),
    ],
)
def test_names_with_the_same_shape_look_alike(one, other):
    assert look_alike(one, other)
    assert look_alike(other, one)


def test_ordinary_names_are_left_alone():
    names = ("Ian", "lan", "Mòrag", "Morag", "Анна", "Anna", "Вера", "Нина", "李明", "علي", "Νίκος")
    assert told_apart(names) == names


def test_a_numbered_name_still_fits():
    name = "A" * MAX_NAME
    assert distinct_name(name, [name]) == "A" * (MAX_NAME - 3) + " 2"


def test_a_name_cannot_pose_as_one_that_was_told_apart():
    assert len(set(map(name_key, told_apart(["Ann", CYRILLIC_ANN, "Ann (seat 0)"])))) == 3


def test_a_table_numbers_a_look_alike():
    world = World(1, seats=2)
    world.wait(1)
    world.add(CYRILLIC_ANN)
    assert audit_bytes(world.play_out().host.transcript).board.names == ("Ann", f"{CYRILLIC_ANN} 2")


def test_latin_names_never_load_the_list_of_look_alikes():
    code = (
        "import sys; from fichead_net.text import told_apart;"
        "told_apart(['Ann', 'M\\xf2rag', 'Fran\\xe7ois']);"
        "print('confusable_homoglyphs' in sys.modules)"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.stdout == "False\n"
