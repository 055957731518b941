import json
from itertools import product

import numpy as np
import pytest
from PIL import Image

from denota.analysis import Norms, compose, fit_mapping, read_phrases
from denota.analysis.composition.change import changes, phrase_groups
from denota.analysis.composition.options import CompositionOptions
from denota.analysis.composition.phrases import Phrase, Region
from denota.analysis.composition.spaces import phrase_spaces
from denota.analysis.composition.training import Triples, ranks, train_composer
from denota.core import Space
from denota.core.errors import InputError
from denota.core.space import unit_rows
from tests.support.media import SMALL_MODEL

ADJECTIVES, NOUNS = [f"a{n}" for n in range(8)], [f"n{n}" for n in range(10)]
PHRASES = [Phrase(*words) for words in product(ADJECTIVES, NOUNS)]
OPTIONS = CompositionOptions(min_photos=1, dims=8)
PLANTED = {
    "w-addition": lambda a, n, wa, wn: np.tanh(a * wa[0]) + np.tanh(n * wn[0]),
    "matrix": lambda a, n, wa, wn: np.tanh(a @ wa) + np.tanh(n @ wn),
    "dan": lambda a, n, wa, _: np.tanh((a + n) @ wa),
}


@pytest.fixture
def world():
    """Regions in shared photos, their vectors, and a text space. A phrase is mostly its noun."""
    rng, words = np.random.default_rng(0), ADJECTIVES + NOUNS
    meanings = dict(zip(words, unit_rows(rng.normal(size=(18, 12))), strict=True))
    meant = {p: 0.6 * meanings[p.adjective] + meanings[p.noun] for p in PHRASES}
    regions = [
        Region(phrase, f"{photo}.jpg", (number, 0, 9, 9))
        for number, phrase in enumerate(PHRASES)
        for photo in rng.choice(300, 6, replace=False)
    ]
    vectors = [meant[region.phrase] + rng.normal(0, 0.1, 12) for region in regions]
    text = Space("words", [*words, *map(str, PHRASES)], [*meanings.values(), *meant.values()])
    return regions, text, Space("regions", [region.key for region in regions], vectors)


@pytest.mark.parametrize(
    ("model", "separate"),
    [
        ("w-addition", False),
        ("w-addition", True),
        ("matrix", False),
        ("matrix", True),
        ("dan", False),
    ],
)
def test_a_trained_model_recovers_planted_weights(model, separate):
    rng = np.random.default_rng(0)
    a, n = unit_rows(rng.normal(size=(2, 700, 8))).astype("f4")
    wa, wn = rng.normal(size=(2, 8, 8))
    observed = PLANTED[model](a, n, wa, wn if separate else wa).astype("f4")
    train, development = (Triples(a[s], n[s], observed[s]) for s in (slice(500), slice(500, 600)))
    composer = train_composer(model, train, development, separate=separate)
    np.testing.assert_allclose(composer(a[600:], n[600:]), observed[600:], atol=0.01)


def test_ranks_count_from_one_and_ties_count_against():
    candidates = np.array([[1, 0], [5, 5], [0, 1]], "f4")
    predicted = np.array([[1, 0.1], [1, 0.1], [0, 0]], "f4")
    assert ranks(predicted, candidates, np.array([0, 2, 0])).tolist() == [1, 3, 3]


def test_no_photo_serves_two_sides_even_under_another_name(world):
    regions, text, photos = world
    copies = [Region(phrase, f"copy{n}.jpg") for n, phrase in enumerate(PHRASES)]
    keys = [*photos.keys, *(copy.key for copy in copies)]
    data = phrase_spaces(
        regions + copies, text, Space("p", keys, np.r_[photos.vectors, np.ones((80, 12))]), OPTIONS
    )
    sides = {}
    for phrase, side in data.sides.items():
        for region in data.regions[phrase]:
            sides.setdefault("copy" if "copy" in region.photo else region.photo, set()).add(side)
    assert {len(found) for found in sides.values()} == {1}
    assert [data.on(side).sum() for side in ("train", "test", "development")] == [56, 16, 8]


def test_test_phrases_change_no_word_vector_and_no_weight(world):
    regions, text, photos = world
    options = {"min_photos": 1, "dims": 8, "models": ["w-addition"], "bootstrap": 0}
    before = compose(regions, text=text, photos=photos, **options)
    tested = {phrase for phrase, side in before.data.sides.items() if side == "test"}
    hidden = {*map(str, tested), *(region.key for region in regions if region.phrase in tested)}

    def spoil(space):
        return Space(
            space.name, space.keys, [-3 * space[k] if k in hidden else space[k] for k in space.keys]
        )

    after = compose(regions, text=spoil(text), photos=spoil(photos), **options)
    for one, other in zip(before.spaces("c").values(), after.spaces("c").values(), strict=True):
        np.testing.assert_array_equal(one.vectors, other.vectors)
        np.testing.assert_array_equal(one.arrays["weights-0"], other.arrays["weights-0"])
    assert all(row.median <= 2 for row in before.result.results)
    assert all(row.median > 50 for row in after.result.results)

    leaky = OPTIONS.model_copy(update={"leak": True})
    words = [
        phrase_spaces(regions, None, p, leaky).modalities["image"].words
        for p in (photos, spoil(photos))
    ]
    assert not np.allclose(words[0].vectors, words[1].vectors)


