"""What logic can tell of a pair that it cannot prove, where the cross-encoder is known to err.

The network learnt that a narrower phrase entails a broader one. It goes on saying so under
negation and in conditions, where the reverse holds, and it reads past quantifiers.
"""

from collections.abc import Sequence

from denota.rte.bridges.graph import Graph
from denota.rte.bridges.judges import Odds
from denota.rte.bridges.stalled import Stalled
from denota.rte.classifier.edits import Edit, only_edit
from denota.rte.problem import Label

DENIES_LESS = "the hypothesis denies a part of what the premise denies"
DENIES_MORE = "the hypothesis denies what the premise does not"
BROADER = "the premise names a kind of what the hypothesis names"
NARROWER = "the hypothesis names a kind of what the premise names"
OTHER_CLASS = "the two sentences take a share of different classes"
CONVERSE = "only the converse is provable"
UNLICENSED = "no word is new, but the quantifiers or comparisons allow no proof"
FINDINGS: dict[str, Label] = {
    DENIES_LESS: "entailment",
    DENIES_MORE: "neutral",
    BROADER: "entailment",
    NARROWER: "neutral",
    OTHER_CLASS: "neutral",
    CONVERSE: "neutral",
    UNLICENSED: "neutral",
}
"""Each with the label that it speaks for."""


def findings(
    problems: Sequence[Stalled | None], guesses: Sequence[Label], odds: Odds
) -> list[str | None]:
    """For each problem, the finding that counts for more than the network's guess, if any."""
    edits = [only_edit(one.premises, one.hypothesis) if one else None for one in problems]
    asked = [edit.reversed for edit in edits if edit and _needs_the_network(edit)]
    replies = zip(asked, odds(asked), strict=True) if asked else ()
    narrowed = {pair for pair, reply in replies if reply["entailment"] > 0.5}
    return [
        (edit and _of_edit(edit, guess, edit.reversed in narrowed))
        or (_of_proofs(stalled, edit) if stalled and guess != "neutral" else None)
        for stalled, guess, edit in zip(problems, guesses, edits, strict=True)
    ]


def _needs_the_network(edit: Edit) -> bool:
    return edit.kinship == "hyponym" if edit.affirmed else edit.kinship is None


def _of_edit(edit: Edit, guess: Label, is_narrower: bool) -> str | None:
    """`is_narrower` says whether the network has the hypothesis's phrase entail the premise's."""
    if not edit.affirmed:
        follows = is_narrower or edit.kinship in ("hyponym", "synonym")
        return DENIES_LESS if follows else DENIES_MORE
    if edit.is_counted:
        return OTHER_CLASS if guess == "entailment" else None
    # In one of WordNet's senses a boy is a man, so WordNet alone overrules no contradiction.
    if edit.kinship == "hyponym" and guess != "neutral":
        return NARROWER if guess == "entailment" or is_narrower else None
    return BROADER if edit.kinship == "hypernym" and guess == "neutral" else None


def _of_proofs(stalled: Stalled, edit: Edit | None) -> str | None:
    if edit and edit.kinship == "synonym":  # The prover may trust a word's sense one way only.
        return None
    if stalled.converse_is_provable:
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
