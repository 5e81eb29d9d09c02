"""Keeping the everyday tests short, where one case of a test covers the ground of its others."""

import pytest


def slow(*values):
    """A case that only the slow tests run."""
    return pytest.param(*values, marks=pytest.mark.slow)
