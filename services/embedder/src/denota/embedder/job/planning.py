"""Checking a request, listing its items and cutting them into shards."""

from __future__ import annotations

import json
import math
import secrets
from collections import Counter, defaultdict

from pydantic import BaseModel

from denota.core.errors import InputError
from denota.core.jobs import Context, Stage
from denota.core.settings import DEFAULT_MODELS
from denota.core.space import Vectors
from denota.core.store import to_json
from denota.core.wording import counted, some
from denota.embedder import concepts
from denota.embedder.encoders import registry
from denota.embedder.encoders.base import Recipe
from denota.embedder.encoders.devices import choose_device
from denota.embedder.encoders.reading import settle
from denota.embedder.items import Item, is_clutter, medium_of
from denota.embedder.job.request import EmbedRequest
from denota.embedder.sources import Listing, check_source, list_source

MAX_SHARD_VECTORS = 32_768
SMALL_MODEL_BYTES = 5_000_000


class Plan(BaseModel, frozen=True):
    """`too_few` are the concepts that were left out, and `listing` names this plan's shards."""

    recipe: Recipe
    listing: str
    items: int
    shards: int
    passed_over: int
    notes: list[str]
    too_few: dict[str, int]
    fits_codebook: bool

    @classmethod
    def load(cls, context: Context) -> Plan:
        return cls.model_validate_json(context.store.get(context.ledger.work_key("plan.json")))

    def read_shard(self, context: Context, shard: int) -> list[Item]:
        rows = context.store.get_json(context.ledger.work_key(f"{self.listing}/{shard}"))
        return list(map(Item.from_json, rows))

    def stages(self) -> list[Stage]:
        size = {"shards": self.shards, "items": self.items}
        fitting = [Stage(name="frames", **size), Stage(name="codebook")]
        encoding = [Stage(name="encode", **size), Stage(name="publish")]
        return fitting + encoding if self.fits_codebook else encoding


def check(request: EmbedRequest, context: Context) -> None:
    context.access.check_replace(request.replace)
    for name in request.names:
        context.check_name(name, request.replace)
    check_source(request.source, context)
    if request.model:
        registry.check_model(request.model, context)
    if request.codebook:
        stored_codebook(request.codebook, context)


def stored_codebook(space: str, context: Context) -> Vectors:
    info = context.catalog.info(space)
    if "codebook" not in info.arrays:
        raise InputError(f'The space "{space}" has no codebook: it is not a bag of audio words.')
    return context.catalog.read_array(info, "codebook")


