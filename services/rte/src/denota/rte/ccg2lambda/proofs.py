"""What ccg2lambda's `<proof>` element says, in the terms of an answer."""

import re
from typing import Any
from xml.etree.ElementTree import Element

from denota.rte.answer import Axiom, Unmatched

_LABELS = {"yes": "entailment", "no": "contradiction"}
_AXIOM = re.compile(r"^Axiom ax_([a-z]+)_\S+ : forall x, _(\S+) x -> _(\S+) x( -> False)?\.$", re.M)
_GOAL = re.compile(r"_\w+|\b(?!True|False)[A-Z]\w+")
_BRACKETED = re.compile(r"\([^()]*\)")


def read_proof(proof: Element) -> dict[str, Any]:
    """The fields of an answer that it settles. Without them, the answer is `no_proof`."""
    if proof.get("status") == "timedout":
        return {"decided_by": "timeout"}
    if proof.get("status") != "success":
        return {"notes": ("ccg2lambda raised an error on this problem, so it tried no proof.",)}
    result = proof.get("inference_result", "")
    if result in _LABELS:
        script = proof.findtext(f".//theorem[@inference_result='{result}']/coq_script", "")
        axioms = tuple(_axiom(*found) for found in sorted(_AXIOM.findall(script)))
        notes = ("Coq was given these axioms, and may not have needed them all.",) if axioms else ()
        return {"label": _LABELS[result], "decided_by": "proof", "axioms": axioms, "notes": notes}
    log = proof.find(".//theorem[@is_negated='False']/failure_log")
    if log is None or not len(log) or log.get("type_error") == "yes":
        return {"notes": ("Coq left no goal to show: the formulas are likely ill-typed.",)}
    premises = " ".join(premise.text or "" for premise in proof.iterfind(".//premises/premise"))
    goals = dict.fromkeys(goal.get("line", "") for goal in log.iter("subgoal"))
    return {"unmatched": tuple(filter(None, (_unmatched(goal, premises) for goal in goals)))}


def _axiom(relation: str, source: str, target: str, excludes: str) -> Axiom:
    sign = "-" if excludes else ""
    formula = f"all x.(_{source}(x) -> {sign}_{target}(x))"
    return Axiom(formula=formula, source="ccg2lambda", relation=relation, words=(source, target))


def _unmatched(goal: str, premises: str) -> Unmatched | None:
    """A goal is in Coq's notation: `_dog (Subj x)`, `_in x y` or `Acc x = y`."""
    if not (match := _GOAL.search(goal)):
        return None
    symbol = match[0]
    atom = match.start() == 0 and len(_BRACKETED.sub("x", goal).split()) == 2
    link = match.start() == 0 and not atom
    return Unmatched(
        formula=goal,
        predicate=re.sub(r"_[ev]\d$", "", symbol).removeprefix("_"),
        kind="role" if link or not symbol.startswith("_") else "content",
        reason="arguments" if re.search(rf"\b{symbol}\b", premises) else "absent",
    )
