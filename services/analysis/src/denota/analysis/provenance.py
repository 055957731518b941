"""Where an analysis's spaces came from: as a table, and as sentences for a paper's methods.

Every statement is read from a record, so that none tells of what was not done.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from importlib.metadata import version
from itertools import takewhile
from pathlib import PurePath

from denota.analysis.results import Row
from denota.core import Space
from denota.core.store import Json
from denota.core.wording import counted

_MOST_LISTED = 3
_REVISION_DIGITS = 12
_NUMBERED = re.compile(r"([^.]+)\.(.*\d)")
_OF_A_LAYER = ("layer", "depth", "reduce", "runtimes")
_REDUCTIONS = {
    "mean": "averaged over positions",
    "max": "reduced to its maximum over positions",
    "first": "read at the first position",
    "flatten": "flattened",
}


class Source(Row):
    """A space. `family` joins the layers of one model that were extracted in the same way."""

    space: str
    dims: int
    family: str | None = None
    layer: str | None = None
    model: str | None = None
    revision: str | None = None


def sources(spaces: Mapping[str, Space]) -> list[Source]:
    rows, families = [], _families(spaces)
    for name, space in spaces.items():
        facts = {key: str(v) for key in ("model", "revision") if (v := space.record.get(key))}
        family, layer = families[name]
        rows.append(Source(space=name, dims=space.dims, family=family, layer=layer, **facts))
    return rows


def _families(spaces: Mapping[str, Space]) -> dict[str, tuple[str | None, str | None]]:
    """Each space's family and layer. Unlike extractions under one name get a number each."""
    found = {name: _family_of(name, space.record) for name, space in spaces.items()}
    ways: dict[str | None, dict[str, list[str]]] = {}
    for name, space in spaces.items():
        if "layer" in space.record:
            shared = {key: value for key, value in space.record.items() if key not in _OF_A_LAYER}
            ways.setdefault(found[name][0], {}).setdefault(repr(shared), []).append(name)
    for family, groups in ways.items():
        for number, names in enumerate(groups.values() if len(groups) > 1 else (), 1):
            found |= {name: (f"{family} (extraction {number})", found[name][1]) for name in names}
    return found


def _family_of(name: str, record: Json) -> tuple[str | None, str | None]:
    if layer := record.get("layer"):
        return name.removesuffix(f".{layer}"), str(layer)
    if numbered := _NUMBERED.fullmatch(name):
        return numbered[1], numbered[2]
    return None, None


def layers_of(rows: Iterable[Source]) -> dict[str, dict[str, str]]:
    """For each model with several layers here, their spaces and their own names."""
    models: dict[str, dict[str, str]] = {}
    for row in rows:
        if row.family and row.layer:
            models.setdefault(row.family, {})[row.space] = row.layer
    return {model: layers for model, layers in models.items() if len(layers) > 1}


def listed(names: Iterable[str]) -> str:
    """`a, b and c`."""
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def paragraph(*sentences: str, seed: int | None = None) -> str:
    """The sentences that are not empty, and one on the software."""
    seeded = "" if seed is None else f", with random seed {seed}"
    closing = f"The analysis was run in Denota {version('denota')}{seeded}."
    return " ".join(filter(None, (*sentences, closing)))


def account(spaces: Mapping[str, Space], steps: Iterable[str], seed: int | None) -> dict[str, str]:
    """A result's `methods` and `procedure`, from the sentences on what was done with the spaces."""
    procedure = " ".join(filter(None, steps))
    return {"methods": paragraph(describe(spaces), procedure, seed=seed), "procedure": procedure}


def describe(spaces: Mapping[str, Space]) -> str:
    """A sentence or two on each space, or on each model whose layers they are."""
    groups: dict[tuple[str, bool], list[str]] = {}
    for name, (family, _) in _families(spaces).items():
        layered = "layer" in spaces[name].record
        groups.setdefault((str(family) if layered else name, layered), []).append(name)
    sentences = []
    for (family_name, _), names in groups.items():
        first = spaces[names[0]]
        if first.record.get("method") == "embed":
            label = family_name if len(names) > 1 else names[0]
            sentences.append(_embedded(label, [spaces[name].record for name in names]))
        else:
            size = counted(first.dims, "dimension")
            sentences.append(f'The vectors of "{names[0]}" ({size}) {_made(first.record)}.')
    return " ".join(sentences)


def _file(reference: object) -> str:
    return PurePath(str(reference)).name


