"""Training a classifier on a user's labelled pairs."""

from collections.abc import Sequence
from pathlib import Path

from denota.core.errors import InputError
from denota.core.jobs.engine import Watcher
from denota.core.settings import Settings
from denota.core.store import Store
from denota.rte.classifier import features, stored, training
from denota.rte.classifier.nli import DEFAULT_READER, Reader
from denota.rte.classifier.stored import Classifier, StageName
from denota.rte.engines.choice import load_prover
from denota.rte.files.pairs import NOT_ENTAILMENT, read_pairs
from denota.rte.grounding.opening import open_pool
from denota.rte.logic.engine import Logic
from denota.rte.problem import Problem


def train_classifier(
    pairs: str | Path,
    name: str,
    *,
    engine: StageName = "grounded",
    pool: str | None = None,
    prover: str = "logic",
    nli_model: str | None = None,
    labels: str | Sequence[str] | None = None,
    replace: bool = False,
    watch: Watcher = lambda *_: None,
) -> tuple[Classifier, list[str]]:
    """Train and store a classifier. Also returns why some pairs were left out."""
    settings = Settings()
    stored.check_free(store := Store(settings.store), name, replace)
    if nli_model and engine != "hybrid":
        raise InputError("Only the hybrid engine has an NLI model.")
    photos = open_pool(pool, settings) if pool or engine == "grounded" else None
    problems, gold, left_out = [], [], []
    for pair in read_pairs(pairs, labels, scored=True):
        if pair.gold == NOT_ENTAILMENT:
            raise InputError(
                f"{Path(pairs).name} has two-way labels, and a classifier needs all three: "
                "entailment, contradiction and neutral."
            )
        if isinstance(pair.problem, Problem) and pair.gold:
            problems.append(pair.problem)
            gold.append(pair.gold)
        else:
            is_read = isinstance(pair.problem, Problem)
            left_out.append(f"{pair.id}: it has no label" if is_read else str(pair.problem))
    if not problems:
        raise InputError(
            f'{Path(pairs).name} needs a column "label": entailment, contradiction or neutral.'
        )
    answers = []
    for answer in load_prover(prover).answer_all(problems):
        answers.append(answer)
        watch("prove", len(answers), len(problems))
    training.check_enough(answers, gold, engine == "hybrid")
    neural = None
    if engine == "hybrid":
        watch("cross-encoder", 0, 0)
        reader = Reader.pinned(nli_model, settings) if nli_model else DEFAULT_READER
        neural = reader, reader.read(list(map(features.texts_of, answers)), settings).states
    watch("fit", 0, 0)
    classifier = training.train(name, answers, gold, Logic(), photos, neural)
    stored.save(store, classifier, replace)
    return classifier, left_out
