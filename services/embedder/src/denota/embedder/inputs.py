"""What a Python caller holds, as texts, paths or the bytes of files."""

import io
import os
import wave
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageOps

from denota.core.errors import InputError
from denota.embedder.items import Medium, medium_of

Content = str | Path | bytes
"""A text, or a file by its path or its bytes."""

_PNG_MODES = ("1", "L", "LA", "P", "RGB", "RGBA", "I;16")
_CHANNELS = (1, 3, 4)
_MAX_SOUND_CHANNELS = 8


def as_contents(inputs: Any, medium: Medium | None) -> tuple[Medium, list[Content]]:
    """The inputs' medium, if it was not given, and each input in a form that can be decoded.

    An image in memory becomes a lossless file, so it gets the vector that its file would get.
    """
    listed = [inputs] if _is_one(inputs) else list(inputs)
    if medium is None:
        media = {_medium(one) for one in listed} or {"text"}
        if len(media) > 1:
            raise InputError("Give one kind of input at a time: texts, images or sounds.")
        if (medium := media.pop()) is None:
            raise InputError('Say what the inputs are, with medium="image", "sound" or "text".')
    contents = []
    for number, one in enumerate(listed):
        try:
            contents.append(_content(one, medium))
        except InputError as error:
            raise InputError(f"Input {number}: {error}.") from None
    return medium, contents


def _is_array(value: Any) -> bool:
    return hasattr(value, "ndim") and not isinstance(value, str | bytes)


def _is_sound(value: Any) -> bool:
    pair = isinstance(value, tuple) and len(value) == 2
    return pair and _is_array(value[0]) and isinstance(value[1], int | np.integer)


def _is_one(inputs: Any) -> bool:
    """A stack of gray images cannot be told from one colour image unless it is a list."""
    if _is_array(inputs):
        ends = {inputs.shape[0], inputs.shape[-1]} if inputs.ndim == 3 else set()
        return bool(inputs.ndim == 2 or ends & set(_CHANNELS))
    return isinstance(inputs, str | bytes | os.PathLike | Image.Image) or _is_sound(inputs)


def _medium(one: Any) -> Medium | None:
    if isinstance(one, os.PathLike):
        return medium_of(os.fspath(one))
    if isinstance(one, bytes):
        return None
    if _is_sound(one):
        return "sound"
    return "image" if isinstance(one, Image.Image) or getattr(one, "ndim", 0) > 0 else "text"


def _content(one: Any, medium: Medium) -> Content:
    if isinstance(one, bytes) or (isinstance(one, str) and medium == "text"):
        return one
    if isinstance(one, str | os.PathLike):
        return Path(one).expanduser().absolute()
    if medium == "image" and isinstance(one, Image.Image):
        return _image_file(one)
    if medium == "image" and _is_array(one):
        return _image_file(_image(_numpy(one)))
    if medium == "sound" and _is_sound(one):
        return _sound_file(_numpy(one[0]), int(one[1]))
    forms = {
        "text": "a str",
        "image": "a path, bytes, a PIL image or an array",
        "sound": "a path, bytes or (samples, rate)",
    }
    raise InputError(f"give each {medium} as {forms[medium]}, not as {type(one).__name__}")


def _numpy(array: Any) -> Any:
    return np.asarray(array.detach().cpu() if hasattr(array, "detach") else array)


def _image(array: Any) -> Image.Image:
    if array.ndim == 3 and array.shape[2] not in _CHANNELS and array.shape[0] in _CHANNELS:
        array = array.transpose(1, 2, 0)
    if not array.size or not (array.ndim == 2 or (array.ndim == 3 and array.shape[2] in _CHANNELS)):
        raise InputError(f"an image has rows, columns and 1, 3 or 4 channels, not {array.shape}")
    white = {"u1": 255, "u2": 65_535}.get(
        array.dtype.str[1:], 1 if array.dtype.kind in "fb" else 255
    )
    if not 0 <= array.min() <= array.max() <= white:
        raise InputError(
            f"{array.dtype} pixels run from 0 to {white}, and these run from {array.min():g} to "
            f"{array.max():g}. Give the image as it is seen, before any normalising"
        )
    pixels = array if array.dtype == np.uint8 else np.round(array * (255 / white)).astype(np.uint8)
    return Image.fromarray(pixels[..., 0] if pixels.shape[2:] == (1,) else pixels)


def _image_file(image: Image.Image) -> bytes:
    file, upright = io.BytesIO(), ImageOps.exif_transpose(image)
    if upright.mode in _PNG_MODES:
        upright.save(file, "PNG", compress_level=0)
    else:
        plain = upright.mode[0] in "IF" or upright.mode == "CMYK"
        (upright if plain else upright.convert("RGBA")).save(file, "TIFF", compression="raw")
    return file.getvalue()


def _sound_file(samples: Any, rate: int) -> bytes:
    """As 32-bit WAV. Of two axes, the shorter is the channels."""
    frames = np.atleast_2d(samples)
    frames = frames.T if len(frames) < frames.shape[-1] else frames
    if frames.ndim > 2 or not 0 < frames.shape[1] <= _MAX_SOUND_CHANNELS or rate <= 0:
        raise InputError(f"samples of shape {samples.shape} at {rate} Hz are not a sound")
    if frames.dtype in (np.int16, np.int32):
        frames = frames / -float(np.iinfo(frames.dtype).min)
    if frames.dtype.kind != "f" or not np.abs(frames).max() <= 1:
        raise InputError("samples are floats from -1 to 1, or 16-bit or 32-bit integers")
    with wave.open(file := io.BytesIO(), "wb") as writer:
        writer.setparams((frames.shape[1], 4, rate, len(frames), "NONE", ""))
        writer.writeframes(np.round(frames.astype(float) * (2**31 - 1)).astype("<i4").tobytes())
    return file.getvalue()
