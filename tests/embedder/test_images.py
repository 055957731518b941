import io
import struct
import subprocess
import sys
import zlib

import av
import numpy as np
import pytest
import tifffile
from PIL import Image, ImageOps, PngImagePlugin

from denota.embedder.items import ItemError
from denota.embedder.media import images
from denota.embedder.media.images import decode_image

LIMIT = 10**8
RGB = np.random.default_rng(0).integers(0, 256, (24, 32, 3), np.uint8)
GREY = RGB[..., 0]
SIGNED = [(340, "h", 1, -1000, True), (341, "h", 1, 1040, True)]


def tiff(values, **options):
    if values.shape[-1] in (3, 4):
        options["photometric"] = "rgb"
    tifffile.imwrite(file := io.BytesIO(), values, **options)
    return file.getvalue()


def saved(values, format, **options):
    Image.fromarray(values).save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def sideways():
    exif = Image.Exif()
    exif[0x0112] = 6
    return exif


def assert_shows(data, picture):
    expected = np.asarray(Image.fromarray(picture).convert("RGB"))
    np.testing.assert_allclose(np.asarray(decode_image(data, LIMIT), int), expected, atol=1)


TIFFS = {
    "float": (tiff(GREY / 255), GREY),
    "float with LZW": (tiff(np.float32(RGB / 255), compression="lzw", predictor=True), RGB),
    "half float in planes": (
        tiff(np.float16(RGB / 255).transpose(2, 0, 1), photometric="rgb", planarconfig="separate"),
        RGB,
    ),
    "32 bits": (tiff(GREY * np.uint32(0x01010101), byteorder=">"), GREY),
    "white is zero": (tiff((255 - GREY) * np.uint16(257), photometric="miniswhite"), GREY),
    "float white is zero": (tiff(1 - GREY / 255, photometric="miniswhite"), GREY),
    "12 bits in 16": (
        tiff(np.uint16(GREY / 255 * 4095), extratags=[(281, "H", 1, 4095, True)]),
        GREY,
    ),
    "signed with a range": (tiff(np.int16(GREY) * 8 - 1000, extratags=SIGNED), GREY),
    "ImageJ's range": (tiff(np.float32(GREY), imagej=True, metadata={"min": 0, "max": 255}), GREY),
    "bad ImageJ range": (tiff(GREY / 255, description="ImageJ=1\nmax=x\n", metadata=None), GREY),
    "turned": (tiff(np.rot90(RGB) / 255, extratags=[(274, "H", 1, 6, True)]), RGB),
    "transparent": (tiff(np.dstack([RGB / 255, 0 * GREY]), extrasamples=[2]), 0 * RGB + 255),
    "premultiplied": (tiff(np.dstack([RGB / 255, 0 * GREY + 1]), extrasamples=[1]), RGB),
    "first of a stack": (tiff(np.stack([GREY / 255, 0 * GREY])), GREY),
}


@pytest.mark.parametrize("kind", TIFFS)
def test_a_tiff_is_read_by_its_tags_and_type(kind):
    assert_shows(*TIFFS[kind])


@pytest.mark.parametrize(
    "values",
    [
        np.float32(GREY),
        GREY / 128 - 1,
        GREY * 1e-6,
        np.int16(GREY),
        np.int32(GREY),
        np.uint16(GREY),
    ],
)
def test_a_range_is_never_fitted_to_the_pixels(values):
    with pytest.raises(ItemError, match="does not say which are black and white"):
        decode_image(tiff(values), LIMIT)


