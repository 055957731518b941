"""The pools of the shared photos."""

from pathlib import Path

from denota.core import Settings, Store
from denota.rte import add_pool, open_pool
from denota.rte.grounding.pool import Pool
from denota.rte.grounding.pools import Pools

POOLS = {
    "coco": ["coco/captions.tsv"],
    "coco+flickr8k": ["coco/captions.tsv", "flickr8k/captions.tsv"],
    "coco-pixels": ["coco/images"],
}


def shared_pool(data: Path, name: str) -> Pool:
    """One of `POOLS`, which is added to the store if it is not there yet."""
    if not Pools(Store(Settings().store)).find(name):
        add_pool([data / "photos" / part for part in POOLS[name]], name)
    return open_pool(name)
