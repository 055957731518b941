import httpx
import numpy as np
import pytest

from denota.analysis import Mapper, Norms, fit_mapping, score_mapping
from denota.core import Space
from denota.core.errors import ConflictError, InputError, NotFoundError

NAMES = {
    "attribute_r": "attribute_pearson",
    "word_r": "word_pearson",
    **{name: name for name in ("attribute_spearman", "word_spearman", "attribute_r2", "mse")},
}


def values(profiles):
    return [row.value for row in profiles.results]


@pytest.mark.parametrize(
    ("case", "options"),
    [
        ("ols", {"model": "least-squares"}),
        ("ridge_1", {"penalty": 1}),
        ("ridge_10", {"penalty": 10}),
    ],
)
def test_the_mapping_matches_the_reference_values(googlenews, binder534, reference, case, options):
    expected = reference["googlenews"]["mapping"]["all"]
    result = score_mapping(googlenews, binder534, bootstrap=0, **options)
    for row, wanted in zip(result.results, (case, "train_mean_baseline"), strict=True):
        found = {theirs: getattr(row, ours) for ours, theirs in NAMES.items()}
        assert found == pytest.approx({name: expected[wanted][name] for name in found}, abs=1e-4)
    if by_attribute := expected[case].get("per_attribute_pearson"):
        assert {a.attribute: a.r for a in result.attributes} == pytest.approx(
            by_attribute, abs=1e-4
        )


def test_the_default_is_tuned_ridge(googlenews, binder):
    score = score_mapping(googlenews, binder, bootstrap=100).results[0]
    assert (score.model, score.n) == ("ridge", 535)
    assert score.low < score.attribute_r == pytest.approx(0.77, abs=0.005)


def test_the_perceptron_learns_what_no_line_can():
    angles, words = np.random.default_rng(0).uniform(0, 7, 300), list(map(str, range(300)))
    space = Space(
        "circle",
        words,
        np.c_[np.cos(angles), np.sin(angles), np.cos(angles + 1), np.sin(angles + 1)],
    )
    norms = Norms("n", words, ["a"], np.cos(2 * angles)[:, None])
    ridge, perceptron = (
        score_mapping(space, norms, model=model, folds=2, bootstrap=0).results[0].attribute_r
        for model in ("ridge", "perceptron")
    )
    assert ridge < 0.2 < 0.8 < perceptron


def test_missing_ratings_are_neither_learnt_nor_scored(toy):
    norms, good, _ = toy
    norms.ratings[:10, 0], norms.ratings[:, 1] = np.nan, 2.1
    rest = norms.subset(words=norms.words[10:])
    with_gaps, without = (fit_mapping(good, n, penalty=0.1).profile("w0") for n in (norms, rest))
    assert values(with_gaps)[0] == pytest.approx(values(without)[0])
    result = score_mapping(good, norms, bootstrap=20)
    assert [row.n for row in result.attributes] == [30, 40, 40, 40]
    assert result.attributes[1].r is None
    assert "constant" in result.notes[0]


@pytest.mark.parametrize("spell", [str.lower, str.upper])
def test_the_senses_of_a_word_share_a_fold(toy, spell):
    norms, _, noise = toy
    words = [*norms.words, *map(spell, norms.words)]
    twice = Norms("twice", words, norms.attributes, np.tile(norms.ratings, (2, 1)))
    wide = Space("wide", noise.keys, np.random.default_rng(1).normal(size=(40, 100)))
    assert (
        score_mapping(wide, twice, model="least-squares", bootstrap=0).results[0].attribute_r < 0.3
    )


def test_a_stored_mapping_profiles_words_and_phrases(toy, catalog):
    norms, good, noise = toy
    mapper = fit_mapping(good, norms)
    catalog.save(good)
    catalog.save(mapper.to_space("m"))
    loaded = Mapper.load("m")
    assert values(loaded.profile("W3")) == pytest.approx(catalog.load("m")["w3"], abs=1e-5)
    added = sum(good[word] / np.linalg.norm(good[word]) for word in ("w1", "w2"))
    assert values(loaded.profile("w1 w2")) == pytest.approx(mapper.predict(added), abs=1e-5)
    with pytest.raises(NotFoundError, match='no vector for "zebra"'):
        loaded.profile("w1 zebra")
    with pytest.raises(InputError, match="not a mapping"):
        Mapper.load("good")
    catalog.save(noise, "good", replace=True)
    with pytest.raises(ConflictError, match="has changed"):
        Mapper.load("m")


def test_command_and_route_give_the_same_profile(denota, serve, catalog, toy, tmp_path):
    norms, good, _ = toy
    catalog.save(good)
    norms.to_pandas().to_csv(tmp_path / "norms.csv")
    assert 'Stored "m"' in denota("map", "good", "--norms", "norms.csv", "--name", "m").stdout
    printed = denota("profile", "m", "w1 w2", "w5", "--json").json
    expected = values(fit_mapping(good, norms).profile("w1 w2", "w5"))
    assert [row["value"] for row in printed["results"]] == pytest.approx(expected)
    url = f"{serve().url}/v1/spaces/m/profile"
    assert httpx.get(url, params={"key": ["w1 w2", "w5"]}, timeout=60).json() == printed
    assert httpx.get(url, params={"key": "zebra"}, timeout=60).status_code == 404
    catalog.delete("good")
    alone = httpx.get(url, params={"key": "w5"}, timeout=60).json()["results"]
    assert [row["value"] for row in alone] == pytest.approx(expected[4:], abs=1e-5)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"model": "Lasso"}, "model: "), ({"model": "least-squares", "penalty": 3}, "only to ridge")],
)
def test_a_bad_option_is_an_input_error(toy, options, message):
    with pytest.raises(InputError, match=message):
        score_mapping(toy[1], toy[0], **options)
