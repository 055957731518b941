"""Inference over subjects and items, beside rsatoolbox and in simulations of a true null."""

import numpy as np
import pytest
from scipy import stats
from scipy.spatial.distance import pdist

from denota.analysis import Responses, Subjects, rsa, score_mapping
from denota.core import Space
from denota.core.errors import InputError


def keys(count):
    return [f"i{n}" for n in range(count)]


def world(rng, items=30, subjects=8, dims=3):
    """Two spaces that are equally good in the population. Each subject leans to one of them."""
    first, second = rng.normal(size=(2, items, dims))
    patterns = [
        np.hstack([lean * first, (1 - lean) * second, 0.4 * rng.normal(size=(items, dims))])
        for lean in rng.uniform(0.4, 0.6, subjects)
    ]
    spaces = [Space("first", keys(items), first), Space("second", keys(items), second)]
    return spaces, patterns


def matrices(patterns):
    return Subjects.from_array([pdist(one) for one in patterns], keys(len(patterns[0])))


@pytest.mark.parametrize("over", ["subjects", "items", "both"])
def test_rsa_agrees_with_rsatoolbox(over):
    from rsatoolbox import inference
    from rsatoolbox.model import ModelFixed
    from rsatoolbox.rdm import RDMs, compare
    from rsatoolbox.util.inference_util import extract_variances

    spaces, patterns = world(np.random.default_rng(0), items=20, subjects=6)
    subjects, draws = matrices(patterns), 150
    options = {"distance": "euclidean", "method": "pearson", "compare": True, "bootstrap": draws}
    ours = rsa(spaces, subjects, inference=over, **options)
    data = RDMs(subjects.matrices)
    models = RDMs(np.array([pdist(space.vectors.astype(float)) for space in spaces]))
    if over == "subjects":
        fixed = [ModelFixed(str(n), models[n]) for n in range(2)]
        scores = inference.eval_fixed(fixed, data, method="corr").evaluations[0]
        assert ours.results[0].p == pytest.approx(stats.ttest_1samp(scores[0], 0).pvalue / 2)
        assert ours.comparisons[0].p == pytest.approx(stats.ttest_rel(*scores).pvalue)
        return
    # The same resamples of the items go through rsatoolbox, each with 400 of the subjects.
    drawn = [np.random.default_rng([0, 0, n]).integers(20, size=20) for n in range(draws)]
    scores = np.array(
        [compare(*(m.subsample_pattern("index", d) for m in (models, data)), "corr") for d in drawn]
    )
    covariance, sizes = np.cov(scores.mean(axis=2).T), {"n_pattern": 20}
    if over == "both":
        people = np.random.default_rng(1).integers(6, size=(4000, 6))
        alone = compare(models, data, "corr")[:, people].mean(axis=2)
        together = np.hstack(scores[:, :, people].mean(axis=3))
        covariance, sizes = (
            np.array([np.cov(together), np.cov(alone), covariance]),
            sizes | {"n_rdm": 6},
        )
    variances, differences, _ = extract_variances(covariance, False, **sizes)
    dof, (pair,) = 5 if over == "both" else 19, ours.comparisons
    implied = [row.r / stats.t.isf(row.p, dof) for row in ours.results]
    implied.append(abs(pair.difference) / stats.t.isf(pair.p / 2, dof))
    expected = np.sqrt([*variances, *differences])
    assert implied == pytest.approx(expected, rel=0.03 if over == "both" else 1e-6)
    assert (ours.inference, ours.results[0].over, pair.over) == (over,) * 3


def test_both_is_the_default_and_never_surer_than_either():
    spaces, patterns = world(np.random.default_rng(1))
    found = {
        over: rsa(spaces, matrices(patterns), inference=over, compare=True, bootstrap=100)
        for over in (None, "subjects", "items")
    }
    assert found[None].inference == "both"
    assert found[None].comparisons[0].p >= max(one.comparisons[0].p for one in found.values())
    with pytest.raises(InputError, match="two or more subjects"):
        rsa(spaces, matrices(patterns[:1]), inference="both")


def rate(name, ps):
    print(f"{name}: {(rejected := np.mean(np.array(ps) < 0.05)):.3f} of {len(ps)}")
    return rejected


def test_rsa_rejects_a_true_null_about_one_time_in_twenty():
    rng, options = np.random.default_rng(0), {"distance": "euclidean", "threads": 1}
    ps = {"both": [], "subjects": [], "permutations": [], "wrong": []}
    for _ in range(200):
        spaces, patterns = world(rng, subjects=12)
        for name, over in (("both", "both"), ("wrong", "subjects")):
            found = rsa(
                spaces, matrices(patterns), inference=over, compare=True, bootstrap=30, **options
            )
            ps[name].append(found.comparisons[0].p)
        noise = matrices(rng.normal(size=(4, 30, 3)))
        ps["subjects"].append(rsa(spaces[0], noise, inference="subjects", **options).results[0].p)
        found = rsa(spaces[0], noise, inference="items", bootstrap=0, permutations=40, **options)
        ps["permutations"].append(found.results[0].p)
    rates = {name: rate(name, values) for name, values in ps.items()}
    # The spaces differ on any one sample of items, which a test over subjects takes for real.
    assert rates.pop("wrong") > 0.15
    assert all(0.015 <= one <= 0.085 for one in rates.values()), rates


@pytest.mark.parametrize("shared", [0, 1])
def test_a_mapping_rejects_a_true_null_about_one_time_in_twenty(shared):
    """With `shared`, the subjects agree on the items, for reasons that the space does not know."""
    rng, rows = np.random.default_rng(shared), []
    for _ in range(150):
        common = shared * rng.normal(size=(48, 6))
        subjects = [
            Responses.from_array(common + rng.normal(size=(48, 6)), keys(48), str(n))
            for n in range(5)
        ]
        space = Space("noise", keys(48), rng.normal(size=(48, 8)))
        rows += score_mapping(space, subjects, folds=6, penalty=1).results
    assert np.mean([row.attribute_r for row in rows]) == pytest.approx(0, abs=0.012)
    assert np.mean([row.two_vs_two for row in rows]) == pytest.approx(0.5, abs=0.012)
    assert 0.005 <= rate("both", [row.p for row in rows]) <= 0.085


def test_an_interval_of_few_items_or_subjects_holds_only_possible_correlations():
    spaces, patterns = world(np.random.default_rng(0), items=10, subjects=2)
    patterns = [spaces[0].vectors, spaces[1].vectors]
    responses = [Responses.from_array(one, keys(10), str(n)) for n, one in enumerate(patterns)]
    for result in (
        rsa(spaces[0], matrices(patterns), inference="subjects"),
        score_mapping(spaces[0], responses, inference="subjects", folds=2),
    ):
        assert (result.results[0].low, result.results[0].high) == (-1, 1)
