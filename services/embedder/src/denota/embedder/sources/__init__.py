"""From what the user points at to a list of items."""

from __future__ import annotations

import os
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from denota.core import uploads
from denota.core.errors import InputError, LimitError, NotFoundError, UnavailableError
from denota.core.jobs import Context
from denota.core.wording import counted
from denota.embedder.items import Item, ItemError, Location, Medium, is_clutter, medium_of, read
from denota.embedder.sources import archives, manifests, sentences, trees
from denota.embedder.sources.trees import Tree


@dataclass(frozen=True)
class Listing:
    """`passed_over` are the files that are hidden, or links, or not of this medium.

    `links` are those among them that an archive holds as links or devices.
    `doubts` say where the concepts may not be the ones that the user means.
    """

    medium: Medium
    items: list[Item]
    passed_over: Sequence[str] = ()
    doubts: Sequence[str] = ()
    notes: Sequence[str] = ()
    links: Collection[str] = ()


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
    source: str,
    context: Context,
    media: Collection[Medium] = (),
    manifest: str | None = None,
    in_context: bool = False,
) -> Listing:
    """The items of a folder, archive, S3 prefix, upload, manifest or word list.

    `media` are those that the chosen model takes. `manifest` names one inside the source.
    `in_context` reads a manifest's rows as words in their sentences.
    """
    tree, single = _open(source, context)
    unpacker = archives.Unpacker(single or tree.name, context)
    # Files in no folder take their concept from the source's name, and an upload has none.
    top = "" if source.startswith(uploads.SCHEME) else tree.name
    if single and archives.is_archive(single):
        tree, single = unpacker.unpack(single, tree.find(single)), None
        top = tree.name
    if manifest is None and single and medium_of(single) in (None, "text"):
        manifest = single
    if manifest is None and in_context:
        raise InputError("For words in context, the source is a table of words and sentences.")
    if manifest is None:
        files = {single: tree.find(single)} if single else tree.files()
        shards = {name: files.pop(name) for name in archives.shards_among(files)}
        if shards:
            inside = dict(zip(shards, unpacker.unpack_all(shards), strict=True))
            listing = _from_shards(inside, tree, [*files, *trees.passed_over(tree)], media)
        else:
            listing = _from_files(files, tree, top, media)
    else:
        try:
            data = read(tree.find(manifest), context)
        except ItemError as error:
            raise InputError(f"{manifest}: {error}.") from None
        table = manifests.parse_manifest(data, manifest)
        if in_context and media and "text" not in media:
            raise InputError(
                f"Words in context are text, and this model takes {' or '.join(media)}."
            )
        medium: Medium = "text"
        if in_context:
            items = sentences.words_in_context(table)
        else:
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
        visible = [name for name in stored if not is_clutter(name)] or upload.files
        # A text that comes inside a folder is read as it would be there, and not as a word list.
        alone = len(visible) == 1 and not ("/" in visible[0] and medium_of(visible[0]) == "text")
        only = visible[0] if alone else None
        disk = trees.Folder(Path("/"), context.access)
        return trees.Listed("upload", stored, beyond=disk), inner or only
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


def _from_files(
    files: dict[str, Location], tree: Tree, top: str, media: Collection[Medium]
) -> Listing:
    medium = manifests.choose_medium(Counter(map(medium_of, files)), media, tree.name)
    names = sorted(name for name in files if medium_of(name) == medium)
    concepts = _concepts(names, top)
    items = [Item(name, files[name], concepts[name.rpartition("/")[0]]) for name in names]
    others = sorted([*files.keys() - set(names), *trees.passed_over(tree)])
    links = {name for name in tree.skipped if not is_clutter(name)}
    return Listing(medium, items, others, _doubts(concepts), _whole_texts(medium, items), links)


def _from_shards(
    shards: Mapping[str, Tree], tree: Tree, beside: list[str], media: Collection[Medium]
) -> Listing:
    """As one archive. Keys begin with their shard's name only if two would be the same."""
    files = [(s, *file) for s, one in shards.items() for file in sorted(one.files().items())]
    medium = manifests.choose_medium(Counter(medium_of(n) for _, n, _ in files), media, tree.name)
    wanted = [file for file in files if medium_of(file[1]) == medium]
    distinct = len({name for _, name, _ in wanted}) == len(wanted)
    concepts = _concepts([name for _, name, _ in wanted if "/" in name], tree.name)
    items = [
        Item(
            name if distinct else f"{shard}/{name}",
            location,
            concepts.get(name.rpartition("/")[0], shards[shard].name),
        )
        for shard, name, location in wanted
    ]
    others = [f"{shard}/{name}" for shard, name, _ in files if medium_of(name) != medium]
    skipped = [f"{s}/{name}" for s, one in shards.items() for name in trees.passed_over(one)]
    links = {name for name in skipped if not is_clutter(name)}
    doubts = _doubts(concepts)
    if any("/" not in name for _, name, _ in wanted):
        doubts.append("A file in no folder has its archive's name as its concept.")
    notes = [f"{tree.name}: {counted(len(shards), 'archive')} read as one source."]
    notes += _whole_texts(medium, items)
    return Listing(medium, items, sorted(beside + others + skipped), doubts, notes, links)


def _whole_texts(medium: Medium, items: list[Item]) -> list[str]:
    note = (
        f"{counted(len(items), 'text file')} read, each as one text with one vector. "
        "For a vector for each line, give a word list itself as the source."
    )
    return [note] if medium == "text" else []


def _concepts(names: Iterable[str], top: str) -> dict[str, str]:
    """Each folder's concept. Two of one name, such as cat/images and dog/images, stay two."""
    sharing = defaultdict(set)
    for folder in {name.rpartition("/")[0] for name in names}:
        sharing[PurePosixPath(folder).name or top].add(folder)
    return {
        folder: short if len(group) == 1 else folder or "."
        for short, group in sharing.items()
        for folder in group
    }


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
