"""The `grounded` and `hybrid` engines, with their pools and models found."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from denota.core.access import Access
from denota.core.errors import InputError
from denota.core.settings import Settings
from denota.core.store import Store
from denota.rte.answer import Answer
from denota.rte.classifier import stored
from denota.rte.classifier.engine import Decider
from denota.rte.grounding.denotation import MIN_PHOTOS
from denota.rte.grounding.opening import check_installed, open_pool
from denota.rte.logic.engine import Logic
from denota.rte.settings import EntailmentSettings

_logic = lru_cache(maxsize=2)(Logic)


@dataclass(frozen=True)
class SecondStage:
    """It looks its pool and classifier up for each batch, so it sees when they are replaced."""

    engine: str
    pool: str | None
    classifier: str | None
    settings: Settings
    access: Access
    logic: Logic

    def decider(self) -> Decider:
        own = stored.load(Store(self.settings.store), self.classifier) if self.classifier else None
        if self.engine == "grounded" and own is stored.shipped(stored.SICK):
            own = None  # Its default follows SICK already.
        classifier = own or stored.shipped(self.engine)
        if classifier.engine != self.engine:
            raise InputError(f'"{classifier.name}" is for the {classifier.engine} engine.')
        read = None
        if classifier.neural:
            self.access.model(classifier.neural.reader.model.partition("@")[0])
            read = partial(classifier.neural.reader.read, settings=self.settings)
        wanted = self.pool or classifier.photos
        pool = open_pool(self.pool, self.settings, self.access) if wanted else None
        can_judge = pool and pool.info.judge and pool.info.photos >= MIN_PHOTOS
        if self.engine == "grounded" and not (own or can_judge):
            classifier = stored.shipped(stored.BY_LIKENESS)
        classifier.check_photos(pool.setup if pool else None)
        return Decider(classifier, self.logic, pool, read)

    def decide(self, answers: Sequence[Answer]) -> list[Answer]:
        """A prover's answers, with bridges or a guess for those that have no proof."""
        return self.decider().decide(answers)


def second_stage(
    engine: str,
    pool: str | None = None,
    classifier: str | None = None,
    access: Access | None = None,
) -> SecondStage:
    """Refuses at once if something is missing. `access` limits the models."""
    check_installed()
    logic = _logic(EntailmentSettings())
    stage = SecondStage(engine, pool, classifier, Settings(), access or Access(), logic)
    stage.decider()
    return stage
