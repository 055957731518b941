"""`denota spaces`, `neighbors`, `import` and `export`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from denota.core import open_catalog, read_vectors, write_vectors
from denota.core.errors import ConflictError
from denota.core.flags import with_choices
from denota.core.tables.choices import NO_CHOICES, Choices
from denota.core.terminal import (
    AsJson,
    Replace,
    SpaceName,
    passed_on,
    print_json,
    print_table,
    say,
    say_fields,
    say_stored,
    size_of,
    warn,
)
from denota.core.vector_files import FORMATS
from denota.gateway.remote import Server, client

app = typer.Typer()
group = typer.Typer()
app.add_typer(group, name="spaces")

_KEYS_SHOWN = 8
SpaceArgument = Annotated[str, Argument(help="A space's name, or a vector file.")]
Format = Annotated[
    str | None, Option(help=f"{', '.join(FORMATS)}. By default, told from the file's ending.")
]


@group.callback(invoke_without_command=True)
def spaces(context: typer.Context, server: Server = None, as_json: AsJson = False) -> None:
    """List the stored spaces, or show or delete one."""
    if passed_on(context):
        return
    infos = client(server).spaces() if server else open_catalog().infos()
    if as_json:
        print_json({"spaces": infos})
    elif not infos:
        say("There are no spaces yet. `denota embed` and `denota import` make them.")
    else:
        rows = []
        for info in infos:
            made_by = info.record.get("model") or info.record.get("method")
            created = f"{info.created.astimezone():%Y-%m-%d %H:%M}"
            rows.append((info.name, info.count, info.dims, made_by, created))
        print_table(["name", "vectors", "dims", "made by", "created"], rows)


@group.command()
def show(name: str, server: Server = None, as_json: AsJson = False) -> None:
    """Show how a space was made."""
    if server:
        remote = client(server)
        info, keys = remote.info(name), remote.first_keys(name, _KEYS_SHOWN)
    else:
        info = (catalog := open_catalog()).info(name)
        keys = catalog.read_keys(info.data, 0)[:_KEYS_SHOWN]
    if as_json:
        print_json(info)
        return
    say(f"{info.name}: {size_of(info.summary())}")
    say(f"  keys: {', '.join(keys)}{', ...' if info.count > len(keys) else ''}")
    say(f"  created: {info.created.astimezone():%Y-%m-%d %H:%M:%S %Z}")
    say_fields(info.record)


@group.command()
def delete(names: list[str], server: Server = None, as_json: AsJson = False) -> None:
    """Delete spaces for good."""
    catalog = client(server) if server else open_catalog()
    names = list(dict.fromkeys(names))
    for name in names:
        with suppress(ConflictError):  # One whose manifest is damaged can still be deleted.
            catalog.info(name)
    for name in names:
        catalog.delete(name)
    if as_json:
        print_json({"deleted": names})
    else:
        say(f"Deleted {', '.join(names)}.")


@app.command()
def neighbors(
    space: SpaceArgument,
    key: Annotated[str, Argument(help="A word, concept or file in the space.")],
    k: Annotated[int, Option("-k", "--top", min=1, help="How many.")] = 10,
    server: Server = None,
    as_json: AsJson = False,
) -> None:
    """List the keys nearest to one, by cosine."""
    found = (
        client(server).neighbors(space, key, k)
        if server
        else open_catalog().open(space).neighbors(key, k)
    )
    if as_json:
        print_json({"space": space, "key": key, "neighbors": [one._asdict() for one in found]})
    else:
        print_table(["key", "cosine"], found)


@app.command("import")
@with_choices("header", "decimal", "summary_rows", "columns")
def import_(
    file: Annotated[Path, Argument(help="A vector file, which may be compressed.")],
    name: SpaceName,
    format: Format = None,
    keep_first: Annotated[
        bool, Option("--keep-first", help="Where a key is repeated, keep its first row.")
    ] = False,
    server: Server = None,
    replace: Replace = False,
    as_json: AsJson = False,
    choices: Choices = NO_CHOICES,
) -> None:
    """Store a vector file as a space."""
    if server:
        options = {"format": format, "keep_first": keep_first, "replace": replace}
        info = client(server).import_vectors(file, name, choices=choices.model_dump(), **options)
        for note in info.record.get("notes", ()):
            warn(note)
    else:
        (catalog := open_catalog()).check_free(name, replace)
        space = read_vectors(file, format, keep_first=keep_first, **dict(choices))
        info = catalog.save(space, name, replace=replace)
    if as_json:
        print_json(info)
    else:
        say_stored([info.summary()])


@app.command()
def export(
    space: SpaceArgument,
    file: Annotated[Path, Argument(help="Add .gz, .bz2 or .xz to compress it.")],
    format: Format = None,
    server: Server = None,
    replace: Replace = False,
    as_json: AsJson = False,
) -> None:
    """Write a space to a file."""
    if file.exists() and not replace:
        raise ConflictError(f"{file} exists. Choose another name, or add --replace.")
    loaded = client(server).space(space) if server else open_catalog().open(space)
    write_vectors(loaded, file, format)
    if as_json:
        print_json({"file": str(file), "count": len(loaded), "dims": loaded.dims})
    else:
        say(f"Wrote {len(loaded):,} vectors to {file}.")
