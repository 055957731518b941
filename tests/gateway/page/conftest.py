"""Headless Chromium on the real server. Every test also fails on a script error, a breach of the
page's policy, a request to another host, or an element that came from a user's text.
"""

import re

import pytest
from playwright.sync_api import expect, sync_playwright

from denota.gateway import Client
from tests.support.showroom import KEY, WORDS, showroom

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE_MS = 180_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def browser(program):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"), args=FLAGS)


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with showroom(tmp_path_factory.mktemp("page")) as gateway:
        yield gateway


@pytest.fixture
def client(server):
    with Client(server.url, KEY) as connected:
        yield connected


@pytest.fixture
def page(browser):
    faults = []

    def on_console(message):
        # Chromium logs each refusal by the server, and some tests ask for one.
        if message.type == "error" and "Failed to load resource" not in message.text:
            faults.append(message.text)

    def on_request(request):
        if not re.match(r"data:|(blob:)?http://127\.0\.0\.1:", request.url):
            faults.append(request.url)

    with browser.new_context(reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("console", on_console)
        page.on("request", on_request)
        page.on("pageerror", lambda error: faults.append(error))
        yield page
        assert not any(frame.locator("[onerror]").count() for frame in page.frames)
    assert faults == []


@pytest.fixture
def visit(page, server):
    """`visit(view)` opens it with a key that the tab already holds."""

    def go(view, key=KEY):
        page.add_init_script(f"sessionStorage.setItem('denota.key', '{key}')")
        page.goto(f"{server.url}/#/{view}")

    return go


@pytest.fixture
def mapped(server, client, request):
    """The name of a copy of the words that has a mapping."""
    name = server.catalog.save(WORDS, request.node.name[:40]).name
    client.map(name, server.norms, f"{name}-profile", bootstrap=0)
    return name
