"""The record in words."""

from datetime import datetime

from fichead_net.career.copies import Me
from fichead_net.career.results import read_results
from fichead_net.career.tally import Career, HeadToHead, LeagueRow, LeftOut, Month, Tally, tally
from fichead_net.progress import Progress
from fichead_net.text import capitalised, counted, listing, ordinal

MEANWHILE = "Checking your saved games"
NONE_YET = "No game has been finished here yet. Play one, and your record begins."
LEAGUE = "The league, by the share of rivals beaten in the games that you sat in"
MONTHS_TOLD = 6

_LEFT_OUT = {
    LeftOut.UNFINISHED: "unfinished",
    LeftOut.FAILED: "that failed the audit",
    LeftOut.UNREADABLE: "that cannot be read",
}


def look(me: Me, progress: Progress) -> Tally:
    """Tally the record from the saved games. Raises Cancelled."""
    return tally(read_results(me, progress))


def is_me(career: Career, record: Tally) -> bool:
    return record.me is not None and career is record.players[0]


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
        results = ", ".join(map(place_in_words, first.places))
        lines.append(f"Lately, ending with the last game: {results}.")
    for month in first.form[-MONTHS_TOLD:]:
        wins = f"{counted(month.wins, 'win')} in {counted(month.games, 'game')}"
        lines.append(f"{month_name(month)}: {wins}.")
    lines += [_against(rival, who) for rival in first.head_to_head]
    if record.league:
        lines += ["", f"{LEAGUE}:", *map(_league_line, record.league)]
    in_league = {row.name for row in record.league}
    if people := [career for career in others if not (career.bot or career.name in in_league)]:
        lines += ["", "Everyone else, in the games saved here:"]
        lines += [f"{career.name}: {totals(career)}" for career in people]
    return lines + left_out(record)


def place_in_words(place: int) -> str:
    return "won" if place == 1 else ordinal(place)


def _league_line(row: LeagueRow) -> str:
    wins = f"{counted(row.wins, 'win')} in {counted(row.games, 'game')}"
    return f"{row.name}{' (you)' if row.you else ''}: {row.beaten:.0%}, {wins}."


def _against(rival: HeadToHead, who: str) -> str:
    games = f"Against {rival.name or 'bots'}, in {counted(rival.games, 'game')}"
    them = rival.name or "a bot"
    wins = f"{who} won {rival.wins}, and {them} won {rival.their_wins}"
    higher = f"{capitalised(who)} placed higher in {rival.above}, and {them} in {rival.below}"
    return f"{games}: {wins}. {higher}."
