"""A word in its sentence, as a template sees it."""

from dataclasses import dataclass, field

from denota.rte.ccg.derivation import Token
from denota.rte.words import word_set

FACTS = word_set(
    "absorbed agent alone causative characterizing classifying collective compared counted "
    "creature denied disjunctive divided exceptive existence existential generic lifeless liked "
    "name numeral partitive plural purpose qualified range ranked restricted role scene year"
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
