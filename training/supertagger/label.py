"""Give captions and plain prose dependency trees with spaCy, for the parser to learn from.

python -m training.supertagger.label ../shared/data /usr/share/wordnet trees

It needs spaCy with en_core_web_lg and en_core_web_trf, and nothing of Denota.
"""

import argparse
import csv
import json
import random
import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import spacy
import torch
from spacy.language import Language
from spacy.tokens import Doc

CAREFUL_CAPTIONS = 26_000
EASY_WORDS = 11
BATCH = 64
VECTOR_WORDS = 50_000
VECTOR_SIZE = 112


def column(path: Path, name: str) -> list[str]:
    with path.open() as file:
        return [row[name] for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)]


def letters(text: str) -> str:
    return re.sub("[^a-z]", "", text.lower())


def captions(data: Path) -> list[str]:
    """SNLI and SICK were written from Flickr captions, so their sentences are left out."""
    pairs = map(json.loads, (data / "entailment/snli_dev.jsonl").read_text().splitlines())
    scored = [pair[side] for pair in pairs for side in ("premise", "hypothesis")]
    for path in data.glob("entailment/SICK_t*.txt"):
        scored += column(path, "sentence_A") + column(path, "sentence_B")
    pools = (data / "photos" / pool / "captions.tsv" for pool in ("coco", "flickr8k"))
    texts = {letters(text): text for pool in pools for text in column(pool, "caption")}
    kept = [texts[key] for key in sorted(texts.keys() - set(map(letters, scored)))]
    return random.Random(0).sample(kept, len(kept))


def is_easy(caption: str) -> bool:
    """The smaller model often takes a caption's verb for a noun, unless "is" stands before it."""
    words = caption.rstrip(" .").split()
    return len(words) <= EASY_WORDS and ("is" in words or "are" in words)


def examples(wordnet: Path) -> list[str]:
    """The example sentences in WordNet's glosses."""
    glosses = "".join(path.read_text() for path in sorted(wordnet.glob("data.*")))
    found = {text for text in re.findall(r'[;:] "([^"\n]+)"', glosses) if text.count(" ") > 3}
    return [text[0].upper() + text[1:] + "." * text[-1].isalnum() for text in sorted(found)]


def write(path: Path, documents: Iterable[Doc]) -> None:
    with path.open("w") as file:
        for document in documents:
            print(f"# text = {document.text}", file=file)
            for word in document:
                head = 0 if word.head == word else word.head.i + 1
                row = (word.i + 1, word.text, "_", "_", word.tag_, "_", head, word.dep_, "_", "_")
                print(*row, sep="\t", file=file)
            print(file=file)


def write_vectors(path: Path, model: Language) -> None:
    """The principal components of the commonest words' vectors. Rows are in order of frequency."""
    rows: dict[str, int] = {}
    for key, row in sorted(model.vocab.vectors.key2row.items(), key=lambda item: item[1]):
        word = model.vocab.strings[key]
        if len(rows) < VECTOR_WORDS and re.fullmatch("[a-z]+(-[a-z]+)*", word.lower()):
            rows.setdefault(word.lower(), row)
    for word in rows:
        rows[word] = model.vocab.vectors.key2row.get(model.vocab.strings[word], rows[word])
    vectors = model.vocab.vectors.data[list(rows.values())]
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
    vectors -= vectors[:10_000].mean(axis=0)
    axes = np.linalg.svd(vectors[:10_000], full_matrices=False).Vh[:VECTOR_SIZE]
    np.savez(path, words=list(rows), vectors=vectors @ axes.T)


def quantized(model: Language) -> Language:
    """With 8-bit weights the transformer is nearly twice as fast."""
    shim = next(one for one in model.get_pipe("transformer").model.walk() if one.shims).shims[0]
    shim._model = torch.ao.quantization.quantize_dynamic(shim._model, {torch.nn.Linear})
    return model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds photos/ and entailment/")
    parser.add_argument("wordnet", type=Path, help="WordNet's database files")
    parser.add_argument("out", type=Path)
    parser.add_argument("--only", choices=("lg", "trf"), help="run one of the two models")
    options = parser.parse_args()
    options.out.mkdir(exist_ok=True)
    torch.set_num_threads(1)
    texts = captions(options.data)
    if options.only != "lg":
        model = quantized(spacy.load("en_core_web_trf", exclude=["ner", "lemmatizer"]))
        hard = [text for text in texts if not is_easy(text)][:CAREFUL_CAPTIONS]
        hard.sort(key=lambda text: text.count(" "))  # A batch is padded to its longest.
        write(options.out / "captions_trf.conllu", model.pipe(hard, batch_size=BATCH))
    if options.only != "trf":
        model = spacy.load("en_core_web_lg", exclude=["ner", "lemmatizer"])
        write_vectors(options.out / "vectors.npz", model)
        write(options.out / "prose_lg.conllu", model.pipe(examples(options.wordnet)))
        write(options.out / "captions_lg.conllu", model.pipe(filter(is_easy, texts)))


if __name__ == "__main__":
    main()
