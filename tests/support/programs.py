"""Programs that some tests need and pip cannot install."""

import shutil

import pytest


def require(*names):
    """The path of the first of these programs that is installed; skips the test if none is."""
    for name in names:
        if path := shutil.which(name):
            return path
    return pytest.skip(f"{names[0]} is not installed")
