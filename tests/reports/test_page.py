"""The HTML report."""

import subprocess
import sys
from html.parser import HTMLParser

from fichead_net.ui.reports import page
from tests.recording import audit_bytes
from tests.sim.world import World


class Page(HTMLParser):
    """What a browser would make of an audit's page."""

    def __init__(self, audit):
        super().__init__()
        self.tags = []  # and the names of their attributes
        self.text = []
        self.feed(page.report(audit))

    def handle_starttag(self, tag, attributes):
        self.tags += [tag, *dict(attributes)]

    def handle_data(self, data):
        if self.cdata_elem is None and data.strip():
            self.text.append(" ".join(data.split()))


def test_the_page_shows_names_as_text_and_fetches_nothing():
    world = World(0, seats=2)
    for name in ("Tom & Jo", "<script>\x1b[1m'\""):
        world.add(name)
    checked = audit_bytes(world.play_out().host.transcript)
    shown = Page(checked)
    assert {"Tom & Jo", "<script>^[[1m'\"", "Fair"} <= set(shown.text)
    assert not {"script", "src", "href", "link"} & set(shown.tags)
    assert shown.tags.count("polyline") == 2
    assert shown.tags.count("details") == len(checked.board.closed)


def test_the_template_engine_is_imported_only_to_make_a_page():
    code = "import sys, fichead_net.ui.reports.page; print('jinja2' in sys.modules)"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.stdout == "False\n"