def test_a_dark_pgm_follows_its_own_white():
    assert_shows(b"P5 32 24 4095\n" + GREY.astype(">u2").tobytes(), GREY // 16)


def test_a_truncated_deep_tiff_is_refused():
    with pytest.raises(ItemError, match="truncated"):
        decode_image(tiff(RGB / 255)[:5000], LIMIT)


@pytest.mark.parametrize(
    "name", ["g_f_over.tif", "g_16white0.tif", "rgb_f32.tif", "rgb_badexif.png"]
)
def test_awkward_copies_of_a_picture_show_that_picture(data, name):
    folder = data / "faults/images"
    picture = Image.open(folder / f"ref_{name.partition('_')[0]}.png").convert("RGB")
    found = np.asarray(decode_image((folder / name).read_bytes(), LIMIT), int)
    assert (abs(found - picture).max(axis=2) > 1).sum() <= 1  # One pixel was set to 1.02.


def test_a_signed_image_with_no_range_fails(data):
    with pytest.raises(ItemError, match="from -1000 to 1000"):
        decode_image((data / "faults/images/g_int16.tif").read_bytes(), LIMIT)


def chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def deep_png(values, bits=None):
    height, width, *colour = values.shape
    header = struct.pack(">IIBBBBB", width, height, 16, 2 if colour else 0, 0, 0, 0)
    stated = chunk(b"sBIT", bytes([bits] * (3 if colour else 1))) if bits else b""
    rows = zlib.compress(b"".join(b"\0" + row.astype(">u2").tobytes() for row in values))
    chunks = chunk(b"IHDR", header) + stated + chunk(b"IDAT", rows) + chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + chunks


@pytest.mark.parametrize("picture", [GREY, RGB], ids=["grey", "colour"])
def test_twelve_bits_in_a_deep_png_follow_sbit_or_else_the_type(picture):
    twelve = np.uint16(picture / 255 * 4095)
    assert_shows(deep_png(twelve, 12), picture)
    assert_shows(deep_png(twelve << 4, 12), picture)
    assert_shows(deep_png(twelve << 4), picture)
    assert_shows(deep_png(twelve >> 4 << 4, 12), picture // 16)  # Scaled, and truly dark.
    assert_shows(deep_png(twelve, 16), picture // 16)
    assert_shows(deep_png(0 * twelve), 0 * picture)
    assert_shows(deep_png(twelve), picture // 16)
    with pytest.raises(ItemError, match="does not say which are black and white"):
        decode_image(deep_png(twelve >> 4), LIMIT)


def test_bad_or_large_metadata_fails_no_pixels_and_keeps_the_turn():
    text = PngImagePlugin.PngInfo()
    text.add_text("workflow", "x" * 3_000_000, zip=True)
    turned = np.rot90(RGB)
    assert_shows(saved(turned, "PNG", pnginfo=text, exif=sideways()), RGB)
    assert_shows(saved(RGB, "PNG", icc_profile=bytes(3_000_000)), RGB)
    png = saved(RGB, "PNG")
    for bad in (chunk(b"pHYs", b"x"), chunk(b"tEXt", b"a\0b")[:-1] + b"?"):
        assert_shows(png[:33] + bad + png[33:], RGB)
        assert_shows(png[:-12] + bad + png[-12:], RGB)
    assert_shows(saved(RGB, "WEBP", lossless=True, exif=b"not TIFF"), RGB)
    jpeg = saved(turned, "JPEG", exif=sideways())
    for bad in (b"\xff\xe0\0\x06JFIF", b"\xff\xe2\0\x0eICC_PROFILE\0", b"\xff\xe2\0\x08MPF\0??"):
        assert_shows(jpeg[:2] + bad + jpeg[2:], np.asarray(decode_image(jpeg, LIMIT)))


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_crop_of_any_turn_is_that_of_the_upright_image(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    for format in ("PNG", "TIFF"):
        data = saved(RGB, format, exif=exif)
        upright = np.asarray(ImageOps.exif_transpose(Image.open(io.BytesIO(data))))
        np.testing.assert_array_equal(decode_image(data, LIMIT, (1, 3, 9, 5)), upright[3:8, 1:10])


def heic(values, quarter_turns):
    """One HEVC picture in the boxes that a phone puts around it."""

    def box(kind, *parts):
        return struct.pack(">I", 8 + sum(map(len, parts))) + kind + b"".join(parts)

    height, width, _ = values.shape
    with av.open(movie := io.BytesIO(), "w", "mp4") as container:
        stream = container.add_stream("libx265", 1, {"x265-params": "log-level=none:pools=none"})
        stream.width, stream.height = width, height
        (packet,) = [*stream.encode(av.VideoFrame.from_ndarray(values)), *stream.encode(None)]
        packet.pts = packet.dts = 0  # x265 leaves a lone picture's time unset.
        container.mux(packet)
    with av.open(io.BytesIO(movie.getvalue())) as container:
        setup, picture = (
            container.streams[0].codec_context.extradata,
            bytes(next(container.demux())),
        )
    version, start = bytes(4), box(b"ftyp", b"heic", bytes(4), b"mif1heic")
    size = box(b"ispe", version, struct.pack(">II", width, height))
    properties = box(b"ipco", box(b"hvcC", setup), size, box(b"irot", bytes([quarter_turns])))
    meta = [
        box(b"hdlr", bytes(8), b"pict", bytes(13)),
        box(b"pitm", version, b"\0\1"),
        box(
            b"iloc",
            version,
            struct.pack(">HHHHHII", 0x4400, 1, 1, 0, 1, len(start) + 8, len(picture)),
        ),
        box(b"iinf", version, b"\0\1", box(b"infe", b"\2\0\0\0\0\1\0\0hvc1\0")),
        box(b"iprp", properties, box(b"ipma", version, b"\0\0\0\1\0\1\3\x81\2\x83")),
    ]
    return start + box(b"mdat", picture) + box(b"meta", version, *meta)


def test_a_phones_heic_is_read_upright():
    picture = np.full((64, 128, 3), 30, np.uint8)
    picture[:32, :64, 0] = 220
    found = np.asarray(decode_image(heic(picture, 1), LIMIT), int)
    assert abs(found - np.rot90(picture)).mean() < 8


def test_strips_give_the_same_pixels_and_a_huge_image_is_shrunk(monkeypatch):
    data = saved(np.dstack([RGB, GREY]), "PNG")
    whole = decode_image(data, LIMIT)
    monkeypatch.setattr(images, "_STRIP_PIXELS", 170)
    np.testing.assert_array_equal(decode_image(data, LIMIT), whole)
    monkeypatch.setattr(images, "MAX_KEPT_PIXELS", 300)
    np.testing.assert_array_equal(decode_image(data, LIMIT), whole.reduce(2))


def test_a_huge_transparent_png_is_served_in_little_more_than_its_own_pixels():
    side, cap = 7400, 550 << 20
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 1, 3, 0, 0, 0))
    rows = chunk(b"IDAT", zlib.compress(bytes(side * (1 + side // 8))))
    colours = chunk(b"PLTE", bytes(3)) + chunk(b"tRNS", b"\0")
    png = b"\x89PNG\r\n\x1a\n" + header + colours + rows + chunk(b"IEND", b"")
    code = (
        "import resource, sys; from denota.embedder.media.images import decode_image\n"
        f"resource.setrlimit(resource.RLIMIT_DATA, ({cap}, {cap}))\n"
        "print(decode_image(sys.stdin.buffer.read(), 170_000_000).getpixel((0, 0)))"
    )
    done = subprocess.run([sys.executable, "-c", code], input=png, capture_output=True)
    assert done.stdout.strip() == b"(255, 255, 255)", done.stderr


def test_a_tiny_file_may_not_take_all_the_pixels_that_a_photo_may():
    limit = 300 * 300
    photo = np.random.default_rng(0).integers(0, 256, (300, 300, 4), np.uint8)
    assert decode_image(saved(photo, "PNG"), limit).size == (300, 300)
    with pytest.raises(ItemError, match="more than 45,000 pixels"):
        decode_image(saved(0 * photo, "PNG"), limit)


@pytest.mark.parametrize("values", [RGB, RGB / 255])
def test_a_tiffs_thumbnail_is_passed_over(values):
    with tifffile.TiffWriter(file := io.BytesIO()) as writer:
        writer.write(RGB[::4, ::4], subfiletype=1)
        writer.write(values, photometric="rgb")
    assert_shows(file.getvalue(), RGB)


@pytest.mark.parametrize("kind", ["imagej", "ome"])
def test_channels_on_separate_pages_are_not_read_as_one(kind):
    planes, options = RGB.transpose(2, 0, 1), {kind: True, "photometric": "minisblack"}
    with pytest.raises(ItemError, match="3 channels lie on separate pages"):
        decode_image(tiff(planes, metadata={"axes": "CYX"}, **options), LIMIT)
    assert_shows(tiff(planes, metadata={"axes": "TYX"}, **options), GREY)
    assert_shows(tiff(np.stack([RGB, RGB]), **{kind: True}), RGB)


def test_a_jpeg_that_ends_in_zeros_is_refused_unless_they_are_padding():
    data = saved(RGB, "JPEG")
    assert_shows(data + bytes(999), np.asarray(Image.open(io.BytesIO(data))))
    with pytest.raises(ItemError, match="end of the file is blank"):
        decode_image(data[:-200] + bytes(999), LIMIT)
