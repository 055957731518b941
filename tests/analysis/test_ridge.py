import numpy as np
import pytest
from sklearn.linear_model import Ridge, RidgeCV
from sklearn.model_selection import GroupKFold, KFold, ShuffleSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from denota.analysis import BandedRidge, VoxelwiseRidge
from denota.core.errors import InputError

PENALTIES = np.logspace(-1, 3, 9)


def problem(features):
    """Targets from nearly noiseless to nearly all noise."""
    rng = np.random.default_rng(0)
    x = rng.normal(1, 1, (70, features))
    y = x @ rng.normal(size=(features, 40)) * np.logspace(-2, 0.5, 40) + rng.normal(5, 1, (70, 40))
    return x[:60], y[:60], x[60:]


@pytest.mark.parametrize("features", [8, 45, 200])
def test_each_voxel_gets_scikit_learns_penalty_and_weights(features):
    x, y, new = problem(features)
    ours, theirs = (
        VoxelwiseRidge(PENALTIES).fit(x, y),
        RidgeCV(PENALTIES, alpha_per_target=True).fit(x, y),
    )
    assert len(set(ours.penalties_)) > 2
    np.testing.assert_array_equal(ours.penalties_, theirs.alpha_)
    np.testing.assert_allclose(ours.coef_, theirs.coef_, atol=1e-8)
    np.testing.assert_allclose(ours.intercept_, theirs.intercept_, atol=1e-7)
    np.testing.assert_allclose(ours.predict(new), theirs.predict(new), atol=1e-7)


@pytest.mark.parametrize("features", [8, 200])
def test_leaving_groups_out_equals_fitting_again(features):
    (x, y, _), groups = problem(features), np.random.default_rng(1).integers(7, size=60)
    errors = np.zeros((len(PENALTIES), 40))
    for train, test in GroupKFold(7).split(x, groups=groups):
        for total, penalty in zip(errors, PENALTIES, strict=True):
            total += ((Ridge(penalty).fit(x[train], y[train]).predict(x[test]) - y[test]) ** 2).sum(
                0
            )
    found = VoxelwiseRidge(PENALTIES).fit(x, y, groups=groups).penalties_
    np.testing.assert_array_equal(found, PENALTIES[errors.argmin(axis=0)])


@pytest.mark.parametrize("bands", [(4, 6), (70, 50)])
def test_banded_ridge_is_himalayas_on_the_same_splits(bands):
    from himalaya.kernel_ridge import solve_multiple_kernel_ridge_random_search as solve

    (x, y, new), folds = problem(sum(bands)), KFold(5, shuffle=True, random_state=0)
    mixtures = np.array([[0.5, 0.5], [0.9, 0.1], [0.02, 0.98]])
    ours = BandedRidge(bands, PENALTIES, mixtures, cv=folds).fit(x, y)

    def kernels(rows):
        pairs = zip(*(np.split(side, bands[:1], axis=1) for side in (rows, x)), strict=True)
        return np.array([a @ b.T for a, b in pairs])

    search = {"n_iter": mixtures, "alphas": PENALTIES, "progress_bar": False}
    deltas, dual, _, intercept = solve(
        kernels(x), y, cv=folds, fit_intercept=True, return_weights="dual", **search
    )
    np.testing.assert_allclose(ours.weights_ / ours.penalties_, np.exp(deltas))
    expected = (kernels(new) @ dual * np.exp(deltas)[:, None]).sum(axis=0) + intercept
    np.testing.assert_allclose(ours.predict(new), expected, atol=1e-6)


@pytest.mark.parametrize("estimator", [VoxelwiseRidge(), BandedRidge()], ids=repr)
def test_the_estimators_keep_scikit_learns_contract(estimator):
    check_estimator(estimator, on_skip=None)
    x, y, _ = problem(8)
    assert cross_val_score(make_pipeline(StandardScaler(), estimator), x, y[:, -5:]).min() > 0.8


def test_a_splitter_that_is_no_partition_and_wrong_bands_are_refused():
    x, y, _ = problem(8)
    with pytest.raises(InputError, match="hold each item out once"):
        VoxelwiseRidge(cv=ShuffleSplit(3)).fit(x, y)
    with pytest.raises(InputError, match="8 columns"):
        BandedRidge([3, 3]).fit(x, y)
