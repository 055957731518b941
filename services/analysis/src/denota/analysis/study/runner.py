"""The analyses of a study, in the order of Wang et al."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property, partial
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from denota.analysis.composition.change import read_classes
from denota.analysis.composition.evaluation import compose
from denota.analysis.composition.options import CompositionResult
from denota.analysis.coverage import find_keys
from denota.analysis.geometry.result import RsaResult
from denota.analysis.judgements.scores import SimilarityResult, similarity
from denota.analysis.judgements.sets import Judgements, read_judgements
from denota.analysis.mapping.mapper import Profiles
from denota.analysis.mapping.options import Model
from denota.analysis.mapping.result import MappingResult
from denota.analysis.mapping.scores import score_mapping
from denota.analysis.norms import read_norms
from denota.analysis.progress import Progress
from denota.analysis.provenance import describe
from denota.analysis.report.findings import Findings, SpaceSummary
from denota.analysis.results import Result
from denota.analysis.study.files import StudyFiles
from denota.analysis.study.plan import Plan
from denota.analysis.study.spaces import Spaces
from denota.analysis.study.steps import Steps
from denota.core import Space
from denota.core.errors import InputError, LimitError
from denota.core.wording import some

_MODALITIES = ("text", "visual", "auditory")
_FUSED = ("text", "ridge", "mmskip")
_WORDS = (*_MODALITIES, "ridge", "mmskip")
_PHRASES = ("phrase-text", "phrase-photos")
_SUBSETS = ("concrete", "abstract")


class Task(NamedTuple):
    """One shard of a study. `needs` are the files that it reads beside the norms; `None` is all."""

    run: Callable[["Runner"], object]
    needs: tuple[str, ...] | None = ()


def stages_of(plan: Plan) -> dict[str, list[Task]]:
    """The work before the report. Other jobs get their turn between any two tasks."""
    fusion, given = list[Task](), [name for name in _MODALITIES if getattr(plan, name)]
    fused = ["text"] if plan.text else []
    if plan.text and plan.visual and "ridge" in plan.fusion.models:
        fusion.append(Task(Runner.ridge))
        fused.append("ridge")
    if plan.text and plan.visual and "mmskip" in plan.fusion.models and plan.text.trainable:
        fusion.append(Task(Runner.mmskip, plan.text.corpus + plan.text.captions))
        fused.append("mmskip")
    panels = {
        "own": given,
        "common": given if len(given) > 1 else [],
        "pictured": ["text", "visual"] if len(given) > 2 else [],
        "multimodal": fused if len(fused) > 1 else [],
        **dict.fromkeys(_SUBSETS, fused),
    }
    analyses = [Task(partial(Runner.rsa, panel=p, names=own)) for p, own in panels.items() if own]
    if plan.similarity.sets and fused:
        analyses.append(Task(Runner.similarity, plan.similarity.sets))
    for name in dict.fromkeys(given + fused):
        analyses += [Task(partial(Runner.mapping, name=name, model=m)) for m in plan.mapping.models]
    if plan.phrases:
        analyses.append(Task(Runner.composition, None))
    stages = {"extraction": [Task(Runner.extract, None)], "fusion": fusion, "analyses": analyses}
    return {name: tasks for name, tasks in stages.items() if tasks}


class Runner:
    """Does one task. What it makes or notes goes into `steps.done`."""

    def __init__(self, plan: Plan, steps: Steps, files: StudyFiles, progress: Progress) -> None:
        self.plan, self.steps, self.files, self.progress = plan, steps, files, progress
        self.spaces = Spaces(plan, steps, files)
        paths = [files.existing(file) for file in (plan.norms.file, plan.norms.domains) if file]
        self.norms, self.rated = read_norms(*paths, **dict(plan.choices)), [paths, plan.choices]
        self.mapped = self.norms.subset(*plan.mapping.subset)
        self.chance: dict[str, Any] = {"bootstrap": plan.bootstrap, "seed": plan.seed}

    @cached_property
    def _sets(self) -> list[Path]:
        return [file for place in self.plan.similarity.sets for file in self.files.under(place)]

    @cached_property
    def _classes(self) -> Mapping[str, str]:
        file = self.plan.phrases and self.plan.phrases.classes
        return read_classes(self.files.existing(file)) if file else {}

    def _judgements(self) -> list[Judgements]:
        general = self.plan.choices.model_dump(include={"decimal"})
        return [read_judgements(file, **general) for file in self._sets]

    def extract(self) -> None:
        """The small files are read first, so that a mistake shows before hours of training."""
        _ = self._judgements(), self._classes, self.spaces.regions
        for media in filter(None, (self.plan.visual, self.plan.auditory)):
            if media.source:
                self.files.existing(media.source)
        self.spaces.extract()

    @contextmanager
    def _if_possible(self, what: str) -> Iterator[None]:
        """One analysis with too few words should not cost the rest of the report."""
        try:
            yield
        except LimitError:
            raise
        except InputError as error:
            self.steps.done.notes.append(f"{what} was left out. {error}")

    def ridge(self) -> None:
        with self._if_possible("Ridge"):
            self.spaces.ridge()

    def mmskip(self) -> None:
        with self._if_possible("MMskip"):
            self.spaces.mmskip(self.progress)

    def _among(self, *names: str) -> dict[str, Space]:
        return {name: self.steps.space(name) for name in names if self.steps.has(name)}

    def _measure(
        self,
        step: str,
        what: str,
        spaces: dict[str, Space],
        inputs: Any,
        make: Callable[[], Result],
    ) -> None:
        if spaces:
            with self._if_possible(what):
                self.steps.measure(step, [spaces, describe(spaces), inputs], make)

    def rsa(self, panel: str, names: list[str]) -> None:
        from denota.analysis.geometry.analysis import rsa

        labelled = {cell.lower() for cells in self.norms.labels.values() for cell in cells}
        if panel in _SUBSETS and not labelled.issuperset(_SUBSETS):
            return
        if len(spaces := self._among(*names)) < 2 and panel == "multimodal":
            return
        compare = panel != "own" and len(spaces) > 1 and self.plan.bootstrap > 1
        options = self.plan.rsa.model_dump() | self.chance
        options |= {"common": panel != "own", "compare": compare}
        norms = self.norms.subset(panel) if panel in _SUBSETS else self.norms
        threads = self.steps.context.settings.threads
        make = partial(rsa, spaces, norms, threads=threads, progress=self.progress, **options)
        what = f"RSA of {', '.join(spaces)} on the {panel} words"
        self._measure(f"rsa-{panel}", what, spaces, [self.rated, self.norms.name, options], make)

    def similarity(self) -> None:
        spaces, options = self._among(*_FUSED), {"common": True, **self.chance}
        inputs = [self._sets, [file.name for file in self._sets], self.plan.choices, options]
        make = partial(similarity, spaces, self._judgements(), progress=self.progress, **options)
        self._measure("similarity", "Similarity", spaces, inputs, make)

    def mapping(self, name: str, model: Model) -> None:
        spaces, plan = self._among(name), self.plan.mapping
        options = {"model": model, "folds": plan.folds, **self.chance}
        make = partial(score_mapping, spaces, self.mapped, progress=self.progress, **options)
        inputs = [self.rated, self.norms.name, plan.subset, options]
        self._measure(f"mapping-{name}-{model}", f"The mapping of {name}", spaces, inputs, make)

    def composition(self) -> None:
        plan = self.plan.phrases
        assert plan
        spaces, regions = self._among(*_PHRASES), self.spaces.regions
        text, photos = map(spaces.get, _PHRASES)
        options = plan.model_dump(include={"models", "separate", "leak", "min_photos", "examples"})
        options |= self.chance | {"dims": text.dims if text else 300}
        given: dict[str, Any] = {"text": text, "photos": photos, "norms": self.mapped}
        make = partial(compose, regions, classes=self._classes, progress=self.progress, **given)
        inputs = [regions, self.rated, self.plan.mapping.subset, self._classes, options]
        with self._if_possible("Composition"):
            self.steps.measure(
                "composition", [spaces, describe(spaces), inputs], lambda: make(**options).result
            )

    def findings(self) -> Findings:
        steps, spaces = self.steps, self._among(*_WORDS, *_PHRASES)
        if not (panels := steps.results("rsa-", RsaResult)):
            raise InputError(" ".join(steps.before.notes))
        notes = [*self.norms.notes, *steps.before.notes]
        for name, space in spaces.items():
            if failed := space.record.get("failed"):
                notes.append(f"{failed:,} items of {name} could not be read. Its job lists them.")
        return Findings(
            title=self.plan.title,
            version=version("denota"),
            settings=self.plan.model_dump(mode="json", exclude_unset=True) | self.chance,
            origins=describe(spaces),
            records={name: space.record for name, space in spaces.items()},
            notes=list(dict.fromkeys(notes)),
            spaces=[self._summary(name, space) for name, space in spaces.items()],
            ratings=self._ratings(),
            rsa=panels,
            similarity=steps.results("similarity", SimilarityResult).get(""),
            mappings=list(steps.results("mapping-", MappingResult).values()),
            composition=steps.results("composition", CompositionResult).get(""),
        )

    def _summary(self, name: str, space: Space) -> SpaceSummary:
        found = find_keys(space.keys, self.norms.words)
        return SpaceSummary(
            space=name,
            stored_as=space.name,
            model=str(space.record.get("model", "imported")),
            keys=len(space),
            dims=space.dims,
            rated=sum(word in found for word in self.norms.words),
        )

    def _ratings(self) -> Profiles:
        norms, wanted = self.norms, self.plan.norms.examples or self.norms.words[:2]
        found = find_keys(norms.words, wanted)
        words, absent = list(dict.fromkeys(found.values())), [w for w in wanted if w not in found]
        values = norms.ratings[[norms.words.index(word) for word in words]]
        domains = [norms.domain_of(attribute) for attribute in norms.attributes]
        notes = [f"Not rated: {some(absent)}."] if absent else []
        return Profiles.of(words, values, norms.attributes, domains, notes)
