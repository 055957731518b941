"""Answers and scores in the terminal."""

from collections.abc import Mapping, Sequence
from itertools import starmap

from denota.core.terminal import out, print_table, say
from denota.rte.answer import Answer
from denota.rte.evaluation import Difference, Scores, Share

_SHARE = ["", "share", "95% interval", "n"]


def show_answer(answer: Answer, steps: bool = False) -> None:
    say(answer.describe(steps, out.width if out.is_terminal else None))


def show_scores(scores: Scores) -> None:
    names = ("accuracy", "precision", "recall", "explained", "parsed")
    print_table(_SHARE, (_row(name, getattr(scores, name)) for name in names))
    say("")
    rows = ((gold, *row.values()) for gold, row in scores.confusion.items())
    print_table(["gold, answered", *scores.confusion], rows)
    say("")
    print_table(["decided by", "right", *_SHARE[2:]], starmap(_row, scores.accuracy_by.items()))


def _row(name: str, share: Share) -> tuple[str, str, str, int]:
    if not share.n:
        return name, "", "", 0
    return name, f"{share.value:.2%}", f"{share.low:.1%} to {share.high:.1%}", share.n


def show_comparison(engines: Mapping[str, Scores], differences: Sequence[Difference]) -> None:
    for name, scores in engines.items():
        say(f"{name}\n")
        show_scores(scores)
        say("")
    print_table(
        ["engine", "against", "points of accuracy", "95% interval", "gained", "lost", "p"],
        (
            (
                *(one.engine, one.against, f"{100 * one.value:+.2f}"),
                f"{100 * one.low:+.1f} to {100 * one.high:+.1f}",
                *(one.gained, one.lost, f"{one.p:.2g}"),
            )
            for one in differences
        ),
    )
