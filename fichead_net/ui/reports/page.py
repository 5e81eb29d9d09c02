"""The audit as one HTML page, with no script and nothing fetched. page.html is its template."""

from fichead_net.audit.verdict import Audit
from fichead_net.rules.cards import show
from fichead_net.ui.reports import explanations
from fichead_net.ui.reports.luck import luck
from fichead_net.ui.reports.outline import outline


def report(audit: Audit) -> str:
    # Slow to import, and most audits ask for no page.
    from jinja2 import Environment, PackageLoader, StrictUndefined

    from fichead_net.ui.reports.chart import chart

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
