"""What logic can tell of a pair that it cannot prove, where the cross-encoder is known to err.

The network learnt that a narrower phrase entails a broader one. It goes on saying so under
negation and in conditions, where the reverse holds, and it reads past quantifiers and the
order of numbers.
"""

from collections.abc import Mapping, Sequence

from denota.rte.answer import Answer
from denota.rte.bridges.graph import Graph
from denota.rte.bridges.judges import Odds
from denota.rte.bridges.stalled import Stalled
from denota.rte.classifier.edits import Edit, only_edit
from denota.rte.classifier.monotonicity import DOWN, FINITE, NEITHER, UP
from denota.rte.classifier.nli import TextPair
from denota.rte.classifier.quantities import Comparison, comparisons
from denota.rte.problem import Label

DENIES_LESS = "the hypothesis denies a part of what the premise denies"
DENIES_MORE = "the hypothesis denies what the premise does not"
BROADER = "the premise names a kind of what the hypothesis names"
NARROWER = "the hypothesis names a kind of what the premise names"
OTHER_CLASS = "the two sentences count or rank different classes"
CONVERSE = "only the converse is provable"
UNLICENSED = "no word is new, but the quantifiers or comparisons allow no proof"
IN_RANGE = "the premise's date or number is one that the hypothesis allows"
OUT_OF_RANGE = "no date or number suits both sentences"
PARTLY_IN_RANGE = "the premise leaves the hypothesis's date or number open"
FINDINGS: dict[str, Label] = {
    DENIES_LESS: "entailment",
    DENIES_MORE: "neutral",
    BROADER: "entailment",
    NARROWER: "neutral",
    OTHER_CLASS: "neutral",
    CONVERSE: "neutral",
    UNLICENSED: "neutral",
    IN_RANGE: "entailment",
    OUT_OF_RANGE: "contradiction",
    PARTLY_IN_RANGE: "neutral",
}
"""Each with the label that it speaks for."""


def findings(
    answers: Sequence[Answer],
    problems: Sequence[Stalled | None],
    guesses: Sequence[Label],
    odds: Odds,
) -> list[str | None]:
    """For each answer, the finding that counts for more than the network's guess, if any."""
    edits, compared = list(map(only_edit, answers)), list(map(comparisons, answers))
    doubtful = [edit for edit in edits if edit and _needs_the_network(edit)]
    asked = [edit.reversed for edit in doubtful]
    asked += [edit.reversed[::-1] for edit in doubtful if edit.direction == DOWN]
    asked += [one.restated for own in compared for one in own]
    replies = zip(asked, odds(asked), strict=True) if asked else ()
    labels = {pair: label for pair, reply in replies for label in reply if reply[label] > 0.5}
    return [
        _of_quantities(quantities, labels)
        or (edit and _of_edit(edit, guess, labels))
        or (_of_proofs(stalled, edit) if stalled and guess != "neutral" else None)
        for stalled, guess, edit, quantities in zip(problems, guesses, edits, compared, strict=True)
    ]


def _of_quantities(compared: Sequence[Comparison], labels: Mapping[TextPair, Label]) -> str | None:
    """Their order decides where the network finds that the sentences differ in nothing else."""
    found = {
        _of_order(one)
        for one in compared
        for are_alike in [one.directions[0] == one.directions[1]]
        if labels.get(one.restated) == ("entailment" if are_alike else "contradiction")
    }
    return found.pop() if len(found) == 1 else None


def _of_order(comparison: Comparison) -> str:
    ours, theirs, (given, wanted), _ = comparison
    if given == DOWN:
        decided = DENIES_LESS if wanted == DOWN else OUT_OF_RANGE
        return decided if ours.holds(theirs) else PARTLY_IN_RANGE
    if ours.meets(theirs) and not theirs.holds(ours):
        return PARTLY_IN_RANGE
    return IN_RANGE if theirs.holds(ours) == (wanted == UP) else OUT_OF_RANGE


def _needs_the_network(edit: Edit) -> bool:
    if edit.direction == UP:
        return edit.kinship == "hyponym"
    return edit.direction == DOWN and edit.kinship is None


def _of_edit(edit: Edit, guess: Label, labels: Mapping[TextPair, Label]) -> str | None:
    """`labels` has what the network says of the two phrases where nothing is denied."""
    is_narrower = labels.get(edit.reversed) == "entailment"
    if edit.direction == DOWN:
        if is_narrower or edit.kinship in ("hyponym", "synonym"):
            return DENIES_LESS
        # Between phrases of which neither is the broader, the network has no bias to correct.
        is_broader = edit.kinship or labels.get(edit.reversed[::-1]) == "entailment"
        return DENIES_MORE if is_broader else None
    if edit.direction == NEITHER:
        return OTHER_CLASS if guess == "entailment" and edit.kinship != "synonym" else None
    # In one of WordNet's senses a boy is a man, so WordNet alone overrules no contradiction.
    if edit.kinship == "hyponym" and guess != "neutral":
        return NARROWER if guess == "entailment" or is_narrower else None
    return BROADER if edit.kinship == "hypernym" and guess == "neutral" else None


def _of_proofs(stalled: Stalled, edit: Edit | None) -> str | None:
    if edit and edit.kinship == "synonym":  # The prover may trust a word's sense one way only.
        return None
    # A title or a fragment says so little that almost any wording of it seems to say more.
    is_a_clause = any(word.pos in FINITE for word in stalled.premises.words)
    # The network sees a new claim, and knows when it goes without saying: "nodded his head".
    claims_more = _content(stalled.hypothesis.side(True)) - _content(stalled.premises)
    if is_a_clause and not claims_more and stalled.converse_is_provable:
        return CONVERSE
    return UNLICENSED if _is_unlicensed(stalled) else None


def _is_unlicensed(stalled: Stalled) -> bool:
    """Whether it is an argument from rules or degrees that has all its words, and no proof.

    The network learnt from single premises. But it follows pronouns, and logic does not.
    """
    ours, theirs = stalled.premises, stalled.hypothesis
    return (
        len(stalled.problem.premises) > 1
        and any(not atom.affirmed or "Degree(" in atom.name for atom in ours.atoms)
        and _content(theirs) <= _content(ours)
        and not any(word.pos.startswith("PRP") for word in (*ours.words, *theirs.words))
        and not _may_lack_knowledge(ours, theirs)
    )


def _may_lack_knowledge(premises: Graph, hypothesis: Graph) -> bool:
    """Whether a condition and a fact each have a word of their own, as Japan and Tokyo."""
    facts, conditions = (_content(premises.side(affirmed)) for affirmed in (True, False))
    asked = _content(hypothesis)
    return bool(conditions - facts - asked and facts - conditions - asked)


def _content(graph: Graph) -> set[str]:
    """The nouns, verbs, modifiers and names."""
    words = {lemma for atom in graph.atoms for lemma, part in atom.lemmas if part != "p"}
    names = (atom for atom in graph.atoms if atom.is_head and not atom.lemmas)
    return words.union(*(atom.symbols for atom in names))
