"""Images, text, speech and the cross-encoder on this machine's GPU, beside the usual loops.

The models have real architectures and seeded weights, and the inputs are made up, so this needs no
hub and no data. Denota's times are of whole jobs, from files to a stored space, with the model
loaded. The exit status is 1 if its vectors differ from the CPU's or from the usual loop's.
"""

import argparse
import io
import itertools
import json
import shutil
import sys
import time
import wave
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import torch
import transformers
from PIL import Image

from denota.core import Settings
from denota.core.space import Vectors, unit_rows
from denota.embedder import embed, prove_device
from denota.embedder.encoders.devices import choose_device, quiet_transformers
from tests.support import models

LEAST_COSINE = 0.9999
CHECKED_ON_THE_CPU = 8
RATE = 16_000
WORDS = ["".join(letters) for letters in itertools.product("bdklmnprst", "aeiou", repeat=2)]
MINILM = {
    "hidden_size": 384,
    "intermediate_size": 1536,
    "num_hidden_layers": 6,
    "num_attention_heads": 12,
}
DEBERTA = {
    "hidden_size": 768,
    "intermediate_size": 3072,
    "num_hidden_layers": 12,
    "num_attention_heads": 12,
}
DEBERTA_V3 = {
    "relative_attention": True,
    "position_buckets": 256,
    "norm_rel_ebd": "layer_norm",
    "share_att_key": True,
    "pos_att_type": ["p2c", "c2p"],
    "position_biased_input": False,
    "id2label": {0: "contradiction", 1: "entailment", 2: "neutral"},
}


@dataclass
class Trial:
    """Each way takes a number of inputs and returns their vectors. `loops` run on fewer."""

    count: int
    ours: Callable[[int, Settings], Vectors]
    loops: dict[str, Callable[[int], Any]] = field(default_factory=dict)


@dataclass(frozen=True)
class Bench:
    folder: Path
    device: str
    small: bool

    def job(self, model: Path, column: str, rows: Sequence[object]) -> Any:
        def run(count: int, settings: Settings) -> Vectors:
            source = self.folder / "items.csv"
            source.write_text("\n".join([column, *map(str, rows[:count])]) + "\n")
            return embed(source, "out", model=model, settings=settings).vectors

        return run


def sentences(count: int, seed: int = 0) -> list[str]:
    """Of 6 to 18 words, as captions are."""
    random = np.random.default_rng(seed)
    drawn = zip(random.choice(WORDS, (count, 18)), random.integers(6, 19, count), strict=True)
    return [" ".join(words[:length]) for words, length in drawn]


class Photos(torch.utils.data.Dataset[Any]):
    def __init__(self, files: Sequence[Path], transform: Any) -> None:
        self.files, self.transform = files, transform

    def __len__(self) -> int:
        return len(self.files)

    def __getitem__(self, at: int) -> Any:
        return self.transform(Image.open(self.files[at]).convert("RGB"))


def images(bench: Bench) -> Trial:
    """JPEGs of 500 by 375 pixels, the usual size in ImageNet, through ResNet-50."""
    import timm

    count, random, encoded = 8 if bench.small else 16_384, np.random.default_rng(0), []
    for _ in range(min(count, 64)):
        blobs = Image.fromarray(random.integers(256, size=(48, 64, 3), dtype=np.uint8))
        blobs.resize((500, 375), Image.Resampling.BICUBIC).save(file := io.BytesIO(), "JPEG")
        encoded.append(file.getvalue())
    files = [bench.folder / f"{n}.jpg" for n in range(count)]
    for n, path in enumerate(files):  # Bytes after its end make a file new to the cache.
        path.write_bytes(encoded[n % len(encoded)] + n.to_bytes(4))
    model = models.image_model(bench.folder / "model", "test_resnet" if bench.small else "resnet50")
    network = timm.create_model(f"local-dir:{model}", pretrained=True).eval().to(bench.device)
    network.reset_classifier(0)
    transform = timm.data.create_transform(**timm.data.resolve_model_data_config(network))

    def loader(count: int) -> Any:
        workers = 0 if bench.small else Settings().threads
        photos = torch.utils.data.DataLoader(
            Photos(files[:count], transform), 64, num_workers=workers
        )
        return torch.cat([network(batch.to(bench.device)).cpu() for batch in photos])

    return Trial(count, bench.job(model, "path", files), {"timm's DataLoader, batch 64": loader})


