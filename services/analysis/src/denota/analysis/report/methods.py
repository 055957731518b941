"""A study's methods, from those of its analyses."""

import re

from denota.analysis.provenance import paragraph
from denota.analysis.report.exhibits import RSA_PANELS
from denota.analysis.report.findings import Findings
from denota.analysis.results import Result

_SENTENCE_END = re.compile(r"(?<=\.) (?=[A-Z\d])")
_SAID_ONCE = ("The vectors of ", "The analysis was run ")


def study_methods(findings: Findings) -> list[str]:
    """A paragraph on the spaces, and one on each kind of analysis, none repeating a sentence."""
    sections: list[list[tuple[str, Result | None]]] = [
        [(RSA_PANELS[name], result) for name, result in findings.rsa.items()],
        [("", findings.similarity)],
        [(result.results[0].space, result) for result in findings.mappings],
        [("", findings.composition)],
    ]
    said, paragraphs = set(_SENTENCE_END.split(findings.origins)), [findings.origins]
    for section in sections:
        parts, repeated = [], set[str]()
        for label, result in section:
            sentences = _SENTENCE_END.split(result.methods) if result else []
            new = [
                s for s in sentences if s not in said | repeated and not s.startswith(_SAID_ONCE)
            ]
            if new:
                parts += [f"({label})", *new] if len(section) > 1 else new
            repeated.update(new)
        paragraphs.append(" ".join(parts))
    return [*filter(None, paragraphs), paragraph(seed=findings.settings["seed"])]
