"""What a user does on the page, in a word."""

from playwright.sync_api import expect

from tests.support.media import tone


def card(page, name):
    return page.get_by_role("region", name=name, exact=True)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def saved(page, button):
    with page.expect_download() as download:
        press(page, button)
    return download.value


def go(page, view):
    page.get_by_role("navigation").get_by_role("link", name=view).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(view)


def drop(page, path):
    zone, devtools = page.locator(".drop").bounding_box(), page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        event = {"type": kind, "x": zone["x"] + 10, "y": zone["y"] + 10, "data": data}
        devtools.send("Input.dispatchDragEvent", event)
    expect(page.locator(".chosen b")).to_be_visible()


def sounds(folder):
    """Three clips in two folders: the quickest thing to extract."""
    for path, hertz in {"low/1.wav": 200, "low/2.wav": 220, "high/1.wav": 2000}.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(tone(hertz, seconds=4))
    return folder


def is_drawn(image):
    expect(image).not_to_have_js_property("naturalWidth", 0)


def decide(page, premises, hypothesis, engine="logic"):
    page.get_by_label("Premises").fill(premises)
    page.get_by_role("textbox", name="Hypothesis").fill(hypothesis)
    page.get_by_label("Engine").select_option(engine)
    press(page, "Decide")
