"""Two evenings of phones, in real browsers, with nothing typed at the host's terminal.

    .venv/bin/python -m scripts.party [FOLDER FOR PICTURES]

Five phones play three games. One arrives late, one locks, one changes browser, one goes home, and
the host is killed and resumed. On the second evening everyone must see the league that this script
works out for itself. It takes about eight minutes, and needs the `browsers` extra and chromium.
"""

import json
import os
import re
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import Browser, expect

from scripts.evening import check, league_from
from tests.support.browsers import LAPTOP, TELEVISION, Handset, chromium
from tests.support.programs import LOOPBACK, Program, fichead

EARLY = ["Mòrag", "Iain", "Dot", "Bob"]
LATE = "Kate"
A_GAME = 400  # seconds, at most


class Party:
    """One evening: the laptop, a television and the phones."""

    def __init__(self, home: Path, browser: Browser, ending: ExitStack) -> None:
        self._home = home
        self._browser = browser
        self._ending = ending
        listening = self._start(*LOOPBACK, "--phone-port", "0", "--pace", "0.1")
        self._url = listening["phone_url"]
        self.laptop = Handset(browser, listening["host_view_url"], LAPTOP, touch=False)
        self.television = Handset(browser, listening["table_view_url"], TELEVISION, touch=False)
        self.phones: dict[str, Handset] = {}

    def _start(self, *options: str) -> dict[str, str]:
        self.host = Program(self._home, "party", "--stay", *options)
        self._ending.callback(self.host.kill)
        return self.host.next("listening")

    def arrive(self, name: str) -> None:
        self.phones[name] = Handset(self._browser, self._url).sit(name)
        self.phones[name].play_by_itself()

    def choose_the_short_game(self) -> None:
        self.laptop.choose("Menu")
        self.laptop.role("combobox", "Game").select_option(index=1)
        self.laptop.choose("Back to the table")
        self.television.says("The short game")

    def begin(self) -> list[str]:
        for phone in self.phones.values():
            phone.choose("Ready")
        self.television.says("Everyone is ready")
        players: list[str] = self.host.next("started")["players"]
        self.host.next("played")
        print(f"\nA game of {', '.join(players)}", flush=True)
        return players

    def finish(self) -> None:
        transcript = self.host.next("game_over", A_GAME)["transcript"]
        verdict = json.loads(fichead("audit", transcript, "--json").stdout)["verdict"]
        check(verdict == "fair", f"its audit says {verdict}")

    def a_latecomer_and_a_locked_phone(self) -> None:
        self.begin()
        self.arrive(LATE)
        self.phones[LATE].says("You play in the next game")
        self.phones["Iain"].context.set_offline(True)
        check(self.host.next("table", away=["Iain"]), "Kate comes late, and Iain's phone locks")
        self.phones["Iain"].context.set_offline(False)
        self.finish()

    def another_browser_and_a_crash(self) -> None:
        check(LATE in self.begin(), "Kate has a seat")
        code = self.phones["Dot"].code
        self.phones["Dot"].context.close()
        dot = self.phones["Dot"] = Handset(self._browser, self._url)
        for label, typed in [("Your name", "Dot"), ("Your code", code)]:
            dot.role("textbox", label).fill(typed)
            dot.choose("Sit down")
        self.television.says(re.compile("Dot's seat.* moved"))
        dot.play_by_itself()
        check(self.host.next("played"), "Dot changes browser, and everyone is told")
        self.host.kill()
        self.television.says("out of reach")
        self._start("--resume")
        check(self.host.next("played"), "the host is killed, and resumes")
        self.finish()

    def a_leaver(self) -> None:
        self.begin()
        bob = self.phones.pop("Bob")
        bob.stop_playing()  # a move would take down the question that leaving asks
        bob.choose("Menu", "Leave", "Go home for good")
        self.finish()
        expect(bob.role("heading").first).to_contain_text("the evening so far")
        check(not bob.errors, "Bob goes home, with the evening as it stood")

    def end(self, pictures: Path | None) -> None:
        self.laptop.choose("End the evening", "End it")
        check(self.host.end() == 0, "the host ends the evening from its view")
        screens = {"laptop": self.laptop, "television": self.television, **self.phones}
        headlines = set()
        for name, screen in screens.items():
            heading = screen.page.get_by_role("heading", name="the evening!")
            headlines.add(heading.inner_text())
            if pictures:
                screen.page.screenshot(path=pictures / f"{name}.png", animations="disabled")
        check(len(headlines) == 1, f"every screen has the finale: {headlines}")
        check(not any(screen.errors for screen in screens.values()), "no page met an error")

    def check_the_league(self) -> None:
        report = json.loads(fichead("audit", self._home, "--json").stdout)
        league = league_from(report["games"], self.phones)
        wanted = [re.compile(f"{name}.*{beaten:.0%}") for name, beaten in league]
        for screen in [self.laptop, self.television, *self.phones.values()]:
            expect(screen.page.locator("#league li")).to_have_text(wanted)
        check(league, f"everyone sees one league: {league}")

    def close(self) -> None:
        for context in self._browser.contexts:
            context.close()


def main(pictures: Path | None) -> None:
    with tempfile.TemporaryDirectory() as home, ExitStack() as ending:
        os.environ |= {"FICHEAD_DISCOVERY": "off", "FICHEAD_HOME": home}
        browser = ending.enter_context(chromium())
        party = Party(Path(home), browser, ending)
        for name in EARLY:
            party.arrive(name)
        party.choose_the_short_game()
        party.a_latecomer_and_a_locked_phone()
        party.another_browser_and_a_crash()
        party.a_leaver()
        party.end(pictures)
        party.close()

        print("\nThe next evening, with three of them, on other phones", flush=True)
        party = Party(Path(home), browser, ending)
        for name in (LATE, "Dot", "Iain"):
            party.arrive(name)
        party.check_the_league()
        party.choose_the_short_game()
        party.begin()
        party.finish()
        party.check_the_league()
        party.end(None)
        party.check_the_league()


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)
