"""A prover's answer, taken apart into the words and phrases that features are made from."""

from dataclasses import dataclass

from denota.rte.answer import Answer
from denota.rte.ccg.derivation import Derivation
from denota.rte.grounding.alignment import PhrasePair, align
from denota.rte.grounding.phrases import Phrase, phrases_of


@dataclass(frozen=True)
class Text:
    """The premises together, or the hypothesis."""

    leaves: list[Derivation]
    phrases: list[Phrase]

    @classmethod
    def of(cls, derivations: list[Derivation]) -> "Text":
        leaves = [leaf for derivation in derivations for leaf in derivation.leaves()]
        return cls(leaves, [one for derivation in derivations for one in phrases_of(derivation)])


@dataclass(frozen=True)
class Reading:
    answer: Answer
    premise: Text
    hypothesis: Text
    pairs: list[PhrasePair]

    @property
    def contrasts(self) -> list[PhrasePair]:
        """The pairs that photos are fetched for. Those of like words would show like photos."""
        return [pair for pair in self.pairs if pair.differs]

    @property
    def unpaired(self) -> list[Phrase]:
        """The hypothesis's phrases that have a new word and no counterpart."""
        known = {lemma for phrase in self.premise.phrases for lemma in phrase.lemmas}
        paired = [pair.hypothesis for pair in self.pairs]
        return [p for p in self.hypothesis.phrases if p not in paired and {*p.lemmas} - known]


def read(answer: Answer) -> Reading | None:
    """None if a sentence has no derivation."""
    derivations = [one.derivation for one in (*answer.premises, answer.hypothesis)]
    parsed = [derivation for derivation in derivations if derivation]
    if len(parsed) < len(derivations):
        return None
    premise, hypothesis = Text.of(parsed[:-1]), Text.of(parsed[-1:])
    return Reading(answer, premise, hypothesis, align(premise.phrases, hypothesis.phrases))
