"""Reading sets of judged pairs, such as MEN and SimLex-999."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np

from denota.analysis.arrays import Floats
from denota.analysis.missing import read_ratings
from denota.core.errors import InputError
from denota.core.tables import Choices, Table, parse_table
from denota.core.tables.frames import TableSource, contents_of
from denota.core.tables.totals import drop_summaries
from denota.core.wording import some

_SIDES = (("word1", "word2"), ("phrase1", "phrase2"))
_SCORES = ("score", "similarity", "rating", "simlex999", "human (mean)", "relatedness")
_MEANS = ("mean", "average")


@dataclass(frozen=True, eq=False)
class Judgements:
    """A pair may have several rows, one for each rater."""

    name: str
    pairs: Sequence[tuple[str, str]]
    scores: Floats
    notes: Sequence[str] = ()


def read_judgements(source: TableSource, **choices: Any) -> Judgements:
    """Two words or phrases and a score a row, parted by tabs, commas, spaces or `|||`.

    The keywords are the fields of `Choices`, which settle an ambiguous table.
    """
    data, name = contents_of(source)
    table = parse_table(data, name, sum(_SIDES, ()), header=None, choices=Choices.of(choices))
    first, second, score = map(table.position, _columns(table))
    drop_summaries(table, [first, second])
    pairs = [(row.filled(first), row.filled(second)) for row in table]
    scores = read_ratings(table, [score])[:, 0]
    scored = np.isfinite(scores)
    if not scored.any():
        raise InputError(f"{name} has no scores.")
    if unscored := ["/".join(pair) for pair in compress(pairs, ~scored)]:
        table.notes.append(f"{name}: left out, as they have no score: {some(unscored)}.")
    return Judgements(Path(name).stem, list(compress(pairs, scored)), scores[scored], table.notes)


def _columns(table: Table) -> tuple[str | int, str | int, int]:
    """Those of the pair, and that of the score. `|||` leaves empty ones between them."""
    filled = [p for p in range(len(table.columns)) if any(row[p] for row in table)]
    texts = [position for position in filled if table.is_text(position)]
    if len(texts) < 2:
        raise InputError(f"{table.name} should have two words or phrases and a score in each row.")
    numbers = [position for position in filled if position not in texts and position > texts[1]]
    if not (named := table.first_of(*_SCORES, *_MEANS)) and len(numbers) != 1:
        raise InputError(f'{table.name} needs one column of scores, or one named "score".')
    score = table.position(named or numbers[0])
    for sides in _SIDES:
        if all(side in table for side in sides):
            return *sides, score
    if sum(position < score for position in texts) > 2:
        raise InputError(
            f'{table.name} has more than two columns of text. Name the pair "word1" and "word2".'
        )
    return texts[0], texts[1], score
