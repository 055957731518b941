"""MMskip beside gensim's skip-gram: words a second on the same threads, and the score on MEN.

    python -m benchmarks.analysis_mmskip CORPUS VISUAL_SPACE MEN --tokens 2000000

The times are of training alone, once each side has read the corpus and counted its words.
"""

import argparse
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from gensim.models import Word2Vec
from threadpoolctl import threadpool_limits

from denota.analysis import similarity
from denota.analysis.fusion.multimodal_skip_gram import Tokens, pictures_of, train
from denota.analysis.fusion.options import MMskipOptions
from denota.analysis.progress import unwatched
from denota.core import Space, open_catalog
from denota.core.corpus import Corpus


def write_start(corpus: Corpus, path: Path, tokens: float) -> None:
    with path.open("w", encoding="utf-8") as file:
        for sentence in corpus:
            print(*sentence, file=file)
            if (tokens := tokens - len(sentence)) <= 0:
                break


def gensim(path: Path, options: MMskipOptions, threads: int) -> tuple[Space, float]:
    model = Word2Vec(sg=1, vector_size=options.dims, min_count=options.min_count, workers=threads)
    model.build_vocab(corpus_file=str(path))
    start = time.perf_counter()
    model.train(corpus_file=str(path), total_words=model.corpus_total_words, epochs=options.epochs)
    return Space("gensim", model.wv.index_to_key, model.wv.vectors), time.perf_counter() - start


def mmskip(
    tokens: Tokens, visual: Space, options: MMskipOptions, threads: int
) -> tuple[Space, float]:
    pictured, pictures, _ = pictures_of(visual, tokens.words, options)
    start = time.perf_counter()
    vectors = train(tokens, pictured, pictures, options, threads, unwatched)
    name = f"MMskip, visual weight {options.visual_weight:g}"
    return Space(name, tokens.words, vectors), time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("corpus", "visual", "men"):
        parser.add_argument(name)
    parser.add_argument("--tokens", type=float, default=float("inf"), help="Use only the start.")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--min-count", type=int, default=10)
    parser.add_argument("--visual-weights", type=float, nargs="+", default=[0, 1])
    given = parser.parse_args()
    options = MMskipOptions(epochs=given.epochs, min_count=given.min_count)
    visual = open_catalog().open(given.visual)
    with TemporaryDirectory() as folder, threadpool_limits(1, "blas"):
        write_start(Corpus([given.corpus]), text := Path(folder, "text"), given.tokens)
        tokens = Tokens.write(Corpus([text]), Path(folder, "ids"), options.min_count, unwatched)
        runs = [gensim(text, options, given.threads)]
        for weight in given.visual_weights:
            weighted = options.model_copy(update={"visual_weight": float(weight)})
            runs.append(mmskip(tokens, visual, weighted, given.threads))
    print(f"{tokens.total:,} tokens, {options.epochs} epochs, {given.threads} threads")
    for space, seconds in runs:
        (men,) = similarity(space, given.men).results
        print(
            f"{space.name:26}{tokens.total * options.epochs / seconds:10,.0f} words/s"
            f"{runs[0][1] / seconds:6.2f}x   MEN {men.r:.3f} on {men.n} pairs"
        )


if __name__ == "__main__":
    main()
