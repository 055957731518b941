"""Why an installation of ccg2lambda does not work, going by what its programs print."""

import re

WITHOUT_COQ = "DENOTA_CCG2LAMBDA_PROVER=z3 needs no Coq."

_PYTHON_CAUSES = {
    r"no attribute 'clock'|No module named 'cgi'": (
        "Its prove.py needs Python 3.7 or older: set DENOTA_CCG2LAMBDA_PYTHON to one. "
        "With DENOTA_CCG2LAMBDA_PROVER=z3, prove.py is not used."
    ),
    r"argument: 'Loader'": "It needs PyYAML 5 or older.",
    r"No module named '(lxml|nltk|simplejson|yaml)'": (
        "DENOTA_CCG2LAMBDA_PYTHON must be an interpreter with lxml, nltk, simplejson and PyYAML."
    ),
    r"Resource \S*wordnet": "Its NLTK has no WordNet: run nltk.download('wordnet') there.",
    r"(Import|Attribute)Error: .*nltk|cannot import name 'string_types'": (
        "Its NLTK is likely too new: it was written for NLTK 3.0.5."
    ),
    r"yaml\.\w+\.\w+Error|couldn't load file|in load_semantic_rules": (
        "The file that DENOTA_CCG2LAMBDA_TEMPLATES names is not a list of ccg2lambda templates."
    ),
}

# It loads ccg2lambda's library, adds a hint as for an axiom, shows two goals, and tries a proof.
COQ_PROBE = """Require Export coqlib.
Check Entity.
Hint Resolve I.
Goal True /\\ True. split. Abort.
Theorem t1: {goal}. {tactics}.
"""


def python_cause(errors: str) -> str:
    """The likely cause of a script's traceback, or nothing."""
    return next((cause for sign, cause in _PYTHON_CAUSES.items() if re.search(sign, errors)), "")


def coq_causes(output: str) -> list[str]:
    """What ccg2lambda would misread in Coq's replies to `COQ_PROBE`, for `True` and `False`."""
    if not re.search(r"Entity\s+: Type", output):
        return ["Coq cannot load coqlib: run `coqc coqlib.v` in its folder, with this same Coq."]
    causes = []
    if "is defined" not in output:
        causes.append('This Coq does not print "is defined" after a proof, so none is noticed.')
    if "^^^^" in output:
        causes.append(
            "Its warnings and failed tactics are taken for bad axioms, which are dropped."
        )
    if "subgoal 2 is" not in output:
        causes.append('This Coq does not print "subgoal", so most missing axioms are not seen.')
    return causes
