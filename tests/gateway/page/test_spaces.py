import numpy as np
from playwright.sync_api import expect

from denota.core import Space
from tests.gateway.page.steps import card, press, saved
from tests.support.showroom import ATTRIBUTES, MARKUP, ODD_KEY, RATINGS, WORDS, nearest


def find(page, text):
    page.get_by_label("Find a key").fill(text)
    page.keyboard.press("Enter")


def compare(page, text):
    page.get_by_label("Compare with", exact=True).fill(text)
    page.keyboard.press("Enter")


def test_a_space_shows_its_provenance_neighbours_and_map(page, visit):
    visit("spaces")
    page.get_by_role("link", name="words", exact=True).click()
    expect(card(page, "Provenance")).to_contain_text(f"{MARKUP}.npz")
    expect(page.locator(".plot circle")).to_have_count(len(WORDS))
    find(page, ODD_KEY.upper())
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


def test_a_word_that_is_no_key_is_never_taken_for_one_that_holds_it(page, visit):
    visit("spaces/words")
    find(page, "house")
    expect(page.get_by_role("alert")).to_contain_text('no key "house"')
    assert page.locator(".neighbors, .plot .chosen").count() == 0
    press(page, "doghouse")
    expect(page.locator(".neighbors .key")).to_have_text(nearest("doghouse", 15))


def test_the_map_can_be_tried_again_and_keeps_the_chosen_word_in_sight(page, visit):
    page.route("**/map?*", lambda route: route.abort(), times=1)
    visit("spaces/words?key=word3")
    card(page, "Map").get_by_role("button", name="Try again").click()
    expect(page.locator(".plot circle")).to_have_count(len(WORDS))
    for _ in range(9):
        press(page, "Zoom in")
    assert page.locator(".plot circle").count() < 5
    expect(page.locator(".plot .chosen title")).to_have_text("word3")
    find(page, farthest := nearest("word3", len(WORDS))[-1])
    expect(page.locator(".plot .chosen title")).to_have_text(farthest)


def test_a_space_that_starts_with_a_zero_vector_opens_on_another_key(page, visit, server):
    server.catalog.save(Space("zeros", ["pad", "-ing", "c"], [[0, 0], [1, 0], [0, 1]]))
    visit("spaces/zeros")
    expect(page.locator(".plot .chosen title")).to_have_text("-ing")
    assert page.get_by_role("alert").count() == 0
    page.get_by_label("Format").select_option("csv")
    assert "'-ing" in saved(page, "Download").path().read_text()
    expect(page.locator("main .notice")).to_contain_text("gains an apostrophe")


def test_ratings_become_a_mapping_and_then_a_words_profile(page, visit, server):
    visit("spaces/words")
    page.get_by_label("Ratings", exact=True).set_input_files(server.norms)
    page.get_by_role("combobox", name="Analysis").select_option("map")
    press(page, "Analyse")
    expect(card(page, "Results")).to_contain_text("ridge")
    page.goto(f"{server.url}/#/spaces/words?key=hotdog")
    compare(page, "word7")
    page.reload()
    expect(page.locator(".legend")).to_have_text(["hotdog", "word7"])
    expect(page.locator(".profile dt")).to_have_text(ATTRIBUTES)
    shown = np.array(page.locator(".profile .number").all_text_contents(), float).reshape(-1, 2)
    np.testing.assert_allclose(shown.T, [RATINGS["hotdog"], RATINGS["word7"]], atol=0.1)


def test_a_mapping_cannot_replace_another_space(page, visit, server):
    before = server.catalog.save(WORDS, "precious")
    visit("spaces/words")
    page.get_by_label("Ratings", exact=True).set_input_files(server.norms)
    page.get_by_role("combobox", name="Analysis").select_option("map")
    page.get_by_label("Name of the mapping").fill("precious")
    page.get_by_label("Replace a mapping of this name").check()
    press(page, "Analyse")
    expect(page.get_by_role("alert")).to_contain_text("“precious” is not a mapping")
    assert server.catalog.info("precious") == before


def test_a_profile_outlives_an_unknown_comparison_but_not_a_failed_search(page, visit, mapped):
    visit(f"spaces/{mapped}?key=hotdog")
    compare(page, "zyzzyva")
    expect(card(page, "Profile").get_by_role("alert")).to_contain_text("zyzzyva")
    expect(page.locator(".legend")).to_have_text(["hotdog"])
    find(page, "doghuose")
    expect(page.locator(".profile")).to_have_count(0)
    expect(page.get_by_role("alert")).to_contain_text('Did you mean "doghouse"?')


def test_a_space_that_is_replaced_while_it_is_shown_says_so(page, visit, server):
    server.catalog.save(WORDS, "moving")
    visit("spaces/moving?key=dog")
    expect(page.locator(".neighbors .key")).to_have_text(nearest("dog", 15))
    server.catalog.save(Space("moving", ["dog", "cat"], [[1, 0], [1, 1]]), replace=True)
    find(page, "cat")
    expect(page.get_by_role("alert")).to_contain_text("has been replaced")
    assert page.locator(".neighbors").count() == 0


def test_a_question_about_a_table_can_be_answered(page, visit, server, tmp_path):
    rows = [f"word{n},{1 + n % 5},{99 if n == 3 else 1 + n % 3}" for n in range(30)]
    (norms := tmp_path / "coded.csv").write_text("\n".join(["word,Loud,Soft", *rows]))
    for code in ("", "99"):
        visit("spaces/words")
        page.get_by_label("Ratings", exact=True).set_input_files(norms)
        page.get_by_text("If a table is ambiguous").click()
        page.get_by_label("Codes for a missing number").fill(code)
        press(page, "Analyse")
        if not code:
            expect(page.get_by_role("alert")).to_contain_text("stands for a missing one")
    expect(card(page, "Results")).to_be_visible()
