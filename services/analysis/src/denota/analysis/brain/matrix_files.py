"""Reading dissimilarity matrices from NumPy, MATLAB, CSV and Excel files."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from denota.analysis.brain.matrix_labels import keys_among
from denota.analysis.brain.matrix_tables import has_numbers, matrix_in
from denota.analysis.brain.naming import Arrangement, arrange, file_labels
from denota.analysis.brain.subjects import Subjects, suits
from denota.core.compression import check_packed
from denota.core.errors import InputError
from denota.core.tables import is_table, read_words
from denota.core.tables.grid import is_workbook, text_grid, workbook_grids
from denota.core.text import decode, read_bytes
from denota.core.wording import some

Items = Sequence[str] | str | Path | None
_ARRAY_ENDINGS = (".npy", ".npz", ".mat")


class _Entry(NamedTuple):
    """One array of a file. `name` is empty if the file's own name is all that it has."""

    name: str
    array: Any
    items: Sequence[str] | None


def read_rdms(
    paths: str | Path | Sequence[str | Path],
    items: Items = None,
    variable: str | None = None,
    *,
    similarities: bool = False,
    matrices: Arrangement | None = None,
) -> list[Subjects]:
    """The measurements in some files, each with the matrices of its subjects.

    `items` are the keys of the rows in order, or a file of them; a file with labels needs none.
    An unnamed stack is subjects. Named matrices stay apart unless their names, as `sub-01` or
    `IT | BE` do, or `matrices="subjects"` say that they are subjects.
    """
    files = [Path(paths)] if isinstance(paths, str | Path) else list(map(Path, paths))
    keys = read_words(items) if isinstance(items, str | Path) else items
    entries = [_entries(file, keys, variable) for file in files]
    names = [name for own in entries for name in {entry.name for entry in own}]
    found = []
    for file, label, own in zip(files, file_labels(files), entries, strict=True):
        for entry in own:
            where = f'{file.name}, "{entry.name}"' if entry.name else file.name
            if entry.items is None:
                raise InputError(f"{where} does not name its items. List them in order (--items).")
            one = Subjects.from_array(entry.array, entry.items, where, similarities=similarities)
            alone = entry.name and names.count(entry.name) == 1
            found.append(
                replace(one, name=entry.name if alone else f"{label} {entry.name}".strip())
            )
    return arrange(found, matrices)


def read_subjects(
    path: str | Path | Sequence[str | Path],
    items: Items = None,
    variable: str | None = None,
    **options: Any,
) -> Subjects:
    """`read_rdms`, for files that hold one measurement."""
    first, *others = found = read_rdms(path, items, variable, **options)
    if others:
        raise InputError(
            f"These are different measurements: {some(one.name for one in found)}. "
            "Say which variable to read, or read them all with `read_rdms`."
        )
    return first


def _entries(path: Path, items: Sequence[str] | None, variable: str | None) -> list[_Entry]:
    data, name = read_bytes(path), path.name
    if not is_table(name) and name.lower().endswith(_ARRAY_ENDINGS):
        content = load_arrays(path, data)
        if found := _arrays(content, items, name):
            shape = found.get(variable or "", next(iter(found.values())))[0].array.shape
            found = _arrays(content, keys_among(content, partial(suits, shape), items, name), name)
    elif is_workbook(data):
        grids = workbook_grids(data, name).items()
        sheets = [(sheet, grid) for sheet, grid in grids if has_numbers(grid)]
        found = {}
        for sheet, grid in sheets:
            if variable in (None, sheet):
                where = f'{name}, "{sheet}"' if len(sheets) > 1 else name
                found[sheet] = [_Entry("", *matrix_in(grid, where, items))]
            else:
                found[sheet] = []
    else:
        grid, separator = text_grid(decode(data), name, (), spaces=True)
        found = {"": [_Entry("", *matrix_in(grid, name, items, separator))]}
    if not found:
        raise InputError(f"{name} holds no matrix.")
    if variable and list(found) != [""]:
        if variable not in found:
            raise InputError(f'{name} has no matrix "{variable}". It has {some(found)}.')
        found = {variable: found[variable]}
    return [
        entry._replace(name=entry.name or (key if len(found) > 1 else ""))
        for key, own in found.items()
        for entry in own
    ]


