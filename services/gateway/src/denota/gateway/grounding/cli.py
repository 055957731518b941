"""`denota pool`, `ground` and `collect`."""

from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from denota.core.errors import InputError
from denota.core.settings import DEFAULT_MODELS, Settings
from denota.core.store import Store
from denota.core.terminal import (
    AsJson,
    Replace,
    passed_on,
    print_json,
    print_table,
    progress_bar,
    say,
    warn,
    warn_of_each,
)
from denota.core.wording import counted
from denota.rte.grounding import display
from denota.rte.grounding.building.indexing import add_pool
from denota.rte.grounding.opening import open_pool
from denota.rte.grounding.photos import PhotoSource
from denota.rte.grounding.pools import HOW_TO_ADD, Pools
from denota.rte.grounding.similarity import phrase_similarity

app = typer.Typer()
pool_group = typer.Typer()
app.add_typer(pool_group, name="pool")

PoolName = Annotated[str | None, Option(help="A pool of photos. By default, DENOTA_POOL.")]


@pool_group.callback(invoke_without_command=True)
def list_pools(context: typer.Context, as_json: AsJson = False) -> None:
    """List the pools of photos, or add or delete one."""
    if passed_on(context):
        return
    infos = Pools(Store(Settings().store)).infos()
    if as_json:
        print_json({"pools": infos})
    elif not infos:
        say(f"There are no pools yet. {HOW_TO_ADD}")
    else:
        rows = ((i.name, i.photos, i.captions, i.setup.encoder, i.setup.text_model) for i in infos)
        print_table(["name", "photos", "captions", "encoder", "searched with"], rows)


@pool_group.command()
def add(
    sources: Annotated[
        list[Path], Argument(help="Tables with the columns image and caption, or folders.")
    ],
    name: Annotated[str, Option(metavar="POOL", help="The new pool's name.")],
    model: Annotated[str, Option(help="Its vectors are compared.")] = DEFAULT_MODELS["image"],
    text_model: Annotated[
        str | None, Option(help="A sentence model for captions; without captions, a SigLIP.")
    ] = None,
    entails: Annotated[
        bool, Option(help="Store what the score `entails` needs. It takes most of the time.")
    ] = True,
    replace: Replace = False,
    as_json: AsJson = False,
) -> None:
    """Index photos, so that phrases can find them. Run it again to resume."""
    with progress_bar() as watch:
        added = add_pool(
            sources,
            name,
            model=model,
            text_model=text_model,
            entails=entails,
            replace=replace,
            watch=watch,
        )
    if as_json:
        print_json(added)
    else:
        pool = added.pool
        held = f"{counted(pool.photos, 'photo')} and {counted(pool.captions, 'caption')}"
        say(f'Stored "{pool.name}": {held}.')
    warn_of_each([f"{key}: {why}" for key, why in added.left_out.items()], "Left out")


@pool_group.command()
def delete(name: str, as_json: AsJson = False) -> None:
    """Delete a pool. The photos that it was made from stay."""
    Pools(Store(Settings().store)).delete(name)
    if as_json:
        print_json({"deleted": [name]})
    else:
        say(f"Deleted {name}.")


@app.command()
def ground(
    premise: Annotated[str, Argument(metavar="PHRASE", help="Gives the matrix its rows.")],
    hypothesis: Annotated[str, Argument(metavar="PHRASE", help="Gives it its columns.")],
    pool: PoolName = None,
    web: Annotated[bool, Option("--web", help="Send the phrases to Openverse instead.")] = False,
    threshold: Annotated[
        float | None, Option(min=-1, max=1, help="The Max-Mean from which phrases are related.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Compare two phrases by their photos."""
    if web and pool:
        raise InputError("Choose --pool or --web, not both.")
    source: PhotoSource
    if web:
        from denota.rte.grounding.web import WebPhotos

        source = WebPhotos()
    else:
        source = open_pool(pool)
    comparison = phrase_similarity(premise, hypothesis, source, threshold)
    if as_json:
        print_json(comparison)
    else:
        display.show(comparison)


@app.command()
def collect(
    concepts: Annotated[list[str], Argument(metavar="CONCEPT...", help="Words or phrases.")],
    out: Annotated[Path, Option(metavar="DIR", help="Gets a folder for each concept.")],
    site: Annotated[
        Literal["openverse", "freesound"], Option(help="For photos, or for sounds.")
    ] = "openverse",
    count: Annotated[int, Option(help="Files for each concept.")] = 10,
    as_json: AsJson = False,
) -> None:
    """Download openly licensed photos or sounds of concepts, with their credits."""
    from denota.embedder import web

    with progress_bar() as watch:
        collected = web.collect(concepts, out, site, count, watch=watch)
    if as_json:
        print_json(collected)
    else:
        print_table(["concept", "files"], collected.counts.items())
    if any(collected.counts.values()):
        warn(f"Licences and credits are in {collected.table}.")
    warn_of_each(collected.skipped, "Passed over")
