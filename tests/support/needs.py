"""Tests that need more than Python skip with a reason, but never in CI."""

import os

import pytest


def require(available, what):
    if available:
        return
    if os.environ.get("CI"):
        pytest.fail(f"CI must provide {what}")
    pytest.skip(f"needs {what}")
