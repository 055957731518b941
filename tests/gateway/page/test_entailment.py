import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.gateway.page.steps import card, decide, is_drawn, press
from tests.support.showroom import MARKUP


def expect_photos(page, count):
    expect(page.locator(".photos img[src]")).to_have_count(count)
    for image in page.locator(".photos img").all():
        is_drawn(image)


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
    expect(card(page, "Verdict")).to_contain_text(f"Guess: {answer.label}by classifier")
    expect(card(page, "Verdict")).to_contain_text(
        f"{min(answer.probabilities[answer.label], 0.99):.0%}"
    )
    expect_photos(page, photos)
    expect(page.locator(".matrix")).to_have_count(sum(bool(pair["matrix"]) for pair in pairs))
    weightiest = answer.evidence["features"][0]["name"]
    expect(card(page, "Features that counted")).to_contain_text(weightiest, ignore_case=True)
    best, second, _ = sorted(answer.probabilities.values(), reverse=True)
    expect(card(page, "Features that counted")).to_contain_text(
        f"up to {np.log(best / second):.3f}"
    )


def test_hybrid_starts_with_no_pool_and_a_reload_asks_the_same(page, visit):
    visit("entailment")
    with page.expect_request("**/v1/entailment") as first:
        decide(page, "A dog runs.", "An animal runs.", engine="hybrid")
    with page.expect_request("**/v1/entailment") as again:
        page.reload()
    assert again.value.post_data_json == first.value.post_data_json
    assert "pool" not in again.value.post_data_json
    expect(page.get_by_label("Photo pool")).to_have_value("")

    page.get_by_label("Reading").select_option("sick")
    page.get_by_label("Photo pool").select_option("scenes")
    press(page, "Decide")
    page.wait_for_url("**/*classifier=sick*")
    with page.expect_request(lambda request: "sick" in (request.post_data or "")) as chosen:
        page.reload()
    assert chosen.value.post_data_json["pool"] == "scenes"


@pytest.mark.parametrize(
    "view", ["entailment?engine=grounded&", "entailment?engine=hybrid&", "phrases?"]
)
def test_an_address_whose_pool_is_gone_gets_an_error_and_no_answer(page, visit, view):
    visit(f"{view}p=A+ball+rolls.&h=A+toy+rolls.&pool=gone")
    expect(page.get_by_role("alert")).to_contain_text('No pool is named "gone"')
    assert page.locator(".verdict, .photos").count() == 0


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


def test_a_new_word_that_was_paired_with_nothing_is_named(page, visit):
    visit("entailment")
    decide(page, "A man holds a ball.", "A man holds a sofa in a zoo.", engine="grounded")
    expect(card(page, "Phrase pairs")).to_contain_text("paired with nothing: “zoo”")


def test_a_missing_verdict_has_its_reason(page, visit):
    visit("phrases?p=a+child&h=grass&pool=scenes")
    expect(card(page, "Photos")).to_contain_text('too few photos of "a child"')
    expect(card(page, "Photos")).not_to_contain_text("Photos unlike")
