from urllib.parse import urlencode

from playwright.sync_api import expect

from denota.rte import save_bridges
from tests.gateway.page.steps import card, decide, press, saved

WITH_A_POOL = {"engine": "hybrid", "pool": "scenes"}


def test_bridges_are_marked_in_the_derivation_and_saved_as_axioms(
    page, visit, client, denota, monkeypatch, tmp_path
):
    visit("entailment")
    page.get_by_role("link", name="Bridges").click()
    expect(card(page, "Verdict")).to_contain_text("by bridges")
    texts = page.locator(".sentence .text").all_text_contents()
    answer = client.entail(*texts, engine="hybrid")
    (bridge,) = answer.bridges
    expect(card(page, "Bridges")).to_contain_text(
        f"“{bridge.premise}” {bridge.relation} “{bridge.hypothesis}”"
    )
    expect(card(page, "Bridges")).to_contain_text(f"{min(bridge.probability, 0.99):.0%}")
    marked = page.locator(".word[data-bridge='1']").all_text_contents()
    assert " ".join(marked) == f"{bridge.premise} {bridge.hypothesis}"

    file = saved(page, "Save as axioms").path()
    save_bridges(answer.bridges, tmp_path / "own.axioms")
    assert file.read_text() == (tmp_path / "own.axioms").read_text()
    assert "# Judged: " in file.read_text()
    monkeypatch.setenv("DENOTA_AXIOMS", str(file))
    proved = denota("entail", "-p", *texts, "--json").json
    assert (proved["label"], proved["decided_by"]) == (answer.label, "proof")
    page.get_by_label("Accept").uncheck()
    press(page, "Save as axioms")
    expect(page.get_by_role("alert")).to_have_text("Accept at least one bridge first.")


def test_a_proof_bridges_and_a_guess_each_have_their_own_look(page, visit):
    looks = set()
    visit("entailment")
    for hypothesis, way in {
        "A person is sitting.": "by proof",
        "A man is running.": "by bridges",
        "The tall sailor owns two boats and misses his daughter in Lisbon.": "by classifier",
    }.items():
        decide(page, "A man is sitting.", hypothesis, engine="hybrid")
        expect(card(page, "Verdict")).to_contain_text(way)
        mark = page.locator(".mark")
        assert (mark.text_content() == "✓") == (way == "by proof")
        looks.add(mark.evaluate("mark => getComputedStyle(mark).borderStyle"))
    assert looks == {"none", "solid", "dashed"}


def test_with_a_pool_a_bridge_shows_its_photos_and_how_far_they_entail(page, visit, client):
    texts = "A man sleeps on a sofa.", "A man sleeps on the grass."
    (bridge,) = client.entail(*texts, engine="hybrid", pool="scenes").bridges
    photos = [
        photo for side in ("premise", "hypothesis") for photo in bridge.photos[side]["photos"]
    ]
    assert photos
    visit("entailment?" + urlencode({"p": texts[0], "h": texts[1], **WITH_A_POOL}))
    expect(card(page, "Bridges").locator("img[src]")).to_have_count(len(photos))
    expect(card(page, "Bridges")).to_contain_text(
        f"Entails {bridge.photos['scores']['entails']:.3f}"
    )
