"""Answers and scores in the terminal."""

from collections.abc import Iterator

from denota.core.terminal import out, print_table, say
from denota.rte.answer import Answer, DecidedBy
from denota.rte.ccg.derivation import Derivation
from denota.rte.evaluation import Scores
from denota.rte.problem import LABELS

_HOW: dict[DecidedBy, str] = {
    "proof": "by proof",
    "classifier": "by the classifier",
    "no_proof": "no proof of the hypothesis or of its negation was found",
    "timeout": "the prover timed out",
    "no_parse": "a sentence could not be parsed",
    "inconsistent_premises": "the premises contradict each other",
}
_RULES = {"fa": ">", "ba": "<", "fc": ">B", "bc": "<B", "bx": "<Bx", "tr": ">T", "coord": "&"}
_WHY = {
    "absent": "not in the premises",
    "arguments": "said of something else",
    "polarity": "affirmed on one side, and denied or a condition on the other",
}


def show_answer(answer: Answer, steps: bool = False) -> None:
    say(describe(answer, steps, out.width if out.is_terminal else None))


def describe(answer: Answer, steps: bool = False, width: int | None = None) -> str:
    """A derivation is drawn if it fits the width. With `steps`, it is listed with its formulas."""
    lines = [f"{answer.label} ({_HOW[answer.decided_by]})"]
    titles = [*(f"Premise {n + 1}" for n in range(len(answer.premises))), "Hypothesis"]
    for title, sentence in zip(titles, (*answer.premises, answer.hypothesis), strict=True):
        lines += ["", f"{title}: {sentence.text}"]
        if sentence.derivation:
            tree = drawing(sentence.derivation)
            if steps or (width and len(tree[0]) + 2 > width):
                tree = list(_outline(sentence.derivation, steps))
            lines += [f"  {line}".rstrip() for line in tree]
        if sentence.formula:
            lines.append(f"  {sentence.formula}")
    sections = {
        "Axioms used": [
            f"{axiom.formula}   ({', '.join(filter(None, (axiom.source, axiom.relation)))})"
            for axiom in answer.axioms
        ],
        "Unmatched in the hypothesis": [
            f"{part.formula}   ({_WHY[part.reason]})" for part in answer.unmatched
        ],
        "Notes": list(answer.notes),
    }
    for title, entries in sections.items():
        lines += ["", f"{title}:", *(f"  {entry}" for entry in entries)] if entries else []
    return "\n".join(lines)


def drawing(node: Derivation) -> list[str]:
    """Lines of one length: the words on top, and a rule under each constituent."""
    width = len(node.category)
    if node.token:
        width = max(width, len(node.token.word))
        return [node.token.word.center(width), node.category.center(width)]
    blocks = [drawing(child) for child in node.children]
    height = max(map(len, blocks))
    padded = [block + [" " * len(block[0])] * (height - len(block)) for block in blocks]
    lines = ["  ".join(row).center(width) for row in zip(*padded, strict=True)]
    width = len(lines[0])
    return [*lines, _RULES.get(node.rule, "").rjust(width, "-"), node.category.center(width)]


def _outline(node: Derivation, formulas: bool, depth: int = 0) -> Iterator[str]:
    label = f'"{node.token.word}"' if node.token else _RULES.get(node.rule, "")
    formula = f"   {node.formula}" if formulas and node.formula else ""
    yield f"{'  ' * depth}{node.category} {label}{formula}"
    for child in node.children:
        yield from _outline(child, formulas, depth + 1)


def show_scores(scores: Scores) -> None:
    shares = {name: getattr(scores, name) for name in ("accuracy", "precision", "recall", "parsed")}
    rows = [
        (name, f"{s.value:.2%}", f"{s.low:.1%} to {s.high:.1%}", s.n) if s.n else (name, "", "", 0)
        for name, s in shares.items()
    ]
    print_table(["", "share", "95% interval", "n"], rows)
    say("")
    print_table(["gold, answered", *LABELS], ((g, *scores.confusion[g].values()) for g in LABELS))
    say("\nDecided by: " + ", ".join(f"{way} {n:,}" for way, n in scores.decided_by.items()))
