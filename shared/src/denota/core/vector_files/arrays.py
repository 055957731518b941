"""Binary array formats: npz, Parquet and MATLAB."""

import io
import json
from fnmatch import fnmatchcase
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from denota.core.errors import InputError, LimitError
from denota.core.parquet import cells_of, read_arrow
from denota.core.space import Space
from denota.core.tables.columns import NUMBERING
from denota.core.tables.lists import WORD_COLUMNS
from denota.core.tables.table import fold
from denota.core.vector_files.contents import Contents, Source, key_text
from denota.core.vector_files.dimensions import check_dimensions
from denota.core.wording import some

_HARMLESS_PADDING_BYTES = 16 << 20
_MAX_PADDING_RATIO = 4


def _seekable(source: Source) -> IO[bytes]:
    return source.file if source.file.seekable() else io.BytesIO(source.file.read())


def _keys_and_vectors(arrays: Any, file: str) -> tuple[NDArray[Any], NDArray[Any]]:
    """By their names or else, whatever those are, the only text and the only matrix to match it."""
    names = [name for name in arrays if not name.startswith("__")]
    texts = [name for name in ("keys", "words") if name in names][:1] or [
        name for name in names if np.asarray(arrays[name]).dtype.kind in "USO"
    ]
    if len(texts) == 1:
        keys = np.ravel(arrays[texts[0]])
        if "vectors" in names:
            return keys, np.asarray(arrays["vectors"])
        others = (np.asarray(arrays[name]) for name in names if name not in texts)
        matrices = [one for one in others if one.ndim == 2 and len(one) == len(keys) < one.size]
        if len(matrices) == 1:
            return keys, matrices[0]
    found = some(names) or "nothing"
    raise InputError(f'{file} should hold "keys" and "vectors", but holds {found}.')


def _named_arrays(arrays: Any, source: Source) -> Contents:
    keys, vectors = _keys_and_vectors(arrays, source.name)
    if vectors.dtype.kind not in "biuf":
        raise InputError(f'{source.name}: "vectors" should hold real numbers, not {vectors.dtype}.')
    source.check_rows(len(keys))
    source.expansion.check(4 * vectors.size)
    if keys.dtype == object:  # MATLAB's cells.
        return Contents(["".join(map(key_text, np.ravel(one).tolist())) for one in keys], vectors)
    return Contents(list(map(key_text, keys.tolist())), vectors)


def read_npz(source: Source) -> Contents:
    if (file := _seekable(source)).read(2) != b"PK":
        raise InputError(f"{source.name} is not an npz file.")
    file.seek(0)
    source.expansion.check_arrays(file)
    with np.load(file, allow_pickle=False) as arrays:
        try:
            return _named_arrays(arrays, source)
        except ValueError as error:
            if "allow_pickle" not in str(error):
                raise
            raise InputError(
                f"{source.name} holds pickled objects, which are not safe to load. "
                "Save the keys as np.array(keys, dtype=str)."
            ) from None


def write_npz(file: IO[bytes], space: Space) -> None:
    lengths = list(map(len, space.keys))
    padding = 4 * (max(lengths) * len(lengths) - sum(lengths))
    needed = space.vectors.nbytes + 4 * sum(lengths)
    if padding > max(_HARMLESS_PADDING_BYTES, _MAX_PADDING_RATIO * needed):
        raise LimitError(
            f"An npz file pads every key to the longest, of {max(lengths):,} characters, which "
            f"would add {padding / 1e6:,.0f} MB. Export as Parquet, which holds any space."
        )
    buffer = io.BytesIO()  # A compressed stream cannot seek, as a zip writer must.
    np.savez(buffer, keys=np.array(space.keys, dtype=str), vectors=space.vectors)
    file.write(buffer.getbuffer())


