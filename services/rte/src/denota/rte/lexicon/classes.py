"""The word classes in `classes.yaml`."""

from functools import cache, lru_cache
from pathlib import Path

import yaml

from denota.rte.lexicon.usage import usual_senses
from denota.rte.lexicon.wordnet import wordnet
from denota.rte.lexicon.words import identifier

FILE = Path(__file__).with_name("classes.yaml")
# The base loader keeps "no" and "on" as words, and builds no objects.
LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


@cache
def classes() -> dict[str, tuple[frozenset[str], frozenset[int]]]:
    """Each class's lemmas and synsets."""
    found = {}
    for name, text in yaml.load(FILE.read_text(), LOADER).items():
        entries = [entry.split(".") for entry in text.split()]
        lemmas = (identifier(entry[0]) for entry in entries if len(entry) == 1)
        named = (entry for entry in entries if len(entry) > 1)
        synsets = (wordnet().senses(word, part)[int(n) - 1].synset for word, part, n in named)
        found[name] = frozenset(lemmas), frozenset(synsets)
    return found


@lru_cache(maxsize=50_000)
def classes_of(lemma: str, part: str = "") -> frozenset[str]:
    """With no part of speech, only the classes that list the lemma itself."""
    lemma, net = identifier(lemma), wordnet()
    senses = usual_senses(lemma, part)
    if part == "r":
        senses = [net.sense(n) for one in senses for n in net.linked("pertainym", one.id)]
        stems = (lemma.removesuffix("ly"), f"{lemma[:-1]}e") if lemma.endswith("ly") else ()
        senses += [sense for stem in stems for sense in usual_senses(stem, "a")]
    above = {upper for sense in senses for upper in net.above(sense.synset)}
    above.update(head for sense in senses for head in net.linked("similar", sense.synset))
    return frozenset(
        name for name, (lemmas, synsets) in classes().items() if lemma in lemmas or synsets & above
    )
