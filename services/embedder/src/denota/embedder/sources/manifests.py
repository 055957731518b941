"""Manifests and word lists."""

from __future__ import annotations

import posixpath
from collections import Counter
from collections.abc import Collection

from denota.core.errors import InputError
from denota.core.tables import Row, Table, parse_table
from denota.core.tables.media import PATH, Box, box_columns, read_box, region_key
from denota.core.tables.table import fold
from denota.core.text import decode, split_lines
from denota.embedder.items import Item, Location, Medium, medium_of
from denota.embedder.sources.trees import Tree

TEXT = ("text", "word")
CONCEPT = ("concept", "class", "category", "label")
_TABLES = (".csv", ".tsv", ".tab", ".xlsx", ".xls", ".ods")


def choose_medium(found: Counter[Medium | None], media: Collection[Medium], name: str) -> Medium:
    """The medium that is meant, given how many files there are of each and what the model takes."""
    present = [medium for medium in found if medium and (not media or medium in media)]
    if len(present) > 1 and "text" in present:  # A README beside the photos is not a mixture.
        present.remove("text")
    if len(present) > 1:
        raise InputError(
            f"{name} holds {found['image']} images and {found['sound']} sounds. "
            "Choose a model (--model) to say which you mean; `denota models` lists them."
        )
    if not present:
        wanted = " or ".join(media) if media else "image, sound or text"
        hint = ", which is what this model takes" if media else ""
        raise InputError(f"{name} holds no {wanted} files{hint}.")
    return present[0]


def read_items(
    data: bytes, name: str, tree: Tree, media: Collection[Medium]
) -> tuple[Medium, list[Item]]:
    """The items of a manifest or word list. Paths start from the manifest's folder."""
    table = _table(data, name)
    path = table.first_of(*PATH)
    text = table.first_of(*TEXT)
    if path and not (text and tuple(media) == ("text",)):
        found = Counter(medium_of(row.path(path)) for row in table)
        if len(media) == 1 and not any(found):
            medium = next(iter(media))  # Files without endings are what the model takes.
        else:
            medium = choose_medium(found, media, name)
        items = [_file_item(row, path, posixpath.dirname(name), tree) for row in table]
        return medium, items
    if media and "text" not in media:
        raise InputError(f"{name} lists texts, and this model takes {' or '.join(media)} files.")
    return "text", [_text_item(row, text or 0) for row in table]


def read_paths(data: bytes, name: str) -> list[str]:
    """The files that a manifest names."""
    table = _table(data, name)
    column = table.first_of(*PATH)
    return [row.path(column) for row in table if row[column]] if column else []


def read_words(data: bytes, name: str) -> list[str]:
    """The entries of a word list, or of a table's `text`, `word`, `phrase` or `concept` column."""
    names = (*TEXT, "phrase", "concept")
    table = _table(data, name, names)
    column = table.first_of(*names) or 0
    return list(dict.fromkeys(row[column] for row in table if row[column]))


def _table(data: bytes, name: str, names: tuple[str, ...] = PATH + TEXT) -> Table:
    if not name.lower().endswith(_TABLES):
        text = decode(data)
        if "\0" in text:
            raise InputError(f"{name} is not an image, sound, archive, table or word list.")
        lines = [(n, line.strip()) for n, line in enumerate(split_lines(text), 1) if line.strip()]
        if not _has_header([line for _, line in lines[:30]], names):
            return Table(name, [""], [(number, [line]) for number, line in lines])
    table = parse_table(data, name, names, header=None)
    named = table.first_of(*names)
    if len(table.columns) > 1 and not named:
        raise InputError(
            f"{name} needs a column named {' or '.join(names)}. "
            "For a plain list with one entry a line, give the file the ending .txt."
        )
    if len(table.columns) == 1 and table.title and named not in PATH:
        raise InputError(
            f'{name}: "{table.columns[0]}" could be a header under a title, or one of the words. '
            'Make "text" the first row.'
        )
    return table


def _has_header(lines: list[str], names: tuple[str, ...]) -> bool:
    """In a .txt file, "text" or "path" alone on a line is a word, unless file names follow."""
    if len(lines) > 1 and fold(lines[0]) in PATH and medium_of(lines[1]):
        return True
    return any(fold(c) in names for line in lines if "\t" in line for c in line.split("\t"))


def _text_item(row: Row, column: str | int) -> Item:
    text = row[column]
    key = row.get("key") or text or f"row {row.line}"
    return Item(key, Location("text", text), _concept(row) or "")


def _file_item(row: Row, column: str, folder: str, tree: Tree) -> Item:
    path, box = row.path(column), _box(row)
    if not path:
        location = Location("nowhere", "the path is empty")
        return Item(row.get("key") or f"row {row.line}", location, _concept(row) or "")
    key = region_key(path if "://" in path else posixpath.normpath(path), box)
    location = tree.find(path if "://" in path else posixpath.join(folder, path))
    if (concept := _concept(row)) is None:
        concept = posixpath.basename(posixpath.dirname(path))
    return Item(row.get("key") or key, location, concept, box)


def _concept(row: Row) -> str | None:
    column = row.table.first_of(*CONCEPT)
    return row[column] if column else None


def _box(row: Row) -> Box | None:
    if "x" in row.table and "y" in row.table and not box_columns(row.table):
        raise InputError(f"{row.table.name}: a crop box needs the columns x, y, width and height.")
    return read_box(row)
