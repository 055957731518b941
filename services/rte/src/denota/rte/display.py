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


def show_answer(answer: Answer, steps: bool = False) -> None:
    """With `steps`, each node of a derivation comes with its formula."""
    say(f"{answer.label} ({_HOW[answer.decided_by]})")
    titles = [*(f"Premise {n + 1}" for n in range(len(answer.premises))), "Hypothesis"]
    for title, sentence in zip(titles, (*answer.premises, answer.hypothesis), strict=True):
        say(f"\n{title}: {sentence.text}")
        if sentence.derivation:
            lines = drawing(sentence.derivation)
            if steps or (out.is_terminal and max(map(len, lines)) + 2 > out.width):
                lines = list(_outline(sentence.derivation, steps))
            say("\n".join(f"  {line}".rstrip() for line in lines))
        if sentence.formula:
            say(f"  {sentence.formula}")
    if answer.axioms:
        say("\nAxioms used:")
    for axiom in answer.axioms:
        say(f"  {axiom.formula}   ({', '.join(filter(None, (axiom.source, axiom.relation)))})")
    if answer.unmatched:
        say("\nUnmatched in the hypothesis:")
    for part in answer.unmatched:
        reason = "not in the premises" if part.reason == "absent" else "said of something else"
        say(f"  {part.formula}   ({reason})")
    for note in answer.notes:
        say(f"\n{note}")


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
