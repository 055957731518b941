"""Which of a pool's words name a kind of something, as "horses" does of "animal"."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from denota.rte.ccg.lemmas import token
from denota.rte.lexicon.morphology import commonest_form
from denota.rte.lexicon.senses import likely_senses, meanings
from denota.rte.lexicon.wordnet import ANIMAL, ARTIFACT, FOOD, PERSON, PLANT, wordnet

_VISIBLE = (ANIMAL, ARTIFACT, FOOD, PERSON, PLANT)


class Kinds:
    """Captions are not parsed, so a word counts only in its commonest use."""

    def __init__(self, words: Iterable[str]) -> None:
        self._under: dict[int, list[str]] = defaultdict(list)
        for word in filter(_is_noun, words):
            senses = likely_senses(token(word, "N").lemma, "n")
            if senses and senses[0].topic in _VISIBLE:
                for upper in wordnet().above(senses[0].synset):
                    self._under[upper].append(word)

    def of(self, name: Sequence[str]) -> set[str]:
        """`name` is a noun's words, such as "musical" and "instruments". Other phrases get none."""
        if not name or not _is_noun(name[-1]):
            return set()
        noun = meanings("_".join([*name[:-1], token(name[-1], "N").lemma]), "n")
        return {word for synset in noun.possible for word in self._under.get(synset, ())}


def _is_noun(word: str) -> bool:
    return commonest_form(word).startswith("NN")
