"""A local source as one archive, for a server that cannot see this machine's files."""

import posixpath
import zipfile
from pathlib import Path
from typing import IO

from denota.core.access import Access
from denota.core.errors import InputError
from denota.core.text import read_bytes
from denota.embedder.items import Location, medium_of
from denota.embedder.sources import manifests
from denota.embedder.sources.archives import shards_among
from denota.embedder.sources.trees import ABSOLUTE, Folder, passed_over


def pack(source: Path, archive: IO[bytes]) -> str | None:
    """Zip a folder's media, or a manifest and its files. Returns the manifest's name inside."""
    if source.is_dir():
        folder = Folder(source.resolve(), Access())
        files, manifest = folder.files(), None
        wanted = {*filter(medium_of, files), *shards_among(files)}
        hidden = (name + "_" * name.endswith("/") for name in passed_over(folder))
        files |= dict.fromkeys(hidden, Location("nowhere", "hidden"))
    else:
        files, manifest = _listed_files(source)
        wanted = set(files)
    with zipfile.ZipFile(archive, "w", strict_timestamps=False) as zipped:
        for name, location in files.items():
            present = location.origin == "file" and Path(location.where).is_file()
            if manifest is None and not (present and name in wanted):
                zipped.writestr(name, b"")  # Only the name goes, so that the job can report it.
            elif present:
                try:
                    zipped.write(location.where, name)
                except PermissionError:
                    raise InputError(f"Cannot read {location.where}: permission denied.") from None
    return manifest


def _listed_files(manifest: Path) -> tuple[dict[str, Location], str]:
    """The manifest goes as it is, deep enough in the archive for its `../` paths to stay inside."""
    tree = Folder(manifest.parent.resolve(), Access())
    paths = manifests.read_paths(read_bytes(manifest), manifest.name)
    depth = max((posixpath.normpath(path).split("/").count("..") for path in paths), default=0)
    home = "folder/" * depth
    files = {home + manifest.name: Location("file", str(manifest))}
    for path in paths:
        name = ABSOLUTE + path if posixpath.isabs(path) else home + path
        files[posixpath.normpath(name)] = tree.find(path)
    return files, home + manifest.name
