"""Which forms of which words a spelling can be."""

from functools import lru_cache
from typing import NamedTuple

from denota.rte.lexicon.wordnet import Sense, wordnet
from denota.rte.lexicon.words import identifier, word_set

PARTS = {"N": "n", "V": "v", "J": "a", "R": "r"}

_SIBILANT = [(f"{end}es", end) for end in ("s", "x", "z", "ch", "sh", "o")]
_ENDINGS = {
    "NN": [("", "")],
    "NNS": [("s", ""), ("ies", "y"), ("men", "man"), *_SIBILANT],
    "VB": [("", "")],
    "VBZ": [("s", ""), ("ies", "y"), *_SIBILANT],
    "VBG": [("ing", "e"), ("ing", "")],
    "VBD": [("ed", "e"), ("ed", ""), ("ied", "y")],
    "JJ": [("", "")],
    "JJR": [("er", "e"), ("er", ""), ("ier", "y")],
    "JJS": [("est", "e"), ("est", ""), ("iest", "y")],
    "RB": [("", "")],
}
FORMS = tuple(_ENDINGS)

# WordNet's lists of irregular forms leave these out.
UNCHANGED_PAST = word_set(
    "bet broadcast burst cast cost cut hit hurt let put quit read set shed shut slit split spread "
    "thrust upset"
)
_UNCHANGED_PARTICIPLE = UNCHANGED_PAST | word_set("become come overcome run")
_PLURALS = {"people": "person"}


class Analysis(NamedTuple):
    """`form` is a Penn Treebank tag, with VBD for past participles too."""

    lemma: str
    form: str
    senses: list[Sense]

    @property
    def uses(self) -> float:
        return sum(sense.uses + 0.25 for sense in self.senses if not sense.proper)


@lru_cache(maxsize=20_000)
def analyses(word: str) -> dict[str, Analysis]:
    """For each form that the word can be, its most frequent lemma."""
    word = identifier(word)
    found: dict[str, Analysis] = {}
    for form in FORMS:
        part = PARTS[form[0]]
        irregular = _irregular(word, form)
        lemmas = _regular(word, form) if irregular is None else irregular
        known = [Analysis(one, form, s) for one in lemmas if (s := wordnet().senses(one, part))]
        if known:
            found[form] = max(known, key=lambda one: _preference(word, one))
    return found


def commonest_form(word: str) -> str:
    """Such as `NNS`, or nothing for a word that WordNet lacks."""
    forms = analyses(word)
    return max(forms, key=lambda form: forms[form].uses, default="")


def _regular(word: str, form: str) -> list[str]:
    lemmas = []
    for ending, restored in _ENDINGS[form]:
        stem = word.removesuffix(ending)
        if not ending:
            lemmas.append(word)
        elif stem != word and len(stem + restored) > 1 and not (ending == "s" == stem[-1]):
            lemmas.append(stem + restored)
            if ending in ("ing", "ed", "er", "est") and stem[-2:] == stem[-1] * 2:
                lemmas.append(stem[:-1])
    return lemmas


def _irregular(word: str, form: str) -> list[str] | None:
    """None if no list of exceptions has the word."""
    if form == "VBD" and word in _UNCHANGED_PARTICIPLE:
        return [word]
    if form == "NNS" and word in _PLURALS:
        return [_PLURALS[word]]
    if form[0] == "V":
        shape = "VBG" if word.endswith("ing") else "VBZ" if word.endswith("s") else "VBD"
    else:
        shape = "NNS" if form[0] == "N" else "JJS" if word.endswith("st") else "JJR"
    lemmas = wordnet().irregular.get((word, PARTS[form[0]])) if form == shape else None
    if not lemmas:
        return None
    # WordNet lists a word as its own lemma to say that it only looks inflected: "bed", "gas".
    return [] if word in lemmas else [*lemmas, *_regular(word, form)]


def _preference(word: str, analysis: Analysis) -> tuple[bool, float]:
    """The lemma of "hoping" is not "hop", which would double its last letter."""
    lemma = analysis.lemma
    doubles = analysis.form in ("VBG", "VBD") and (lemma + lemma[-1] + "ing", "v")
    undoubled = word in (f"{lemma}ing", f"{lemma}ed") and doubles in wordnet().irregular
    return not undoubled, analysis.uses
