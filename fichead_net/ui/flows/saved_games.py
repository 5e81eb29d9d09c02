"""Saved games: going over past ones, and carrying on with unfinished ones or clearing them."""

from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

from fichead_net.audit.account import account_of
from fichead_net.audit.evening import Evening, audit_evening
from fichead_net.audit.result import result_of
from fichead_net.career.copies import Me
from fichead_net.career.results import GameOnDisk, read_results
from fichead_net.progress import Progress
from fichead_net.reports import account as words
from fichead_net.reports import page, text
from fichead_net.store import disk
from fichead_net.store.disk import StoreError
from fichead_net.store.games import audit_each, audit_files
from fichead_net.store.settings import Settings
from fichead_net.store.unfinished import Involvement, Unfinished, clear, unfinished_games
from fichead_net.text import as_text, counted, listing
from fichead_net.ui.choices import Choice, Joining, Resuming
from fichead_net.ui.coaching import record
from fichead_net.ui.flows import coaching
from fichead_net.ui.flows.coaching import Presenter
from fichead_net.ui.forms import BACK, Asker, Back, Form, Row

Use = Callable[[], Awaitable[None]]

MOST_LISTED = 50  # evenings
KINDS = {
    Involvement.HOSTED: "the table that you hosted",
    Involvement.AGAINST_BOTS: "your game against bots",
    Involvement.UNKNOWN_TABLE: "a table",
    Involvement.SEAT: "your seat",
}
CLEARING = "Once cleared, it is gone from this computer, except from Past games."


async def browse_past(asker: Presenter, me: Me) -> None:
    """List the saved games under their evenings, and go over whichever is chosen."""
    games = await asker.wait_for("past games", record.MEANWHILE, partial(read_results, me))
    if games is None:
        return
    rows: list[Row[Use | Back]] = []
    for evening in _by_evening(games)[:MOST_LISTED]:
        first = evening[0].copies.paths[0]
        if len(evening) > 1:
            whole = partial(_go_over_evening, asker, me, evening)
            rows.append(Row(_describe_evening(evening), whole, name=f"evening of {first}"))
        for game in evening:
            label = _describe_game(game, alone=len(evening) == 1)
            use = partial(_go_over, asker, game.copies.paths[0], me)
            rows.append(Row(label, use, name=str(game.copies.paths[0])))
    form = Form[Use | Back]("past games", lambda: rows or [Row("There are none yet.", BACK)])
    while use_it := await asker.ask(form):
        try:
            await use_it()
        except StoreError as error:
            form.problem = str(error)


def _by_evening(games: Sequence[GameOnDisk]) -> list[list[GameOnDisk]]:
    """The latest evening first, with each one's games in order."""
    evenings: dict[object, list[GameOnDisk]] = {}
    for at, game in enumerate(games):
        evenings.setdefault(game.result and (game.result.evening or at), []).append(game)
    unreadable = [[game] for game in evenings.pop(None, [])]
    in_order = partial(sorted, key=lambda game: game.result.number)
    return [*map(in_order, evenings.values()), *unreadable]


async def _go_over_evening(asker: Presenter, me: Me, games: Sequence[GameOnDisk]) -> None:
    paths = [path for game in games for path in game.copies.paths]
    night = await asker.wait_for("past games", record.MEANWHILE, partial(_audit_all, me, paths))
    if night is None:
        return

    async def save_page() -> None:
        form.note = f"Saved as {disk.shown(page.save_evening(night, me.home, paths[0]))}"

    rows: list[Row[Use | Back]] = [
        Row("Read the audit", partial(asker.read, "audit", partial(text.of_evening, night, ()))),
        Row("Save the evening as a web page", save_page),
    ]
    note = " ".join(words.standings(night.account))
    form = Form(f"past games · {words.brief(night.account)}", lambda: rows, note=note)
    while use := await asker.ask(form):
        await use()


def _audit_all(me: Me, paths: Sequence[Path], progress: Progress) -> Evening:
    return audit_evening(audit_each(paths, progress)[0], me.seat_in)


async def _go_over(asker: Presenter, path: Path, me: Me) -> None:
    checked = audit_files([path])
    seat = me.seat_in(checked, [path])

    async def save_page() -> None:
        page.save(page.report(checked), path.with_suffix(".html"))
        form.note = f"Saved as {disk.shown(path.with_suffix('.html'))}"

    rows: list[Row[Use | Back]] = []
    if (board := checked.board) and board.closed:
        rows.append(Row("Replay it", partial(asker.replay, board, checked.verdict, seat)))
        rows.append(Row("Review it with the coach", partial(coaching.review, asker, board, seat)))
    report = partial(text.report, checked, mine=seat)
    rows.append(Row("Read the audit", partial(asker.read, "audit", report)))
    rows.append(Row("Save the audit as a web page", save_page))
    brief = words.brief(account_of([result_of(checked, seat)]))
    form = Form(f"past games · {brief}", lambda: rows, note=disk.shown(path))
    while use := await asker.ask(form):
        await use()


def to_carry_on(games: Sequence[Unfinished], settings: Settings) -> dict[str, Choice]:
    """The first game of each kind that can be resumed, keyed by its label in the start menu."""
    offers: dict[str, Choice] = {}
    for game in games:
        if game.problem:
            continue
        if game.kind is not Involvement.SEAT:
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


def _describe_evening(games: Sequence[GameOnDisk]) -> str:
    account = account_of([game.result for game in games if game.result])
    return f"{_date_of(games[0])}  {counted(len(games), 'game')} · {words.brief(account)}"


def _describe_game(game: GameOnDisk, *, alone: bool) -> str:
    result = game.result
    if result is None:
        return f"{as_text(game.copies.paths[0].name)} cannot be read"
    parts = [words.brief(account_of([result]))]
    if result.winners and result.counts:
        parts.insert(0, f"{listing(result.names[seat] for seat in result.winners)} won")
    if result.players:
        parts.append(listing(result.names))
    return f"{_date_of(game) if alone else f'  Game {result.number}'}  {' · '.join(parts)}"


def _date_of(game: GameOnDisk) -> str:
    return _when(game.copies.date) if game.copies.date else as_text(game.copies.paths[0].stem)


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
    """A date and time in words, with seconds only if the file's timestamp has them."""
    return f"{date:%d %b %Y, %H:%M}" + (f":{date:%S}" if date.second else "")
