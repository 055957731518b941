"""Parquet files, read within the limit on what a file may unpack to."""

from typing import IO, Any

from denota.core.compression import Expansion

SIGNATURE = b"PAR1"


def read_arrow(file: IO[bytes], expansion: Expansion) -> Any:
    """An Arrow table. Its text columns are dictionaries, so a repeated text is held once."""
    import pyarrow.parquet as pq

    metadata = pq.read_metadata(file)
    groups = map(metadata.row_group, range(metadata.num_row_groups))
    chunks = [group.column(n) for group in groups for n in range(group.num_columns)]
    expansion.check(sum(max(c.total_uncompressed_size, 4 * c.num_values) for c in chunks))
    texts = {chunk.path_in_schema for chunk in chunks if chunk.physical_type == "BYTE_ARRAY"}
    # A thread of Arrow's that still holds the file when Python exits would abort the process.
    reader = pq.ParquetFile(file, metadata=metadata, read_dictionary=texts, pre_buffer=False)
    return reader.read(use_threads=False)


def cells_of(column: Any) -> list[Any]:
    cells = []
    for chunk in column.chunks:
        if hasattr(chunk, "dictionary"):
            texts = chunk.dictionary.to_pylist()
            cells += [None if n is None else texts[n] for n in chunk.indices.to_pylist()]
        else:
            cells += chunk.to_pylist()
    return cells