def read_mat(source: Source) -> Contents:
    from scipy.io import loadmat
    from scipy.io.matlab import MatReadError

    source.expansion.check_arrays(file := _seekable(source))
    try:
        arrays = loadmat(file)
    except (MatReadError, NotImplementedError, TypeError, IndexError):
        raise InputError(f"{source.name} is not a MATLAB file that was saved with -v7.") from None
    for name, array in arrays.items():
        if isinstance(array, np.ndarray) and array.dtype.kind == "U":
            arrays[name] = np.char.rstrip(array)  # A matrix of characters is padded with spaces.
    return _named_arrays(arrays, source)


def write_mat(file: IO[bytes], space: Space) -> None:
    from scipy.io import savemat

    if space.vectors.nbytes >= 1 << 31:
        raise LimitError("A .mat file holds at most 2 GiB in one matrix. Export as Parquet.")
    buffer = io.BytesIO()
    keys = np.array(space.keys, dtype=object)
    savemat(buffer, {"keys": keys, "vectors": space.vectors}, oned_as="column")
    file.write(buffer.getbuffer())


def read_parquet(source: Source) -> Contents:
    """A column of keys, with one column of lists or one column for each dimension."""
    import pyarrow as pa

    name, table = source.name, read_arrow(_seekable(source), source.expansion)
    source.check_rows(len(table))

    def columns(*tests: Any) -> list[str]:
        return [field.name for field in table.schema if any(test(field.type) for test in tests)]

    texts = columns(pa.types.is_string, pa.types.is_large_string, pa.types.is_dictionary)
    lists = columns(pa.types.is_list, pa.types.is_large_list, pa.types.is_fixed_size_list)
    ids = [label for label in columns(pa.types.is_integer) if NUMBERING.fullmatch(fold(label))]
    named = [label for word in WORD_COLUMNS for label in texts if fold(label) == word]
    found = ["key"] if "key" in table.column_names else named[:1] or texts or ids
    if len(found) != 1 or table[key := found[0]].null_count:
        raise InputError(f'{name} needs one text column, or one named "key", with no empty cell.')
    keys = list(map(key_text, cells_of(table[key])))
    if len(lists) > 1:
        raise InputError(f"{name} has several columns of lists ({', '.join(lists)}). Keep one.")
    if lists:
        column = table[lists[0]].combine_chunks()
        if column.null_count or len(column.value_lengths().unique()) != 1:
            raise InputError(f'{name}: the lists in "{lists[0]}" differ in length.')
        return Contents(
            keys, column.flatten().to_numpy(zero_copy_only=False).reshape(len(keys), -1)
        )
    numbers = columns(pa.types.is_floating, pa.types.is_integer, pa.types.is_boolean)
    numbers = [n for n in numbers if n not in (key, *ids) and not n.startswith("__index")]
    numbers = _chosen(numbers, source)
    values = np.array([table[label].to_numpy() for label in numbers]).T
    if numbers and not source.choices.columns:
        check_dimensions(name, numbers, values)
    aside = [label for label in ids if label != key]
    notes = [f"{name}: left out, as row numbers: {some(aside)}."] if aside else []
    return Contents(keys, values, notes)


def _chosen(names: list[str], source: Source) -> list[str]:
    """Those that `--columns` names, or all."""
    chosen = set[str]()
    for pattern in source.choices.columns or ["*"]:
        like = {n for n in names if n == pattern or fnmatchcase(n.lower(), pattern.lower())}
        if names and not like:
            raise InputError(f'{source.name} has no column of numbers "{pattern}".')
        chosen |= like
    return [name for name in names if name in chosen]


def write_parquet(file: IO[bytes], space: Space) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    vectors = pa.FixedSizeListArray.from_arrays(space.vectors.ravel(), space.dims)
    metadata = {"denota": json.dumps(space.record)}
    table = pa.table({"key": space.keys, "vector": vectors}, metadata=metadata)
    # Without a dictionary, even a space of zeros stays within the limit on expansion.
    pq.write_table(table, file, use_dictionary=False)
