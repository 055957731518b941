"""A comparison of two phrases in the terminal."""

from denota.core.terminal import print_table, say
from denota.rte.grounding.similarity import Comparison, Scores


def summary(comparison: Comparison) -> str:
    """The verdict and the scores, on one line."""
    if not (scores := comparison.scores):
        return f"no verdict. {comparison.note}"
    if comparison.related is None:
        return f"no verdict: {_scores(scores)}. {comparison.note}"
    verdict = "related" if comparison.related else "not related"
    return f"{verdict} (threshold {comparison.threshold:.3f}): {_scores(scores)}"


def _scores(scores: Scores) -> str:
    named = ((name.replace("_", "-"), value) for name, value in scores if value is not None)
    return ", ".join(f"{name} {value:.3f}" for name, value in named)


def show(comparison: Comparison) -> None:
    say(summary(comparison))
    for mark, side in (("P", comparison.premise), ("H", comparison.hypothesis)):
        if side.photos:
            say(f'\n"{side.phrase}"')
        for number, photo in enumerate(side.photos, 1):
            details = (photo.key, photo.caption, photo.credit, photo.licence)
            say(f"  {mark}{number:<2}  {'  '.join(filter(None, details))}")
    if comparison.matrix:
        say("")
        columns = [f"H{number}" for number in range(1, len(comparison.matrix[0]) + 1)]
        rows = ([f"P{number}", *row] for number, row in enumerate(comparison.matrix, 1))
        print_table(["", *columns], rows)
