"""Chooses between the compiled modules and their source. `setup.py` reads this file too."""

import hashlib
import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path

PACKAGE = Path(__file__).parent
STAMP = PACKAGE / "_compiled.stamp"
COMPILED_SOURCES = (
    "adapters/_stepping.py",
    "core/arrays.py",
    "core/bits.py",
    "core/decks.py",
    "core/judge.py",
    "core/memo.py",
    "core/observer.py",
    "core/packed/*.py",
    "core/playout.py",
    "core/rng.py",
    "core/state.py",
    "bots/search/*.py",
    "drawing/fingerprints.py",
    "drawing/output.py",
    "drawing/pieces.py",
    "games/*/state.py",
    "games/*/rules/**/*.py",
    "games/*/bot/**/*.py",
    "games/*/views/observer.py",
    "web/live/patches.py",
)


def compiled_sources() -> list[Path]:
    found = {path for pattern in COMPILED_SOURCES for path in PACKAGE.glob(pattern)}
    return sorted(path for path in found if path.name != "__init__.py")


def fingerprint() -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in compiled_sources())).hexdigest()


def is_stale() -> bool:
    """Whether a checkout's sources changed after they were compiled in place."""
    return STAMP.exists() and STAMP.read_text() != fingerprint()


def interpreted_by_choice() -> bool:
    return os.environ.get("GUILDHALL_INTERPRETED", "") not in ("", "0")


def slow_notice() -> str:
    """What to tell a user whose rules run interpreted."""
    if interpreted_by_choice():
        cause = "GUILDHALL_INTERPRETED is set"
    elif is_stale():
        cause = "the rules changed after they were compiled; `make build` compiles them again"
    else:
        cause = "it was installed without a C compiler; install one and reinstall for full speed"
    return f"Guildhall is running interpreted, with the same results but more slowly: {cause}."


class _SourceOnly:
    """Finds the package's modules as source, though an extension lies beside them."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        package, *parts = name.split(".")
        if package != "guildhall" or not parts:
            return None
        source = PACKAGE.joinpath(*parts).with_suffix(".py")
        if not source.is_file():
            return None
        return spec_from_file_location(name, source, loader=SourceFileLoader(name, str(source)))


def choose_build() -> None:
    if interpreted_by_choice() or is_stale():
        sys.meta_path.insert(0, _SourceOnly())
