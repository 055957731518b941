"""Profiles from a mapping in the store."""

from collections.abc import Sequence

import numpy as np

from denota.analysis.coverage import find_keys
from denota.analysis.mapping.mapper import Mapper, Profiles, check_unchanged, source_of
from denota.analysis.phrasing import lookups
from denota.core import Catalog, Space
from denota.core.jobs import Context


def profiles(mapping: str, texts: Sequence[str], context: Context) -> Profiles:
    """Reads only the rows that the texts need. A mapping whose space has changed is refused."""
    stored = _excerpt(context.catalog, mapping, texts)
    source, keys = source_of(stored), find_keys(stored.keys, texts)
    if info := context.catalog.find(source):
        if "fingerprint" in stored.record and info.data != stored.record.get("source_data"):
            check_unchanged(context.catalog.load(source), stored)
        words = _excerpt(context.catalog, source, [*stored.keys, *lookups(texts)])
        return Mapper.of(stored, words).profile(*texts)
    if keys.keys() == set(texts):  # Only a phrase needs the space that was mapped.
        names = stored.record["attributes"], stored.record["domains"]
        return Profiles.of(texts, stored.take(keys[text] for text in texts), *names)
    return Mapper.load(stored, context.space(source)).profile(*texts)


def _excerpt(catalog: Catalog, name: str, words: Sequence[str]) -> Space:
    """A stored space's first row, and those that may be the words'."""
    info, keys, rows = catalog.info(name), list[str](), []
    for part in range(len(info.parts)):
        here = catalog.read_keys(info.data, part)
        if wanted := list(dict.fromkeys([*here[: part == 0], *find_keys(here, words).values()])):
            rows.append(catalog.read_vectors(info.data, part)[[here.index(key) for key in wanted]])
            keys += wanted
    arrays = {label: catalog.read_array(info, label) for label in info.arrays}
    return Space(info.name, keys, np.concatenate(rows), info.record, arrays)
