"""Skip-gram word vectors, trained by gensim on a streamed corpus."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from denota.core.catalog import Name
from denota.core.corpus import Corpus, SkipGram
from denota.core.errors import InputError
from denota.core.jobs import Context, JobKind, JobRequest, Stage
from denota.core.jobs.kind import Reference, Seed
from denota.core.space import Space
from denota.core.store import Json
from denota.core.tables import read_words

_PHRASE_COLUMNS = ("text", "word", "phrase", "concept")


class TrainWordsRequest(JobRequest, SkipGram):
    """Train skip-gram word vectors on a corpus."""

    kind: Literal["train-words"] = "train-words"
    corpus: tuple[Reference, ...] = Field(min_length=1, max_length=100_000)
    name: Name
    phrases: Reference | None = Field(None, description="A list of phrases to join into tokens.")
    seed: Seed = 0
    replace: bool = False


def _check(request: TrainWordsRequest, context: Context) -> None:
    context.check_name(request.name, request.replace)
    for reference in (*request.corpus, *filter(None, [request.phrases])):
        context.check_path(reference)


def _write_tokens(corpus: Corpus, path: Path, context: Context) -> tuple[Counter[str], int, str]:
    """One pass that counts the words and leaves them where gensim's threads read fastest."""
    counts: Counter[str] = Counter()
    sentences, digest = 0, hashlib.sha256()
    with path.open("wb") as file:
        for tokens in corpus:
            counts.update(tokens)
            line = " ".join(tokens).encode() + b"\n"
            file.write(line)
            digest.update(line)
            sentences += 1
            context.advance()
    return counts, sentences, digest.hexdigest()


def _train(request: TrainWordsRequest, context: Context, _stage: str, _shard: int) -> Json:
    listed = read_words(context.path(request.phrases), _PHRASE_COLUMNS) if request.phrases else []
    phrases = list(dict.fromkeys(listed))
    corpus = Corpus([file for source in request.corpus for file in context.files(source)], phrases)
    tokens = context.scratch() / "tokens.txt"
    counts, sentences, contents = _write_tokens(corpus, tokens, context)
    if sum(count >= request.min_count for count in counts.values()) < 2:
        raise InputError(
            f"Fewer than two words occur {request.min_count} times in the corpus's "
            f"{counts.total():,} tokens. Lower --min-count."
        )
    words, vectors = _skip_gram(request, tokens, counts, sentences, context)
    record = {
        "method": "train-words",
        "model": "skip-gram",
        **request.model_dump(exclude={"kind", "corpus", "name", "replace"}),
        "inputs": list(request.corpus),
        "tokens": counts.total(),
        "contents": contents,
        "threads": context.settings.threads,
    }
    space = Space(request.name, map(corpus.key, words), vectors, record)
    info = context.publish(space, request.name, request.replace)
    return {
        "spaces": [info.summary()],
        "tokens": counts.total(),
        "rare_phrases": [phrase for phrase in phrases if corpus.key_of(phrase) not in space],
    }


def _skip_gram(
    request: TrainWordsRequest, tokens: Path, counts: Counter[str], sentences: int, context: Context
) -> tuple[Iterable[str], Any]:
    from gensim.models import Word2Vec
    from gensim.models.callbacks import CallbackAny2Vec

    class Progress(CallbackAny2Vec):  # type: ignore[misc]
        def on_epoch_end(self, model: Word2Vec) -> None:
            context.advance(1)

    model = Word2Vec(
        sg=1,
        vector_size=request.dims,
        window=request.window,
        negative=request.negatives,
        min_count=request.min_count,
        seed=request.seed,
        workers=context.settings.threads,
    )
    model.build_vocab_from_freq(counts, corpus_count=sentences)
    model.train(
        corpus_file=str(tokens),
        total_words=counts.total(),
        total_examples=sentences,
        epochs=request.epochs,
        callbacks=[Progress()],
    )
    return model.wv.index_to_key, model.wv.vectors


TRAIN_WORDS = JobKind(
    TrainWordsRequest,
    "analysis",
    _check,
    plan=lambda request, _context: [Stage(name="epochs", items=request.epochs)],
    run=_train,
)
