"""Image files as upright RGB, and then as a network's input."""

from __future__ import annotations

import io
import math
import threading
import warnings
from contextlib import nullcontext
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from PIL import Image, UnidentifiedImageError
from pydantic import BaseModel

from denota.core.tables.media import Box
from denota.embedder.items import ItemError
from denota.embedder.media import png, tiff
from denota.embedder.media.levels import WHITE_16, check_visible, range_of, to_levels
from denota.embedder.media.metadata import is_zeroed_jpeg, turn_of, without_metadata

# Pillow can also hand a file to Ghostscript and other outside programs; those stay out.
_FORMATS = ("JPEG", "PNG", "GIF", "BMP", "TIFF", "WEBP", "AVIF", "PPM", "JPEG2000")
# How many copies of an image these decoders hold. The limit on pixels is divided by it.
_COPIES = {"WEBP": 3, "AVIF": 3, "HEIF": 2, "JPEG2000": 5}
MAX_SIDE = 1_000_000
MAX_EXPANSION = 100
"""A colour image may take over half the limit only if it unpacks by less, as real ones do."""
MAX_KEPT_PIXELS = 52_000_000
"""A larger image is shrunk by a whole factor as it is converted, so it is never held twice."""
_STRIP_PIXELS = 1 << 22
_ONE_AT_A_TIME_FROM_PIXELS = 32_000_000
_large_image = threading.Lock()

warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.\w+ImagePlugin")


def decode_image(data: bytes, max_pixels: int, box: Box | None = None) -> Image.Image:
    """The first frame, turned as its EXIF data says, with transparency shown over white."""
    Image.MAX_IMAGE_PIXELS = max(max_pixels, Image.MAX_IMAGE_PIXELS or 0)
    try:
        return _decode(data, max_pixels, box)
    except ItemError:
        raise
    except Image.DecompressionBombError:
        raise _too_large(max_pixels) from None
    except MemoryError:
        raise ItemError("there is not enough memory to decode the image") from None
    except UnidentifiedImageError:
        raise ItemError(f"not an image in a known format ({', '.join(_FORMATS)}, HEIC)") from None
    except Exception as error:  # The decoders raise many kinds of error on damaged files.
        raise ItemError(f"the image is damaged: {error}") from None


def _decode(data: bytes, max_pixels: int, box: Box | None) -> Image.Image:
    if is_zeroed_jpeg(data):
        raise ItemError("the image is damaged: the end of the file is blank")
    page = tiff.main_page(data) if data.startswith(tiff.SIGNATURES) else 0
    try:
        image = _open(data, max_pixels, page)
        if image.format != "TIFF" or tiff.suits_pillow(image):
            return _upright_rgb(image, data, box)
    except (ItemError, MemoryError, Image.DecompressionBombError):
        raise
    except Exception:
        if bare := without_metadata(data):
            image = _open(bare[0], max_pixels)
            image.info["exif"] = bare[1]
            return _upright_rgb(image, data, box)
        if not data.startswith(tiff.SIGNATURES):
            raise
    with _large_image:
        image = tiff.read_tiff(data, page, max_pixels)
    return _upright_rgb(image, data, box)


def _open(data: bytes, max_pixels: int, page: int = 0) -> Image.Image:
    """The image with its size checked, and its pixels not yet decoded."""
    image: Image.Image
    try:
        image = Image.open(io.BytesIO(data), formats=_FORMATS)
    except UnidentifiedImageError:
        if data[4:8] != b"ftyp":
            raise
        from pi_heif import HeifImageFile

        image = HeifImageFile(io.BytesIO(data))
    if page:
        image.seek(page)
    pixels, limit = image.width * image.height, max_pixels // _COPIES.get(image.format or "", 1)
    # Pillow holds these in a byte or two a pixel, and decodes a large plain JPEG at half size.
    light = image.mode in ("1", "L", "P", "I;16") or image.format in ("JPEG", "MPO")
    if (not light or "progressive" in image.info) and 4 * pixels > MAX_EXPANSION * len(data):
        limit //= 2
    if pixels > limit:
        raise _too_large(limit)
    if max(image.size) > MAX_SIDE:
        raise ItemError(f"a side of more than {MAX_SIDE:,} pixels")
    return image


