"""sentence-transformers models. A plain BERT-like model gets the mean of its tokens."""

from sentence_transformers import SentenceTransformer

from denota.core.jobs import Context
from denota.core.settings import Settings
from denota.core.tables.media import Box
from denota.embedder.encoders.base import OUTPUT, Encoder, Outputs, Recipe, start_torch


class Sentences(Encoder):
    # The library sorts what it is given by length, so a large batch wastes less on padding.
    batch_size = 512

    def __init__(self, recipe: Recipe, settings: Settings) -> None:
        recipe.check_layers([OUTPUT])
        device = start_torch(settings)
        self.runtime = f"torch {device} float32"
        self._model = SentenceTransformer(
            str(recipe.folder(settings)),
            device=device,
            local_files_only=True,
            trust_remote_code=False,
            model_kwargs={"dtype": "float32"},
        )

    def prepare(self, data: bytes, box: Box | None) -> str:
        return data.decode()

    def finish(self, batch: list[str]) -> list[Outputs]:
        vectors = self._model.encode(batch, batch_size=64, show_progress_bar=False)
        return [[vector] for vector in vectors]


def load(recipe: Recipe, context: Context) -> Encoder:
    return Sentences(recipe, context.settings)


def layers(recipe: Recipe, context: Context) -> dict[str, int]:
    return {OUTPUT: len(load(recipe, context).finish(["word"])[0][0])}
