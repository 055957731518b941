"""The TIFF files that Pillow cannot read or would clip: deep, signed and floating-point ones."""

from __future__ import annotations

import io
import re
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image

from denota.embedder.items import ItemError
from denota.embedder.media.levels import Range, range_of, to_levels

if TYPE_CHECKING:
    from tifffile import TiffPage

SIGNATURES = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
_WHITE_IS_ZERO = 0
_BLACK_IS_ZERO = 1
_RGB = 2
_COLOURS = {_WHITE_IS_ZERO: 1, _BLACK_IS_ZERO: 1, _RGB: 3}
_PREMULTIPLIED_ALPHA = 1
_PLAIN_ALPHA = 2
_BYTES_PER_PIXEL = 2
_MAX_THUMBNAILS = 8
# As ImageJ and OME state it.
_CHANNELS = re.compile(r"""(?:\nchannels=|\sSizeC=["'])(\d{1,9})""")


def main_page(data: bytes) -> int:
    """The first page that is no thumbnail. A picture that is spread over pages is refused."""
    import tifffile

    try:
        with tifffile.TiffFile(io.BytesIO(data)) as file:
            pages = [page.aspage() for page in islice(file.pages, _MAX_THUMBNAILS + 1)]
            index = next((n for n, page in enumerate(pages) if not page.is_reduced), 0)
            page, stated = pages[index], _CHANNELS.search(pages[0].description)
            is_preview = page.is_reduced and page.subifds
    except Exception:  # The decoder reports damage to the pixels, and other damage does no harm.
        return 0
    if is_preview:
        raise ItemError("its pages are only previews, as in a camera's raw file. Export the photo")
    if stated and len(pages) > 1 and int(stated[1]) > page.samplesperpixel == 1:
        raise ItemError(
            f"its {stated[1]} channels lie on separate pages, and are not marked as RGB. "
            "Save it as RGB, or save one channel"
        )
    return index


def suits_pillow(image: Any) -> bool:
    """Whether a TIFF that Pillow has opened has no range to work out."""
    tags = image.tag_v2
    unsigned = set(tags.get(ExifTags.Base.SampleFormat, (1,))) == {1}
    shallow = max(tags.get(ExifTags.Base.BitsPerSample, (1,))) <= 8
    return unsigned and (shallow or image.mode == "CMYK")


def read_tiff(data: bytes, index: int, max_pixels: int) -> Image.Image:
    """A page, with 8 bits a channel and its orientation tag."""
    import tifffile

    with tifffile.TiffFile(io.BytesIO(data)) as file:
        page = file.pages[index].aspage()
        pixels, limit = page.imagewidth * page.imagelength, _BYTES_PER_PIXEL * max_pixels
        tile_bytes = np.prod(page.chunks, dtype=float) * page.nbytes / page.size
        if pixels > max_pixels or max(page.nbytes, tile_bytes) > limit:
            raise ItemError(
                f"more than {max_pixels:,} pixels, or {limit:,} bytes of them (DENOTA_MAX_PIXELS)"
            )
        if max(map(sum, zip(page.dataoffsets, page.databytecounts, strict=True))) > len(data):
            raise ItemError("the image is damaged: the file is truncated")
        # The page's axes are: planes, depth, rows, columns, samples.
        planes = page.asarray(squeeze=False, maxworkers=1)[:, 0]
        values = planes[0] if len(planes) == 1 else np.moveaxis(planes[..., 0], 0, -1)
        image = _to_image(values, page, _stated_range(page, file.imagej_metadata or {}, values))
        image.getexif()[ExifTags.Base.Orientation] = page.tags.valueof("Orientation", 1)
        return image


def _to_image(values: NDArray[Any], page: TiffPage, stated: Range | None) -> Image.Image:
    colours = _COLOURS.get(page.photometric, 0)
    alpha = page.extrasamples[0] if page.extrasamples else None
    has_alpha = alpha in (_PREMULTIPLIED_ALPHA, _PLAIN_ALPHA)
    if not colours or (colours == 1 and values.shape[2] > 1 + has_alpha):
        raise ItemError(f"its {values.shape[2]} channels are not marked as grey or as RGB")
    bits = int(np.max(page.bitspersample))
    black, white = range_of(values[..., :colours], bits, stated)
    ends = (white, black) if page.photometric == _WHITE_IS_ZERO else (black, white)
    levels = to_levels(values[..., :colours], *ends)
    mode = "L" if colours == 1 else "RGB"
    if has_alpha:
        opacity = values[..., colours]
        opaque = 1 if values.dtype.kind == "f" and opacity.max() <= 1 else white
        levels = np.dstack([levels, to_levels(opacity, 0, opaque)])
        mode += "a" if alpha == _PREMULTIPLIED_ALPHA else "A"
    image = Image.frombytes(mode, levels.shape[1::-1], levels.data)
    return image.convert(mode.upper()) if mode.endswith("a") else image


def _stated_range(page: TiffPage, imagej: dict[str, Any], values: NDArray[Any]) -> Range | None:
    def between(low: str, high: str) -> tuple[Any, Any]:
        return page.tags.valueof(low, 0), page.tags.valueof(high)

    ranges = [between("SMinSampleValue", "SMaxSampleValue")]
    if values.dtype.kind != "u":
        shown = imagej.get("min", 0), imagej.get("max")
        ranges += [shown] if all(isinstance(end, int | float) for end in shown) else []
    # A camera with 12 bits says so here. Other writers leave a default that their data exceeds.
    elif (most := page.tags.valueof("MaxSampleValue")) and values.max() <= np.max(most):
        ranges.append((0, most))
    for low, high in ranges:
        if high is not None and 0 < float(np.max(high)) - float(np.min(low)) < np.inf:
            return float(np.min(low)), float(np.max(high))
    return None
