"""Record docs/screen.svg: the end of a hand, played by the real program against bots.

.venv/bin/python -m scripts.screenshot
"""

import re
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.pictures import Emulator, Frame, film
from tests.support.programs import Screen

PICTURE = Path(__file__).resolve().parent.parent / "docs" / "screen.svg"
HAND = 2  # by when there is something on the score sheet
LONGEST = 26  # seconds
ASKED = re.compile(r"Your (turn: swap|turn|lead).*")


class Camera:
    """Watches the screen, and keeps each change with its time."""

    def __init__(self, screen: Screen, emulator: Emulator) -> None:
        self.screen = screen
        self.frames: list[Frame] = []
        self.turns: list[float] = []  # when there was something to beat
        self._emulator = emulator

    def watch(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            self.screen.read(0.02)
            rows = self._emulator.rows()
            if not self.frames or rows != self.frames[-1].rows:
                self.frames.append(Frame(time.monotonic(), rows))


def choice(text: str, prompt: str) -> list[str]:
    """What a beginner would type: swap the middle, and be rid of high cards."""
    rows_of_the_hand = text.partition(prompt)[2].partition(" > ")[0]
    held = re.findall(r"10|[2-9JQKA]", rows_of_the_hand)
    if "swap" in prompt:
        return [rank for rank in held if rank in ("7", "8", "9")][:3] or ["keep"]
    if "lead" in prompt:
        return [rank for rank in held[1:] if rank == held[-1]]
    wanted = re.search(r"play (\d) cards? to cover", prompt)
    return held[-int(wanted[1]) :] if wanted else ["low"]


def play(camera: Camera) -> None:
    screen = camera.screen
    while not (f"hand {HAND} " in screen.text and "lost the hand" in screen.text):
        camera.watch(0.05)
        if asked := ASKED.search(screen.text):
            if "to cover" in asked[0]:
                camera.turns.append(camera.frames[-1].at)
            camera.watch(1.4)
            screen.press(" ".join(choice(screen.text, asked[0])))
            camera.watch(0.8)
            screen.press("enter")
            camera.watch(0.3)
    camera.watch(2.2)


def main() -> None:
    with TemporaryDirectory() as home:
        emulator = Emulator(80, 24)
        screen = Screen(home, "play", "--bots", 3, "--name", "Mòrag", emulator=emulator)
        camera = Camera(screen, emulator)
        try:
            play(camera)
        finally:
            screen.kill()
    end = time.monotonic()
    start = next((at for at in camera.turns if end - at < LONGEST), end - LONGEST)
    frames = [frame for frame in camera.frames if frame.at >= start]
    PICTURE.write_text(film(frames, end), encoding="utf-8")
    print(f"{PICTURE.name}: {len(frames)} frames, {end - start:.0f} seconds")


if __name__ == "__main__":
    main()
