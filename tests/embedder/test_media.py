import io

import librosa
import numpy as np
import pytest
import timm
from PIL import Image

from denota.embedder.encoders.audio_words import Frames
from denota.embedder.encoders.preprocessing import of_timm
from denota.embedder.items import ItemError
from denota.embedder.media.images import Preprocessing, decode_image
from denota.embedder.media.sounds import decode_sound
from tests.support.media import PHOTOS, tone

LIMIT = 10**8


def saved(image, format="PNG", **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "colour"),
    [
        (saved(Image.fromarray(np.full((2, 2), 128 * 257, np.uint16))), (128, 128, 128)),
        (saved(Image.fromarray(np.full((2, 2), 0.2, np.float32)), "TIFF"), (51, 51, 51)),
        (saved(Image.new("RGBA", (2, 2), (0, 0, 0, 0))), (255, 255, 255)),
        (saved(Image.new("P", (2, 2), 0), transparency=0), (255, 255, 255)),
        (saved(Image.new("CMYK", (2, 2), (0, 255, 255, 0)), "TIFF"), (255, 0, 0)),
        (saved(Image.new("1", (1, 1), 1)), (255, 255, 255)),
    ],
    ids=["16-bit", "float", "alpha", "palette", "cmyk", "one pixel"],
)
def test_each_kind_of_pixel_becomes_the_colour_that_a_viewer_shows(data, colour):
    assert decode_image(data, LIMIT).getpixel((0, 0)) == colour


def test_a_crop_box_refers_to_the_upright_image():
    upright = Image.open(PHOTOS / "chelsea.png").convert("RGB")
    exif = Image.Exif()
    exif[0x0112] = 6
    data = saved(upright.transpose(Image.Transpose.ROTATE_90), exif=exif)
    cropped = decode_image(data, LIMIT, (10, 20, 30, 9000))
    np.testing.assert_array_equal(cropped, np.asarray(upright)[20:, 10:40])


@pytest.mark.parametrize(
    ("data", "box", "reason"),
    [
        ((PHOTOS / "rocket.jpg").read_bytes()[:20_000], None, "truncated"),
        ((PHOTOS / "chelsea.png").read_bytes()[:20_000], None, "truncated"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", None, "not an image"),
        (saved(Image.new("1", (2000, 1000))), None, "more than 1,000,000 pixels"),
        (saved(Image.new("L", (9, 9))), (9, 0, 5, 5), "crop box holds none"),
    ],
    ids=["jpeg", "png", "postscript", "large", "box"],
)
def test_a_bad_image_is_refused_with_its_reason(data, box, reason):
    with pytest.raises(ItemError, match=reason):
        decode_image(data, 10**6, box)


@pytest.mark.parametrize("mode", ["center", "squash", "border"])
@pytest.mark.parametrize("size", [(451, 300), (97, 130), (1, 1), (900, 20)])
def test_pixels_are_those_that_timm_gives(mode, size):
    config = {"input_size": (3, 64, 64), "crop_pct": 0.9, "crop_mode": mode}
    config |= {"interpolation": "bicubic", "mean": (0.5, 0.4, 0.3), "std": (1, 1, 1)}
    image = Image.open(PHOTOS / "chelsea.png").convert("RGB").resize(size)
    theirs = timm.data.create_transform(**config, normalize=False)(image).permute(1, 2, 0)
    files = type("Files", (), {"config": lambda _self: {"pretrained_cfg": config}})()
    ours = Preprocessing(**of_timm(files)).pixels(image)
    np.testing.assert_allclose(ours.astype(int), theirs.numpy(), atol=1 if size == (900, 20) else 0)


@pytest.mark.parametrize(("rate", "channels"), [(8000, 1), (22_050, 1), (44_100, 2), (96_000, 2)])
def test_mfccs_are_librosas(settings, rate, channels):
    data = tone(rate=rate, channels=channels, seconds=1.3)
    expected = librosa.feature.mfcc(y=librosa.load(io.BytesIO(data))[0]).T
    np.testing.assert_allclose(Frames(settings).prepare(data, None)[0], expected, atol=0.01)


@pytest.mark.parametrize("format", ["WAV", "AIFF", "AU", "FLAC", "OGG", "MP3"])
def test_a_truncated_sound_is_refused_and_a_whole_one_is_not(format):
    data = tone(seconds=8, format=format)
    assert len(decode_sound(data, 16_000, 60)) == 8 * 16_000
    with pytest.raises(ItemError, match=r"cut short|damaged"):
        decode_sound(data[: len(data) * 2 // 3], 16_000, 60)


def test_a_sound_past_the_limit_is_refused():
    with pytest.raises(ItemError, match="longer than 2 seconds"):
        decode_sound(tone(seconds=3), 16_000, 2)


def test_a_playlist_cannot_make_the_decoder_open_another_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "private.wav").write_bytes(tone())
    with pytest.raises(ItemError, match="not a sound"):
        decode_sound(b"ffconcat version 1.0\nfile private.wav\n", 16_000, 60)
