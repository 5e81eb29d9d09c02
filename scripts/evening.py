"""A whole games night, as real processes on loopback. It fails unless every game audits as fair.

    .venv/bin/python scripts/evening.py

Eight people play four games at six seats. One comes late and one goes home; one wanders off and is
hurried; one loses the network for three minutes as a hand ends; and the host's program is killed.
It takes about six minutes, and needs POSIX signals. Run scripts/test once first, for the packages.
"""

import json
import os
import queue
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Container
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TypedDict

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.support.programs import COMMAND, LOOPBACK, PATIENCE, Program, Screen, environment

HOST = "Ann"
EARLY = ["Bob", "Col", "Dee", "Eve", "Fay", "Gus"]  # the last finds the seats taken
LATE = "Hal"
OUTAGE = 180  # seconds


class Turn(TypedDict):
    """As much of a `turn` event as is looked at here."""

    phase: str
    hand: list[str]
    legal: list[list[str]]


def check(passed: object, what: str) -> None:
    print("ok  " if passed else "FAIL", what, flush=True)
    if not passed:
        sys.exit(1)


def league_from(reports: list[Any], here: Container[str]) -> list[tuple[str, float]]:
    """Each person's share of rivals beaten, the leader first, from the audit's places alone."""
    beaten: Counter[str] = Counter()
    met: Counter[str] = Counter()
    wins: Counter[str] = Counter()
    games: Counter[str] = Counter()
    for game in (report["game"] for report in reports):
        for name, place in zip(game["players"], game["places"], strict=True):
            beaten[name] += sum(other > place for other in game["places"])
            met[name] += len(game["places"]) - 1
            wins[name] += place == 1
            games[name] += 1
    shares = [(name, round(beaten[name] / met[name], 2)) for name in met if name in here]
    return sorted(shares, key=lambda row: (-row[1], -wins[row[0]], -games[row[0]]))


def nobody(name: str, turn: Turn) -> bool:
    return False


class Person(Program):
    """Answers each turn at once, unless the evening holds it back."""

    def __init__(self, evening: "Evening", name: str, *arguments: str) -> None:
        self.name = name
        self._evening = evening
        super().__init__(evening.folder / name, *arguments, "--name", name, "--stay")

    def answer(self, turn: Turn) -> None:
        if self._evening.holds(self.name, turn):
            self._evening.held.put((self, turn))
        else:
            self.move(turn)

    def move(self, turn: Turn) -> None:
        super().answer(turn)


