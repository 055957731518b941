"""Adjective-noun phrases and their photos, from a manifest or from Visual Genome."""

import json
import posixpath
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from denota.analysis.coverage import plain
from denota.analysis.machine import check_memory
from denota.core.errors import InputError
from denota.core.tables import read_table
from denota.core.tables.media import PATH, read_box, region_key
from denota.core.text import read_bytes

MANIFEST_COLUMNS = ("concept", "adjective", "noun", "path", "x", "y", "width", "height")
_PHOTO_ENDINGS = (".jpg", ".jpeg", ".png", ".webp")


class Phrase(NamedTuple):
    adjective: str
    noun: str

    def __str__(self) -> str:
        return f"{self.adjective} {self.noun}"


class Region(NamedTuple):
    """A phrase in a photo. `key` is the one that `denota embed` gives this row of the manifest."""

    phrase: Phrase
    photo: str = ""
    box: tuple[int, ...] = ()
    named: str = ""

    @property
    def key(self) -> str:
        return self.named or region_key(self.photo, self.box)

    def cells(self) -> list[object]:
        return [str(self.phrase), *self.phrase, self.photo, *(self.box or [""] * 4)]


def read_phrases(path: str | Path) -> list[Region]:
    """A table with `adjective` and `noun`, or a two-word `phrase`; and `path` for photos."""
    table = read_table(path, ("adjective", "noun", "phrase", "concept", *PATH), header=None)
    whole, column = table.first_of("phrase", "concept"), table.first_of(*PATH)
    split = "adjective" in table and "noun" in table
    if not (split or whole or len(table.columns) == 1):
        raise InputError(f'{table.name} needs the columns "adjective" and "noun", or "phrase".')
    regions = []
    for row in table:
        words = [row["adjective"], row["noun"]] if split else plain(row[whole or 0]).split()
        if len(words) != 2 or not all(words):
            raise row.error("expected an adjective and a noun")
        photo = row.path(column) if column else ""
        photo = posixpath.normpath(photo) if photo and "://" not in photo else photo
        regions.append(
            Region(Phrase(*map(plain, words)), photo, read_box(row) or (), row.get("key"))
        )
    if not regions:
        raise InputError(f"{table.name} lists no phrases.")
    return list(dict.fromkeys(regions))


def read_visual_genome(
    attributes: str | Path, photos: Iterable[Path], min_adjective: int = 50, min_noun: int = 30
) -> list[Region]:
    """The regions of `attributes.json` whose words are frequent enough, in the photos given.

    A photo's file is named for its `image_id`. Names and attributes of several words are left out.
    """
    name, data = Path(attributes).name, read_bytes(attributes)
    check_memory(8 * len(data), f"Reading {name}", "Split the file.")
    files = {file.stem: file.as_posix() for file in photos if file.suffix.lower() in _PHOTO_ENDINGS}
    try:
        found = [one for image in json.loads(data) for one in _regions(image, files)]
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{name} is not Visual Genome's attributes.json: {error!r}") from None
    regions = list(dict.fromkeys(found))
    adjectives = Counter(region.phrase.adjective for region in regions)
    nouns = Counter(region.phrase.noun for region in regions)
    kept = [
        region
        for region in regions
        if adjectives[region.phrase.adjective] >= min_adjective
        and nouns[region.phrase.noun] >= min_noun
    ]
    if not kept:
        raise InputError(
            f"{name} has {len(regions):,} regions in the {len(files):,} photos given, and none has "
            f"an adjective seen {min_adjective} times with a noun seen {min_noun} times."
        )
    return kept


def _regions(image: dict[str, Any], files: dict[str, str]) -> Iterator[Region]:
    photo = files.get(str(image["image_id"]))
    for thing in image["attributes"]:
        box = tuple(round(thing[side]) for side in "xywh")
        noun = plain((thing.get("names") or [thing.get("name", "")])[0])
        for adjective in map(plain, thing.get("attributes") or ()):
            if photo and min(box[2:]) > 0 and adjective.isalpha() and noun.isalpha():
                yield Region(Phrase(adjective, noun), photo, box)
