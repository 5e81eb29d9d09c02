"""Saved games: going over past ones, and carrying on with unfinished ones or clearing them."""

from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

from fichead_net.career.copies import my_seat_in
from fichead_net.reports import page, text
from fichead_net.store import disk
from fichead_net.store.disk import StoreError
from fichead_net.store.games import audit_files, summary_of
from fichead_net.store.home import game_date, past_games
from fichead_net.store.settings import Settings
from fichead_net.store.unfinished import Kind, Unfinished, clear, unfinished_games
from fichead_net.text import as_text, listing
from fichead_net.ui.choices import Choice, Joining, Resuming
from fichead_net.ui.flows import coaching
from fichead_net.ui.flows.coaching import Presenter
from fichead_net.ui.forms import BACK, Asker, Back, Form, Row

MOST_LISTED = 50
KINDS = {
    Kind.HOSTED: "the table that you hosted",
    Kind.AGAINST_BOTS: "your game against bots",
    Kind.UNKNOWN_TABLE: "a table",
    Kind.SEAT: "your seat",
}
CLEARING = "Once cleared, it is gone from this computer, except from Past games."


async def browse_past(asker: Presenter, home: Path, my_name: str) -> None:
    rows: list[Row[Path | Back]] = [
        Row(describe_past(path), path, name=str(path)) for path in past_games(home)[:MOST_LISTED]
    ]
    form = Form[Path | Back]("past games", lambda: rows or [Row("There are none yet.", BACK)])
    while path := await asker.ask(form):
        try:
            await _go_over(asker, path, my_name)
        except StoreError as error:
            form.problem = str(error)


async def _go_over(asker: Presenter, path: Path, my_name: str) -> None:
    checked = audit_files([path])

    async def save_page() -> None:
        page.save(checked, path.with_suffix(".html"))
        form.note = f"Saved as {disk.shown(path.with_suffix('.html'))}"

    rows: list[Row[Callable[[], Awaitable[None]] | Back]] = []
    if (board := checked.board) and board.closed:
        me = my_seat_in(checked, [path], my_name)
        rows.append(Row("Replay it", partial(asker.replay, board, checked.verdict, me)))
        rows.append(Row("Review it with the coach", partial(coaching.review, asker, board, me)))
    rows.append(Row("Read the audit", partial(asker.read, "audit", partial(text.report, checked))))
    rows.append(Row("Save the audit as a web page", save_page))
    form = Form(f"past games · {checked.verdict}", lambda: rows, note=disk.shown(path))
    while use := await asker.ask(form):
        await use()


def to_carry_on(games: Sequence[Unfinished], settings: Settings) -> dict[str, Choice]:
    """The first sound game of each kind, by a few words on it."""
    offers: dict[str, Choice] = {}
    for game in games:
        if game.problem:
            continue
        if game.kind is not Kind.SEAT:
            offers.setdefault(KINDS[game.kind], Resuming(game.path))
        elif game.at_last_address and settings.address:
            what = f"{KINDS[game.kind]} at {as_text(settings.address)}"
            offers[what] = Joining(settings.address, settings.name)
    return offers


async def clear_abandoned(asker: Asker, home: Path) -> None:
    """Offer to clear each unfinished game, until none is left or the person backs out."""
    games = unfinished_games(home)

    def rows() -> list[Row[Unfinished | Back]]:
        return [
            Row(describe_unfinished(game), game, about=game.problem, name=str(game.path))
            for game in games
        ]

    note = "Choose it if you will never finish it. You are asked again before it is cleared."
    form = Form("clear abandoned games", rows, note=note)
    while games and (game := await asker.ask(form)):
        if await asker.ask(_confirming_form(game)):
            try:
                clear(game)
            except StoreError as error:
                form.problem = str(error)
        games = unfinished_games(home)


def _confirming_form(game: Unfinished) -> Form[Unfinished | Back]:
    """Ask whether to clear a game. Keeping it is first, so that a doubled key deletes nothing."""
    what = describe_unfinished(game)
    rows: list[Row[Unfinished | Back]] = [
        Row("Keep it", BACK, about=f"{what}.", word="no"),
        Row("Clear it for good", game, about=f"{what}. {CLEARING}", word="yes"),
    ]
    return Form("clear abandoned games", lambda: rows)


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
