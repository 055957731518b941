"""Several subjects' dissimilarity matrices."""

from __future__ import annotations

import io
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import isqrt
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from denota.analysis.arrays import Floats, Mask
from denota.core.errors import InputError
from denota.core.tables import read_words
from denota.core.text import read_bytes


@dataclass(frozen=True, eq=False)
class Subjects:
    """`matrices` is (subjects, pairs): upper triangles over `items`."""

    name: str
    items: Sequence[str]
    matrices: Floats
    names: Sequence[str]
    notes: Sequence[str] = ()

    @classmethod
    def from_array(cls, array: ArrayLike, items: Sequence[str], name: str = "subjects") -> Subjects:
        """From square matrices stacked on the first or last axis, or from their triangles."""
        if repeated := [item for item, count in Counter(items).items() if count > 1]:
            raise InputError(f'The items of {name} list "{repeated[0]}" twice.')
        matrices = _triangles(np.asarray(array), len(items), name)
        for number, matrix in enumerate(matrices, 1):
            if not np.isfinite(matrix).all():
                raise InputError(f"{name}, subject {number}: some dissimilarities are not finite.")
            if not np.ptp(matrix):
                raise InputError(f"{name}, subject {number}: the dissimilarities are constant.")
        return cls(name, items, matrices, [str(n + 1) for n in range(len(matrices))])

    def among(self, items: Mask) -> Floats:
        first, second = np.triu_indices(len(self.items), 1)
        return np.ascontiguousarray(self.matrices[:, items[first] & items[second]])


def _triangles(array: Any, items: int, name: str) -> Floats:
    if array.dtype.kind not in "fiu":
        raise InputError(f"{name} does not hold numbers.")
    array, pairs = np.squeeze(array).astype(np.float64), items * (items - 1) // 2
    if array.ndim == 3 and array.shape[1:] != (items, items):
        array = np.moveaxis(array, -1, 0)
    if array.ndim in (2, 3) and array.shape[-2:] == (items, items):
        squares, (first, second) = array.reshape(-1, items, items), np.triu_indices(items, 1)
        upper, lower = squares[:, first, second], squares[:, second, first]
        if not np.allclose(upper, lower, rtol=1e-4, atol=1e-6, equal_nan=True):
            raise InputError(f"{name} holds a matrix that is not symmetric.")
        if (np.diagonal(squares, axis1=1, axis2=2).mean(axis=1) > upper.mean(axis=1)).any():
            raise InputError(f"{name} seems to hold similarities. Give dissimilarities: 1 - r.")
        return upper
    if array.ndim in (1, 2) and pairs in array.shape:
        return (array if array.shape[-1] == pairs else array.T).reshape(-1, pairs)
    size = max(array.shape, default=0)
    root = (1 + isqrt(1 + 8 * size)) // 2
    square = array.shape.count(size) > 1 or root * (root - 1) != 2 * size
    raise InputError(
        f"{name} has shape {array.shape}, which suits {size if square else root} items, "
        f"but {items} are listed."
    )


def read_subjects(
    path: str | Path, items: Sequence[str] | str | Path, variable: str | None = None
) -> Subjects:
    """Read a .npy or .mat file. `items` are the keys of its rows in order, or a file of them.

    A .mat file holds an array, or the MATLAB RSA toolbox's structures with `RDM` and `name`:
    subjects by sessions, of which the sessions are averaged.
    """
    from scipy.io import loadmat
    from scipy.io.matlab import MatReadError

    path, keys = Path(path), read_words(items) if isinstance(items, str | Path) else items
    data = read_bytes(path)
    try:
        if data.startswith(b"\x93NUMPY"):
            content = {"": np.load(io.BytesIO(data), allow_pickle=False)}
        else:
            content = loadmat(io.BytesIO(data))
    except NotImplementedError:
        raise InputError(f"{path.name} is in MATLAB's format 7.3. Save it with -v7.") from None
    except (
        ValueError,
        TypeError,
        IndexError,
        OSError,
        EOFError,
        MatReadError,
        zlib.error,
    ) as error:
        raise InputError(f"{path.name} is not a readable .npy or .mat file: {error}") from None
    array = _choose(content, variable, path.name)
    if not array.dtype.names:
        return Subjects.from_array(array, keys, path.stem)
    if (grid := np.atleast_1d(array.squeeze())).ndim > 2:
        raise InputError(f"{path.name} holds several regions. Save one: subjects by sessions.")
    grid = grid.reshape(len(grid), -1)
    read = [[Subjects.from_array(one["RDM"], keys, path.stem) for one in row] for row in grid]
    means = np.array([np.mean([one.matrices[0] for one in row], axis=0) for row in read])
    named = "name" in (grid.dtype.names or ())
    names = [
        "".join(row[0]["name"]).split(" | Session")[0] if named else str(number)
        for number, row in enumerate(grid, 1)
    ]
    note = f"{path.name}: {len(grid)} subjects, each the mean of {grid.shape[1]} sessions."
    return Subjects(path.stem, keys, means, names, [note] if grid.shape[1] > 1 else [])


def _choose(content: dict[str, Any], variable: str | None, name: str) -> Any:
    arrays = {
        key: value
        for key, value in content.items()
        if isinstance(value, np.ndarray) and "RDM" in (value.dtype.names or ["RDM"])
    }
    structures = [key for key, value in arrays.items() if value.dtype.names]
    chosen = [variable] if variable else structures or list(arrays)
    if len(chosen) != 1 or chosen[0] not in arrays:
        raise InputError(f"Say which variable of {name} to read (--variable): {', '.join(arrays)}.")
    return arrays[chosen[0]]
