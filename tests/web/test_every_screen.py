"""Every kind of screen, at many sizes and with awkward names, in a real browser."""

from pathlib import Path

import pytest

pytest.importorskip("playwright")

from tests.support.browsers import LAPTOP, PHONE, SMALL, TELEVISION
from tests.support.gallery import FRIENDS, LONGEST, TWO, Easel, gallery, sheet_of

pytestmark = pytest.mark.browser

SWEEP = (Path(__file__).parents[1] / "support" / "sweep.js").read_text(encoding="utf-8")
KEYBOARD_UP = (390, 330)
# The size, the text's size in per cent, and the width of a notch at either side.
WAYS_TO_HOLD_IT = [
    (SMALL, 100, 0),
    (SMALL, 200, 0),
    (PHONE, 100, 0),
    (PHONE, 150, 0),
    (KEYBOARD_UP, 100, 0),
    ((568, 320), 100, 0),
    ((568, 320), 200, 0),
    ((844, 340), 100, 44),
    ((820, 1180), 100, 0),
]
EVERY_COMPANY = pytest.mark.parametrize(
    "names", [TWO, FRIENDS, LONGEST], ids=["two", "six", "longest"]
)


@pytest.fixture
def easel(table, handset):
    def easel(size, **options):
        one = handset(table().url, size, reduced_motion="reduce", **options)
        return Easel(one)

    return easel


def hold(page, size, text=100, notch=0):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.evaluate(f"document.documentElement.style.fontSize = '{text}%'")
    page.notches = getattr(page, "notches", None) or page.context.new_cdp_session(page)
    insets = {"insets": {"left": notch, "right": notch}}
    page.notches.send("Emulation.setSafeAreaInsetsOverride", insets)


def faults_in(page, is_television=False, notch=0):
    return page.evaluate(SWEEP, {"isTelevision": is_television, "notch": notch})


@EVERY_COMPANY
def test_nothing_on_a_phone_is_covered_cut_off_or_out_of_reach(easel, names):
    phone = easel(PHONE)
    faults = {}
    for name, drawing in gallery(names)[0].items():
        phone.show(drawing, sheet_of(name))
        for size, text, notch in WAYS_TO_HOLD_IT:
            hold(phone.page, size, text, notch)
            if found := faults_in(phone.page, notch=notch):
                faults[name, size, text] = found
    assert not faults


@EVERY_COMPANY
def test_all_of_a_televisions_picture_fits_or_takes_its_turn(easel, names):
    television = easel(TELEVISION, touch=False)
    faults = {}
    for name, drawing in gallery(names)[1].items():
        television.show(drawing, sheet_of(name))
        for width, height in (TELEVISION, LAPTOP, (960, 540), (1024, 768)):
            television.page.set_viewport_size({"width": width, "height": height})
            found = faults_in(television.page, is_television=True)
            if found and name != "host question":  # which covers the rest on purpose
                faults[name, width] = found
    assert not faults


@pytest.mark.parametrize(
    ("selector", "style", "fault"),
    [
        ("#moves", "position: relative; top: -90px", "under"),
        ("#tip", "height: 20px; overflow: hidden", "Play as many"),
        ("#move", "position: fixed; top: -60px", "off the screen"),
    ],
)
def test_the_sweep_finds_what_it_looks_for(easel, selector, style, fault):
    phone = easel(PHONE)
    phone.show(gallery(FRIENDS)[0]["turn"])
    phone.page.locator(selector).evaluate("(one, style) => { one.style.cssText = style }", style)
    assert any(fault in found for found in faults_in(phone.page))


def test_a_long_list_on_a_television_shows_every_row_in_turn(easel):
    television = easel(LAPTOP, touch=False)
    television.show(gallery(LONGEST)[1]["television finale"])
    unseen = television.page.evaluate("""async () => {
      const { takeTurns } = await import("/turns.js");
      const unseen = new Set(document.querySelectorAll(".turns li"));
      const rows = unseen.size;
      for (let turn = 0; turn < 40; turn++, takeTurns()) {
        for (const row of unseen) {
          const box = row.getBoundingClientRect();
          const frame = row.closest(".turns").getBoundingClientRect();
          if (box.top >= frame.top - 1 && box.bottom <= frame.bottom + 1) unseen.delete(row);
        }
      }
      return [rows > 90, unseen.size];
    }""")
    assert unseen == [True, 0]


def test_the_felt_and_the_cards_are_large(easel):
    phones, televisions = gallery(FRIENDS)
    screen = easel(PHONE)
    for name in ("swap", "turn", "ten cards"):
        screen.show(phones[name])
        felt, hand = (screen.page.locator(one).bounding_box() for one in ("#felt", "#hand"))
        assert felt["height"] + hand["height"] >= 0.65 * PHONE[1]
        cards = [card.bounding_box() for card in screen.page.locator("#hand button").all()]
        assert min(card["height"] for card in cards) >= 88
        assert max(card["y"] for card in cards) - min(card["y"] for card in cards) < 9
    screen.page.set_viewport_size({"width": TELEVISION[0], "height": TELEVISION[1]})
    screen.show(televisions["television turn"])
    laid = [card.bounding_box() for card in screen.page.locator(".laid .card").all()]
    assert min(card["height"] for card in laid) >= 200


@pytest.mark.parametrize("kind", [0, 1], ids=["phone", "television"])
def test_axe_finds_nothing_on_any_screen(table, handset, kind):
    screen = handset(table().url, [PHONE, LAPTOP][kind], reduced_motion="reduce")
    easel = Easel(screen)
    found = {}
    for name, drawing in gallery(FRIENDS)[kind].items():
        easel.show(drawing, sheet_of(name))
        found[name] = screen.findings_of_axe()
    assert not any(found.values()), found
