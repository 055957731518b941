"""The forms that upload files and start a job."""

import shutil

import numpy as np
import pytest
from playwright.sync_api import expect

from denota.core import Space, read_vectors
from tests.gateway.page.steps import card, drop, go, press, saved, sounds
from tests.support.media import SMALL_MODEL, album, tone
from tests.support.processes import Gateway
from tests.support.showroom import MARKUP


@pytest.fixture
def held(page):
    """Keeps an upload from reaching the server. `held()` gives it, once it has begun."""
    routes = []
    page.route("**/v1/uploads", lambda route: routes.append(route))

    def wait():
        while not routes:
            page.wait_for_timeout(20)
        return routes.pop()

    return wait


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
    expect(card(page, "Vectors")).to_contain_text(f"Made by {SMALL_MODEL}")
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
    folder = sounds(tmp_path / name.removesuffix(".zip"))
    shutil.make_archive(folder, "zip", folder)
    visit("jobs")
    drop(page, tmp_path / name)
    expect(page.get_by_label("Name of the space")).to_have_value(folder.name)
    page.get_by_label("One vector for").select_option("concept")
    press(page, "Extract vectors")
    expect(card(page, "Vectors")).to_contain_text("2 keys, 300 dimensions")
    assert set(server.catalog.load(folder.name).keys) == {"low", "high"}


def test_a_table_among_photos_is_no_manifest_and_layers_can_be_picked(
    page, visit, server, tmp_path
):
    folder = album(tmp_path / "rated")
    (folder / "ratings.csv").write_text("word,size\ncat,2\nbike,4\n")
    visit("jobs")
    drop(page, folder)
    expect(page.get_by_label("Manifest")).to_have_value("")
    models = page.get_by_role("combobox", name="Model")
    assert "cross-encoder" not in models.text_content()
    models.select_option(SMALL_MODEL)
    for layer in ("all", "layer1", "layer2", "layer3", "layer2"):
        press(page, layer)
    press(page, "Extract vectors")
    expect(card(page, "Vectors").get_by_role("link")).to_have_text(["rated.layer1", "rated.layer3"])
    assert "cat/chelsea.png" in server.catalog.load("rated.layer3").keys


@pytest.mark.parametrize("name", ["packed.zip", "unpacked"])
def test_a_manifest_and_a_codebook_can_be_chosen(page, visit, server, client, tmp_path, name):
    folder = sounds(tmp_path / name.removesuffix(".zip"))
    book = client.embed(folder, f"{folder.name}-book", codebook_size=8)
    (folder / "some.csv").write_text("path\nhigh/1.wav\n")
    shutil.make_archive(folder, "zip", folder)
    visit("jobs")
    drop(page, tmp_path / name)
    if name.endswith(".zip"):
        page.get_by_label("Manifest").fill("some.csv")
    else:
        page.get_by_label("Manifest").select_option(label="unpacked/some.csv")
    page.get_by_text("More options").click()
    page.get_by_role("combobox", name="Codebook").select_option(book.name)
    press(page, "Extract vectors")
    expect(card(page, "Vectors")).to_contain_text("1 key, 8 dimensions")
    made = server.catalog.load(folder.name)
    np.testing.assert_allclose(made.vectors, book.take(["high/1.wav"]), atol=1e-6)


def test_edits_during_an_upload_do_not_reach_its_job(page, visit, server, held, tmp_path):
    (tmp_path / "other.wav").write_bytes(tone(500, seconds=4))
    visit("jobs")
    drop(page, sounds(tmp_path / "first"))
    press(page, "Extract vectors")
    upload = held()
    page.locator("input[multiple]").set_input_files(tmp_path / "other.wav")
    page.get_by_label("Name of the space").fill("second")
    page.get_by_label("One vector for").select_option("concept")
    upload.continue_()
    link = page.get_by_role("link", name="See the job")
    expect(link).to_be_visible()
    expect(page.get_by_label("Name of the space")).to_have_value("second")
    link.click()
    expect(card(page, "Vectors")).to_contain_text("first3 keys")
    assert "low/2.wav" in server.catalog.load("first").keys
    assert not server.catalog.find("second")


def test_an_upload_can_be_cancelled_and_its_refusal_follows_the_user(
    page, visit, server, client, held, tmp_path
):
    visit("jobs")
    drop(page, sounds(tmp_path / "late"))
    press(page, "Extract vectors")
    held()
    with page.expect_event("requestfailed"):
        press(page, "Cancel upload")
    expect(page.get_by_role("progressbar")).to_have_count(0)

    press(page, "Extract vectors")
    upload = held()
    go(page, "Reports")
    server.catalog.save(Space("late", ["a"], [[1]]))
    upload.continue_()
    expect(page.get_by_role("alert")).to_contain_text('A space is already named "late"')
    go(page, "Spaces")
    assert "--" not in page.get_by_role("alert").text_content()
    assert "late" not in [job.request.get("name") for job in client.jobs()]
    press(page, "Dismiss")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_taken_name_is_refused_before_any_upload(page, visit, tmp_path):
    sent = []
    page.on("request", lambda request: sent.append(request.method))
    visit("jobs")
    drop(page, sounds(tmp_path / "words"))
    press(page, "Extract vectors")
    expect(page.get_by_role("alert")).to_contain_text("already named “words”")
    assert set(sent) == {"GET"}


def test_more_large_files_than_the_server_can_hold_open_are_uploaded(page, running, tmp_path):
    folder = sounds(tmp_path / "many")
    for number in range(140):
        with (folder / f"{number}.bin").open("wb") as file:
            file.truncate(1_100_000)
    gateway = Gateway(tmp_path, {})
    gateway.command = ["sh", "-c", 'ulimit -n 128 && exec "$@"', "sh", *gateway.command]
    page.goto(f"{running(gateway).url}/#/jobs")
    drop(page, folder)
    press(page, "Extract vectors")
    expect(page.locator(".tiles").or_(page.get_by_role("alert"))).to_contain_text("passed over140")


def test_vectors_are_imported_and_a_repeated_key_is_the_users_choice(page, visit, server, tmp_path):
    (file := tmp_path / "brought.csv").write_text("word,a,b\ncat,1,2\ndog,3,4\ncat,5,6\n")
    for keep_first in (False, True):
        visit("spaces")
        page.get_by_label("Vector file").set_input_files(file)
        page.get_by_label("Keep the first row").set_checked(keep_first)
        press(page, "Import")
        if not keep_first:
            expect(page.get_by_role("alert")).to_contain_text('"cat"')
            assert "--" not in page.get_by_role("alert").text_content()
    expect(card(page, "Vectors")).to_contain_text("2 keys, 2 dimensions")
    assert server.catalog.load("brought").vectors.tolist() == [[1, 2], [3, 4]]
