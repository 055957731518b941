"""A small copy of a photo, to show."""

import io

from denota.core.settings import Settings

THUMBNAIL_PIXELS = 256


def thumbnail(data: bytes, settings: Settings) -> bytes:
    """A small JPEG. It is written afresh, so nothing but the pixels is ever served."""
    from denota.embedder.media.images import decode_image

    image, jpeg = decode_image(data, settings.max_pixels), io.BytesIO()
    image.thumbnail((THUMBNAIL_PIXELS, THUMBNAIL_PIXELS))
    image.info.clear()
    image.save(jpeg, "JPEG", quality=85)
    return jpeg.getvalue()
