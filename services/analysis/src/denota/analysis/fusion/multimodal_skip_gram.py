"""MMskip: skip-gram and a visual margin loss, trained together (Lazaridou et al. 2015, model A)."""

from __future__ import annotations

import hashlib
from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from denota.analysis.arrays import Floats
from denota.analysis.coverage import MIN_WORDS, SpaceLike, as_space, cover, find_keys
from denota.analysis.fusion import kernel
from denota.analysis.fusion.options import MMskipOptions
from denota.analysis.machine import check_memory, in_threads
from denota.analysis.progress import Progress, unwatched
from denota.analysis.reduction import principal_axes
from denota.core.corpus import Corpus
from denota.core.errors import InputError
from denota.core.settings import Settings
from denota.core.space import Space, Vectors, unit_rows

# These three are word2vec's and gensim's.
FIRST_RATE, LAST_RATE, SUBSAMPLE = 0.025, 0.0001, 1e-3
_BLOCK = 1 << 22
_LANES = 32


@dataclass(frozen=True)
class Tokens:
    """A corpus on disk as ids. `rows` turns an id into a row of `words`, or -1 if it is rare."""

    ids: kernel.Ids
    rows: kernel.Ids
    words: list[str]
    counts: Floats
    total: int
    contents: str

    @classmethod
    def write(cls, corpus: Corpus, path: Path, min_count: int, progress: Progress) -> Tokens:
        numbers, digest = defaultdict[str, int](count(1).__next__), hashlib.sha256()
        with path.open("wb") as file:
            for sentence in corpus:
                line = array("i", [*map(numbers.__getitem__, sentence), 0])
                file.write(line)
                digest.update(" ".join(sentence).encode() + b"\n")
                progress(0)
            file.write(array("i", [0]))
        ids, counts = np.memmap(path, np.int32, "r"), np.zeros(len(numbers) + 1, np.int64)
        for start in range(0, len(ids), _BLOCK):
            counts += np.bincount(ids[start : start + _BLOCK], minlength=len(counts))
        counts[0] = 0
        kept = np.argsort(-counts, kind="stable")[: (counts >= min_count).sum()]
        rows, spelled = np.full(len(counts), -1, np.int32), ["", *numbers]
        rows[kept] = np.arange(len(kept))
        words = [spelled[number] for number in kept]
        return cls(
            ids, rows, words, counts[kept].astype(float), int(counts.sum()), digest.hexdigest()
        )


def mmskip(
    corpus: str | Path | Sequence[str | Path],
    visual: SpaceLike,
    *,
    name: str = "mmskip",
    threads: int | None = None,
    progress: Progress = unwatched,
    **options: Any,
) -> Space:
    """Train word vectors on text files and a space of pictures. The options are `MMskipOptions`'s.

    The result is exactly repeatable on one thread.
    """
    chosen, visual = MMskipOptions.of(options), as_space(visual)
    threads = threads or Settings().threads
    files = [corpus] if isinstance(corpus, str | Path) else corpus
    with TemporaryDirectory(prefix="denota-") as folder:
        tokens = Tokens.write(Corpus(files), Path(folder, "ids"), chosen.min_count, progress)
        pictured, pictures, notes = pictures_of(visual, tokens.words, chosen)
        vectors = train(tokens, pictured, pictures, chosen, threads, progress)
    record = {
        "method": "fuse",
        "model": "mmskip",
        "inputs": [*(Path(file).name for file in files), visual.name],
        **chosen.model_dump(),
        "tokens": tokens.total,
        "contents": tokens.contents,
        "threads": threads,
        "paired_words": len(pictured),
        "dropped": [key for key in visual.keys if key not in pictured],
        "notes": notes,
    }
    return Space(name, tokens.words, vectors, record)


def pictures_of(
    visual: Space, words: list[str], options: MMskipOptions
) -> tuple[dict[str, str], Vectors, list[str]]:
    """Each pictured concept's word, and its picture as a unit vector of at most `dims`."""
    seen = cover(visual.name, visual, visual.keys)
    usable = [key for key, kept in zip(visual.keys, seen.mask, strict=True) if kept]
    if len(pictured := find_keys(words, usable)) < MIN_WORDS:
        raise InputError(
            f"Too few common words: {len(pictured)} keys of {visual.name} occur "
            f"{options.min_count} times in the corpus. Lower --min-count, or embed --by concept."
        )
    rows = unit_rows(visual.take(pictured))
    return pictured, unit_rows(principal_axes(rows, options.dims, options.seed)(rows)), seen.notes


def train(
    tokens: Tokens,
    pictured: dict[str, str],
    pictures: Vectors,
    options: MMskipOptions,
    threads: int,
    progress: Progress,
) -> Vectors:
    size, dims = len(tokens.words), options.dims
    width = -(-dims // _LANES) * _LANES  # Zeros, which stay zero, fill the last SIMD step.
    check_memory(16 * size * width, f"Vectors for {size:,} words", "Raise --min-count.")
    words, contexts = np.zeros((2, size, width), np.float32)
    words[:, :dims] = np.random.default_rng(options.seed).uniform(-1, 1, (size, dims)) / dims
    visual = np.pad(np.ascontiguousarray(pictures), [(0, 0), (0, width - pictures.shape[1])])
    picture_of, row_of = np.full(size, -1, np.int32), {w: n for n, w in enumerate(tokens.words)}
    picture_of[[row_of[word] for word in pictured.values()]] = np.arange(len(pictured))

    mass = np.cumsum(tokens.counts**0.75)
    slots = max(1 << 18, 16 * size)
    noise = np.searchsorted(mass, (np.arange(slots) + 0.5) * mass[-1] / slots).astype(np.int32)
    plenty = SUBSAMPLE * tokens.counts.sum() / tokens.counts
    # By id: a rare word is never kept, and the end of a sentence always.
    chance = np.where(tokens.rows >= 0, (np.sqrt(plenty) + plenty)[tokens.rows], 0)
    chance[0] = 1

    length = len(tokens.ids)
    chunk = int(np.clip(length // 100, 1000, 100_000))

    def chunks() -> Iterator[tuple[int, int]]:
        return ((e, start) for e in range(options.epochs) for start in range(0, length, chunk))

    def learn(task: tuple[int, int]) -> float:
        epoch, start = task
        generator = np.random.default_rng([options.seed, epoch, start])
        ids, done = tokens.ids[start : start + chunk], (epoch + start / length) / options.epochs
        kernel.train(
            np.asarray(tokens.rows[ids[generator.random(len(ids)) < chance[ids]]]),
            words,
            contexts,
            noise,
            options.window,
            options.negatives,
            picture_of,
            visual,
            options.visual_negatives,
            options.margin,
            options.visual_weight,
            FIRST_RATE + (LAST_RATE - FIRST_RATE) * done,
            np.uint64(generator.integers(1 << 63)),
        )
        return done

    for done in in_threads(learn, chunks(), threads):
        progress(done)
    return words[:, :dims]
