"""A verdict, and how it was reached."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from denota.rte.ccg.derivation import Derivation
from denota.rte.problem import Label

DecidedBy = Literal[
    "proof", "classifier", "no_proof", "timeout", "no_parse", "inconsistent_premises"
]


class Sentence(BaseModel, frozen=True):
    """A premise or the hypothesis, as it was read. Without a parse it has only its text."""

    text: str
    derivation: Derivation | None = None
    formula: str | None = None


class Axiom(BaseModel, frozen=True):
    """Knowledge that a proof added to the premises."""

    formula: str
    source: str = Field(description="`wordnet`, `verbocean`, `grammar`, or a file's name.")
    relation: str = Field("", description="Such as `synonym`, `hypernym` or `antonym`.")
    words: tuple[str, ...] = Field((), description="The lemmas that it links, from and to.")


class Unmatched(BaseModel, frozen=True):
    """A part of the hypothesis that the premises do not supply."""

    formula: str
    predicate: str = Field(description="A lemma, or a role such as `Subj`.")
    kind: Literal["content", "role"] = Field(
        description="`content` is a noun, verb, adjective, adverb or number. "
        "`role` links two things: subject, object, a preposition."
    )
    reason: Literal["absent", "arguments", "polarity"] = Field(
        description="`absent`: no premise has this predicate or one that implies it. "
        "`arguments`: one does, but of something else, so the variables did not unify. "
        "`polarity`: one side affirms it, and the other only denies it or makes it a condition."
    )


class Answer(BaseModel, frozen=True):
    """`label` is `neutral` unless `decided_by` is `proof` or `classifier`."""

    label: Label
    decided_by: DecidedBy
    engine: str
    premises: tuple[Sentence, ...]
    hypothesis: Sentence
    axioms: tuple[Axiom, ...] = ()
    unmatched: tuple[Unmatched, ...] = ()
    notes: tuple[str, ...] = ()
    probabilities: dict[Label, float] | None = Field(None, description="From a classifier.")
    evidence: dict[str, Any] | None = Field(None, description="What a classifier went by.")

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        """How a notebook shows it."""
        from denota.rte.display import describe

        printer.text(describe(self))
