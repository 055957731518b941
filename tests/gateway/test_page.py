"""Headless Chromium on the real server. Every test also fails on a script error, a breach of the
page's policy, a request to another host, or an element that came from a user's text.
"""

import re
import shutil

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

from denota.core import Space, read_vectors
from denota.core.jobs import Engine, Stage
from denota.core.jobs.ledger import Step
from denota.embedder.job import EmbedRequest
from denota.embedder.tasks import KINDS
from denota.gateway import Client
from tests.support.media import SMALL_MODEL, album, tone
from tests.support.showroom import (
    ATTRIBUTES,
    KEY,
    MARKUP,
    ODD_KEY,
    RATINGS,
    READ_KEY,
    WORDS,
    nearest,
    showroom,
)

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


@pytest.fixture(scope="module")
def browser(program):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"), args=FLAGS)


@pytest.fixture(scope="module")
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

    with browser.new_context() as context:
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


def card(page, name):
    return page.get_by_role("region", name=name, exact=True)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def saved(page, button):
    with page.expect_download() as download:
        press(page, button)
    return download.value


def decide(page, premises, hypothesis, engine="logic"):
    page.get_by_label("Premises").fill(premises)
    page.get_by_role("textbox", name="Hypothesis").fill(hypothesis)
    page.get_by_label("Engine").select_option(engine)
    press(page, "Decide")


def expect_photos(page, count):
    expect(page.locator(".photos img[src]")).to_have_count(count)
    for image in page.locator(".photos img").all():
        expect(image).not_to_have_js_property("naturalWidth", 0)


def test_a_proof_is_drawn_with_a_formula_at_each_node_and_its_axioms(page, visit, client):
    texts = "A poodle is sleeping.", "A dog is sleeping."
    visit("entailment")
    decide(page, *texts)
    expect(card(page, "Verdict")).to_contain_text("Entailmentby proof")
    expect(card(page, "Axioms used")).to_contain_text(re.compile(r"∀.*poodle.*→.*dog"))

    nodes = list(client.entail(*texts).premises[0].derivation.nodes())
    drawn = page.locator(".derivation").first
    assert drawn.locator(".constituent .meaning").count() == len(nodes)
    words = [word.bounding_box() for word in drawn.locator(".word").all()]
    assert len({word["y"] for word in words}) == 1
    for node, part in zip(nodes, drawn.locator(".constituent").all(), strict=True):
        category = part.locator("> .category").text_content()
        assert category == re.sub(r"[][]", "", node.category)
        line = part.locator("> .rule").bounding_box()
        under = [line["x"] < w["x"] + w["width"] / 2 < line["x"] + line["width"] for w in words]
        assert under == [node.start <= place < node.end for place in range(len(words))]

    page.get_by_label("A formula at each node").uncheck()
    expect(drawn.locator(".meaning").first).to_be_hidden()


