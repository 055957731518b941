"""A study's spaces, from its corpus, photos and sounds."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, partial
from pathlib import Path

from denota.analysis.composition.phrases import (
    MANIFEST_COLUMNS,
    Region,
    read_phrases,
    read_visual_genome,
)
from denota.analysis.fusion.linear import ridge_fusion
from denota.analysis.fusion.options import MarginOptions
from denota.analysis.progress import Progress
from denota.analysis.study.files import StudyFiles
from denota.analysis.study.plan import MediaPlan, PhrasesPlan, Plan
from denota.analysis.study.steps import Steps, stamps
from denota.core import read_table
from denota.core.corpus import SkipGram
from denota.core.errors import InputError
from denota.core.store import Json
from denota.core.tables import is_table, table_bytes
from denota.core.tables.media import PATH, box_columns, read_box
from denota.embedder import EmbedRequest, TrainWordsRequest

_CAPTION = ("caption", "text", "sentence")


class Spaces:
    def __init__(self, plan: Plan, steps: Steps, files: StudyFiles) -> None:
        self.plan, self.steps, self.files, self.context = plan, steps, files, files.context

    def extract(self) -> None:
        """Ask for every space that the embedder makes. Its workers take them up together."""
        plan = self.plan
        if plan.text and plan.text.space:
            self.steps.adopt("text", plan.text.space, self.context)
        elif plan.text:
            self._train("text", self._skip_gram)
        for step, media in (("visual", plan.visual), ("auditory", plan.auditory)):
            if media:
                self._concepts(step, media)
        if plan.phrases:
            self._phrase_text(plan.phrases)
            self._phrase_photos(plan.phrases)

    def _table(self, name: str, columns: list[str], rows: Iterable[Sequence[object]]) -> Path:
        """A table for the embedder to read."""
        return self.files.write(f"{name}.csv", table_bytes(columns, rows))

    @cached_property
    def corpus(self) -> list[Path]:
        if not (text := self.plan.text):
            return []
        files = [file for source in text.corpus for file in self.files.under(source)]
        for source in text.captions:
            table = read_table(self.files.existing(source), _CAPTION)
            column = table.first_of(*_CAPTION) or _CAPTION[0]
            lines = (" ".join(row[column].split()) for row in table)
            files.append(self.files.write("captions.txt", "\n".join(lines).encode()))
        return files

    @cached_property
    def _corpus_for_workers(self) -> tuple[str, ...]:
        return tuple(map(self.files.for_workers, self.corpus))

    @property
    def _skip_gram(self) -> Json:
        assert self.plan.text
        options = self.plan.text.model_dump(include=set(SkipGram.model_fields))
        return options | {"seed": self.plan.seed}

    def _train(self, step: str, options: Json, phrases: Path | None = None) -> None:
        def request(name: str) -> TrainWordsRequest:
            listed = self.files.for_workers(phrases) if phrases else None
            corpus = self._corpus_for_workers
            return TrainWordsRequest(name=name, corpus=corpus, phrases=listed, **options)

        self.steps.delegate(step, [self.corpus, options, phrases], request)

    def _embed(
        self,
        step: str,
        source: Path,
        named: Collection[Path] | None,
        media: MediaPlan | None,
        **options: object,
    ) -> None:
        """`named` are the files of a `source` that is a manifest."""
        if media:
            model = media.model
            if model and not self.context.access.confined and self.context.path(model).is_dir():
                model = str(self.context.path(model))
            options |= {"model": model, "layers": [media.layer] if media.layer else []}

        def request(name: str) -> EmbedRequest:
            places = {"source": self.files.for_workers(source, named or ()), "name": name}
            return EmbedRequest.model_validate(places | options)

        inputs = stamps(self.files.under(str(source))) if named is None else [source, stamps(named)]
        self.steps.delegate(step, [inputs, options], request)

    def _concepts(self, step: str, media: MediaPlan) -> None:
        if not media.source:
            self.steps.adopt(step, media.space or "", self.context)
            return
        source, named = self.files.existing(media.source), None
        if is_table(source.name):
            source, named = self._manifest(source, media.concept_column)
        counts = media.model_dump(include={"min_count", "max_count", "codebook_size"})
        self._embed(step, source, named, media, by="concept", seed=self.plan.seed, **counts)

    def _manifest(self, source: Path, concept: str) -> tuple[Path, list[Path]]:
        """The rows that have a concept, as the embedder's manifest, and their files."""
        table = read_table(source, (*PATH, concept))
        column = table.first_of(*PATH) or PATH[0]
        rows = [row for row in table if row[concept] and row[column]]
        files = [self.context.access.path(source.parent / row.path(column)) for row in rows]
        box_names = ["x", "y", "width", "height"] if box_columns(table) else []
        cells = []
        for row, file in zip(rows, files, strict=True):
            box = read_box(row) or [""] * len(box_names)
            # A key that does not depend on where the files lie gives one sample everywhere.
            key = " ".join([row.path(column), *map(str, box)])
            cells.append([file.as_posix(), row[concept], key, *box])
        return self._table(source.stem, ["path", "concept", "key", *box_names], cells), files

    def ridge(self) -> None:
        text, visual = self.steps.space("text"), self.steps.space("visual")
        dims, seed = self._skip_gram["dims"], self.plan.seed
        fuse = partial(ridge_fusion, text, visual, dims=dims, seed=seed)
        self.steps.compute("ridge", [text, visual, dims, seed], fuse)

    def mmskip(self, progress: Progress) -> None:
        from denota.analysis.fusion.multimodal_skip_gram import mmskip

        visual, threads = self.steps.space("visual"), self.context.settings.threads
        margins = self.plan.fusion.model_dump(include=set(MarginOptions.model_fields))
        options = self._skip_gram | margins
        train = partial(mmskip, self.corpus, visual, threads=threads, progress=progress, **options)
        self.steps.compute("mmskip", [self.corpus, visual, options], train)

    @cached_property
    def regions(self) -> list[Region]:
        if not (phrases := self.plan.phrases):
            return []
        if phrases.manifest:
            return read_phrases(self.files.existing(phrases.manifest))
        assert phrases.attributes and phrases.images
        folder = self.files.existing(phrases.images)
        photos = (file.relative_to(folder) for file in self.files.under(phrases.images))
        attributes = self.files.existing(phrases.attributes)
        return read_visual_genome(attributes, photos, phrases.min_adjective, phrases.min_noun)

    def _phrase_text(self, phrases: PhrasesPlan) -> None:
        if phrases.text:
            self.steps.adopt("phrase-text", phrases.text, self.context)
        elif self.corpus:
            listed = sorted({str(region.phrase) for region in self.regions})
            file = self._table("phrases", ["phrase"], ([phrase] for phrase in listed))
            self._train("phrase-text", self._skip_gram | {"min_count": phrases.min_count}, file)

    def _phrase_photos(self, phrases: PhrasesPlan) -> None:
        if phrases.photos:
            self.steps.adopt("phrase-photos", phrases.photos, self.context)
            return
        if not (pictured := [region for region in self.regions if region.photo]):
            return
        counts = Counter(region.phrase for region in pictured)
        if not (kept := [r for r in pictured if counts[r.phrase] >= phrases.min_photos]):
            raise InputError(f"No phrase has {phrases.min_photos} photos. Lower min_photos.")
        start = self.files.existing(phrases.images or phrases.manifest or "")
        folder = start if phrases.images else start.parent
        files = {r.photo: self.context.access.path(folder / r.photo) for r in kept}
        rows = ([*r._replace(photo=files[r.photo].as_posix()).cells(), r.key] for r in kept)
        manifest = self._table("regions", [*MANIFEST_COLUMNS, "key"], rows)
        self._embed("phrase-photos", manifest, files.values(), self.plan.visual)
