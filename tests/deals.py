"""The host's flags for each kind of deal, for a test that is too long to run blind every day."""

import pytest

OPEN_AND_BLIND = [
    pytest.param([], id="open"),
    pytest.param(["--blind"], id="blind", marks=pytest.mark.slow),
]