def test_entailment_works_by_keyboard_and_its_address_brings_it_back(page, visit):
    visit("phrases")
    page.get_by_role("link", name="Entailment").press("Enter")
    expect(page.get_by_role("heading", name="Entailment")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.type("Nobody is singing.\n\nA dog barks.")
    page.keyboard.press("Tab")
    page.keyboard.type("A man is singing.\n")
    expect(card(page, "Verdict")).to_contain_text("Contradiction")
    page.get_by_role("link", name="A fake gun").press("Enter")
    expect(card(page, "Verdict")).to_contain_text("Neutralno proof")
    page.go_back()
    expect(card(page, "Verdict")).to_contain_text("Contradiction")
    page.reload()
    expect(page.locator(".sentence")).to_have_count(3)


def test_a_sentence_with_markup_stays_text_and_bad_ones_get_their_reason(page, visit):
    sentence = f"A <b>dog</b> {MARKUP} barks."
    visit("entailment")
    decide(page, sentence, "Собака лает.")
    expect(card(page, "Verdict")).to_contain_text("Undecidedno parse")
    expect(page.locator(".sentence .text").first).to_have_text(sentence)
    assert page.locator("main b, main img").count() == 0
    decide(page, "word " * 150, "A dog barks.")
    expect(page.get_by_role("alert")).to_contain_text("Premise 1 is over the limit")


def test_a_classifiers_verdict_shows_its_photos_and_features(page, visit, client):
    texts = "Some men walk in the tall and green grass.", "Some people walk in the field."
    answer = client.entail(*texts, engine="grounded", pool="scenes")
    pairs = answer.evidence["phrase_pairs"]
    photos = sum(len(pair[side]["photos"]) for pair in pairs for side in ("premise", "hypothesis"))
    assert photos > 0
    visit("entailment")
    decide(page, *texts, engine="grounded")
    expect(card(page, "Verdict")).to_contain_text(f"{answer.label.title()}by classifier")
    expect(card(page, "Verdict")).to_contain_text(f"{answer.probabilities[answer.label]:.0%}")
    expect_photos(page, photos)
    expect(page.locator(".matrix")).to_have_count(sum(bool(pair["matrix"]) for pair in pairs))
    weightiest = answer.evidence["features"][0]["name"]
    expect(card(page, "Features that counted")).to_contain_text(weightiest, ignore_case=True)
    best, second, _ = sorted(answer.probabilities.values(), reverse=True)
    expect(card(page, "Features that counted")).to_contain_text(
        f"up to {np.log(best / second):.3f}"
    )


def test_two_phrases_show_their_photos_and_the_matrix_the_right_way_round(page, visit, client):
    compared = client.phrase_similarity("a ball", "grass", "scenes")
    visit("phrases")
    page.get_by_label("Premise phrase").fill("a ball")
    page.get_by_label("Hypothesis phrase").fill("grass")
    press(page, "Compare")
    expect_photos(page, len(compared.premise.photos) + len(compared.hypothesis.photos))
    rows = page.locator(".matrix tbody tr").all()
    shown = [list(map(float, row.locator("td").all_text_contents())) for row in rows]
    np.testing.assert_allclose(shown, compared.matrix, atol=0.0051)
    page.get_by_label("Hypothesis phrase").fill(f"zyzzyva {MARKUP}")
    press(page, "Compare")
    expect(card(page, "Photos")).to_contain_text(f"zyzzyva {MARKUP}")


def test_a_folder_becomes_vectors_and_its_failed_items_are_listed(page, visit, server, tmp_path):
    folder = album(tmp_path / "my album")
    (folder / f"{MARKUP}.png").write_text("not a picture")
    shutil.copy(folder / "cat/chelsea.png", folder / "<b>cat.png")
    visit("jobs")
    with page.expect_file_chooser() as chooser:
        press(page, "Choose a folder")
    chooser.value.set_files(folder)
    expect(page.get_by_label("Name of the space")).to_have_value("my-album")
    page.get_by_role("combobox", name="Model").select_option(SMALL_MODEL)
    press(page, "Extract vectors")

    expect(card(page, "Failed items").get_by_role("cell").first).to_have_text(f"{MARKUP}.png")
    stored = server.catalog.load("my-album")
    assert stored.record["model"] == SMALL_MODEL
    assert {"<b>cat.png", "cat/chelsea.png"} < set(stored.keys)
    download = saved(page, "Download")
    assert download.suggested_filename == "my-album.npz"
    np.testing.assert_array_equal(read_vectors(download.path(), "npz").vectors, stored.vectors)
    assert MARKUP in saved(page, "↓ failures.csv").path().read_text()
    page.get_by_role("link", name="my-album").click()
    expect(page.locator(".neighbors .key").first).to_have_text("cat/chelsea.png")


@pytest.mark.parametrize("name", ["zipped.zip", "loose"])
def test_a_dropped_archive_or_folder_is_extracted(page, visit, server, tmp_path, name):
    folder = tmp_path / name.removesuffix(".zip")
    for path, hertz in {"low/1.wav": 200, "low/2.wav": 220, "high/1.wav": 2000}.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(tone(hertz, seconds=4))
    shutil.make_archive(folder, "zip", folder)
    visit("jobs")
    zone, devtools = page.locator(".drop").bounding_box(), page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(tmp_path / name)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        event = {"type": kind, "x": zone["x"] + 10, "y": zone["y"] + 10, "data": data}
        devtools.send("Input.dispatchDragEvent", event)
    expect(page.get_by_label("Name of the space")).to_have_value(folder.name)
    page.get_by_label("One vector for").select_option("concept")
    press(page, "Extract vectors")
    expect(card(page, "Vectors")).to_contain_text("2 keys, 300 dimensions")
    assert set(server.catalog.load(folder.name).keys) == {"low", "high"}


def test_a_running_job_shows_progress_and_can_be_cancelled(page, visit, client, server, tmp_path):
    # The job is never handed to the server, so it advances only as this test says.
    engine = Engine(KINDS, server.settings)
    ledger = engine.ledger(engine.create(EmbedRequest(source=str(tmp_path), name="slow")).id)
    visit(f"jobs/{ledger.id}")
    expect(card(page, "Progress")).to_contain_text("Getting ready")
    ledger.set_stages([Stage(name="encode", shards=4, items=40)])
    ledger.set_result(Step("encode", 0), {})
    expect(card(page, "Progress")).to_contain_text("Computing vectors: 10 of 40")
    expect(page.get_by_role("progressbar")).to_have_js_property("value", 0.25)
    page.get_by_role("button", name="Cancel").press("Enter")
    expect(page.get_by_role("button", name="Run again")).to_be_focused()
    assert client.job(ledger.id).state == "cancelled"
    page.get_by_role("link", name="← Jobs").click()
    expect(card(page, "Recent jobs").locator("tbody tr").first).to_contain_text("cancelled")


def test_a_space_shows_its_provenance_neighbours_and_map(page, visit):
    visit("spaces")
    page.get_by_role("link", name="words", exact=True).click()
    expect(card(page, "Provenance")).to_contain_text(f"{MARKUP}.npz")
    expect(page.locator(".plot circle")).to_have_count(len(WORDS))
    page.get_by_label("Find a key").fill("ONERROR")
    page.keyboard.press("Enter")
    expect(page.locator(".neighbors .key")).to_have_text(nearest(ODD_KEY, 15))
    page.reload()
    expect(page.locator(".plot .chosen title")).to_have_text(ODD_KEY)

    page.locator(".neighbors button").first.press("Enter")
    expect(page.locator(".plot .chosen title")).to_have_text(nearest(ODD_KEY, 1))
    expect(page.locator(".neighbors :focus")).to_have_count(1)
    other = page.locator(".plot .near:has(text)").last
    key = other.locator("title").text_content()
    other.locator("text").click()
    expect(page.locator(".neighbors .key")).to_have_text(nearest(key, 15))
    for _ in range(4):
        page.locator(".plot svg").press("+")
    assert page.locator(".plot circle").count() < len(WORDS)

    page.get_by_label("Find a key").fill("doghuose")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text('Did you mean "doghouse"?')


def test_ratings_become_a_mapping_and_then_a_words_profile(page, visit, server):
    visit("spaces/words")
    page.get_by_label("Ratings", exact=True).set_input_files(server.norms)
    page.get_by_role("combobox", name="Analysis").select_option("map")
    press(page, "Analyse")
    expect(card(page, "Results")).to_contain_text("ridge")
    page.goto(f"{server.url}/#/spaces/words?key=hotdog")
    page.get_by_label("Compare with", exact=True).fill("word7")
    page.keyboard.press("Enter")
    expect(page.locator(".legend")).to_have_text(["hotdog", "word7"])
    expect(page.locator(".profile dt")).to_have_text(ATTRIBUTES)
    shown = np.array(page.locator(".profile .number").all_text_contents(), float).reshape(-1, 2)
    np.testing.assert_allclose(shown.T, [RATINGS["hotdog"], RATINGS["word7"]], atol=0.1)


def test_a_study_report_is_shown_with_its_styles_and_figures(page, visit, client, server, tmp_path):
    (study := tmp_path / "study.toml").write_text(
        f'title = "{MARKUP}"\nbootstrap = 0\nnorms.file = "{client.upload(server.norms)}"\n'
        'text.space = "words"\nmapping.models = ["ridge"]\n'
    )
    job = client.wait(client.submit("study", study=study))["job"]
    visit("reports")
    card(page, "Studies").get_by_role("link", name=MARKUP).click()
    report = page.frame_locator("iframe")
    expect(report.get_by_role("heading", level=1)).to_have_text(MARKUP)
    report.locator("a[href='#settings']").click()
    expect(report.locator("#settings")).to_be_in_viewport()
    expect(report.locator("body")).not_to_have_css("max-width", "none")
    expect(report.locator("img").first).not_to_have_js_property("naturalWidth", 0)
    assert saved(page, "Download").path().read_bytes() == client.job_file(job, "report.html")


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
    page.locator("input[multiple]").set_input_files(server.norms)
    press(page, "Extract vectors")
    expect(page.get_by_role("alert")).to_contain_text("needs a key with the role submit")
    press(page, "API key")
    with page.expect_event("load"):
        press(page, "Forget my key")
    expect(page.get_by_role("dialog")).to_be_visible()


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


def test_a_new_server_needs_no_key_and_says_how_to_begin(page, serve, catalog):
    gateway = serve()
    for view, hint in {
        "phrases": "denota pool add",
        "jobs": "No jobs yet",
        "reports": "denota study",
        "spaces": "denota import",
        "spaces/none": 'No space is named "none"',
        "nowhere": "nothing at this address",
    }.items():
        page.goto(f"{gateway.url}/#/{view}")
        expect(page.locator("main")).to_contain_text(hint)
    catalog.save(Space("zeros", ["a", "b", "c"], [[0, 0], [1, 0], [0, 1]]))
    page.goto(f"{gateway.url}/#/spaces/zeros")
    expect(page.get_by_role("alert")).to_contain_text("zero vector")
    expect(page.locator(".plot circle")).to_have_count(2)
    gateway.kill()
    page.get_by_role("link", name="Jobs").click()
    expect(page.get_by_role("alert")).to_have_text("Cannot reach the server.")