def test_a_training_phrase_is_not_part_of_its_own_inputs(world):
    regions, _, photos = world
    data = phrase_spaces(regions, None, photos, OPTIONS)
    triples, row = data.modalities["image"].triples, int(data.on("train").argmax())
    noun = list(data.sides)[row].noun
    held = next(
        n for n, (p, side) in enumerate(data.sides.items()) if p.noun == noun and side != "train"
    )
    assert triples.nouns[row] @ triples.observed[row] < triples.nouns[held] @ triples.observed[row]


def test_change_is_the_mean_absolute_shift_by_domain_and_class(binder):
    phrases = [
        Phrase(*text.split()) for text in ("red car", "old truck", "big dog", "wet dog", "odd car")
    ]
    groups = phrase_groups(phrases, binder, {"wet": "somatosensory"})
    assert groups["visual", "vehicle"] == [0, 1]
    assert (groups["spatial", "animal"], groups["somatosensory", "all"]) == ([2], [3])
    shift = np.array([[1.0, -3, 5], [-1, 1, 0]])
    rows = changes("s", "m", shift, ["x", "x", "y"], {("visual", "vehicle"): [0, 1]}, OPTIONS)
    assert {row.domain: row.change for row in rows} == pytest.approx(
        {"x": 1.5, "y": 2.5, "all": 11 / 6}
    )


def test_a_stored_model_composes_phrases_that_it_never_saw(world, denota, catalog, tmp_path):
    _, text, _ = world
    catalog.save(text)
    (tmp_path / "phrases.txt").write_text("\n".join(map(str, PHRASES)))
    options = ["--text", "words", "--model", "w-addition", "--name", "c", "--json"]
    (row,) = denota("compose", "phrases.txt", *options).json["results"]
    assert (row["n"], row["among"], row["median"]) == (16, 80, 1)
    stored = catalog.load("c.text.w-addition")
    weights, words = stored.arrays["weights-0"], ADJECTIVES + NOUNS
    mapper = fit_mapping(stored, Norms("n", words, ["x"], text.take(words)[:, :1].astype(float)))
    expected = mapper.predict(np.tanh(stored["n1"] * weights) + np.tanh(stored["n2"] * weights))
    assert mapper.profile("n1 n2").results[0].value == pytest.approx(expected[0], abs=1e-5)


def test_visual_genome_becomes_a_manifest_whose_keys_are_the_embedders(denota, catalog, tmp_path):
    (tmp_path / "vg/VG_100K").mkdir(parents=True)
    for number in (1, 2):
        Image.effect_noise((60, 40), 30 * number).save(tmp_path / f"vg/VG_100K/{number}.jpg")
    box = {"x": 2, "y": 3, "w": 30, "h": 20}
    things = [
        {**box, "names": ["Clock"], "attributes": ["green ", "tall", "on the wall"]},
        {**box, "names": ["street"]},
        {**box, "x": 9, "names": ["tree"], "attributes": ["green"]},
    ]
    images = [{"image_id": n, "attributes": things} for n in (1, 2, 3)]
    (tmp_path / "attributes.json").write_text(json.dumps(images))
    denota(
        "phrases", "attributes.json", "vg", "--out", "m.csv", "--min-adjective", 3, "--min-noun", 3
    )
    regions = read_phrases(tmp_path / "m.csv")
    assert [(str(r.phrase), r.key) for r in regions] == [
        ("green clock", f"vg/VG_100K/{n}.jpg#2,3,30,20") for n in (1, 2)
    ]
    denota("embed", "m.csv", "--name", "regions", "--model", SMALL_MODEL)
    assert set(catalog.load("regions").keys) == {region.key for region in regions}


def test_too_few_phrases_are_refused_with_the_cause(world):
    regions, text, photos = world
    with pytest.raises(InputError, match="train-words --phrases"):
        compose(regions, text=Space("plain", text.keys[:18], text.vectors[:18]))
    with pytest.raises(InputError, match="fewer than 7 regions"):
        compose(regions, photos=photos, min_photos=7)
    with pytest.raises(InputError, match="same manifest"):
        compose(regions, photos=text)


def test_a_subset_without_norms_is_refused(denota):
    done = denota("compose", "phrases.csv", "--text", "t", "--subset", "noun", code=2)
    assert "only with norms" in done.stderr
