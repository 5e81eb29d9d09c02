"""Draw docs/screen.svg from the real program, part of the way through a game against bots.

.venv/bin/python -m scripts.screenshot
"""

import re
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.programs import Screen

# In pixels.
WIDE = 9  # a cell
HIGH = 18
BASELINE = 14
MARGIN = 10

INKS = {
    "default": "#e6e3da",
    "red": "#ff7b72",
    "green": "#6fdc8c",
    "cyan": "#6cc7e6",
    "magenta": "#e39be0",
}
PICTURE = Path(__file__).resolve().parent.parent / "docs" / "screen.svg"


def reach_a_good_moment(screen: Screen) -> bool:
    """A pair to beat, a choice of answers, and some points on the board."""
    while not re.search("game over|You are out", screen.text):
        screen.read(0.2)
        asked = re.search("Your (turn: swap|turn|lead).*", screen.text)
        pair = re.search(r"play 2 cards to cover .*, or your", screen.text)
        if pair and re.search("hands 1–. verified", screen.text) and "┆" in screen.text:
            screen.press("left", " ", "left", " ").read(0.3)
            return "press enter" in screen.text
        if asked and "swap" in asked[1]:
            screen.press("keep", "enter")
        elif asked:
            screen.press("!")
            hint = screen.shows(r"Hint: (?:play|lead) ([^.]+)\.")
            screen.press(hint[1], "enter").until(lambda: "Hint" not in screen.text)
    return False


def draw(screen: Screen) -> str:
    """Each character is placed in its own cell, so that any font lines up."""
    parts = []
    for y in range(screen.screen.lines):
        runs: dict[tuple[str, bool], list[tuple[int, str]]] = {}
        for x, cell in sorted(screen.screen.buffer[y].items()):
            if cell.data.strip():
                runs.setdefault((cell.fg, cell.bold), []).append((MARGIN + x * WIDE, cell.data))
        for (ink, bold), cells in runs.items():
            places = " ".join(str(x) for x, _ in cells)
            text = "".join(char for _, char in cells)
            weight = ' font-weight="bold"' if bold else ""
            parts.append(
                f'<text x="{places}" y="{MARGIN + BASELINE + y * HIGH}" fill="{INKS[ink]}"{weight}>'
                f"{escape(text)}</text>"
            )
    width = screen.screen.columns * WIDE + 2 * MARGIN
    height = screen.screen.lines * HIGH + 2 * MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15">\n'
        f'<rect width="{width}" height="{height}" rx="8" fill="#16191c"/>\n'
    ) + "\n".join([*parts, "</svg>\n"])


def main() -> None:
    for _ in range(20):
        with TemporaryDirectory() as home:
            screen = Screen(home, "play", "--bots", 3, "--pace", 0, "--name", "Mòrag")
            try:
                if reach_a_good_moment(screen):
                    PICTURE.write_text(draw(screen), encoding="utf-8")
                    print(screen.text)
                    return
            finally:
                screen.kill()
    raise SystemExit("No game reached a good moment. Try again.")


if __name__ == "__main__":
    main()
