"""`python -m tests.promises` pins what is newly public, and freezes a new version's files.

It never removes a pin, and never touches files that are already frozen.
"""

import shutil
import tempfile
from pathlib import Path

from guildhall.registry import game_types
from tests.promises import freezing, pinning, surface

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        lines = sorted(surface.pinned() | surface.current(scratch))
        surface.PINNED.write_text("\n".join([*lines, ""]), encoding="utf-8")
        if not (folder := freezing.STORED / freezing.VERSION).exists():
            # The folder comes last and whole, so a run that fails can simply be repeated.
            freezing.freeze(draft := Path(scratch, "frozen"))
            for kind in game_types():
                pinning.pin(kind)
            shutil.move(draft, folder)
            print(f"Froze {folder}.")
