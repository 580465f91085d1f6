import os

import pytest


@pytest.fixture
def matches_file():
    """Compares text with a committed file. UPDATE_SNAPSHOTS=1 rewrites the file instead."""

    def check(text, path):
        if os.environ.get("UPDATE_SNAPSHOTS"):
            path.write_text(text, encoding="utf-8", newline="\n")
        assert text == path.read_text(encoding="utf-8"), "if the change is meant, run with UPDATE_SNAPSHOTS=1"

    return check
