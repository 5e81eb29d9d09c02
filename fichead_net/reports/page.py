"""The audit as one HTML page, with no script and nothing fetched. page.html is its template."""

from pathlib import Path

from fichead_net.audit.verdict import Audit
from fichead_net.reports import explanations
from fichead_net.reports.chart import chart
from fichead_net.reports.luck import luck
from fichead_net.reports.outline import outline
from fichead_net.rules.cards import show
from fichead_net.store import disk
from fichead_net.store.disk import StoreError

SIGNATURE = b"A game of Twenty-Two, checked by Fichead"  # near the top of every release's page
SIGNATURE_WITHIN = 16 * 1024


def save(audit: Audit, path: Path) -> None:
    """Write the page, over nothing but an earlier one. Raises StoreError."""
    try:
        has_contents = path.is_file() and path.stat().st_size
        if has_contents and SIGNATURE not in disk.read(path, SIGNATURE_WITHIN):
            raise StoreError(
                f"{disk.shown(path)} is already there, and is not one of Fichead's reports, so it "
                "was left alone. Choose another name, or delete that file first."
            )
        path.write_text(report(audit), encoding="utf-8")
    except OSError as error:
        raise StoreError(
            f"Cannot write {disk.shown(path)}: {error.strerror}. "
            "Give fichead audit --html another file."
        ) from None


def report(audit: Audit) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined  # slow to import

    templates = Environment(
        loader=PackageLoader(__package__, package_path=""),
        autoescape=True,  # a name is whatever its player typed
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return templates.get_template("page.html").render(
        audit=audit,
        board=audit.board,
        outline=outline(audit),
        explain=explanations,
        chart=chart,
        luck=luck,
        show=show,
    )
