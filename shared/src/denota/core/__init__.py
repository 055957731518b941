"""What the services share: spaces, the store, jobs, settings, errors and table reading."""

from denota.core.catalog import Catalog, SpaceInfo
from denota.core.errors import DenotaError
from denota.core.settings import Settings
from denota.core.space import Space
from denota.core.store import Store
from denota.core.tables import read_table
from denota.core.vector_files import read_vectors, write_vectors

__all__ = [
    "Catalog",
    "DenotaError",
    "Settings",
    "Space",
    "SpaceInfo",
    "Store",
    "open_catalog",
    "read_table",
    "read_vectors",
    "write_vectors",
]


def open_catalog(store: str | None = None) -> Catalog:
    """The spaces in a folder or `s3://` URL; by default, those in `DENOTA_STORE`."""
    return Catalog(Store(store or Settings().store))
