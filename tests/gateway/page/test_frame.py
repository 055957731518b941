"""What every view shares."""

import re

from playwright.sync_api import expect

from tests.gateway.page.steps import card, go, press
from tests.support.showroom import KEY, READ_KEY


def test_the_page_asks_for_a_key_until_it_has_a_valid_one(page, server):
    page.goto(f"{server.url}/#/jobs")
    page.get_by_role("dialog").wait_for()
    page.keyboard.type("wrong\n")
    expect(page.get_by_role("alert")).to_have_text("The server refused that key.")
    page.keyboard.press("Escape")
    expect(page.locator("main")).to_contain_text("This server needs an API key.")
    press(page, "Try again")
    page.get_by_role("dialog").wait_for()
    page.keyboard.type(f"{READ_KEY}\n")
    expect(card(page, "Recent jobs")).to_be_visible()
    assert page.evaluate("localStorage.length") == 0

    page.reload()
    press(page, "API key")
    with page.expect_event("load"):
        press(page, "Forget my key")
    expect(page.get_by_role("dialog")).to_be_visible()


def test_a_read_key_sees_no_forms_and_a_wrong_one_does_not_replace_it(page, visit):
    for view, shown in {
        "spaces/words": "Provenance",
        "spaces": "words",
        "jobs": "can read",
    }.items():
        visit(view, READ_KEY)
        expect(page.locator("main")).to_contain_text(shown)
        assert page.locator("input[type=file]").count() == 0
    press(page, "API key")
    page.keyboard.type("wrong\n")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_have_text(
        "The server refused that key."
    )
    assert page.evaluate("sessionStorage.getItem('denota.key')") == READ_KEY
    page.keyboard.type(f"{KEY}\n")
    expect(card(page, "New extraction")).to_be_visible()


def test_no_view_is_wider_than_a_phone(page, visit):
    page.set_viewport_size({"width": 375, "height": 700})
    visit("entailment")
    for view in ("Phrases", "Jobs", "Reports", "Spaces", "Entailment"):
        go(page, view)
        assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_the_theme_follows_the_system_until_one_is_chosen(page, visit):
    def is_dark():
        colour = page.evaluate("getComputedStyle(document.documentElement).backgroundColor")
        return max(map(int, re.findall(r"\d+", colour))) < 128

    visit("spaces")
    assert not is_dark()
    page.emulate_media(color_scheme="dark")
    assert is_dark()
    page.get_by_label("Theme").select_option("light")
    page.reload()
    assert not is_dark()


def test_a_new_server_needs_no_key_and_says_how_to_begin(page, serve):
    gateway = serve()
    for view, hint in {
        "phrases": "denota pool add",
        "jobs": "No jobs yet",
        "reports": "denota study",
        "spaces": "no spaces yet",
        "spaces/none": 'No space is named "none"',
        "nowhere": "nothing at this address",
    }.items():
        page.goto(f"{gateway.url}/#/{view}")
        expect(page.locator("main")).to_contain_text(hint)
    gateway.kill()
    page.get_by_role("link", name="Jobs").click()
    expect(page.get_by_role("alert")).to_have_text("Cannot reach the server.")
