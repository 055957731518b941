"""Fusion of finished vectors: concatenation, and Ridge."""

from collections.abc import Sequence

import numpy as np

from denota.analysis.coverage import (
    MIN_WORDS,
    SpaceLike,
    Spaces,
    as_space,
    cover,
    named_spaces,
    normalised,
)
from denota.analysis.machine import check_memory
from denota.analysis.reduction import principal_axes
from denota.core.errors import InputError
from denota.core.space import Space

PENALTIES = np.logspace(-3, 3, 19)
_LISTED = 1000


def concatenate(
    spaces: Spaces, weights: Sequence[float] | None = None, *, name: str = "concatenation"
) -> Space:
    """Unit vectors side by side, each times its weight, for the keys that all the spaces have."""
    named = named_spaces(spaces)
    weights = [1.0] * len(named) if weights is None or not len(weights) else [*map(float, weights)]
    if len(named) < 2 or len(weights) != len(named):
        raise InputError("Give two or more spaces and, if any weights, one for each.")
    if not all(0 <= weight < np.inf for weight in weights) or not any(weights):
        raise InputError("Weights cannot be negative, or all zero.")
    words = min(named.values(), key=len).keys
    covers = [cover(label, space, words) for label, space in named.items()]
    common = np.logical_and.reduce([one.mask for one in covers])
    if common.sum() < MIN_WORDS:
        raise InputError(f"Too few common words: the spaces share {common.sum()}.")
    blocks = [
        np.float32(weight) * normalised(one.space.vectors[one.rows[common]])
        for one, weight in zip(covers, weights, strict=True)
    ]
    dropped = [word for word, kept in zip(words, common, strict=True) if not kept]
    notes = [note for one in covers for note in one.notes]
    if len(dropped) > _LISTED:
        notes.append(f"{len(dropped):,} keys were dropped; the first are listed.")
    record = {
        "method": "fuse",
        "model": "concatenation",
        "inputs": list(named),
        "weights": weights,
        "dropped": dropped[:_LISTED],
        "notes": notes,
    }
    return Space(name, np.array(words)[common], np.hstack(blocks), record)


def ridge_fusion(
    text: SpaceLike,
    visual: SpaceLike,
    *,
    dims: int = 300,
    penalty: float | None = None,
    seed: int = 0,
    name: str = "ridge",
) -> Space:
    """Each word's text vector beside the visual vector that is predicted from it.

    The visual side is first cut to `dims` principal components. Without a `penalty`, it is
    chosen by leaving out one word at a time.
    """
    from sklearn.linear_model import RidgeCV

    text, visual = as_space(text), as_space(visual)
    seen, read = (cover(space.name, space, visual.keys) for space in (visual, text))
    if (paired := seen.mask & read.mask).sum() < MIN_WORDS:
        raise InputError(f"Too few common words: the spaces share {paired.sum()}.")
    check_memory(12 * len(text) * (text.dims + dims), "The fused space", "Use fewer words.")
    pictures, units = normalised(visual.vectors[paired]), normalised(text.vectors)
    reduced = principal_axes(pictures, dims, seed)(pictures)
    regression = RidgeCV([penalty] if penalty else PENALTIES)
    regression.fit(units[read.rows[paired]].astype(np.float64), reduced)
    weights = regression.coef_.reshape(-1, text.dims).T.astype(np.float32)
    imagined = normalised(units @ weights + np.float32(regression.intercept_))
    record = {
        "method": "fuse",
        "model": "ridge",
        "inputs": [text.name, visual.name],
        "paired_words": int(paired.sum()),
        "visual_dims": reduced.shape[1],
        "penalty": float(regression.alpha_),
        "left_out_r2": float(1 + regression.best_score_ / reduced.var(axis=0).mean()),
        "seed": seed,
        "dropped": [word for word, kept in zip(visual.keys, paired, strict=True) if not kept],
        "notes": seen.notes + read.notes,
    }
    known = units.any(axis=1, keepdims=True)
    return Space(name, text.keys, np.hstack([units, imagined * known]), record)
