"""A real Chromium, held and tapped as a phone is."""

import shutil
import socket
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.support.programs import LOOPBACK, PATIENCE

# Unlike 127.0.0.1, this name is not a secure context, and nor is a table's address on a real wifi.
LOCAL_NAME = f"{socket.gethostname().partition('.')[0]}.local".lower()
PHONES = [*LOOPBACK, "--phones", "--phone-port", "0"]
SMALL, PHONE, LAPTOP, TELEVISION = (320, 568), (390, 844), (1280, 720), (1920, 1080)

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
TURN = "[...document.querySelectorAll('#latest, #status')].map(one => one.textContent).join()"

expect.set_options(timeout=1000 * PATIENCE / 2)


@contextmanager
def chromium():
    """Every name but this computer's own fails to resolve, so nothing can leave loopback."""
    rules = f"--host-resolver-rules=MAP {LOCAL_NAME} 127.0.0.1, MAP * ~NOTFOUND"
    with sync_playwright() as playwright:
        path = shutil.which("chromium") or shutil.which("chromium-browser")
        browser = playwright.chromium.launch(
            executable_path=path, args=[rules, "--no-proxy-server"]
        )
        yield browser
        browser.close()


class Handset:
    """One tab. With no `context`, it is in a browser of its own."""

    def __init__(self, browser, url, size=PHONE, context=None, touch=True, **options):
        self.context = context or browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            has_touch=touch,
            is_mobile=touch,
            **options,
        )
        self.context.set_default_timeout(1000 * PATIENCE / 2)
        self.page = self.context.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_a_breach_of_policy)
        self.open(url)

    def open(self, url):
        self.page.goto(url.replace("127.0.0.1", LOCAL_NAME))

    def _note_a_breach_of_policy(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def role(self, role, name=None):
        return self.page.get_by_role(role, name=name, exact=True)

    def tap(self, name):
        self.role("button", name).tap()

    def sit(self, name):
        self.role("textbox", "Your name").fill(name)
        self.role("button", "Sit down").click()
        understood = self.page.get_by_role("button", name="Got it")
        self.code = understood.inner_text()[-7:]
        understood.click()
        expect(understood).to_be_hidden()
        return self

    def say(self, text):
        self.role("button", "Chat").click()
        self.role("textbox", "Say something").fill(text)
        self.role("button", "Send").click()

    def choose(self, *labels):
        for label in labels:
            self.role("button", label).click()

    def findings_of_axe(self):
        self.page.evaluate(AXE.read_text(encoding="utf-8"))
        self.page.evaluate("Promise.allSettled(document.getAnimations().map(one => one.finished))")
        found = []
        for scheme in ("dark", "light"):
            self.page.emulate_media(color_scheme=scheme)
            for broken in self.page.evaluate("axe.run()")["violations"]:
                found += [(scheme, broken["id"], node["html"]) for node in broken["nodes"]]
        return found

    def says(self, pattern):
        expect(self.page.locator("body")).to_contain_text(pattern)

    @property
    def cards(self):
        return self.role("group", "Your hand").get_by_role("button")

    @property
    def holding(self):
        return self.cards.evaluate_all("cards => cards.map(card => card.ariaLabel)")

    def has_turn(self):
        expect(self.page.locator("#move")).to_be_enabled()

    def play_by_itself(self):
        """Keep every card and play low, at each turn from now on."""
        tap = "document.querySelector('#plain-move:enabled')?.click()"
        self.page.evaluate(f"window.playing = setInterval(() => {tap}, 150)")

    def stop_playing(self):
        self.page.evaluate("clearInterval(window.playing)")

    def move(self):
        """Make a move, of picked cards where one will do. False once the game is over."""
        ready = self.page.locator("#move:enabled, .winner")
        ready.wait_for()
        if self.page.locator(".winner").count():
            return False
        turn = self.page.evaluate(TURN)
        prompt = self.role("status").inner_text()
        if "swap" in prompt or "lead" in prompt or "1 card to" in prompt:
            self.cards.last.tap()
            self.tap("Swap" if "swap" in prompt else "Play")
        else:
            self.tap("Play lowest")
        self.page.wait_for_function(f"turn => {TURN} !== turn", arg=turn)
        expect(self.page.locator("#hand [aria-pressed=true]")).to_have_count(0)
        return True
