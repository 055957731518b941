"""A study's spaces, from its corpus, photos and sounds."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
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
from denota.analysis.study.plan import MediaPlan, PhrasesPlan, Plan
from denota.analysis.study.steps import Steps, stamps
from denota.core import Space, read_table
from denota.core.corpus import SkipGram
from denota.core.errors import InputError, NotFoundError
from denota.core.store import Json
from denota.core.tables import is_table, table_bytes
from denota.core.tables.media import PATH, box_columns, read_box
from denota.embedder import EmbedRequest, TrainWordsRequest

_CAPTION = ("caption", "text", "sentence")


class Spaces:
    def __init__(self, plan: Plan, steps: Steps) -> None:
        self.plan, self.steps, self.context = plan, steps, steps.context

    def existing(self, reference: str) -> Path:
        if not (path := self.context.path(reference)).exists():
            raise NotFoundError(f"There is no file or folder {reference} (at {path}).")
        return path

    def _table(self, name: str, columns: list[str], rows: Iterable[Sequence[object]]) -> Path:
        """A table for the embedder to read."""
        path = self.context.scratch() / f"{name}.csv"
        path.write_bytes(table_bytes(columns, rows))
        return path

    @cached_property
    def corpus(self) -> list[Path]:
        if not (text := self.plan.text):
            return []
        files = [
            f for source in text.corpus for f in self.context.files(str(self.existing(source)))
        ]
        for source in text.captions:
            table = read_table(self.existing(source), _CAPTION)
            column = table.first_of(*_CAPTION) or _CAPTION[0]
            lines = (" ".join(row[column].split()) for row in table)
            files.append(self.context.scratch() / "captions.txt")
            files[-1].write_bytes("\n".join(lines).encode())
        return files

    @property
    def _skip_gram(self) -> Json:
        assert self.plan.text
        options = self.plan.text.model_dump(include=set(SkipGram.model_fields))
        return options | {"seed": self.plan.seed}

    def _train(self, step: str, options: Json, phrases: Path | None = None) -> Space:
        files = {"corpus": tuple(map(str, self.corpus)), "phrases": phrases and str(phrases)}
        return self.steps.space(
            step,
            [self.corpus, options, phrases],
            lambda name: self.steps.run(TrainWordsRequest(name=name, **(options | files))),
        )

    def text(self) -> Space:
        if self.plan.text and self.plan.text.space:
            return self.context.space(self.plan.text.space)
        return self._train("text", self._skip_gram)

    def _embed(
        self, step: str, source: Path, inputs: object, media: MediaPlan | None, **options: object
    ) -> Space:
        if media:
            options |= {"model": media.model, "layers": [media.layer] if media.layer else []}

        def store_as(name: str) -> None:
            self.steps.run(
                EmbedRequest.model_validate({"source": str(source), "name": name} | options)
            )

        return self.steps.space(step, [inputs, options], store_as)

    def concepts(self, step: str, media: MediaPlan) -> Space:
        if not media.source:
            return self.context.space(media.space or "")
        source = self.existing(media.source)
        if is_table(source.name):
            source, files = self._manifest(source, media.concept_column)
            inputs: object = [source, stamps(files)]
        else:
            inputs = stamps(self.context.files(str(source)))
        counts = media.model_dump(include={"min_count", "max_count", "codebook_size"})
        return self._embed(step, source, inputs, media, by="concept", seed=self.plan.seed, **counts)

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

    def ridge(self, text: Space, visual: Space) -> Space:
        dims, seed = self._skip_gram["dims"], self.plan.seed
        return self.steps.computed(
            "ridge",
            [text, visual, dims, seed],
            lambda: ridge_fusion(text, visual, dims=dims, seed=seed),
        )

    def mmskip(self, visual: Space, progress: Progress) -> Space:
        from denota.analysis.fusion import multimodal_skip_gram  # It waits for numba.

        options = self._skip_gram | self.plan.fusion.model_dump(
            include=set(MarginOptions.model_fields)
        )
        threads = self.context.settings.threads
        return self.steps.computed(
            "mmskip",
            [self.corpus, visual, options],
            lambda: multimodal_skip_gram.mmskip(
                self.corpus, visual, threads=threads, progress=progress, **options
            ),
        )

    def regions(self, phrases: PhrasesPlan) -> list[Region]:
        if phrases.manifest:
            return read_phrases(self.existing(phrases.manifest))
        assert phrases.attributes and phrases.images
        folder = self.existing(phrases.images)
        photos = (file.relative_to(folder) for file in self.context.files(str(folder)))
        attributes = self.existing(phrases.attributes)
        return read_visual_genome(attributes, photos, phrases.min_adjective, phrases.min_noun)

    def phrase_text(self, phrases: PhrasesPlan, regions: Sequence[Region]) -> Space | None:
        if phrases.text:
            return self.context.space(phrases.text)
        if not self.corpus:
            return None
        listed = sorted({str(region.phrase) for region in regions})
        file = self._table("phrases", ["phrase"], ([phrase] for phrase in listed))
        return self._train("phrase-text", self._skip_gram | {"min_count": phrases.min_count}, file)

    def phrase_photos(self, phrases: PhrasesPlan, regions: Sequence[Region]) -> Space | None:
        if phrases.photos:
            return self.context.space(phrases.photos)
        if not (pictured := [region for region in regions if region.photo]):
            return None
        counts = Counter(region.phrase for region in pictured)
        if not (kept := [r for r in pictured if counts[r.phrase] >= phrases.min_photos]):
            raise InputError(f"No phrase has {phrases.min_photos} photos. Lower min_photos.")
        start = self.existing(phrases.images or phrases.manifest or "")
        folder = start if phrases.images else start.parent
        files = {r.photo: self.context.access.path(folder / r.photo) for r in kept}
        rows = ([*r._replace(photo=files[r.photo].as_posix()).cells(), r.key] for r in kept)
        manifest = self._table("regions", [*MANIFEST_COLUMNS, "key"], rows)
        return self._embed(
            "phrase-photos", manifest, [manifest, stamps(files.values())], self.plan.visual
        )
