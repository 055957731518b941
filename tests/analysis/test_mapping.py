import httpx
import numpy as np
import pandas as pd
import pytest

from denota.analysis import Mapper, Norms, concatenate, fit_mapping, score_mapping
from denota.analysis.jobs.fuse import FuseRequest
from denota.analysis.jobs.mapping import MapRequest
from denota.analysis.mapping.stored import profiles
from denota.analysis.tasks import KINDS
from denota.core import Space
from denota.core.errors import ConflictError, InputError, NotFoundError
from denota.core.jobs import Engine, run_job

NAMES = {
    "word_r": "word_pearson",
    **{name: name for name in ("word_spearman", "attribute_r2", "mse")},
}


def values(found):
    return [row.value for row in found.results]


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
    result = score_mapping(googlenews, binder534, **options)
    for row, wanted in zip(result.results, (case, "train_mean_baseline"), strict=True):
        found = {theirs: getattr(row, ours) for ours, theirs in NAMES.items()}
        assert found == pytest.approx({name: expected[wanted][name] for name in found}, abs=1e-4)
    # The reference's r by attribute is pooled over folds, so it checks only the predictions.
    pooled = (
        result.predictions()
        .reset_index(drop=True)
        .corrwith(pd.DataFrame(binder534.ratings, columns=binder534.attributes))
    )
    assert pooled.mean() == pytest.approx(expected[case]["attribute_pearson"], abs=1e-4)
    if by_attribute := expected[case].get("per_attribute_pearson"):
        assert pooled.to_dict() == pytest.approx(by_attribute, abs=1e-4)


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


def test_noise_and_the_baseline_score_zero():
    rng, words = np.random.default_rng(0), [f"w{n}" for n in range(60)]
    norms = Norms("noise", words, list(map(str, range(300))), rng.normal(size=(60, 300)))
    for folds in (10, 1000):
        result = score_mapping(Space("s", words, rng.normal(size=(60, 50))), norms, folds=folds)
        model, baseline = result.results
        assert model.low < 0 < model.high
        assert abs(model.attribute_r) < 0.03
        assert (baseline.attribute_r, baseline.two_vs_two) == pytest.approx((0, 0.5))
    assert "20 folds and not 1000" in result.notes[-1]


def test_one_column_is_a_magnitude_and_not_a_direction(toy, catalog):
    norms, good, _ = toy
    column = Space("column", norms.words, norms.ratings[:, :1])
    result = score_mapping(column, norms)
    assert (result.results[0].n, result.attributes[0].r) == pytest.approx((40, 1))
    catalog.save(column)
    catalog.save(fit_mapping(column, norms, tuning="each").to_space("m"))
    zero, other = (norms.words[list(norms.ratings[:, 0]).index(value)] for value in (0, 4))
    found = Mapper.load("m").profile(zero, other, f"{zero} {other}")
    assert values(found)[::4] == pytest.approx([0, 4, 2], abs=0.01)
    joined = concatenate([column, good]).take(norms.words)
    assert np.corrcoef(joined[:, 0], norms.ratings[:, 0])[0, 1] == pytest.approx(1)


@pytest.fixture
def job(toy, catalog, tmp_path):
    norms, *spaces = toy
    norms.to_pandas().to_csv(tmp_path / "norms.csv")
    for space in spaces:
        catalog.save(space)

    def run(kind, **fields):
        if kind is MapRequest:
            fields |= {"norms": str(tmp_path / "norms.csv"), "figures": False}
        return run_job(Engine(KINDS), kind(**fields))

    return run


def test_a_result_replaces_only_one_of_its_own_kind(job, catalog, toy):
    job(MapRequest, space="good", name="m")
    job(MapRequest, space="noise", name="m", replace=True)
    with pytest.raises(ConflictError, match='"noise" is a space, but not a mapping'):
        job(MapRequest, space="good", name="noise", replace=True)
    with pytest.raises(ConflictError, match="not a fusion"):
        job(FuseRequest, spaces=["good", "noise"], name="m", replace=True)
    np.testing.assert_array_equal(catalog.load("noise").vectors, toy[2].vectors)
    assert catalog.load("m").record["inputs"][0] == "noise"


def test_a_mapping_of_a_replaced_space_says_so(job, catalog, toy):
    def profile():
        with Engine(()).detached() as context:
            return values(profiles("m", ["w5"], context))

    job(MapRequest, space="good", name="m")
    before, vectors = profile(), toy[1].vectors.copy()
    catalog.save(toy[1], replace=True)
    assert profile() == before
    vectors[30] *= -1
    catalog.save(Space("good", toy[1].keys, vectors), replace=True)
    with pytest.raises(ConflictError, match='"good" has changed'):
        profile()
