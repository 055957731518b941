"""A step's formula, given to the prover."""

from denota.rte import Problem
from denota.rte.bridges.formulas import implication
from denota.rte.bridges.stalled import Stalled
from denota.rte.bridges.wording import Phrase
from denota.rte.logic.engine import Logic


def test_a_step_may_bring_in_a_past_event_within_a_world_that_is_named_after_it():
    logic = Logic()
    answer = logic.answer(Problem.of("A man napped.", "A man danced in a dream."))
    stalled = Stalled.of(answer, logic)
    match = stalled.match(stalled.premises, stalled.hypothesis)
    given, wanted = (Phrase(side, tuple(side.atoms)) for side in (match.source, match.goal))
    formula = implication(match.keeping([match.goal.subject]), given, wanted)
    assert "Within(" in formula
    proof = stalled.assuming([formula])
    assert (proof.label, proof.decided_by) == ("entailment", "proof")