def text(bench: Bench) -> Trial:
    """Captions through a network of MiniLM's shape."""
    from sentence_transformers import SentenceTransformer

    texts = sentences(32 if bench.small else 100_000)
    sizes = models.TINY if bench.small else MINILM
    model = models.sentence_model(bench.folder / "model", words=WORDS, **sizes)
    library = SentenceTransformer(str(model), device=bench.device)

    def tuned(count: int) -> Any:
        with torch.autocast(bench.device, torch.float16, enabled=bench.device == "cuda"):
            return library.encode(texts[:count], batch_size=1024)

    loops = {
        "sentence-transformers": lambda count: library.encode(texts[:count]),
        "the same, batch 1,024 in half precision": tuned,
    }
    return Trial(len(texts), bench.job(model, "text", texts), loops)


def language(bench: Bench) -> Trial:
    """The mean of the last layer of a network of GPT-2's shape."""
    texts = sentences(32 if bench.small else 50_000)
    sizes = {"n_embd": 32, "n_layer": 2, "n_head": 2} if bench.small else {"n_layer": 12}
    model = models.language_model(bench.folder / "model", "gpt2", WORDS, **sizes)
    tokenizer = transformers.AutoTokenizer.from_pretrained(model)
    network = transformers.AutoModel.from_pretrained(model).to(bench.device)

    def loop(count: int) -> Any:
        rows = []
        for batch in _cut(texts[:count], 32):
            inputs = tokenizer(batch, padding=True, return_tensors="pt").to(bench.device)
            mask = inputs.attention_mask[..., None]
            states = network(inputs.input_ids, attention_mask=inputs.attention_mask)[0]
            rows.append(((states * mask).sum(1) / mask.sum(1)).cpu())
        return torch.cat(rows)

    return Trial(len(texts), bench.job(model, "text", texts), {"transformers, batch 32": loop})


