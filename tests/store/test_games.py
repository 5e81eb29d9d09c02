"""Auditing many files at once, in a folder that others may change meanwhile."""

from pathlib import Path

from fichead_net.progress import Progress
from fichead_net.store import games

FIXTURES = Path(__file__).parents[1] / "fixtures" / "1"


def test_a_file_that_goes_before_its_turn_is_listed_and_the_rest_are_audited(tmp_path, monkeypatch):
    kept, gone = tmp_path / "open.fichead", tmp_path / "blind.fichead"
    for path in (kept, gone):
        path.write_bytes((FIXTURES / path.name).read_bytes())
    audit_files = games.audit_files

    def after_a_deletion(paths):
        if paths == [gone]:
            gone.unlink()
        return audit_files(paths)

    monkeypatch.setattr(games, "audit_files", after_a_deletion)
    audits, unreadable = games.audit_each([kept, gone], Progress())
    assert len(audits) == 1
    assert list(unreadable) == [gone]
    assert "Cannot read" in unreadable[gone]