def _too_large(limit: int) -> ItemError:
    return ItemError(f"more than {limit:,} pixels (DENOTA_MAX_PIXELS)")


def _upright_rgb(image: Image.Image, data: bytes, box: Box | None) -> Image.Image:
    pixels = image.width * image.height
    with _large_image if pixels > _ONE_AT_A_TIME_FROM_PIXELS else nullcontext():
        if pixels > MAX_KEPT_PIXELS and not box:
            image.draft(None, (image.width // 2 or 1, image.height // 2 or 1))  # Only JPEG can.
        image.load()
        turn = turn_of(image)
        if image.mode == "F":
            values = np.asarray(image)
            image = Image.fromarray(to_levels(values, *range_of(values, 32)))
        elif png.is_deep(data):
            image = png.in_range(image, data)
        # A PGM file states its white, from which Pillow has scaled it.
        elif image.mode.startswith("I") and (image.format != "PPM" or b"65535" in data[:200]):
            check_visible(*image.getextrema(), WHITE_16)  # type: ignore[call-arg]
        area = _area(box, image.size, turn) if box else (0, 0, *image.size)
        rgb = _converted(image, area)
    return rgb if turn is None else rgb.transpose(turn)


def _area(box: Box, size: tuple[int, int], turn: Image.Transpose | None) -> Box:
    """Left, top, right and bottom in the stored image, of a box in the upright one."""
    how = Image.Transpose
    sideways = turn in (how.TRANSPOSE, how.TRANSVERSE, how.ROTATE_90, how.ROTATE_270)
    width, height = size[::-1] if sideways else size
    left, top = max(box[0], 0), max(box[1], 0)
    right, bottom = min(box[0] + box[2], width), min(box[1] + box[3], height)
    if right <= left or bottom <= top:
        raise ItemError(f"the crop box holds none of the {width}x{height} image")
    if turn in (how.FLIP_LEFT_RIGHT, how.ROTATE_180, how.ROTATE_270, how.TRANSVERSE):
        left, right = width - right, width - left
    if turn in (how.FLIP_TOP_BOTTOM, how.ROTATE_180, how.ROTATE_90, how.TRANSVERSE):
        top, bottom = height - bottom, height - top
    return (top, left, bottom, right) if sideways else (left, top, right, bottom)


def _converted(image: Image.Image, area: Box) -> Image.Image:
    """Part of an image as RGB. A large one is converted a strip at a time."""
    left, top, right, bottom = area
    width, height = right - left, bottom - top
    factor = math.ceil(math.sqrt(width * height / MAX_KEPT_PIXELS))
    plain = image.mode == "RGB" and not image.has_transparency_data
    if factor == 1 and (plain or width * height <= _STRIP_PIXELS):
        return _to_rgb(image if (width, height) == image.size else image.crop(area))
    rgb = Image.new("RGB", (math.ceil(width / factor), math.ceil(height / factor)))
    rows = factor * max(1, _STRIP_PIXELS // (factor * width))
    for start in range(top, bottom, rows):
        strip = image.crop((left, start, right, min(start + rows, bottom)))
        rgb.paste(_to_rgb(strip).reduce(factor), (0, (start - top) // factor))
    return rgb


def _to_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # Pillow's own conversion clips 16-bit values at 255.
        values = np.asarray(image)
        levels = to_levels(values, 0, WHITE_16)
        levels[values == image.info.get("transparency", -1)] = 255
        image = Image.fromarray(levels)
    if image.has_transparency_data:
        canvas = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(canvas, image.convert("RGBA"))
    return image if image.mode == "RGB" else image.convert("RGB")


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
