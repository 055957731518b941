"""Answers and scores in the terminal."""

from denota.core.terminal import out, print_table, say
from denota.rte.answer import Answer
from denota.rte.evaluation import Scores
from denota.rte.problem import LABELS


def show_answer(answer: Answer, steps: bool = False) -> None:
    say(answer.describe(steps, out.width if out.is_terminal else None))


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
