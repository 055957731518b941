"""Naming several stored spaces at once, as `gpt.*` does."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from fnmatch import fnmatchcase
from math import inf
from typing import Any

from denota.core import Catalog, SpaceInfo
from denota.core.errors import NotFoundError, suggest
from denota.core.text import nfc

_PATTERN = re.compile(r"[^/\\:]*[*?][^/\\:]*|[^/\\:]*\[[\w!-]+\]")


def is_pattern(reference: str) -> bool:
    return _PATTERN.fullmatch(reference) is not None


def natural(name: str) -> list[Any]:
    """A key that sorts `layer2` before `layer10`."""
    return [int(part) if n % 2 else part for n, part in enumerate(re.split(r"(\d+)", name))]


def matches(pattern: str, catalog: Catalog) -> list[str]:
    """The spaces that a pattern names: model by model, and each model's in its layers' order."""
    names = catalog.names()
    found = [catalog.info(name) for name in names if fnmatchcase(name, nfc(pattern))]
    if not found:
        hint = suggest(pattern, {f"{name.partition('.')[0]}.*" for name in names if "." in name})
        raise NotFoundError(f'No space matches "{pattern}".{hint} `denota spaces` lists them.')
    return [info.name for info in sorted(found, key=_place)]


@contextmanager
def suggesting_pattern(name: str, catalog: Catalog) -> Iterator[None]:
    """Around a look-up, for a name such as `gpt` that only begins the names of its layers."""
    try:
        yield
    except NotFoundError:
        if not any(one.startswith(f"{nfc(name)}.") for one in catalog.names()):
            raise
        raise NotFoundError(
            f"No space is named \"{name}\". For all that start so, write '{name}.*', in quotes."
        ) from None


def _place(info: SpaceInfo) -> tuple[Any, ...]:
    """Spaces with no `depth` in their record, such as imported ones, go by name."""
    model = info.name.removesuffix(f".{info.record.get('layer')}")
    return natural(model), info.record.get("depth", inf), natural(info.name)
