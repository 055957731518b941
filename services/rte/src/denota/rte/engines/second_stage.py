"""The `grounded` and `hybrid` engines, with their pools and models found."""

from collections.abc import Sequence
from dataclasses import dataclass

from denota.core.access import Access
from denota.core.errors import InputError
from denota.core.settings import Settings
from denota.core.store import Store
from denota.rte.answer import Answer
from denota.rte.classifier import stored
from denota.rte.classifier.engine import decide
from denota.rte.classifier.stored import Classifier
from denota.rte.grounding.opening import check_installed, open_pool
from denota.rte.grounding.pool import Pool


@dataclass(frozen=True)
class SecondStage:
    """It looks its pool and classifier up for each batch, so it sees when they are replaced."""

    engine: str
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
        """A prover's answers, with a verdict for those that have no proof."""
        return decide(answers, *self.parts(), self.settings)


def second_stage(
    engine: str,
    pool: str | None = None,
    classifier: str | None = None,
    access: Access | None = None,
) -> SecondStage:
    """Refuses at once if something is missing. `access` limits the models."""
    check_installed()
    stage = SecondStage(engine, pool, classifier, Settings(), access or Access())
    stage.parts()
    return stage
