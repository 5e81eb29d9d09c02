"""What a player meets on the page, in a real browser: slips, sheets, talk, motion and sound."""

import re

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from tests.support.browsers import LAPTOP, PHONE, SMALL
from tests.support.gallery import FRIENDS, Easel, gallery

pytestmark = pytest.mark.browser

NOTE_MOTION = """() => {
  window.moved = [];
  const { animate } = Element.prototype;
  Element.prototype.animate = function (path, ...more) {
    const flying = this.closest("#flying");
    const kind = flying ? this.className.split(" ")[0] : this.closest(".laid, .hand")?.className;
    moved.push([`${flying ? "flying " : ""}${kind}`, path.flatMap(Object.keys)]);
    return animate.call(this, path, ...more);
  };
}"""
COUNT_TONES = """() => {
  window.tones = 0;
  OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => { tones += 0.5 };
}"""


def test_a_sheet_shows_my_turn_and_my_clock_and_back_closes_it(table, handset):
    host = table("--open", "--turn-time", 60)
    bob = handset(host.url).sit("Bob")
    bob.tap("Rules")
    expect(bob.role("dialog")).to_contain_text("Following")
    host.send("/start")
    expect(bob.role("dialog")).to_contain_text(re.compile(r"Your turn: swap.* \d:\d\d left"))
    bob.page.go_back()
    expect(bob.role("dialog")).to_be_hidden()
    bob.has_turn()
    expect(bob.cards.first).to_be_focused()


def test_nothing_that_is_typed_is_lost(on_turn):
    _, bob = on_turn
    field = bob.role("textbox", "Say something")
    bob.say("/ is not a command")
    expect(bob.page.locator("#message")).not_to_be_empty()
    bob.page.reload()
    bob.tap("Chat")
    expect(field).to_have_value("/ is not a command")

    talk = bob.role("log", "Talk")
    for number in range(40):  # until the table says that it is too fast
        field.fill(f"line {number}")
        field.press("Enter")
        bob.page.wait_for_function(
            "() => !document.querySelector('#say input').value || /not sent/.test(talk.innerText)"
        )
        if field.input_value():
            break
    expect(field).to_have_value(f"line {number}")
    expect(talk).to_contain_text(f"line {number - 1}")
    expect(talk).not_to_contain_text(f"line {number}")


def test_talk_shows_at_its_speakers_seat_and_a_reaction_floats(on_turn):
    host, bob = on_turn
    bob.page.set_viewport_size({"width": SMALL[0], "height": SMALL[1]})
    host.send("/say Is it me? No, it is you.")
    bubble = bob.page.locator(".at-n .bubble")
    expect(bubble).to_have_text("Ann Is it me? No, it is you.")
    expect(bubble).to_be_in_viewport(ratio=1)
    expect(bob.page.locator("#tip")).to_be_in_viewport(ratio=1)
    expect(bob.role("button", "Chat")).to_have_class("unread")
    bob.choose("Chat", "Applause")
    expect(bob.page.locator(".at-s .reaction")).to_have_text("👏")
    assert host.next("chat", name="Bob")["text"] == "👏"
    expect(bubble).to_be_hidden()


def test_a_pause_is_said_and_takes_no_move(on_turn):
    host, bob = on_turn
    host.send("/pause")
    expect(bob.role("status")).to_contain_text("paused")
    expect(bob.role("button", "Keep all")).to_be_disabled()
    host.send("/unpause")
    bob.has_turn()


def test_cards_are_dealt_played_and_gathered_and_points_travel(table, handset):
    host = table("--open", "--pace", 0.3)
    bob = handset(host.url).sit("Bob")
    bob.page.evaluate(NOTE_MOTION)
    host.send("/start")
    bob.play_by_itself()
    bob.page.wait_for_function("() => moved.some(([kind]) => kind === 'flying points')")
    moved = bob.page.evaluate("moved")
    kinds = {kind.split()[0] if kind.startswith("laid") else kind for kind, _ in moved}
    assert {"hand", "laid", "flying card", "flying points"} <= kinds
    assert {key for _, keys in moved for key in keys} <= {"transform", "opacity", "offset"}


def test_a_phone_sounds_once_for_my_turn_unless_it_is_muted(table, handset):
    host = table("--open")
    bob = handset(host.url).sit("Bob")
    bob.page.evaluate(COUNT_TONES)
    host.send("/start")
    bob.has_turn()
    assert bob.page.evaluate("tones") == 2
    bob.choose("Menu", "Sound on my turn", "Back to the table")
    bob.move()
    bob.has_turn()
    assert bob.page.evaluate("tones") == 2


def test_a_stray_tap_as_a_game_ends_costs_nothing(table, handset):
    bob = handset(table().url, PHONE)
    Easel(bob).show(gallery(FRIENDS)[0]["over"])
    assert bob.page.locator("main button").all_inner_texts() == ["Ready"]


@pytest.mark.parametrize("trouble", ["no script", "too old"])
def test_a_page_that_cannot_run_says_so_and_what_to_do(table, handset, trouble):
    url = table().listening["table_view_url"]
    television = handset("about:blank", LAPTOP, touch=False)
    if trouble == "no script":
        television.page.route("**/*.js", lambda route: route.abort())
    else:
        television.page.add_init_script("delete window.HTMLDialogElement")
    polls = []
    television.page.on("request", lambda request: polls.extend(re.findall("poll", request.url)))
    television.open(url)
    television.page.wait_for_load_state("networkidle")
    television.says(re.compile("too old.*newer browser", re.DOTALL))
    assert not polls


def test_a_pocketed_phone_stops_asking_so_that_it_counts_as_away(on_turn):
    _, bob = on_turn
    hide = """hidden => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    bob.page.evaluate(hide, True)
    polls = []
    bob.page.on("request", polls.append)
    bob.page.wait_for_timeout(2500)  # the pause is the point
    assert not polls
    with bob.page.expect_request("**/poll"):
        bob.page.evaluate(hide, False)


def test_the_finale_can_be_kept_after_the_host_has_gone_with_no_download(table, handset):
    host = table("--open", "--players", 2, "--pace", 0)
    television = handset(host.listening["table_view_url"], LAPTOP, touch=False)
    bob = handset(host.url).sit("Боб 山")
    bob.has_turn()
    host.send("/resign")
    bob.play_by_itself()
    host.next("game_over")
    host.send("/quit")
    assert host.end() == 0
    downloads = []
    bob.page.on("download", downloads.append)
    for screen in (bob, television):
        expect(screen.role("heading", "Боб 山 wins the evening!")).to_be_visible()
        screen.says("Fair.")

    picture = bob.role("img", "The evening's result")
    expect(picture).to_have_attribute("src", re.compile("^data:image/png"))
    expect(picture).to_have_js_property("naturalWidth", 1080)
    bob.tap("Copy the words")
    expect(bob.role("button", "Copied")).to_be_visible()
    assert "Боб 山 wins the evening!" in bob.role("textbox", "The result in words").input_value()
    bob.tap("The evening's page")
    expect(bob.role("heading", "Game by game")).to_be_visible()
    expect(bob.page.locator("polyline").first).to_have_css("fill", "none")
    expect(picture).to_be_hidden()
    bob.page.go_back()
    expect(picture).to_be_visible()
    assert not downloads
    expect(bob.page.locator("#trouble")).to_be_empty()
