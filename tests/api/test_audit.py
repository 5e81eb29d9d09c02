"""`audit`, held to what the command says of the same files."""

import json
import shutil
from pathlib import Path

import pytest

from fichead_net.api import TranscriptError, audit
from tests.support.programs import fichead

VECTORS = Path(__file__).parents[2] / "protocol" / "vectors"
OPEN = VECTORS / "open.fichead"


def test_as_json_is_the_very_text_that_the_command_prints():
    path = VECTORS / "rough.fichead"
    assert audit(path).as_json() + "\n" == fichead("audit", "--json", path).stdout


@pytest.mark.parametrize(("name", "verdict"), [("rough", "unproven"), ("stacked", "failed")])
def test_the_verdict_and_findings_are_those_of_the_json(name, verdict):
    report = audit(str(VECTORS / f"{name}.fichead"))
    printed = json.loads(report.as_json())
    assert report.verdict == printed["verdict"] == verdict
    assert report.findings
    for finding, fields in zip(report.findings, printed["findings"], strict=True):
        assert fields.items() <= vars(finding).items()


def test_a_copy_that_stops_early_is_unproven_alone_and_fair_beside_the_whole(tmp_path):
    short = tmp_path / "short.fichead"
    short.write_bytes(OPEN.read_bytes()[:-200])
    assert [finding.code for finding in audit(short).findings] == ["cut-short", "unfinished"]
    assert audit(short, str(OPEN)).verdict == "fair"


def test_with_no_path_the_latest_game_is_audited(home):
    with pytest.raises(TranscriptError, match="No game has been saved"):
        audit()
    (home / "games").mkdir(parents=True)
    shutil.copy(OPEN, home / "games")
    assert audit() == audit(OPEN)


@pytest.mark.parametrize(
    ("paths", "words"),
    [
        (["nowhere.fichead"], "Cannot read nowhere.fichead"),
        ([VECTORS / "open.json"], "open.json is not"),
        ([OPEN, VECTORS / "blind.fichead"], "different games"),
    ],
)
def test_what_cannot_be_audited_raises_an_error_that_says_why(paths, words):
    with pytest.raises(TranscriptError, match=words):
        audit(*paths)
