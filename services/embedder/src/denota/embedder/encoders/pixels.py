"""What every image encoder starts with: a file's bytes as the network's pixels."""

import numpy as np
from numpy.typing import NDArray

from denota.core.settings import Settings
from denota.core.tables.media import Box
from denota.embedder.encoders.base import Encoder, Recipe
from denota.embedder.media.images import Preprocessing, decode_image


class ImageEncoder(Encoder):
    def __init__(self, recipe: Recipe, settings: Settings) -> None:
        self._preprocessing = Preprocessing(**recipe.preprocessing)
        self._max_pixels = settings.max_pixels

    def pixels(self, data: bytes, box: Box | None) -> NDArray[np.uint8]:
        return self._preprocessing.pixels(decode_image(data, self._max_pixels, box))
