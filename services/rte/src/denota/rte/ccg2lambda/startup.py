"""The proofs that an installation must find before it is trusted.

ccg2lambda answers "unknown" when anything goes wrong, so a broken one looks like a cautious one.
"""

import re
from collections.abc import Callable, Iterable, Sequence

from denota.core.errors import UnavailableError
from denota.rte.answer import Answer
from denota.rte.ccg2lambda.causes import COQ_PROBE, WITHOUT_COQ, coq_causes
from denota.rte.ccg2lambda.installation import Installation, output_of
from denota.rte.problem import Label, Problem

_PREMISES = ("A small dog barks.",)
_NEEDS_AXIOM = "an entailment that needs an axiom"
_KNOWN: dict[str, tuple[Problem, Label]] = {
    "an entailment": (Problem(_PREMISES, "A dog barks."), "entailment"),
    "a contradiction": (Problem(_PREMISES, "No dog barks."), "contradiction"),
    # Two axioms, because newer Coqs hide every open goal but the first from ccg2lambda.
    _NEEDS_AXIOM: (Problem(_PREMISES, "A little animal barks."), "entailment"),
    "a pair with no proof": (Problem(_PREMISES, "A dog sleeps."), "neutral"),
}


def check(
    installation: Installation, answer_all: Callable[[Sequence[Problem]], Iterable[Answer]]
) -> None:
    """Refuse, with the likely cause, unless every known problem gets its known answer."""
    settings = installation.settings
    if installation.read(settings.templates) is None:
        raise UnavailableError(
            f"DENOTA_CCG2LAMBDA_TEMPLATES: ccg2lambda has no file {settings.templates}. "
            "Give an absolute path, or one from its folder."
        )
    known = dict(_KNOWN)
    if settings.prover == "coq":
        version = _coq_version(installation)
        if settings.abduction == "no":
            del known[_NEEDS_AXIOM]
    answers = answer_all([problem for problem, _ in known.values()])
    wrong = {
        name: answer
        for (name, (_, label)), answer in zip(known.items(), answers, strict=True)
        if answer.label != label
    }
    if not wrong:
        return
    outcomes = {answer.decided_by for answer in wrong.values()}
    message = [f"ccg2lambda failed its start-up check: it missed {', '.join(wrong)}."]
    if "no_parse" in outcomes:
        message.append(f"Its parser or {settings.templates} gives no formula for plain English.")
    elif "timeout" in outcomes:
        message.append("It ran out of time, so the machine is likely overloaded.")
    elif settings.prover == "coq":
        message += [f"It runs Coq {version}.", *_causes(installation, list(wrong))]
        message += ["docs/ccg2lambda.md gives a set-up that works.", WITHOUT_COQ]
    else:
        message.append(f"The formulas of {settings.templates} likely do not suit our prover.")
    raise UnavailableError(" ".join(message))


def _coq_version(installation: Installation) -> str:
    try:
        output = output_of(installation.run(["coqtop", "-v"]), "Coq")
    except UnavailableError as error:
        raise UnavailableError(
            f"{error} Set DENOTA_CCG2LAMBDA_COQ to the folder of a working coqtop. {WITHOUT_COQ}"
        ) from None
    match = re.search(r"version (\S+)", output.decode(errors="replace"))
    return match[1] if match else "of an unknown version"


def _causes(installation: Installation, missed: list[str]) -> list[str]:
    tactics = (installation.read("tactics_coq.txt") or b"nltac. Qed").decode(errors="replace")
    scripts = [COQ_PROBE.format(goal=goal, tactics=tactics.strip()) for goal in ("True", "False")]
    runs = [installation.run(["coqtop"], script.encode()) for script in scripts]
    replies = b"".join(run.stdout + run.stderr for run in runs).decode(errors="replace")
    if causes := coq_causes(replies):
        return causes
    if missed == [_NEEDS_AXIOM]:
        return ["Its NLTK likely has no WordNet: run nltk.download('wordnet') there."]
    return ["Its NLTK is likely too new, or its tactics do not suit its templates."]
