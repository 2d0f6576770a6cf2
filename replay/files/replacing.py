"""Putting a finished draft in a file's place, in one step."""

import os
import time
from pathlib import Path

# Windows refuses while a reader has the old file open. Elsewhere a refusal is final.
_WAIT_SECONDS_MAX = 5.0 if os.name == "nt" else 0.0
_PAUSE_SECONDS = 0.01


def move_into_place(draft: Path, target: Path) -> None:
    deadline = time.monotonic() + _WAIT_SECONDS_MAX
    while True:
        try:
            draft.replace(target)
        except PermissionError:
            if time.monotonic() >= deadline:
                raise
            time.sleep(_PAUSE_SECONDS)
        else:
            return
