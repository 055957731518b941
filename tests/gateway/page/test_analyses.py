import numpy as np
from playwright.sync_api import expect

from denota.core import Space
from tests.gateway.page.steps import card, is_drawn, press, saved
from tests.support.showroom import MARKUP, WORDS


def test_a_replaced_space_shows_no_old_profile(page, visit, server, mapped):
    visit(f"spaces/{mapped}?key=hotdog")
    expect(card(page, "Profile")).to_contain_text("r = ")
    server.catalog.save(Space(mapped, WORDS.keys, WORDS.vectors[::-1]), replace=True)
    page.reload()
    expect(card(page, "Profile").get_by_role("alert")).to_contain_text("has changed")
    assert "r = " not in card(page, "Profile").text_content()
    assert page.locator(".profile").count() == 0


def test_every_layer_is_held_against_subjects_with_a_figure_and_methods(
    page, visit, server, client, tmp_path
):
    random, keys = np.random.default_rng(0), WORDS.keys[5:]
    for layer in ("hidden.0", "hidden.1"):
        vectors = WORDS.take(keys) + random.normal(size=(len(keys), 6))
        record = {"method": "embed", "model": "some/model", "layer": layer}
        server.catalog.save(Space(f"lm.{layer}", keys, vectors, record))
    files = [tmp_path / f"subject{number}.csv" for number in range(4)]
    for file in files:
        voxels = WORDS.take(keys) + random.normal(size=(len(keys), 6))
        rows = (",".join([key, *map(str, row)]) for key, row in zip(keys, voxels, strict=True))
        file.write_text("\n".join(["word,a,b,c,d,e,f", *rows]))
    visit("spaces/lm.hidden.1")
    page.get_by_label("Against").select_option("responses")
    page.get_by_label("Responses", exact=True).set_input_files(files)
    page.get_by_label("Every layer: lm.*").check()
    press(page, "Analyse")

    expect(card(page, "Results").locator("tbody tr")).to_contain_text(["hidden.0", "hidden.1"])
    expect(page.locator(".key")).to_contain_text("Spearman's correlation")
    expect(page.locator(".key")).to_contain_text("95% interval of r, over subjects and items")
    is_drawn(card(page, "Figures").get_by_role("img").first)
    expect(page.locator(".methods")).to_have_text(client.jobs()[0].result["methods"])
    assert "Denota" in saved(page, "↓ methods.md").path().read_text()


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
    assert saved(page, "Download").path().read_bytes() == client.job_file(job, "report.html")
    table = report.locator("a[download$='.csv'][href^='blob:']").first
    with page.expect_download() as download:
        table.click()
    assert download.value.path().read_bytes() == client.job_file(job, table.text_content())
    # Last, as it puts Playwright's listeners in the frame, which a click would report as blocked.
    is_drawn(report.locator("img").first)
