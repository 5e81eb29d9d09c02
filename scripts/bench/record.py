"""`fichead record` over 1,000 games from another computer: the first look, and later ones."""

from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from statistics import median

from scripts.bench.report import row
from scripts.bench.saved import ms_until
from scripts.history import REPOSITORY
from tests.support.saved_games import QuickTable, save

GAMES = 1000
LATER_LOOKS = 5
RIVALS = ["Iain", "Seònaid", "Dòmhnall", "Peigi", "*Calum", "*Eilidh"]


def make_games(home: Path, count: int) -> None:
    """Whole games of two to four players with the open deal, three a day."""
    for number in range(count):
        rng = Random(number)
        table = QuickTable(["Mòrag", *rng.sample(RIVALS, rng.randint(1, 3))], number, rules=())
        began = datetime(2026, 1, 1, 12) + number * timedelta(hours=8)
        save(home, table.file_name(f"{began:%Y-%m-%d-%H%M}"), table.finish())


def looks(home: Path, count: int) -> tuple[float, float]:
    """The milliseconds of the first look, and the median of later ones."""
    make_games(home, count)
    first, *later = (
        ms_until(f'"games": {count},', REPOSITORY, home, "record", "--json")
        for _ in range(1 + LATER_LOOKS)
    )
    return first, median(later)


def measure(folder: Path) -> None:
    first, later = looks(folder / "many", GAMES)
    first_of_few, later_of_few = looks(folder / "few", GAMES // 10)
    row("the first record of 1,000 games, v of 100", first, first_of_few, "ms", 10)
    row("  later ones", later, later_of_few, "ms", 10)
