"""The analyses of a study, in the order of Wang et al."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version
from typing import Any

from denota.analysis.composition.change import read_classes
from denota.analysis.composition.evaluation import compose
from denota.analysis.composition.options import CompositionResult
from denota.analysis.coverage import find_keys
from denota.analysis.geometry.analysis import rsa
from denota.analysis.geometry.options import RsaResult
from denota.analysis.judgements.scores import SimilarityResult, similarity
from denota.analysis.judgements.sets import read_judgements
from denota.analysis.mapping.mapper import Profiles
from denota.analysis.mapping.scores import MappingResult, score_mapping
from denota.analysis.norms import read_norms
from denota.analysis.progress import Progress, share
from denota.analysis.report.findings import Findings, SpaceSummary
from denota.analysis.study.plan import PhrasesPlan, Plan
from denota.analysis.study.spaces import Spaces
from denota.analysis.study.steps import Steps
from denota.core import Space
from denota.core.errors import InputError, LimitError
from denota.core.wording import some

_MODALITIES = ("text", "visual", "auditory")
_FUSED = ("text", "ridge", "mmskip")
_PHASES = ("text", "media", "fusion", "rsa", "mapping", "phrases", "composition")


class Runner:
    """The small files are read first, so that a mistake in one shows before hours of training."""

    def __init__(self, plan: Plan, steps: Steps, progress: Progress) -> None:
        self.plan, self.steps, self.extraction = plan, steps, Spaces(plan, steps)
        self.progress = {name: share(progress, n, len(_PHASES)) for n, name in enumerate(_PHASES)}
        existing, phrases = self.extraction.existing, plan.phrases
        self.norms_files = [
            existing(file) for file in (plan.norms.file, plan.norms.domains) if file
        ]
        self.norms = read_norms(*self.norms_files)
        self.mapped = self.norms.subset(*plan.mapping.subset)
        self.sets = [
            file for s in plan.similarity.sets for file in steps.context.files(str(existing(s)))
        ]
        self.judgements = [read_judgements(file) for file in self.sets]
        self.regions = self.extraction.regions(phrases) if phrases else []
        self.classes = (
            read_classes(existing(phrases.classes)) if phrases and phrases.classes else {}
        )
        for media in filter(None, (plan.visual, plan.auditory)):
            if media.source:
                existing(media.source)
        self.notes = list(self.norms.notes)
        self.spaces: dict[str, Space] = {}
        self.chance = {"bootstrap": plan.bootstrap, "seed": plan.seed}

    @contextmanager
    def _if_possible(self, what: str) -> Iterator[None]:
        """One analysis with too few words should not cost the rest of the report."""
        try:
            yield
        except LimitError:
            raise
        except InputError as error:
            self.notes.append(f"{what} was left out. {error}")

    def findings(self) -> Findings:
        self._make_spaces()
        rsa, similarity, mappings = self._rsa(), self._similarity(), self._mappings()
        composition = self._composition(self.plan.phrases) if self.plan.phrases else None
        for name, space in self.spaces.items():
            if failed := space.record.get("failed"):
                self.notes.append(
                    f"{failed:,} items of {name} could not be read. Its job lists them."
                )
        return Findings(
            title=self.plan.title,
            version=version("denota"),
            settings=self.plan.model_dump(mode="json", exclude_none=True),
            records={name: space.record for name, space in self.spaces.items()},
            notes=list(dict.fromkeys(self.notes)),
            spaces=[self._summary(name, space) for name, space in self.spaces.items()],
            ratings=self._ratings(),
            rsa=rsa,
            similarity=similarity,
            mappings=mappings,
            composition=composition,
        )

    def _make_spaces(self) -> None:
        plan, spaces, extraction = self.plan, self.spaces, self.extraction
        if plan.text:
            spaces["text"] = extraction.text()
        self.progress["media"](0)
        for name, media in (("visual", plan.visual), ("auditory", plan.auditory)):
            if media:
                spaces[name] = extraction.concepts(name, media)
        if plan.text and plan.visual:
            if "ridge" in plan.fusion.models:
                with self._if_possible("Ridge"):
                    spaces["ridge"] = extraction.ridge(spaces["text"], spaces["visual"])
            if "mmskip" in plan.fusion.models and plan.text.trainable:
                with self._if_possible("MMskip"):
                    spaces["mmskip"] = extraction.mmskip(spaces["visual"], self.progress["fusion"])

    def _among(self, *names: str) -> dict[str, Space]:
        return {name: self.spaces[name] for name in names if name in self.spaces}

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

    def _rsa(self) -> dict[str, RsaResult]:
        modalities, fused = self._among(*_MODALITIES), self._among(*_FUSED)
        panels = {"own": modalities}
        if len(modalities) > 1:
            panels["common"] = modalities
        if len(modalities) > 2:
            panels["pictured"] = self._among("text", "visual")
        if len(fused) > 1:
            panels["multimodal"] = fused
        subsets = ("concrete", "abstract")
        labelled = {cell.lower() for cells in self.norms.labels.values() for cell in cells}
        if fused and labelled.issuperset(subsets):
            panels |= dict.fromkeys(subsets, fused)
        results = {}
        for number, (name, spaces) in enumerate(panels.items()):
            compare = name != "own" and len(spaces) > 1 and self.plan.bootstrap > 1
            options: dict[str, Any] = (
                self.plan.rsa.model_dump()
                | self.chance
                | {"common": name != "own", "compare": compare}
            )
            measure: Callable[[], RsaResult] = partial(
                rsa,
                spaces,
                self.norms.subset(name) if name in subsets else self.norms,
                threads=self.steps.context.settings.threads,
                progress=share(self.progress["rsa"], number, len(panels)),
                **options,
            )
            with self._if_possible(f"RSA of {', '.join(spaces)} on the {name} words"):
                results[name] = self.steps.result(
                    f"rsa-{name}", RsaResult, [spaces, self.norms_files, options], measure
                )
        if not results:
            raise InputError(" ".join(self.notes[len(self.norms.notes) :]))
        return results

    def _similarity(self) -> SimilarityResult | None:
        if self.sets and (spaces := self._among(*_FUSED)):
            options: dict[str, Any] = {"common": True, **self.chance}
            inputs = [spaces, self.sets, [file.name for file in self.sets], options]
            with self._if_possible("Similarity"):
                measure = partial(similarity, spaces, self.judgements, **options)
                return self.steps.result("similarity", SimilarityResult, inputs, measure)
        return None

    def _mappings(self) -> list[MappingResult]:
        results, plan = [], self.plan.mapping
        for number, (name, stored) in enumerate(self.spaces.items()):
            space = Space(name, stored.keys, stored.vectors)
            progress = share(self.progress["mapping"], number, len(self.spaces))
            for model in plan.models:
                options = {"model": model, "folds": plan.folds, **self.chance}
                measure = partial(score_mapping, space, self.mapped, progress=progress, **options)
                inputs = [space, self.norms_files, plan.subset, options]
                with self._if_possible(f"The mapping of {name}"):
                    results.append(
                        self.steps.result(f"mapping-{name}-{model}", MappingResult, inputs, measure)
                    )
        return results

    def _composition(self, plan: PhrasesPlan) -> CompositionResult | None:
        self.progress["phrases"](0)
        text = self.extraction.phrase_text(plan, self.regions)
        photos = self.extraction.phrase_photos(plan, self.regions)
        self.spaces |= {n: s for n, s in (("phrase-text", text), ("phrase-photos", photos)) if s}
        options = plan.model_dump(include={"models", "separate", "leak", "min_photos", "examples"})
        options |= self.chance | {"dims": text.dims if text else 300}

        def measure() -> CompositionResult:
            given: dict[str, Any] = {
                "text": text,
                "photos": photos,
                "norms": self.mapped,
                "classes": self.classes,
            }
            return compose(
                self.regions, progress=self.progress["composition"], **given, **options
            ).result

        norms = [self.norms_files, self.plan.mapping.subset, self.classes]
        with self._if_possible("Composition"):
            inputs = [self.regions, text, photos, norms, options]
            return self.steps.result("composition", CompositionResult, inputs, measure)
        return None