def shard_size(items: int, recipe: Recipe, context: Context) -> int:
    """Small enough to share out and to redo, large enough that its overhead does not show."""
    neural = registry.family_named(recipe.family).neural
    if recipe.reduce == "flatten":
        least, most = 32, 256
    elif neural and choose_device(context.settings) == "cuda":
        least = most = 16_384 if recipe.medium == "text" else 4096
    elif neural and recipe.medium == "text":
        least, most = 1024, 2048
    elif neural and not _is_small(recipe, context):
        least, most = 32, 256
    else:  # Little but reading, so a bucket's slow round trips would show.
        least, most = (2048, 2048) if "://" in context.store.location else (256, 2048)
    size = max(least, min(most, math.ceil(items / 32)), min(4 * most, 8192, items // 2000))
    return max(32, min(size, MAX_SHARD_VECTORS // len(recipe.layers)))


def _is_small(recipe: Recipe, context: Context) -> bool:
    """Whether the network costs no more than decoding its input, going by its files' size."""
    if not registry.family_named(recipe.family).types:
        return False
    files = recipe.folder(context.settings).iterdir()
    return sum(file.stat().st_size for file in files) < SMALL_MODEL_BYTES


def plan(request: EmbedRequest, context: Context) -> list[Stage]:
    recipe, listing = _list(request, context)
    for name in request.with_layers(recipe.layers).names:
        context.check_name(name, request.replace)
    items, too_few = _select(request, listing.items)
    audio_words = recipe.family == "audio-words"
    if request.codebook:
        if not audio_words:
            raise InputError(f"A codebook applies only to {registry.AUDIO_WORDS}.")
        codebook = stored_codebook(request.codebook, context)
        context.store.put_array(context.ledger.work_key("codebook"), codebook)
    # If two workers plan at once, each writes its own shards and the first plan wins whole.
    folder, size = f"items-{secrets.token_hex(4)}", shard_size(len(items), recipe, context)
    starts = range(0, len(items), size)
    context.store.put_many(
        (context.ledger.work_key(f"{folder}/{shard}"), to_json(items[start : start + size]))
        for shard, start in enumerate(starts)
    )
    made = Plan(
        recipe=recipe,
        listing=folder,
        items=len(items),
        shards=len(starts),
        passed_over=len(listing.passed_over),
        notes=_notes(request, listing, context) + _first_words(recipe, items, context),
        too_few=too_few,
        fits_codebook=audio_words and not request.codebook,
    )
    context.store.claim(context.ledger.work_key("plan.json"), made.model_dump_json().encode())
    return Plan.load(context).stages()


def _notes(request: EmbedRequest, listing: Listing, context: Context) -> list[str]:
    notes = list(listing.notes)
    if (model := request.model) and registry.is_model_folder(model, context):
        namesake = f'The model is the folder "{model}", not the space of that name.'
        notes += [namesake] if context.catalog.find(model) else []
    if request.by == "concept":
        notes += [*listing.doubts, *_differing_in_case(listing.items)]
    causes = defaultdict[str, list[str]](list)
    for name in listing.passed_over:
        causes[_why_passed_over(name, listing)].append(name)
    return notes + [
        f"Passed over {counted(len(names), 'file')} {cause}: {some(names, 5)}"
        for cause, names in causes.items()
    ]


def _why_passed_over(name: str, listing: Listing) -> str:
    if is_clutter(name):
        return "as hidden"
    if name in listing.links:
        return "that the archive holds only as a link (tar -h packs what links point to)"
    if medium_of(name) == listing.medium:
        return "beside the archives"
    return f"without an ending that marks {listing.medium}s"


def _first_words(recipe: Recipe, items: list[Item], context: Context) -> list[str]:
    """A note if words fall on a GPT-like model's first token, whose states dwarf all others."""
    count = sum(item.span[0] == 0 for item in items if item.span)
    if recipe.prompt or not count:
        return []
    import tokenizers

    folder = recipe.folder(context.settings)
    try:
        config = json.loads((folder / "config.json").read_bytes())
        if not config["architectures"][0].endswith(("CausalLM", "LMHeadModel")):
            return []
        tokenizer = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
        start = tokenizer.id_to_token(config["bos_token_id"])
    except Exception:  # The tokenizers library raises no narrower kind.
        return []
    note = (
        f"In {counted(count, 'row')}, the word is the text's first token, where this kind of model "
        f"has huge states in its middle layers. --prompt '{start}' puts a start token before it."
    )
    return [note] if start and not any(tokenizer.encode("a").special_tokens_mask[:1]) else []


def _differing_in_case(items: list[Item]) -> list[str]:
    """They stay apart, as "Turkey" and "turkey" must."""
    concepts = sorted({item.concept for item in items}, key=lambda name: (name.casefold(), name))
    counts = Counter(map(str.casefold, concepts))
    alike = [concept for concept in concepts if counts[concept.casefold()] > 1]
    return (
        [f"These concepts differ only in letter case, and stay apart: {some(alike)}."]
        if alike
        else []
    )


def _list(request: EmbedRequest, context: Context) -> tuple[Recipe, Listing]:
    model = request.model or (registry.AUDIO_WORDS if request.codebook else None)
    chosen = registry.recipes(model, context) if model else {}
    listing = list_source(
        request.source, context, list(chosen), request.manifest, request.in_context
    )
    chosen = chosen or registry.recipes(DEFAULT_MODELS[listing.medium], context)
    return settle(chosen[listing.medium], request, context), listing


def _select(request: EmbedRequest, listed: list[Item]) -> tuple[list[Item], dict[str, int]]:
    """The items to encode, each once, and the concepts that have too few."""
    if not listed:
        raise InputError(f"{request.source} lists no items.")
    by_concept = request.by == "concept"
    distinct: dict[str | tuple[str, str], Item] = {}
    for item in listed:
        first = distinct.setdefault((item.concept, item.key) if by_concept else item.key, item)
        if (first.location, first.box, first.span) != (item.location, item.box, item.span):
            raise InputError(f'Two different items have the key "{item.key}".')
        if by_concept and not item.concept:
            raise InputError(
                f'"{item.key}" has no concept. Put it in a folder, or fill in a "concept" column.'
            )
    if not by_concept:
        return list(distinct.values()), {}
    items, too_few = [], {}
    for group in concepts.sample(distinct.values(), request.max_count, request.seed):
        if len(group) >= request.min_count:
            items += group
        else:
            too_few[group[0].concept] = len(group)
    if not items:
        most = max(too_few.values())
        raise InputError(f"No concept has {request.min_count} items; the most is {most}.")
    return items, too_few
