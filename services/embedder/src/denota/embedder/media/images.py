"""Image files as upright RGB, and then as a network's input."""

from __future__ import annotations

import io
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError
from pydantic import BaseModel

from denota.core.tables.media import Box
from denota.embedder.items import ItemError

# Pillow can also hand a file to Ghostscript and other outside programs; those stay out.
_FORMATS = ("JPEG", "PNG", "GIF", "BMP", "TIFF", "WEBP", "AVIF", "PPM", "JPEG2000")


def decode_image(data: bytes, max_pixels: int, box: Box | None = None) -> Image.Image:
    """The first frame, turned as its EXIF data says, with transparency shown over white."""
    too_large = ItemError(f"more than {max_pixels:,} pixels (DENOTA_MAX_PIXELS)")
    Image.MAX_IMAGE_PIXELS = max(max_pixels, Image.MAX_IMAGE_PIXELS or 0)
    try:
        image = Image.open(io.BytesIO(data), formats=_FORMATS)
        if image.width * image.height > max_pixels:
            raise too_large
        image.load()
        ImageOps.exif_transpose(image, in_place=True)
        rgb = _to_rgb(image)
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise ItemError(f"not an image in a known format ({', '.join(_FORMATS)})") from None
    except ItemError:
        raise
    except Exception as error:  # Pillow's decoders raise many kinds of error on damaged files.
        raise ItemError(f"the image is damaged: {error}") from None
    return _crop(rgb, box) if box else rgb


def _to_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I") or image.mode == "F":
        # Pillow's own conversion clips these at 255.
        values = np.asarray(image, dtype=np.float32)
        if not np.isfinite(values).all():
            raise ItemError("the image has pixels that are not finite")
        peak = values.max()
        if image.mode == "F":
            white = 1 if peak <= 1 else 255 if peak <= 255 else max(65535, peak)
        else:
            white = max(65535, peak)
        image = Image.fromarray((values * (255 / white)).round().clip(0, 255).astype(np.uint8))
    if image.has_transparency_data:
        canvas = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(canvas, image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")


def _crop(image: Image.Image, box: Box) -> Image.Image:
    x, y, width, height = box
    left, top = max(x, 0), max(y, 0)
    right, bottom = min(x + width, image.width), min(y + height, image.height)
    if right <= left or bottom <= top:
        raise ItemError(f"the crop box holds none of the {image.width}x{image.height} image")
    return image.crop((left, top, right, bottom))


class Preprocessing(BaseModel, frozen=True):
    """Resize, crop the centre and normalise, as a model's makers do.

    `resize` is a (height, width), or the length of the side that `fit` names. timm and
    torchvision round the crop's offset, and transformers rounds it down.
    """

    resize: int | tuple[int, int]
    fit: Literal["shorter", "longer"] = "shorter"
    crop: tuple[int, int]
    offset: Literal["round", "floor"] = "round"
    interpolation: str
    mean: tuple[float, float, float]
    std: tuple[float, float, float]

    def pixels(self, image: Image.Image) -> NDArray[np.uint8]:
        """(height, width, 3)"""
        resample = Image.Resampling[self.interpolation.upper()]
        height, width = self._resized(image)
        rows, columns = self.crop
        if height < rows or width < columns:
            red, green, blue = (round(255 * value) for value in self.mean)
            canvas = Image.new("RGB", (max(width, columns), max(height, rows)), (red, green, blue))
            corner = (canvas.width - width) // 2, (canvas.height - height) // 2
            canvas.paste(image.resize((width, height), resample), corner)
            image, height, width = canvas, canvas.height, canvas.width
        half = round if self.offset == "round" else int
        top, left = half((height - rows) / 2), half((width - columns) / 2)
        if max(height, width) <= 16 * min(height, width):
            resized = image.resize((width, height), resample)
            return np.asarray(resized)[top : top + rows, left : left + columns]
        # Enlarging all of a long strip could take gigabytes, so only its centre is resized.
        x, y = image.width / width, image.height / height
        centre = (left * x, top * y, (left + columns) * x, (top + rows) * y)
        return np.asarray(image.resize((columns, rows), resample, box=centre))

    def _resized(self, image: Image.Image) -> tuple[int, int]:
        if isinstance(self.resize, tuple):
            return self.resize
        if self.fit == "longer":
            scale = self.resize / max(image.size)
            return max(1, round(image.height * scale)), max(1, round(image.width * scale))
        side = min(image.size)
        return int(self.resize * image.height / side), int(self.resize * image.width / side)
