"""The record in words."""

from datetime import datetime
from pathlib import Path

from fichead_net.career.copies import LeftOut
from fichead_net.career.results import read_results
from fichead_net.career.tally import Career, HeadToHead, Month, Tally, tally
from fichead_net.text import listing
from fichead_net.threads import Progress

MEANWHILE = "Checking your saved games"
NONE_YET = "No game has been finished here yet. Play one to the end, and your record begins."
MONTHS_TOLD = 6

_LEFT_OUT = {
    LeftOut.UNFINISHED: "unfinished",
    LeftOut.FAILED: "that failed the audit",
    LeftOut.UNREADABLE: "that cannot be read",
}


def look(home: Path, my_name: str, progress: Progress) -> Tally:
    """Raises Cancelled."""
    return tally(read_results(home, my_name, progress), my_name)


def counted(count: int, thing: str) -> str:
    return f"1 {thing}" if count == 1 else f"{count:,} {thing}s"


def is_me(career: Career, record: Tally) -> bool:
    return career.name == record.me and not career.bot


def name_of(career: Career, record: Tally) -> str:
    if career.bot:
        return f"{career.name} (bot)"
    return f"{career.name} (you)" if is_me(career, record) else career.name


def totals(career: Career) -> str:
    wins = f"{counted(career.wins, 'win')} in {counted(career.games, 'game')}"
    even = career.even_share / career.games
    return f"{wins}, {career.wins / career.games:.0%}. Luck alone would give {even:.0%}."


def month_name(month: Month) -> str:
    year, number = month.month.split("-")
    return f"{datetime(int(year), int(number), 1):%b %Y}"


def left_out(record: Tally) -> list[str]:
    each = [f"{count:,} {_LEFT_OUT[why]}" for why, count in record.left_out.items() if count]
    return [f"Games not counted: {listing(each)}."] if each else []


def in_lines(record: Tally) -> list[str]:
    """The first player in full, which is me if I have played, and a line for each of the rest."""
    if not record.players:
        return [NONE_YET, *left_out(record)]
    first, *others = record.players
    who = "you" if is_me(first, record) else first.name
    lines = [f"{name_of(first, record)}: {totals(first)}"]
    if first.recent:
        results = ", ".join("won" if won else "lost" for won in first.recent)
        lines.append(f"Lately, ending with the last game: {results}.")
    for month in first.form[-MONTHS_TOLD:]:
        wins = f"{counted(month.wins, 'win')} in {counted(month.games, 'game')}"
        lines.append(f"{month_name(month)}: {wins}.")
    lines += [_against(rival, who) for rival in first.head_to_head]
    if people := [career for career in others if not career.bot]:
        lines += ["", "Everyone else, in the games saved here:"]
        lines += [f"{career.name}: {totals(career)}" for career in people]
    return lines + left_out(record)


def _against(rival: HeadToHead, who: str) -> str:
    games = f"Against {rival.name or 'bots'}, in {counted(rival.games, 'game')}"
    return f"{games}: {who} won {rival.wins}, and {rival.name or 'a bot'} won {rival.their_wins}."