def load_arrays(path: Path, data: bytes) -> dict[str, Any]:
    """The arrays of a .npy, .npz or .mat file, by name. Nothing is unpickled."""
    from scipy.io import loadmat
    from scipy.io.matlab import MatReadError

    check_packed(path)
    damage = (TypeError, IndexError, OSError, EOFError, zipfile.BadZipFile, zlib.error)
    try:
        if path.suffix.lower() == ".mat":
            content = loadmat(io.BytesIO(data))
            return {key: value for key, value in content.items() if isinstance(value, np.ndarray)}
        if isinstance(loaded := np.load(io.BytesIO(data), allow_pickle=False), np.ndarray):
            return {"": loaded}
        arrays = {}
        for key in loaded:
            try:
                arrays[key] = loaded[key]
            except ValueError:  # Pickled notes or labels may stand beside the matrices.
                arrays[key] = _unread(loaded.zip.read(f"{key}.npy"))
        return arrays
    except NotImplementedError:
        raise InputError(f"{path.name} is in MATLAB's format 7.3. Save it with -v7.") from None
    except (ValueError, MatReadError, *damage) as error:
        reason = "it is damaged, or holds pickled objects" if "pickle" in str(error) else error
        raise InputError(f"{path.name} is not a readable {path.suffix} file: {reason}.") from None


def _unread(npy: bytes) -> Any:
    """A None for each entry of a pickled list, whose length its header gives."""
    file = io.BytesIO(npy)
    short = np.lib.format.read_magic(file) == (1, 0)
    shape = np.lib.format.read_array_header_1_0(file)[0] if short else ()
    return np.full(min(max(shape, default=0), len(npy)), None)


def _arrays(
    content: dict[str, Any], items: Sequence[str] | None, file: str
) -> dict[str, list[_Entry]]:
    """The variables that hold matrices. If none fits the items, the largest, for its error."""
    found = {
        key: own for key, value in content.items() if (own := list(_unpack(value, items, file)))
    }
    fitting = {
        key: own for key, own in found.items() if items and suits(own[0].array.shape, len(items))
    }
    largest = sorted(found, key=lambda key: found[key][0].array.size)[-1:]
    return fitting or {key: found[key] for key in largest}


def _unpack(value: Any, items: Sequence[str] | None, file: str) -> Iterator[_Entry]:
    """A plain array, a cell array, or the RSA toolbox's structures of `RDM` and `name`."""
    fields = value.dtype.names or ()
    if "RDM" in fields and "name" in fields and all(one.size for one in value["name"].flat):
        for one in value.flat:
            yield _Entry("".join(map(str, one["name"].flat)), one["RDM"], items)
        return
    value = value["RDM"] if "RDM" in fields else value
    if value.dtype.kind in "biuf":
        yield _Entry("", value, items)
    elif value.dtype == object:
        cells = [np.squeeze(cell) for cell in value.flat]
        shapes = {cell.shape for cell in cells if cell.size and cell.dtype.kind in "biuf"}
        if len(shapes) > 1 and items and any(suits(shape, len(items)) for shape in shapes):
            raise InputError(f"The cells of {file} differ in size: {some(map(str, shapes))}.")
        if len(shapes) == 1 and all(cell.dtype.kind in "biuf" for cell in cells):
            shape = shapes.pop()  # An empty cell is a session that a subject missed.
            stack = np.array([cell if cell.size else np.full(shape, np.nan) for cell in cells])
            yield _Entry("", stack.reshape(*value.shape, *shape), items)
