"""A word in its sentence, as a template sees it."""

from dataclasses import dataclass, field

from denota.rte.ccg.derivation import Token
from denota.rte.lexicon.words import word_set

FACTS = word_set(
    "absorbed address agent alone attributed causative characterizing classifying collective "
    "compared counted creature denied disjunctive divided exceptive existence existential "
    "figurative fraction generic lifeless liked listed misjoined name numeral partitive plural "
    "portion predicated purpose qualified range ranked recounted restricted role scene shifted "
    "typical year"
)
"""The head of `templates.yaml` explains each."""


@dataclass
class Word:
    """`lemma` takes in the words that this one has absorbed."""

    token: Token
    category: str
    lemma: str
    part: str
    tense: str | None = None
    facts: set[str] = field(default_factory=set)
