"""The `grounded` and `hybrid` engines, with their pools and models found."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from denota.core.access import Access
from denota.core.errors import InputError
from denota.core.jobs.engine import Watcher
from denota.core.settings import Settings
from denota.core.store import Store
from denota.gateway.grounding.sources import check_installed, open_pool
from denota.rte.answer import Answer
from denota.rte.classifier import features, stored, training
from denota.rte.classifier.engine import decide
from denota.rte.classifier.nli import DEFAULT_READER, Reader
from denota.rte.classifier.stored import Classifier, StageName
from denota.rte.engines import load_prover
from denota.rte.grounding.pool import Pool
from denota.rte.pairs import read_pairs
from denota.rte.problem import Problem


@dataclass(frozen=True)
class Stage:
    """It looks its pool and classifier up for each batch, so it sees when they are replaced."""

    engine: StageName
    pool: str | None
    classifier: str | None
    settings: Settings
    access: Access

    def parts(self) -> tuple[Classifier, Pool | None]:
        if self.classifier:
            classifier = stored.load(Store(self.settings.store), self.classifier)
        else:
            classifier = stored.shipped(self.engine, bool(self.pool))
        if classifier.engine != self.engine:
            raise InputError(f'"{classifier.name}" is for the {classifier.engine} engine.')
        if classifier.neural:
            self.access.model(classifier.neural.reader.model.partition("@")[0])
        wanted = self.pool or classifier.photos
        pool = open_pool(self.pool, self.settings, self.access) if wanted else None
        classifier.check_photos(pool.setup if pool else None)
        return classifier, pool

    def decide(self, answers: Sequence[Answer]) -> list[Answer]:
        return decide(answers, *self.parts(), self.settings)


def second_stage(
    engine: StageName,
    pool: str | None = None,
    classifier: str | None = None,
    access: Access | None = None,
) -> Stage:
    """Refuses at once if something is missing. `access` limits the models."""
    check_installed()
    stage = Stage(engine, pool, classifier, Settings(), access or Access())
    stage.parts()
    return stage


def train_classifier(
    pairs: str | Path,
    name: str,
    *,
    engine: StageName = "grounded",
    pool: str | None = None,
    prover: str = "logic",
    nli_model: str | None = None,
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
    for pair in read_pairs(pairs):
        if isinstance(pair.problem, Problem) and pair.gold:
            problems.append(pair.problem)
            gold.append(pair.gold)
        else:
            left_out.append(str(pair.problem) if pair.gold else f"{pair.id}: it has no label")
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
        neural = reader, reader.states(list(map(features.texts_of, answers)), settings)
    watch("fit", 0, 0)
    classifier = training.train(name, answers, gold, photos, neural)
    stored.save(store, classifier, replace)
    return classifier, left_out
