"""Following jobs, and what they made."""

import pytest
from playwright.sync_api import expect

from denota.core import Space, read_vectors
from denota.core.jobs import Engine, Stage
from denota.core.jobs.ledger import Step
from denota.embedder.job import EmbedRequest
from denota.embedder.tasks import KINDS
from tests.gateway.page.steps import card, press, saved, sounds


@pytest.fixture
def engine(server):
    """Its jobs are never handed to the server, so they advance only as a test says."""
    return Engine(KINDS, server.settings)


def test_progress_only_rises_and_a_job_can_be_cancelled_by_keyboard(
    page, visit, client, engine, tmp_path
):
    ledger = engine.ledger(engine.create(EmbedRequest(source=str(tmp_path), name="slow")).id)
    bar = page.get_by_role("progressbar")
    with engine.attending(ledger.id):
        visit(f"jobs/{ledger.id}")
        expect(card(page, "Progress")).to_contain_text("Waiting to start")
        ledger.set_stages([Stage(name=name, shards=2, items=40) for name in ("frames", "encode")])
        ledger.set_result(Step("frames", 0), {})
        expect(card(page, "Progress")).to_contain_text("Frames: 20 of 40")
        halfway = bar.evaluate("bar => bar.value")
        ledger.set_result(Step("frames", 1), {})
        expect(card(page, "Progress")).to_contain_text("Computing vectors: 0 of 40")
        assert 0 < halfway < bar.evaluate("bar => bar.value") < 1
        page.get_by_role("button", name="Cancel").press("Enter")
        expect(page.locator(":focus")).to_contain_text("cancelled")
    assert client.job(ledger.id).state == "cancelled"
    page.get_by_role("link", name="← Jobs").click()
    expect(card(page, "Recent jobs").locator("tbody tr").first).to_contain_text("cancelled")


@pytest.mark.parametrize("width", [1280, 375])
def test_a_second_click_on_cancel_starts_nothing(page, visit, client, engine, tmp_path, width):
    job = engine.create(EmbedRequest(source=str(tmp_path), name="twice", replace=True))
    page.set_viewport_size({"width": width, "height": 800})
    posted = []
    page.on("request", lambda request: request.method == "POST" and posted.append(request.url))
    visit(f"jobs/{job.id}")
    box = page.get_by_role("button", name="Cancel").bounding_box()
    place = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.click(*place)
    expect(page.get_by_role("button", name="Run again")).to_be_visible()
    page.mouse.click(*place)
    page.keyboard.press("Enter")
    page.once("dialog", lambda dialog: dialog.accept())
    assert client.job(job.id).state == "cancelled"
    press(page, "Delete job")
    expect(card(page, "Recent jobs")).not_to_contain_text("twice")
    assert posted == []


def test_an_interrupted_commands_job_says_so_and_can_be_resumed(page, visit, engine, tmp_path):
    job = engine.create(EmbedRequest(source=str(sounds(tmp_path / "clips")), name="resumed"))
    visit(f"jobs/{job.id}")
    expect(page.get_by_role("status").first).to_have_text("interrupted")
    press(page, "Resume")
    expect(card(page, "Vectors")).to_contain_text("resumed3 keys")


def test_a_job_never_offers_the_vectors_that_replaced_its_own(
    page, visit, client, server, tmp_path
):
    (file := tmp_path / "first.csv").write_text("word,a,b\ncat,1,2\n")
    job = client.wait(client.submit("import", source=file, name="changing"))["job"]
    visit(f"jobs/{job}")
    assert read_vectors(saved(page, "Download").path(), "npz").vectors.tolist() == [[1, 2]]
    server.catalog.save(Space("changing", ["dog"], [[3, 4]]), replace=True)
    press(page, "Download")
    expect(page.get_by_role("alert")).to_contain_text("replaced")
    page.reload()
    expect(card(page, "Vectors")).to_contain_text("gone: the space has been replaced")
    assert card(page, "Vectors").locator("a, button").count() == 0


def test_the_list_goes_back_past_fifty_and_a_long_name_hides_no_column(
    page, visit, engine, tmp_path
):
    for name in ["oldest", *(f"job{number}" for number in range(49)), "long" * 50]:
        engine.cancel(engine.create(EmbedRequest(source=str(tmp_path), name=name)).id)
    visit("jobs")
    rows = card(page, "Recent jobs").locator("tbody tr")
    expect(rows.first).to_contain_text("longlong")
    expect(rows.first.locator("time")).to_be_in_viewport(ratio=0.99)
    press(page, "Older")
    expect(rows.first).to_contain_text("oldest")
    press(page, "Newer")
    expect(rows).to_have_count(50)
