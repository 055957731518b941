"""A study's methods, from those of its analyses."""

from collections.abc import Mapping, Sequence

from denota.analysis.geometry.result import RsaResult
from denota.analysis.inference import CORRECTIONS
from denota.analysis.mapping.result import MappingResult
from denota.analysis.provenance import listed, paragraph
from denota.analysis.report.exhibits import RSA_PANELS
from denota.analysis.report.findings import Findings


def study_methods(findings: Findings) -> list[str]:
    """A paragraph on the spaces, and one on each kind of analysis."""
    paragraphs = [findings.origins, _rsa(findings.rsa), *_mappings(findings.mappings)]
    paragraphs += [r.procedure for r in (findings.similarity, findings.composition) if r]
    return [*paragraphs, paragraph(seed=findings.settings["seed"])]


def _rsa(panels: Mapping[str, RsaResult]) -> str:
    (_, first), *others = panels.items()
    sentences = [first.procedure]
    if others:
        sets = (f"{RSA_PANELS[n].lower()} ({max(r.n for r in o.results):,})" for n, o in others)
        sentences.append(f"It was repeated on {listed(sets)}.")
    if any(result.comparisons for _, result in others):
        sentences.append(
            "There, differences between spaces had paired two-sided t tests, corrected within each "
            f"set of words by {CORRECTIONS[first.options.correction]}."
        )
    return " ".join(sentences)


def _mappings(results: Sequence[MappingResult]) -> list[str]:
    by_model: dict[str, list[MappingResult]] = {}
    for result in results:
        by_model.setdefault(result.options.model, []).append(result)
    paragraphs = []
    for first, *others in by_model.values():
        text = f'The space "{first.results[0].space}" was mapped. {first.procedure}'
        rest = [f'"{row.space}" ({row.n:,} items)' for row in (one.results[0] for one in others)]
        paragraphs.append(text + (f" It was repeated for {listed(rest)}." if rest else ""))
    return paragraphs
