"""The HTML report."""

import subprocess
import sys

from tests.sim.world import World
from tests.support.recording import Page, audit_bytes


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
    code = "import sys, fichead_net.reports.page; print('jinja2' in sys.modules)"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.stdout == "False\n"
