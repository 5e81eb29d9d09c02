"""The page itself, in a real browser. They run with -m browser, after `npm install`."""

import json
import re
import threading
from pathlib import Path
from zipfile import ZipFile

import pytest
import zxingcpp
from PIL import Image

from tests.support.commands import run

pytest.importorskip("playwright")

from playwright.sync_api import expect

from tests.support.browsers import LAPTOP, SMALL
from tests.support.openssh import OpenSsh
from tests.support.programs import play_out

pytestmark = pytest.mark.browser

HOSTILE = "<img src=x onerror=f()>"


@pytest.mark.parametrize("deal", ["--open", "--blind"])
def test_a_whole_game_by_touch_beside_a_terminal_and_ssh(table, handset, start, tmp_path, deal):
    options = ["--ssh", "--ssh-port", 0, "--no-seat", "--players", 3, "--rule", "first-out"]
    host = table(deal, *options)
    col = start("col", "join", f"127.0.0.1:{host.listening['port']}", "--name", "Col")
    ssh = OpenSsh(tmp_path / "friend", host.listening["ssh_port"])
    try:
        playing = threading.Thread(target=play_out, args=([ssh.seated("Sam")], 240), daemon=True)
        playing.start()
        bob = handset(host.url, SMALL).sit("Bob")
        while bob.move():
            pass
        playing.join()
    finally:
        ssh.kill()
    expect(bob.role("heading").first).to_contain_text(re.compile("wins?!"))
    assert not bob.findings_of_axe()
    bob.tap("Menu")
    with bob.page.expect_download() as saved:
        bob.tap("Save the transcripts")
    ZipFile(saved.value.path()).extractall(tmp_path / "bob")
    copies = [col.transcript(), host.next("game_over")["transcript"], *(tmp_path / "bob").iterdir()]
    assert len({Path(copy).read_bytes() for copy in copies}) == 1
    report = json.loads(run("audit", *copies, "--json").stdout)
    assert (report["verdict"], len(report["game"]["run_by_host"])) == ("fair", 2)
    assert col.all("table")[-1]["phones"] == ["Bob"]
    assert any("Bob plays by phone" in notice["text"] for notice in col.all("notice"))


def test_a_reload_the_back_button_and_a_second_tab_have_the_same_seat(on_turn, handset):
    host, bob = on_turn
    holding = bob.holding
    bob.page.reload()
    bob.has_turn()
    bob.page.goto("about:blank")
    bob.page.go_back()
    bob.has_turn()
    other = handset(host.url, context=bob.context)
    other.has_turn()
    assert bob.holding == other.holding == holding
    expect(bob.page).to_have_title("Your turn! Fichead")

    box = other.role("button", "Keep all").bounding_box()
    for _ in range(2):  # the second may land on the next turn's Play lowest
        other.page.touchscreen.tap(box["x"] + 9, box["y"] + 9)
    expect(bob.role("button", "Play lowest")).to_be_enabled()
    assert bob.holding == holding
    assert other.page.evaluate("visualViewport.scale") == 1


def test_it_says_when_the_table_is_out_of_reach_and_comes_right_by_itself(on_turn, start):
    host, bob = on_turn
    holding = bob.holding
    trouble = bob.page.locator("#trouble")
    bob.context.set_offline(True)
    expect(trouble).to_contain_text("out of reach")
    bob.say("hello?")
    expect(bob.role("dialog")).to_contain_text("out of reach")
    expect(bob.role("textbox", "Say something")).to_have_value("hello?")
    bob.choose("Back to the table", "Menu")
    expect(bob.role("dialog")).to_contain_text(f"Your code is {bob.code}")
    bob.choose("Back to the table")
    bob.context.set_offline(False)
    expect(trouble).to_be_empty()

    host.kill()
    expect(trouble).to_contain_text("out of reach")
    start("host", "host", "--resume", "--stay").next("listening")
    expect(trouble).to_be_empty()
    bob.has_turn()
    assert bob.holding == holding
    assert bob.move()


def test_chat_keeps_its_text_and_focus_and_stays_in_sight_and_is_text(table, handset):
    host = table("--open")
    bob = handset(host.url).sit(HOSTILE)
    bob.tap("Chat")
    field = bob.role("textbox", "Say something")
    field.tap()
    bob.page.set_viewport_size({"width": 390, "height": 380})  # as the keyboard leaves it
    field.press_sequentially(HOSTILE)
    host.send("/start")
    bob.has_turn()
    expect(field).to_be_focused()
    expect(field).to_be_in_viewport(ratio=1)
    field.press("Enter")
    expect(bob.role("log", "Talk")).to_contain_text(f"{HOSTILE}: {HOSTILE}")
    expect(field).to_have_value("")
    assert not bob.page.locator("img").count()


def test_every_state_passes_axe_and_works_with_a_keyboard(table, handset):
    host = table("--open", "--password", "x", "--hints", "--bots", 2)
    address, _, password = host.url.partition("#")
    bob = handset(address, LAPTOP, touch=False, reduced_motion="reduce")
    for label, text in [("Password", password), ("Your name", "Bob")]:
        bob.role("textbox", label).fill(text)
        assert not bob.findings_of_axe()
        bob.page.keyboard.press("Enter")
    bob.says("Got it")
    assert not bob.findings_of_axe()
    host.send("/start")
    bob.has_turn()
    bob.cards.first.press("Space")
    expect(bob.cards.first).to_have_attribute("aria-pressed", "true")
    assert not bob.findings_of_axe()
    expect(bob.role("button", "Keep all")).to_be_disabled()  # or a slip would lose that pick
    bob.cards.first.press("Space")
    bob.role("button", "Keep all").press("Enter")
    expect(bob.role("button", "Play lowest")).to_be_enabled()
    assert not bob.findings_of_axe()
    expect(bob.page.locator("#hand button:focus")).to_have_count(1)
    assert bob.page.evaluate("document.getAnimations().length") == 0
    for opener, words in [("Rules", "Following"), ("Menu", "Resign"), ("Chat", "Send")]:
        bob.role("button", opener).press("Enter")
        expect(bob.role("dialog")).to_contain_text(words)
        assert not bob.findings_of_axe()
        bob.page.keyboard.press("Escape")
        expect(bob.role("dialog")).to_be_hidden()
    for label in ("Menu", "The log and the talk"):
        bob.role("button", label).press("Enter")
    bob.says("So far")
    assert not bob.findings_of_axe()
    for label in ("Back to the table", "Menu", "Leave", "Leave for now"):
        bob.role("button", label).press("Enter")
    bob.says("You have left")
    assert not bob.findings_of_axe()
    bob.role("button", "Join again").press("Enter")
    bob.has_turn()


def test_the_table_view_has_a_code_that_scans_and_no_ones_cards(table, handset, tmp_path):
    host = table("--open", "--password", "x", "--no-seat", "--players", 2, "--bots", 1)
    television = handset(host.listening["table_view_url"], LAPTOP, touch=False)
    television.says("Calum")
    assert not television.findings_of_axe()
    television.page.screenshot(path=tmp_path / "seen.png")
    (code,) = zxingcpp.read_barcodes(Image.open(tmp_path / "seen.png"))
    assert code.text == host.url
    handset(code.text).sit("Ann B").has_turn()
    television.says("Waiting for Ann B")
    assert not television.page.locator(".rank").count()
    assert not television.findings_of_axe()
