"""The league of those who are at the table, in words. It is always the host's count."""

from collections.abc import Sequence

from fichead_net.text import counted
from fichead_net.wire.messages import Ranking

TITLE = "The league, by the host's count"
MEASURE = "the share of rivals beaten, over all evenings"


def movement(row: Ranking) -> str:
    return f"up {counted(row.climbed, 'place')}" if row.climbed else ""


def in_words(league: Sequence[Ranking]) -> list[str]:
    """One sentence, or none if there is no league yet."""
    each = [
        f"{row.name} {row.beaten:.0%}" + (f" ({movement(row)})" if row.climbed else "")
        for row in league
    ]
    return [f"{TITLE}, in rivals beaten: {', '.join(each)}."] if each else []
