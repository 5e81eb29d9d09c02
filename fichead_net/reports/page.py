"""A game or an evening as one HTML page, with no script and nothing fetched."""

from collections.abc import Sequence
from pathlib import Path

from fichead_net.audit.account import account_of
from fichead_net.audit.evening import Evening
from fichead_net.audit.result import result_of
from fichead_net.audit.verdict import Audit
from fichead_net.reports import account as words
from fichead_net.reports import evening, explanations
from fichead_net.reports.chart import chart
from fichead_net.reports.luck import luck_by_player
from fichead_net.reports.outline import outline
from fichead_net.rules.cards import show
from fichead_net.store import disk
from fichead_net.store.disk import StoreError

SIGNATURE = b"of Twenty-Two, checked by Fichead"  # near the top of every release's page
SIGNATURE_WITHIN = 16 * 1024


def save(html: str, path: Path) -> None:
    """Write the page. It overwrites only an empty file or an earlier report. Raises StoreError."""
    try:
        has_contents = path.is_file() and path.stat().st_size
        if has_contents and SIGNATURE not in disk.read(path, SIGNATURE_WITHIN):
            raise StoreError(
                f"{disk.shown(path)} is already there, and is not one of Fichead's reports, so it "
                "was left alone. Choose another name, or delete that file first."
            )
        path.write_text(html, encoding="utf-8")
    except OSError as error:
        raise StoreError(
            f"Cannot write {disk.shown(path)}: {error.strerror}. "
            "Give fichead audit --html another file."
        ) from None


def save_evening(night: Evening, home: Path, first_game: Path) -> Path:
    """Write an evening's page to the data folder, named for its first game. Raises StoreError."""
    path = home / "reports" / f"{first_game.stem}-evening.html"
    with disk.saving(path.parent):
        disk.make_folder(path.parent)
    save(of_evening(night), path)
    return path


def report(audit: Audit) -> str:
    account = account_of([result_of(audit)])
    values = {"audit": audit, "board": audit.board, "outline": outline(audit)}
    return _render("game.html", account=account, **values)


def of_evening(night: Evening, unreadable: Sequence[str] = ()) -> str:
    return _render("evening.html", night=night, account=night.account, unreadable=unreadable)


def _render(template: str, **values: object) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined  # slow to import

    templates = Environment(
        loader=PackageLoader(__package__, package_path=""),
        autoescape=True,  # a name is whatever its player typed
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.globals |= {
        "chart": chart,
        "evening": evening,
        "explain": explanations,
        "luck_by_player": luck_by_player,
        "show": show,
        "words": words,
    }
    return templates.get_template(template).render(values)
