"""Paths as users write them."""

import os
from pathlib import Path


def expanded(path: str) -> Path:
    """The shell leaves a quoted ~ as it is. An unknown ~name stays, to be reported as a missing folder."""
    return Path(os.path.expanduser(path))  # noqa: PTH111
