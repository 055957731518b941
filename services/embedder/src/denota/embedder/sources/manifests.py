"""Manifests and word lists."""

from __future__ import annotations

import posixpath
import re
from collections import Counter
from collections.abc import Collection

from denota.core.errors import InputError
from denota.core.tables import Row, Table, is_table, parse_table
from denota.core.tables.lists import parse_list
from denota.core.tables.media import PATH, Box, box_columns, read_box, region_key
from denota.core.tables.table import fold
from denota.core.wording import counted, some
from denota.embedder.items import Item, Location, Medium, medium_of
from denota.embedder.sources.sentences import SENTENCE, has_words_in_sentences
from denota.embedder.sources.trees import Tree

TEXT = ("text", "word", SENTENCE)
CONCEPT = ("concept", "class", "category", "label")
_UNIT = r"[(\[]?(%|pct|perc|percent|norm|rel|px)[)\]]?"
_PART = rf"(b?box|bb|crop|roi|rect|min|max|c|center|centre|mid|start|end|{_UNIT}|\d|[.:])*"
_ACROSS = re.compile(f"{_PART}(x|left){_PART}")
_DOWN = re.compile(f"{_PART}(y|top){_PART}")
_WHOLE_BOX = re.compile(r"(b|bounding|crop)box(es)?")
_PERCENT = 100


def choose_medium(found: Counter[Medium | None], media: Collection[Medium], name: str) -> Medium:
    """The medium that is meant, given how many files there are of each and what the model takes."""
    present = [medium for medium in found if medium and (not media or medium in media)]
    if len(present) > 1 and "text" in present:  # A README beside the photos is not a mixture.
        present.remove("text")
    if len(present) > 1:
        raise InputError(
            f"{name} holds {counted(found['image'], 'image')} and "
            f"{counted(found['sound'], 'sound')}. "
            "Choose a model (--model) to say which you mean; `denota models` lists them."
        )
    if not present and media:
        raise InputError(
            f"{name} holds no {' or '.join(media)} files, which is what this model takes."
        )
    if not present:
        raise InputError(f"{name} holds no image, sound or text files.")
    return present[0]


def read_items(table: Table, tree: Tree, media: Collection[Medium]) -> tuple[Medium, list[Item]]:
    """The items of a manifest or word list. Paths start from the manifest's folder."""
    name = table.name
    path = table.first_of(*PATH)
    text = table.first_of(*TEXT)
    if path and not (text and tuple(media) == ("text",)):
        found = Counter(medium_of(row.path(path)) for row in table)
        if len(media) == 1 and not any(found):
            medium = next(iter(media))  # Files without endings are what the model takes.
        else:
            medium = choose_medium(found, media, name)
        _check_box_columns(table)
        items = [_file_item(row, path, posixpath.dirname(name), tree) for row in table]
        _check_box_units(table, [item.box for item in items if item.box])
        if repeats := len(items) - len({(item.key, item.concept) for item in items}):
            table.notes.append(
                f"{name}: the file and crop of an earlier row come again in "
                f"{counted(repeats, 'row')}. Each is embedded once."
            )
        return medium, items
    if media and "text" not in media:
        raise InputError(f"{name} lists texts, and this model takes {' or '.join(media)} files.")
    if text and has_words_in_sentences(table):
        table.notes.append(
            f'{name}: each row\'s "{text}" is embedded by itself. For the word as it stands in its '
            "sentence, embed in context (--in-context)."
        )
    return "text", [_text_item(row, text or 0) for row in table]


def doubts(table: Table) -> list[str]:
    """A note if several columns could give the concepts."""
    found = [name for name in CONCEPT if name in table]
    return [
        f'{table.name}: the concepts are in "{found[0]}", not "{other}".' for other in found[1:]
    ]


def read_paths(data: bytes, name: str) -> list[str]:
    """The files that a manifest names."""
    table = parse_manifest(data, name)
    column = table.first_of(*PATH)
    return [row.path(column) for row in table if row[column]] if column else []


def parse_manifest(data: bytes, name: str) -> Table:
    try:
        table = parse_list(data, name, PATH + TEXT, (*PATH, *TEXT, "words"))
    except InputError:
        if is_table(name) and _name_the_paths(table := parse_table(data, name, spaces=False)):
            return table
        raise
    # In a .txt file, "path" alone on a line is a word, unless file names follow.
    plain = not any(table.columns) and len(table) > 1
    if plain and fold(table.rows[0][0]) in PATH and medium_of(table.rows[1][0]):
        return parse_table(data, name, PATH, spaces=False)
    return table


def _name_the_paths(table: Table) -> bool:
    """Whatever its header calls it, the only column of image or sound files is `path`."""

    def holds_files(position: int) -> bool:
        files = sum(medium_of(row[position]) in ("image", "sound") for row in table)
        return 2 * files > len(table)

    found = list(filter(holds_files, range(len(table.columns))))
    # A file's name in the header's place means that there is no header.
    if len(found) != 1 or len(table.columns) < 2 or medium_of(table.columns[found[0]]):
        return False
    table.rename([PATH[0] if p in found else name for p, name in enumerate(table.columns)])
    return True


def _text_item(row: Row, column: str | int) -> Item:
    text = row[column]
    key = row.get("key") or text or f"row {row.line}"
    return Item(key, Location("text", text), _concept(row) or "")


def _file_item(row: Row, column: str, folder: str, tree: Tree) -> Item:
    path, box = row.path(column), read_box(row)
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


def _check_box_columns(table: Table) -> None:
    """Coordinates that cannot be read as a crop must not give the whole image's vector."""
    across, down, whole = (
        [column for column in table.columns if form.fullmatch(fold(column))]
        for form in (_ACROSS, _DOWN, _WHOLE_BOX)
    )
    if ((across and down) or whole) and not box_columns(table):
        raise InputError(
            f"{table.name}: a crop box needs the columns x, y, width and height, in pixels from "
            f"the top left. Convert {some(whole or across + down)}, or remove them for whole files."
        )


def _check_box_units(table: Table, boxes: list[Box]) -> None:
    """Annotation tools write percentages with decimals. Whole numbers are taken as pixels."""
    # Rounding may put the far edge one past 100.
    if not boxes or max(max(x + width, y + height) for x, y, width, height in boxes) > _PERCENT + 1:
        return
    columns = box_columns(table)
    for row in table:
        if any(row[column] and row.number(column) % 1 for column in columns):
            raise row.error(
                "the crop boxes may be in percent, as they have decimals and none passes 100. "
                "Give them in whole pixels"
            )
    table.notes.append(f"{table.name}: no crop box passes 100. They are pixels, and not percent.")
