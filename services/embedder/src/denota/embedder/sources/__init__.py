"""From what the user points at to a list of items."""

from __future__ import annotations

import os
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from denota.core import uploads
from denota.core.errors import InputError, LimitError, NotFoundError, UnavailableError
from denota.core.jobs import Context
from denota.embedder.items import Item, ItemError, Location, Medium, medium_of, read
from denota.embedder.sources import archives, manifests, trees
from denota.embedder.sources.trees import Tree


@dataclass(frozen=True)
class Listing:
    """`passed_over` are the visible files that are not of this medium.

    `doubts` say where the concepts may not be the ones that the user means.
    """

    medium: Medium
    items: list[Item]
    passed_over: Sequence[str] = ()
    doubts: Sequence[str] = ()
    notes: Sequence[str] = ()


def check_source(source: str, context: Context) -> None:
    """Refuse at once a source that the job may not read, or that plainly is not there."""
    if source.startswith("s3://"):
        context.access.bucket_url(source)
    elif "://" in source:
        raise InputError("Denota fetches no URLs. Download the files, or use an s3:// prefix.")
    else:
        context.check_path(source)
        # With Redis, the path may exist on the workers alone.
        local = not source.startswith(uploads.SCHEME) and not context.settings.redis_url
        if local and not os.path.exists(context.path(source)):
            raise NotFoundError(f"There is no file or folder {source}.")


def list_source(
    source: str, context: Context, media: Collection[Medium] = (), manifest: str | None = None
) -> Listing:
    """The items of a folder, archive, S3 prefix, upload, manifest or word list.

    `media` are those that the chosen model takes. `manifest` names one inside the source.
    """
    tree, single = _open(source, context)
    if single and archives.is_archive(single):
        tree, single = archives.unpack(single, tree.find(single), context), None
    if manifest is None and single and medium_of(single) in (None, "text"):
        manifest = single
    if manifest is None:
        listing = _from_files({single: tree.find(single)} if single else tree.files(), tree, media)
    else:
        try:
            data = read(tree.find(manifest), context)
        except ItemError as error:
            raise InputError(f"{manifest}: {error}.") from None
        table = manifests.parse_manifest(data, manifest)
        medium, items = manifests.read_items(table, tree, media)
        listing = Listing(medium, items, doubts=manifests.doubts(table), notes=table.notes)
    if len(listing.items) > (limit := context.settings.max_items):
        raise LimitError(f"{source} has more than {limit:,} items (DENOTA_MAX_ITEMS). Split it.")
    return listing


def _open(source: str, context: Context) -> tuple[Tree, str | None]:
    """The source's files, and its name among them if the source is a single file."""
    if source.startswith(uploads.SCHEME):
        whole, _, inner = source.partition("/")
        upload = uploads.load_upload(context.store, whole)
        stored = {name: Location("store", upload.key(n)) for n, name in enumerate(upload.files)}
        only = upload.files[0] if len(stored) == 1 else None
        return trees.Listed("upload", stored), inner or only
    if source.startswith("s3://"):
        try:
            return trees.open_prefix(context.access.bucket_url(source))
        except UnavailableError as error:
            raise InputError(f"Cannot list {source}. {error}") from None
    path = context.path(source)
    if not os.path.exists(path):
        on_workers = context.settings.redis_url
        hint = " If the workers cannot see it, send it with --server." if on_workers else ""
        raise NotFoundError(f"There is no file or folder {source}.{hint}")
    if path.is_dir():
        return trees.Folder(path, context.access), None
    named = context.job.locate(source)  # A link's own name and folder count, not its target's.
    return trees.Folder(named.parent.resolve(), context.access), named.name


def _from_files(files: dict[str, Location], tree: Tree, media: Collection[Medium]) -> Listing:
    medium = manifests.choose_medium(Counter(map(medium_of, files)), media, tree.name)
    names = sorted(name for name in files if medium_of(name) == medium)
    folders = {name: name.rpartition("/")[0] for name in names}
    sharing = defaultdict(set)
    for folder in set(folders.values()):
        sharing[PurePosixPath(folder).name or tree.name].add(folder)
    # Two folders of one name, such as cat/images and dog/images, stay two concepts.
    concepts = {
        folder: short if len(group) == 1 else folder or "."
        for short, group in sharing.items()
        for folder in group
    }
    items = [Item(name, files[name], concepts[folders[name]]) for name in names]
    return Listing(medium, items, sorted(files.keys() - set(names)), _doubts(concepts))


def _doubts(concepts: dict[str, str]) -> list[str]:
    """What is worth saying about the concept that each folder became."""
    apart = sorted(concept for concept in concepts.values() if "/" in concept)
    nested = sorted(f for f in concepts if "/" in f and f.rpartition("/")[0] in concepts)
    notes = []
    if apart:
        notes.append(f"Folders of one name stay apart, such as {' and '.join(apart[:2])}.")
    if nested:
        notes.append(f"A folder inside a concept's, such as {nested[0]}, is a concept of its own.")
    if "" in concepts and len(concepts) > 1:
        notes.append(f'The files in no folder became the concept "{concepts[""]}".')
    return [f"{note} A manifest with a concept column can group them otherwise." for note in notes]
