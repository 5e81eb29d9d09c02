"""Plain mode's start menu."""

import io
import os
import shutil
import sys
from pathlib import Path

import pytest

from fichead_net.lines.asker import LineAsker
from fichead_net.lines.plain import PlainVoice
from fichead_net.options import Hosting
from fichead_net.store.settings import Settings, SettingsFile, Suits
from fichead_net.store.tables import saved_tables
from fichead_net.ui.choices import Joining, Learning, Resuming
from fichead_net.ui.flows.start import StartMenu, ask_where_to_join
from fichead_net.ui.forms import Quit
from fichead_net.wire.messages import Terms
from tests.support.programs import Screen, fichead

FIXTURES = Path(__file__).parents[1] / "fixtures" / "1"


@pytest.fixture
def answer(home, monkeypatch):
    """Types the lines at the menu, and gives the choice that came of them."""

    async def answer(*lines):
        typed = "".join(f"{line}\n" for line in lines)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        try:
            asker = LineAsker(PlainVoice(bell=False, rematches=False))
            file = SettingsFile(home)
            choice = await StartMenu(asker, file).choose("")
            if choice == Joining(""):
                last = Joining(file.settings.address, file.settings.name)
                return await ask_where_to_join(asker, last, "")
            return choice
        except Quit:
            return None

    return answer


async def test_a_stray_line_chooses_nothing(answer):
    assert await answer("", "99", "a", "what?", "back", "Learn.") == Learning()
    assert await answer("/quit", "1") is None


async def test_a_game_against_bots_has_its_choices(answer):
    table = await answer(
        "play", "bots", "４", "level", "Expert", "name", "x" * 30, "deal", "name", " Jo ", "deal"
    )
    assert table == Hosting("Jo", terms=Terms("open", seats=5)).with_bots(4, "expert")


async def test_a_table_has_its_choices(answer):
    table = await answer("host", "name", "Jo", "password", "fàilte", "4", "open")
    assert table == Hosting("Jo", online=True, seated=False, password="fàilte")


async def test_joining_has_its_choices_and_offers_the_last_table(answer, home, capsys):
    SettingsFile(home).save(Settings("Jo", address="192.168.0.3"))
    joining = await answer("join", "2", "")
    assert joining == Joining("192.168.0.3", "Jo", watch=True)
    assert "press Enter for 192.168.0.3" in capsys.readouterr().out


async def test_settings_can_be_changed(answer, home):
    await answer("settings", "bell", "suits", "letters")
    assert SettingsFile(home).settings == Settings(bell=False, suits=Suits.LETTERS)


async def test_a_past_game_can_be_replayed_audited_and_saved(answer, home, capsys, monkeypatch):
    monkeypatch.setattr("fichead_net.bots.coach.GLANCE", 1)
    monkeypatch.setattr("fichead_net.bots.coach.GUESSES", 1)
    (home / "games").mkdir(parents=True)
    shutil.copy(FIXTURES / "open.fichead", home / "games" / "2024-03-09-2015-ab-host.fichead")
    (home / "games" / "junk.fichead").write_text("junk")
    await answer("past", "2", "1", "replay", "read", "page")
    said = capsys.readouterr().out
    for words in ("1. 09 Mar 2024, 20:15", "not a Fichead transcript", "Mòrag holds", "Fair. All"):
        assert words in said
    assert (home / "games" / "2024-03-09-2015-ab-host.html").exists()


async def test_an_unfinished_game_is_carried_on_or_cleared_only_at_a_yes(answer, home):
    shutil.copytree(FIXTURES / "open-table", home)
    (folder,) = saved_tables(home)
    assert await answer("clear", "1", "", "1", "1", "no", "back", "carry on") == Resuming(folder)
    await answer("clear", "1", "Yes")
    assert saved_tables(home) == []


def test_the_menu_leads_a_script_to_one_game_and_no_further():
    result = fichead(typed="play\ndeal\n/quit\n2\n")
    assert result.returncode == 0
    assert "The game starts when 3 seats are taken" in result.stdout
    assert result.stdout.count("1. Learn to play") == 1


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.slow
def test_a_stray_enter_starts_no_game_and_leaving_one_brings_the_menu_back(start):
    person = start("person", "--plain", kind=Screen, size=(120, 80))
    person.shows("or quit")
    person.press("play\rmore\r\r\r/table\r").shows(r"(?s)Type /start.*Open deal")
    assert "A new game begins" not in person.text
    person.press("/start\r").shows("A new game begins")
    person.press("/quit\r").shows(r"(?s)saved.*1\. Learn to play.*10\. Carry on.*or quit")
    assert person.press("quit\r").end() == 0
