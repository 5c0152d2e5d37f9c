import os
from types import SimpleNamespace

import pytest
from hypothesis import settings

from guildhall import _build
from guildhall.cli import main
from tests.support import SOAK

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


def pytest_configure():
    if _build.is_stale() and not _build.interpreted_by_choice():
        raise pytest.UsageError(
            "The compiled rules are older than their source. "
            "Run `make test` to compile them, or `make quick` to test the source."
        )


def pytest_collection_modifyitems(config, items):
    if not SOAK:
        long = [item for item in items if item.get_closest_marker("soak")]
        config.hook.pytest_deselected(items=long)
        items[:] = [item for item in items if not item.get_closest_marker("soak")]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("GUILDHALL_NO_SKIP"):
        report.outcome = "failed"
        report.longrepr = f"No test may be skipped in this run. {report.longrepr}"
    return report


@pytest.fixture
def cli(capsys):
    """Runs the command in this process and returns its `code`, `out` and `err`."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(code=stop.value.code or 0, out=out, err=err)

    return run