def speech(bench: Bench) -> Trial:
    """Five-second clips through a network of wav2vec2-base's shape."""
    count, length = (4, RATE // 4) if bench.small else (2048, 5 * RATE)
    random, times = np.random.default_rng(0), np.arange(length) / RATE
    files = [bench.folder / f"{n}.wav" for n in range(count)]
    for n, path in enumerate(files):
        samples = 8000 * np.sin(2 * np.pi * (100 + n) * times) + random.normal(0, 500, length)
        with wave.open(str(path), "wb") as file:
            file.setparams((1, 2, RATE, length, "NONE", ""))
            file.writeframes(samples.astype("<i2").tobytes())
    sizes = {"conv_dim": [16] * 7, **models.TINY} if bench.small else {}
    model = models.speech_model(bench.folder / "model", **sizes)
    extract = transformers.AutoFeatureExtractor.from_pretrained(model)
    network = transformers.AutoModel.from_pretrained(model).to(bench.device)

    def one(path: Path) -> Any:
        with wave.open(str(path)) as file:
            samples = np.frombuffer(file.readframes(length), "<i2") / np.float32(2**15)
        inputs = extract(samples, sampling_rate=RATE, return_tensors="pt").to(bench.device)
        return network(**inputs).last_hidden_state.mean(1).cpu()

    loops = {"transformers, clip by clip": lambda count: torch.cat(list(map(one, files[:count])))}
    return Trial(count, bench.job(model, "path", files), loops)


def cross_encoder(bench: Bench) -> Trial:
    """Pairs of captions through a network of DeBERTa-v3-base's shape: its scores and a state."""
    from denota.rte.classifier.nli import Reader

    count = 8 if bench.small else 16_384
    pairs = list(zip(sentences(count), sentences(count, seed=1), strict=True))
    sizes = (models.TINY if bench.small else DEBERTA) | DEBERTA_V3
    sizes["pooler_hidden_size"] = sizes["hidden_size"]
    head = "AutoModelForSequenceClassification"
    model = models.language_model(bench.folder / "model", "deberta-v2", WORDS, head=head, **sizes)
    tokenizer = transformers.AutoTokenizer.from_pretrained(model)
    network = getattr(transformers, head).from_pretrained(model).to(bench.device)

    def loop(count: int) -> Any:
        rows = []
        for batch in _cut(pairs[:count], 32):
            inputs = tokenizer(batch, padding=True, return_tensors="pt").to(bench.device)
            mask = inputs.attention_mask
            states = network(inputs.input_ids, mask, output_hidden_states=True).hidden_states[-2]
            means = (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
            rows.append(torch.cat([states[:, 0], means], dim=1).cpu())
        return torch.cat(rows)

    def ours(count: int, settings: Settings) -> Vectors:
        return Reader(model=str(model)).read(pairs[:count], settings).states

    return Trial(count, ours, {"transformers, batch 32": loop})


TRIALS = {one.__name__: one for one in (images, text, language, speech, cross_encoder)}


def _cut(items: Sequence[Any], size: int) -> list[Any]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _timed(run: Callable[[int], Any], count: int) -> tuple[Vectors, int]:
    """The vectors and the rate, after a smaller run that loads and warms everything."""
    run(max(2, count // 16))
    started = time.perf_counter()
    vectors = np.asarray(run(count), np.float32)
    return vectors, round(count / (time.perf_counter() - started))


def _worst(ours: Vectors, theirs: Vectors) -> float:
    cosines = (unit_rows(ours[: len(theirs)]) * unit_rows(theirs)).sum(axis=1, dtype=np.float64)
    return round(float(cosines.min()), 6)


def measure(name: str, bench: Bench) -> bool:
    trial = TRIALS[name](bench)

    def ours(count: int, device: str = bench.device) -> Vectors:
        shutil.rmtree(store := bench.folder / "store", ignore_errors=True)
        cache = bench.folder / "cache"
        settings = Settings(store=str(store), cache_dir=cache, redis_url=None, device=device)
        return trial.ours(count, settings)

    vectors, rate = _timed(ours, trial.count)
    cosines = [_worst(vectors, ours(min(trial.count, CHECKED_ON_THE_CPU), "cpu"))]
    _report(f"{name}: Denota", per_second=rate, cosine_with_the_cpu=cosines[0])
    for label, loop in trial.loops.items():
        with torch.no_grad():
            theirs, their_rate = _timed(loop, trial.count if bench.small else trial.count // 2)
        cosines.append(_worst(vectors, theirs))
        faster = round(rate / max(1, their_rate), 2)
        _report(f"  {label}", per_second=their_rate, we_are_faster=faster, cosine=cosines[-1])
    return all(cosine >= LEAST_COSINE for cosine in cosines)


def _report(what: str, **figures: object) -> None:
    print(f"{what:<44}{json.dumps(figures)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=list(TRIALS), nargs="+", default=list(TRIALS))
    parser.add_argument("--small", action="store_true", help="Tiny models, which a CPU can run.")
    options, started = parser.parse_args(), time.perf_counter()
    quiet_transformers()
    settings = Settings()
    if (device := choose_device(settings)) == "cpu" and not options.small:
        parser.error("PyTorch finds no GPU. --small checks the same code on a CPU.")
    prove_device(settings)
    card = torch.cuda.get_device_name() if device == "cuda" else "CPU"
    _report(card, cores=settings.threads, torch=torch.__version__)
    wrong = []
    for name in options.only:
        with TemporaryDirectory() as folder:
            wrong += [] if measure(name, Bench(Path(folder), device, options.small)) else [name]
    _report("In all", seconds=round(time.perf_counter() - started))
    sys.exit(f"Cosine under {LEAST_COSINE} for: {', '.join(wrong)}" if wrong else 0)


if __name__ == "__main__":
    main()
