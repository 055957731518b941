"""`encode` gives one vector for one picture or sound, in whatever form it is held."""

import io

import numpy as np
import pytest
import soundfile
import torch
from PIL import Image

from denota.core.errors import InputError
from denota.embedder import encode
from denota.embedder.inputs import as_contents
from denota.embedder.media.images import decode_image
from denota.embedder.media.sounds import decode_sound
from tests.support.media import PHOTOS, SMALL_MODEL, tone

PATH = PHOTOS / "chelsea.png"


def test_paths_images_and_arrays_give_the_files_vector():
    pixels = np.array(image := Image.open(PATH))
    channels_first = torch.from_numpy(pixels).permute(2, 0, 1) / 255
    forms = [PATH, str(PATH), image, pixels, pixels / 255, channels_first]
    expected = encode([PATH.read_bytes()], "image", SMALL_MODEL)
    np.testing.assert_array_equal(encode(forms, "image", SMALL_MODEL), expected.repeat(6, 0))
    for inputs, count in [(PATH, 1), (image, 1), (pixels, 1), (np.stack([pixels] * 2), 2)]:
        np.testing.assert_array_equal(encode(inputs, model=SMALL_MODEL), expected.repeat(count, 0))


@pytest.mark.parametrize(("mode", "kind"), [("RGB", "JPEG"), ("CMYK", "JPEG"), ("P", "PNG")])
def test_an_opened_image_is_seen_as_its_file_is(mode, kind):
    (turned := Image.Exif())[0x0112] = 6
    Image.open(PATH).convert(mode).save(file := io.BytesIO(), kind, exif=turned, transparency=3)
    _, (content,) = as_contents(Image.open(file), None)
    np.testing.assert_array_equal(*(decode_image(one, 10**6) for one in (content, file.getvalue())))


@pytest.mark.parametrize("dtype", ["float32", "int16"])
def test_samples_with_their_rate_are_the_files_sound(dtype):
    file = tone(rate=16_000, channels=2)
    medium, (content,) = as_contents(soundfile.read(io.BytesIO(file), dtype=dtype), None)
    assert medium == "sound"
    np.testing.assert_allclose(
        *(decode_sound(one, 16_000, 9) for one in (content, file)), atol=1e-6
    )


@pytest.mark.parametrize(
    ("inputs", "medium", "message"),
    [
        ([np.full((8, 8, 3), -1.5)], None, "before any normalising"),
        ([np.zeros((8, 8, 7))], "image", r"Input 0: .* not \(8, 8, 7\)"),
        (["a cat", PATH], None, "one kind of input"),
        ([b"bytes"], None, "Say what the inputs are"),
        ([np.zeros(100)], "sound", r"\(samples, rate\)"),
        (["a cat", float("nan")], None, "Input 1: give each text as a str"),
        (["gone.jpg"], "image", r"gone\.jpg\): no such file"),
    ],
)
def test_what_cannot_be_read_is_named(inputs, medium, message):
    with pytest.raises(InputError, match=message):
        encode(inputs, medium)


def test_one_text_is_not_taken_letter_by_letter():
    assert as_contents("a cat", None) == ("text", ["a cat"])
