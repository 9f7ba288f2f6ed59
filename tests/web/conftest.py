import shutil

import httpx
import pytest
from browsing import link
from playwright.sync_api import expect, sync_playwright
from serving import PATIENCE, served

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="package")
def address():
    with served("--timeout", 0) as address:
        yield address


@pytest.fixture
def api(address):
    with httpx.Client(base_url=f"{address}api", timeout=PATIENCE, trust_env=False) as client:
        yield client


@pytest.fixture(scope="package")
def browser():
    if not (path := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)


@pytest.fixture
def new_page(browser):
    """A page has a profile of its own, unless it is a tab `beside` another.

    None may log an error that the test does not take off its `errors`.
    """
    pages = []

    def make(url, beside=None, **options):
        page = (beside.context if beside else browser.new_context(**options)).new_page()
        page.errors = []
        page.set_default_timeout(1000 * PATIENCE)
        page.on("console", lambda message: page.errors.append(message.text) if message.type == "error" else None)
        page.on("pageerror", lambda error: page.errors.append(error.stack))
        page.goto(url)
        pages.append(page)
        return page

    yield make
    for page in pages:
        page.context.close()
    assert [error for page in pages for error in page.errors] == []


@pytest.fixture
def play(new_page, address):
    def open_game(record, **options):
        page = new_page(link(address, record), **options)
        expect(page.get_by_role("grid")).to_be_visible()
        return page

    return open_game
