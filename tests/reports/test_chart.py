"""The chart of scores."""

from itertools import combinations, permutations
from math import dist
from pathlib import Path

from msgspec.structs import replace

from fichead_net.reports.chart import DOT, LINE_HEIGHT, chart
from tests.support.recording import audit_bytes
from tests.support.saved_games import QuickTable

ROUGH = Path(__file__).parents[2] / "protocol" / "vectors" / "rough.fichead"


def test_each_label_is_by_the_end_of_its_own_line_even_if_that_player_left_early():
    series = chart(audit_bytes(ROUGH.read_bytes()).board).series
    assert len({one.points[-1][0] for one in series}) > 1
    for one in series:
        end = one.points[-1]
        assert dist(end, one.label.nearest(end)) < 3 * LINE_HEIGHT
        assert not any(one.label.covers(point) for other in series for point in other.points)


def test_the_labels_of_players_on_one_score_do_not_cover_each_other():
    board = audit_bytes(ROUGH.read_bytes()).board
    plot = chart(replace(board, closed=board.closed[:1]))
    for one, other in combinations(plot.series, 2):
        left, right = sorted((one.label, other.label), key=lambda label: label.x)
        assert left.x + left.width < right.x or abs(left.y - right.y) >= LINE_HEIGHT


def test_no_label_lies_on_another_players_dot_or_pointer():
    table = QuickTable(("Mòrag", "Calum", "Eilidh", "Ruairidh", "Iain", "Catrìona"), 3, rules=())
    table.finish()
    for one, other in permutations(chart(table.board).series, 2):
        x, y = other.points[-1]
        to_x, to_y = other.label.nearest((x, y))
        drawn = [(x, y - DOT), (x, y + DOT), ((x + to_x) / 2, (y + to_y) / 2)]
        assert not any(map(one.label.covers, drawn))