def _layer_names(layers: Sequence[str]) -> str:
    """A long run of numbered layers is given by its ends."""
    if layers == ["output"]:
        return "the output"
    if len(layers) == 1:
        return f"layer {layers[0]}"
    stem, _, start = layers[0].rpartition(".")
    if start.isdecimal():
        run = list(takewhile(lambda p: p[1] == f"{stem}.{p[0]}", enumerate(layers, int(start))))
        if len(run) > _MOST_LISTED:
            layers = [f"{layers[0]} to {run[-1][1]}", *layers[len(run) :]]
    return f"layers {listed(layers)}"


def _embedded(label: str, records: Sequence[Json]) -> str:
    record = records[0]
    if record.get("family") == "audio-words":
        size = record.get("codebook_size")
        codebook = f"a codebook of {size} sounds (k-means, seed {record.get('seed')})"
        origin = f"were histograms of MFCC frames over {codebook if size else 'a stored codebook'}"
    else:
        model = str(record.get("model"))
        if record.get("family") == "module":
            model = f"the PyTorch module {model.removeprefix('python:').partition('@')[0]}"
        model = _file(model) if PurePath(model).is_absolute() else model
        if revision := str(record.get("revision") or "")[:_REVISION_DIGITS]:
            model += f" (revision {revision})"
        if record.get("untrained"):
            seed = record.get("seed")
            model = f"an untrained copy of {model}, with random weights from seed {seed}"
        layers = _layer_names([str(one.get("layer", "output")) for one in records])
        origin = f"were taken from {layers} of {model}"
    return " ".join([f'The vectors of "{label}" {origin}.', *_steps(records)])


def _steps(records: Sequence[Json]) -> Iterable[str]:
    record = records[0]
    hidden = any(str(one.get("layer")).startswith("hidden.") for one in records)
    if hidden and record.get("family") != "module":
        yield "Layer hidden.0 is the input embeddings, and hidden.N the output of the Nth block."
    if prompt := record.get("prompt"):
        yield f'Each text began with the prompt "{prompt}".'
    # Releases before `precision` recorded a reduction for `output` too, and did not apply it.
    applied = (r for r in records if "precision" in r or r.get("layer") != "output")
    reduce = next(filter(None, (one.get("reduce") for one in applied)), None)
    if record.get("in_context"):
        yield (
            "Each word was read inside its sentence, and its vector was the "
            f"{reduce or 'mean'} of its own tokens."
        )
    elif reduce in _REDUCTIONS:
        yield f"A layer with several positions was {_REDUCTIONS[reduce]}."
    if record.get("by") == "concept":
        unit = "sentences" if record.get("in_context") else "items"
        most = record.get("max_count")
        cap = f", of which at most {most} were drawn with seed {record.get('seed')}" if most else ""
        yield (
            f"A concept's vector was the {record.get('aggregate', 'mean')} over its {unit}{cap} "
            f"({record.get('items', 0):,} {unit} in all)."
        )
    if "float16" in str(record.get("precision")):
        yield f"The model ran in {record['precision']}."


def _training(record: Json) -> str:
    names = {"window": "window", "negatives": "negative samples", "epochs": "epochs"}
    names |= {"min_count": "minimum count", "margin": "margin", "visual_weight": "visual weight"}
    settings = [f"{words} {record[key]}" for key, words in names.items() if key in record]
    return f"{record.get('tokens', 0):,} tokens ({', '.join(settings)}, seed {record.get('seed')})"


def _made(record: Json) -> str:
    inputs = [_file(one) for one in record.get("inputs", ())]
    match record.get("method"), record.get("model"):
        case "train-words", _:
            return f"were trained by skip-gram on {_training(record)}"
        case "fuse", "mmskip":
            return f"were trained by multimodal skip-gram with {inputs[-1]} on {_training(record)}"
        case "fuse", "ridge":
            return (
                f"joined each vector of {inputs[0]} to its ridge prediction of {inputs[1]} "
                f"({record['visual_dims']} principal components, penalty {record['penalty']:.3g}, "
                f"fitted on {record['paired_words']:,} words)"
            )
        case "fuse", _:
            weights = listed(f"{weight:g}" for weight in record["weights"])
            return f"joined the normalised vectors of {listed(inputs)}, with weights {weights}"
        case "map", model:
            return f"were {inputs[1]} as a {model} model predicts them from {inputs[0]}"
        case "compose", model:
            return f"were the word vectors of a {model} model of composition"
    return f"were read from {listed(inputs)}" if inputs else "were supplied ready-made"


def describe_ratings(file: str, attributes: int) -> str:
    return f"The data were ratings on {counted(attributes, 'attribute')}, from {file}."
