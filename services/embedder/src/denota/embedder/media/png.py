"""PNG files with 16 bits a channel, into which cameras often write 10 or 12 without scaling."""

import io
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from denota.embedder.media.levels import WHITE_16, check_visible, to_levels
from denota.embedder.media.metadata import PNG, png_chunks

_MAX_COLOUR_PIXELS = 32_000_000
"""A larger colour image is not decoded a second time for its low bytes."""


def is_deep(data: bytes) -> bool:
    return data.startswith(PNG) and data[24] == 16


def in_range(image: Image.Image, data: bytes) -> Image.Image:
    """The image by its type's range or, if its values were never scaled to that, by sBIT's."""
    stated = next((chunk[8:-4] for chunk in png_chunks(data) if chunk[4:8] == b"sBIT"), b"")
    bits = min(16, max(stated[:1] if data[25] in (0, 4) else stated[:3], default=0))
    extrema: Any = image.getextrema()
    grey = image.mode.startswith("I")
    # Of a colour image, Pillow keeps only the high bytes.
    peak = extrema[1] if grey else max(high for _, high in extrema[:3]) << 8
    if bits == 16 or peak >> (bits or 8):
        return image
    if not grey and (image.mode != "RGB" or image.width * image.height > _MAX_COLOUR_PIXELS):
        check_visible(0, peak, WHITE_16)
        return image
    values = np.asarray(image) if grey else _colours(image, data)
    if not bits:
        check_visible(int(values.min()), int(values.max()), WHITE_16)
    # Scaling as the format asks would have left the low bits of such dark values empty.
    elif (values % (1 << (16 - bits)) > 1).any():
        return Image.fromarray(to_levels(values, 0, (1 << bits) - 1))
    return image


def _colours(image: Image.Image, data: bytes) -> NDArray[np.uint16]:
    low = Image.open(io.BytesIO(data), formats=["PNG"])
    low.tile = [tile._replace(args="RGB;16L") for tile in low.tile]
    return np.asarray(image, np.uint16) << 8 | np.asarray(low)
