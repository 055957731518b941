"""A verdict, and how it was reached."""

from typing import Any, Literal

from pydantic import BaseModel, Field, computed_field

from denota.rte.ccg.derivation import Derivation
from denota.rte.ccg.drawing import drawing, outline
from denota.rte.problem import Label

DecidedBy = Literal[
    "proof", "bridges", "classifier", "no_proof", "timeout", "no_parse", "inconsistent_premises"
]
_HOW: dict[DecidedBy, str] = {
    "proof": "by proof",
    "bridges": "by proof, if the bridges hold",
    "classifier": "by the classifier: a guess, with no proof",
    "no_proof": "no proof of the hypothesis or of its negation was found",
    "timeout": "the prover timed out",
    "no_parse": "a sentence could not be parsed",
    "inconsistent_premises": "the premises contradict each other",
}
_WHY = {
    "absent": "not in the premises",
    "arguments": "said of something else",
    "polarity": "affirmed on one side, and denied or a condition on the other",
    "scope": "said only of some, or as one of several alternatives",
}
_SPAN = "A sentence's position among the premises and the hypothesis, then a range of its tokens."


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
    reason: Literal["absent", "arguments", "polarity", "scope"] = Field(
        description="`absent`: no premise has this predicate or one that implies it. "
        "`arguments`: one does, but of something else, so the variables did not unify. "
        "`polarity`: one side affirms it, and the other only denies it or makes it a condition. "
        "`scope`: the premises say it only of some, or as one of several alternatives."
    )


class Bridge(BaseModel, frozen=True):
    """A doubtful step between two phrases that a proof took. Under negation, its `premise` is a
    phrase of the hypothesis.
    """

    premise: str
    hypothesis: str
    relation: Literal["entails", "excludes"]
    probability: float = Field(description="From a judge that saw this step alone.")
    formula: str = Field(description="A line for a file in `DENOTA_AXIOMS`.")
    premise_span: tuple[int, int, int] | None = Field(None, description=_SPAN)
    hypothesis_span: tuple[int, int, int] | None = Field(None, description=_SPAN)
    context: tuple[str, str] | None = Field(None, description="What the cross-encoder judged.")
    photos: dict[str, Any] | None = Field(None, description="As phrase similarity gives them.")

    @computed_field(description="Its lines for a file of axioms, with comments.")  # type: ignore[prop-decorator]
    @property
    def entry(self) -> str:
        judged = [f"Judged: {' / '.join(self.context)}"] if self.context else []
        comments = (f"# {' '.join(comment.split())}\n" for comment in (str(self), *judged))
        return f"{''.join(comments)}{self.formula}\n"

    def __str__(self) -> str:
        return f'"{self.premise}" {self.relation} "{self.hypothesis}" ({self.probability:.2f})'


class Answer(BaseModel, frozen=True):
    """`label` is `neutral` unless `decided_by` is `proof`, `bridges` or `classifier`."""

    label: Label
    decided_by: DecidedBy
    engine: str
    premises: tuple[Sentence, ...]
    hypothesis: Sentence
    bridges: tuple[Bridge, ...] = ()
    axioms: tuple[Axiom, ...] = ()
    unmatched: tuple[Unmatched, ...] = ()
    notes: tuple[str, ...] = ()
    probabilities: dict[Label, float] | None = Field(None, description="From a classifier.")
    evidence: dict[str, Any] | None = Field(None, description="What a classifier went by.")

    def describe(self, steps: bool = False, width: int | None = None) -> str:
        """A derivation is drawn if it fits the width. `steps` lists it with its formulas."""
        lines = [f"{self.label} ({_HOW[self.decided_by]})"]
        titles = [*(f"Premise {n + 1}" for n in range(len(self.premises))), "Hypothesis"]
        for title, sentence in zip(titles, (*self.premises, self.hypothesis), strict=True):
            lines += ["", f"{title}: {sentence.text}"]
            if sentence.derivation:
                tree = drawing(sentence.derivation)
                if steps or (width and len(tree[0]) + 2 > width):
                    tree = list(outline(sentence.derivation, steps))
                lines += [f"  {line}".rstrip() for line in tree]
            if sentence.formula:
                lines.append(f"  {sentence.formula}")
        sections = {
            "Bridges": [line for one in self.bridges for line in (str(one), f"  {one.formula}")],
            "Axioms used": [
                f"{axiom.formula}   ({', '.join(filter(None, (axiom.source, axiom.relation)))})"
                for axiom in self.axioms
            ],
            "Unmatched in the hypothesis": [
                f"{part.formula}   ({_WHY[part.reason]})" for part in self.unmatched
            ],
            "Notes": list(self.notes),
        }
        for title, entries in sections.items():
            lines += ["", f"{title}:", *(f"  {entry}" for entry in entries)] if entries else []
        return "\n".join(lines)

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        """How a notebook shows it."""
        printer.text(self.describe())
