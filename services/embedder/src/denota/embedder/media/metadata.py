"""What an image file holds beside its pixels. None of it may fail them."""

import zlib
from collections import deque
from collections.abc import Iterator

from PIL import ExifTags, Image

_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
PNG = b"\x89PNG\r\n\x1a\n"
_PNG_PIXELS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND")
_JPEG = b"\xff\xd8"
_JPEG_END = b"\xff\xd9"
_JPEG_SCAN = 0xDA
# The application segments, but for Adobe's, which says how the colours are coded; and comments.
_JPEG_METADATA = {*range(0xE0, 0xF0), 0xFE} - {0xEE}


def turn_of(image: Image.Image) -> Image.Transpose | None:
    """What makes the image upright, if its EXIF data can be read and says so."""
    try:
        return _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # Pillow raises many kinds of error on damaged EXIF data.
        return None


def without_metadata(data: bytes) -> tuple[bytes, bytes] | None:
    """A PNG or JPEG file with only what its pixels need, and its EXIF data apart."""
    kept, exif = bytearray(), b""
    if data.startswith(PNG):
        kept += PNG
        for chunk in png_chunks(data):
            if chunk[4:8] in _PNG_PIXELS:
                kept += chunk
            elif chunk[4:8] == b"eXIf" and zlib.crc32(chunk[4:-4]) == int.from_bytes(chunk[-4:]):
                exif = chunk[8:-4]
    elif data.startswith(_JPEG):
        kept += _JPEG
        for segment in _jpeg_segments(data):
            if segment[0] != 0xFF or segment[1] not in _JPEG_METADATA:
                kept += segment
            elif segment[4:10] == b"Exif\0\0":
                exif = exif or segment[4:]
    return (bytes(kept), exif) if 0 < len(kept) < len(data) else None


def is_zeroed_jpeg(data: bytes) -> bool:
    """Whether zeros stand in place of its end, as after a broken copy. They decode as pixels."""
    if not (data.startswith(_JPEG) and data.endswith(bytes(16))):
        return False
    return _JPEG_END not in deque(_jpeg_segments(data), maxlen=1).pop()


def png_chunks(data: bytes) -> Iterator[bytes]:
    start = len(PNG)
    while start < len(data):
        end = start + 12 + int.from_bytes(data[start : start + 4])
        yield data[start:end]
        start = end


def _jpeg_segments(data: bytes) -> Iterator[bytes]:
    """Those before the first scan, and then all the rest as one."""
    start = len(_JPEG)
    while start + 4 < len(data) and data[start] == 0xFF and data[start + 1] != _JPEG_SCAN:
        end = start + 2 + int.from_bytes(data[start + 2 : start + 4])
        yield data[start:end]
        start = end
    if start + 1 < len(data):
        yield data[start:]
