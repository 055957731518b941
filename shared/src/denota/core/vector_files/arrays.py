"""Binary array formats: npz, Parquet and MATLAB."""

import io
import json
from collections.abc import Sequence
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from denota.core.errors import InputError, LimitError
from denota.core.space import Space


class Contents(NamedTuple):
    keys: list[str]
    vectors: NDArray[Any]
    notes: Sequence[str] = ()
    """What the reader left out."""


def read_npz(file: IO[bytes], name: str) -> Contents:
    if file.read(2) != b"PK":
        raise InputError(f"{name} is not an npz file.")
    file.seek(0)
    with np.load(file, allow_pickle=False) as arrays:
        labels = next((label for label in ("keys", "words") if label in arrays), None)
        if labels is None or "vectors" not in arrays:
            found = ", ".join(arrays) or "nothing"
            raise InputError(f'{name} should hold "keys" and "vectors", but holds {found}.')
        try:
            keys, vectors = arrays[labels].ravel().tolist(), arrays["vectors"]
        except ValueError:
            raise InputError(
                f"{name} holds pickled objects, which are not safe to load. "
                "Save the keys as np.array(keys, dtype=str)."
            ) from None
    if vectors.dtype.kind not in "biuf":
        raise InputError(f'{name}: "vectors" should hold real numbers, not {vectors.dtype}.')
    return Contents([key.decode() if isinstance(key, bytes) else str(key) for key in keys], vectors)


def write_npz(file: IO[bytes], space: Space) -> None:
    buffer = io.BytesIO()  # A compressed stream cannot seek, as a zip writer must.
    np.savez(buffer, keys=np.array(space.keys, dtype=str), vectors=space.vectors)
    file.write(buffer.getbuffer())


def write_mat(file: IO[bytes], space: Space) -> None:
    from scipy.io import savemat

    if space.vectors.nbytes >= 1 << 31:
        raise LimitError("A .mat file holds at most 2 GiB in one matrix. Export as Parquet.")
    buffer = io.BytesIO()
    keys = np.array(space.keys, dtype=object)
    savemat(buffer, {"keys": keys, "vectors": space.vectors}, oned_as="column")
    file.write(buffer.getbuffer())


def read_parquet(file: IO[bytes], name: str) -> Contents:
    """A text column of keys, with one column of lists or one column for each dimension."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    table = pq.read_table(file)

    def columns(*tests: Any) -> list[str]:
        return [field.name for field in table.schema if any(test(field.type) for test in tests)]

    texts = columns(pa.types.is_string, pa.types.is_large_string, pa.types.is_dictionary)
    lists = columns(pa.types.is_list, pa.types.is_large_list, pa.types.is_fixed_size_list)
    key = "key" if "key" in table.column_names else texts[0] if len(texts) == 1 else None
    if key is None or table[key].null_count:
        raise InputError(f'{name} needs one text column, or one named "key", with no empty cell.')
    keys = [str(value) for value in table[key].to_pylist()]
    if len(lists) > 1:
        raise InputError(f"{name} has several columns of lists ({', '.join(lists)}). Keep one.")
    if lists:
        column = table[lists[0]].combine_chunks()
        if column.null_count or len(column.value_lengths().unique()) != 1:
            raise InputError(f'{name}: the lists in "{lists[0]}" differ in length.')
        return Contents(
            keys, column.flatten().to_numpy(zero_copy_only=False).reshape(len(keys), -1)
        )
    numbers = columns(pa.types.is_floating, pa.types.is_integer)
    numbers = [label for label in numbers if label != key and not label.startswith("__index")]
    return Contents(keys, np.array([table[label].to_numpy() for label in numbers]).T)


def write_parquet(file: IO[bytes], space: Space) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    vectors = pa.FixedSizeListArray.from_arrays(space.vectors.ravel(), space.dims)
    metadata = {"denota": json.dumps(space.record)}
    pq.write_table(pa.table({"key": space.keys, "vector": vectors}, metadata=metadata), file)
