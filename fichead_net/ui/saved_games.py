"""A line on each saved game, for the lists in both the full screen and plain mode."""

from datetime import datetime
from pathlib import Path

from fichead_net.store.games import summary_of
from fichead_net.store.home import game_date
from fichead_net.store.unfinished import Kind, Unfinished
from fichead_net.text import as_text, listing

MOST_LISTED = 50
KINDS = {
    Kind.HOSTED: "the table that you hosted",
    Kind.AGAINST_BOTS: "your game against bots",
    Kind.UNKNOWN_TABLE: "a table",
    Kind.SEAT: "your seat",
}
CLEARING = "Once cleared, it is gone from this computer, except from Past games."


def describe_past(path: Path) -> str:
    summary = summary_of(path)
    if summary is None:
        return f"{as_text(path.name)} cannot be read"
    date = game_date(path)
    when = _when(date) if date else as_text(path.stem)
    outcome = "called off" if summary.called_off else "unfinished"
    if summary.winners:
        outcome = f"{listing(summary.winners)} won"
    return f"{when}  {outcome} · {listing(summary.players or ['no players'])}"


def describe_unfinished(game: Unfinished) -> str:
    what = KINDS[game.kind].capitalize()
    if game.date:
        what += f", {_when(game.date)}"
    if game.problem:
        return f"{what}: cannot be carried on"
    if game.players:
        return f"{what}: {listing(game.players)}"
    return what if game.began else f"{what}: in its lobby"


def _when(date: datetime) -> str:
    return f"{date:%d %b %Y, %H:%M}"