class Evening:
    """The people who are here, and the four games."""

    def __init__(self, folder: Path, ending: ExitStack) -> None:
        self.folder = folder
        self.holds: Callable[[str, Turn], bool] = nobody
        self.held: queue.Queue[tuple[Person, Turn]] = queue.Queue()
        self.people: dict[str, Person] = {}
        self._everyone_ever: list[Person] = []
        self._ending = ending
        port = self._start(HOST, "host", *LOOPBACK).next("listening")["port"]
        self._address = f"127.0.0.1:{port}"
        for name in EARLY:
            self._arrive(name)

    @property
    def host(self) -> Person:
        return self.people[HOST]

    def a_latecomer_and_a_leaver(self) -> None:
        self._begin(lambda name, turn: name == "Bob")
        leaver, _ = self._next_held()
        self._arrive(LATE)
        check(self.host.next("table", queue=["Gus", LATE]), "Hal comes late, and queues behind Gus")
        leaver.send("/go-home")
        check(leaver.end() == 0, "Bob goes home in the first hand")
        del self.people["Bob"]
        self._finish()

    def an_idler(self) -> None:
        players = self._begin(lambda name, turn: name == "Gus")
        check({"Gus", LATE} <= set(players), "those who waited have seats")
        self._next_held()
        self.holds = nobody  # he is back for his next turn, but never makes this move
        self.host.send("/hurry Gus")
        moved_for = self.host.next("exchanged", seat=players.index("Gus"))
        check(moved_for["stand_in"], "Gus is hurried, and the stand-in moves for him")
        self._finish()

    def an_outage(self) -> None:
        players = self._begin(_ends_the_hand)
        have_moved = []
        for _ in players[1:]:
            person, turn = self._next_held()
            person.move(turn)
            have_moved.append(person)
        last, turn = self._next_held()
        self.holds = nobody
        lost = next(person for person in have_moved if person is not self.host)
        lost.process.send_signal(signal.SIGSTOP)
        last.move(turn)
        deals = len(self.host.all("dealt"))
        self.host.next("table", away=[lost.name])
        time.sleep(OUTAGE)
        check(len(self.host.all("dealt")) == deals, f"the game waits {OUTAGE} s for {lost.name}")
        lost.process.send_signal(signal.SIGCONT)
        self._finish()

    def a_crash(self) -> None:
        self._begin(_ends_the_hand)
        self._next_held()
        self.holds = nobody  # an open turn is told again on coming back
        self.host.kill()
        resumed = self._start(HOST, "host", "--resume")
        check(resumed.next("started"), "the host is killed in mid-hand, and resumes")
        self._finish()

    def goodnight(self) -> None:
        screen = Screen(self.folder / "Ida", "join", self._address, "--watch", "--name", "Ida")
        self._ending.callback(screen.kill)
        screen.shows("game over")
        self.host.send("/quit")
        check(all(one.end() == 0 for one in self.people.values()), "everyone exits with 0")
        check(not any(one.all("warning") for one in self._everyone_ever), "no one was warned")
        screen.shows("The host has closed the table")
        screen.shows(r"the evening!(?s:.*)1st(?s:.*)Standings")
        check(screen.press("enter").end() == 0, "a full screen has the finale")

    def the_next_evening(self) -> None:
        """Three of them meet again, and one has a new computer."""
        port = self._start(HOST, "host", *LOOPBACK).next("listening")["port"]
        self._address = f"127.0.0.1:{port}"
        shutil.rmtree(self.folder / LATE)
        here = [HOST, "Dee", LATE]
        for name in here[1:]:
            self._arrive(name)
        wanted = league_from(self._audit("audit", str(self.folder / HOST))["games"], here)
        for name in here:
            while len((told := self.people[name].next("table")).get("league", ())) < len(here):
                pass
            league = [(row["name"], row["beaten"]) for row in told["league"]]
            check(league == wanted, f"the next evening, {name} sees the league {league}")

    def audit_it_all(self) -> None:
        """From the host's data folder, and from everyone's together."""
        page = self.folder / "evening.html"
        report = self._audit(HOST, "--evening", "--html", str(page))
        verdicts = [game["verdict"] for game in report["games"]]
        check(
            verdicts == ["fair"] * 4 and not report["missing"],
            "the evening's audit has 4 fair games",
        )
        names = {row["name"] for row in report["standings"]}
        check(names == {HOST, *EARLY, LATE}, "the standings have all eight people")
        together = self._audit("audit", *(str(self.folder / name) for name in sorted(names)))
        check(together == report, "the audit of everyone's folders says the same")
        check(page.read_text(encoding="utf-8").count("<svg") == 4, "its page has a chart for each")

    def _audit(self, home: str, *arguments: str) -> Any:
        command = [*COMMAND, "audit", "--json", *arguments]
        done = subprocess.run(
            command, capture_output=True, env=environment(self.folder / home), check=False
        )
        return json.loads(done.stdout)

    def _start(self, name: str, *arguments: str) -> Person:
        person = Person(self, name, *arguments)
        self._ending.callback(person.kill)
        self.people[name] = person
        self._everyone_ever.append(person)
        return person

    def _arrive(self, name: str) -> None:
        self._start(name, "join", self._address, "--queue").next("seated")

    def _begin(self, holds: Callable[[str, Turn], bool]) -> list[str]:
        self.holds = holds
        self.host.send("/start")
        started = self.host.next("started")
        players: list[str] = started["players"]
        print(f"\nA game of {', '.join(players)}, dealt {started['deal']}", flush=True)
        return players

    def _next_held(self) -> tuple[Person, Turn]:
        return self.held.get(timeout=PATIENCE)

    def _finish(self) -> None:
        """The audit of several copies also checks that they agree."""
        self.holds = nobody
        copies = [person.next("game_over")["transcript"] for person in self.people.values()]
        verdict = self._audit("audit", *copies)["verdict"]
        check(verdict == "fair", f"the audit of all {len(copies)} copies says {verdict}")


def _ends_the_hand(name: str, turn: Turn) -> bool:
    """Whether the move leaves one card, for the last trick, which plays itself."""
    return turn["phase"] == "play" and len(turn["hand"]) - len(turn["legal"][-1]) == 1


def main() -> None:
    os.environ["FICHEAD_DISCOVERY"] = "off"
    with tempfile.TemporaryDirectory() as folder, ExitStack() as ending:
        evening = Evening(Path(folder), ending)
        evening.a_latecomer_and_a_leaver()
        evening.an_idler()
        evening.an_outage()
        evening.a_crash()
        evening.goodnight()
        evening.audit_it_all()
        evening.the_next_evening()


if __name__ == "__main__":
    main()
