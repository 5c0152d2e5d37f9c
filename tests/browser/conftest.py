import pytest
from playwright.sync_api import sync_playwright

from guildhall.tables.service import Tables
from guildhall.tables.storage.database import Database
from tests.browser.helpers import Site
from tests.support import need
from tests.tables.fixtures import clock, postgres, toys  # noqa: F401
from tests.tables.server import Server


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.browser)


# Playwright keeps an event loop running in this thread, so it must not outlive a test file.
@pytest.fixture(scope="module")
def browser():
    # The shell opens a page in a quarter of the time that the whole browser takes.
    programs = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    chromium = need(*programs, hint="apt install chromium-headless-shell")
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--font-render-hinting=none"]  # Text as wide as on a phone.
        launched = playwright.chromium.launch(executable_path=chromium, args=flags)
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def site(browser, server, toys):  # noqa: F811
    database, logged = Database(server.database), len(server.log.read_text())
    opened = Site(browser, server, Tables(database))
    yield opened
    opened.close()
    database.close()
    assert "Traceback" not in (said := server.log.read_text()[logged:]), said
    assert not opened.faults
