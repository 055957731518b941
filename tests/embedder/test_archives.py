import gzip
import io
import os
import struct
import tarfile
import tracemalloc
import zipfile
import zlib

import inflate64
import pytest

from denota.core import Store
from denota.core.errors import InputError, LimitError
from denota.core.jobs import Engine
from denota.embedder.items import ItemError, read
from denota.embedder.sources import archives, list_source
from denota.embedder.sources.packing import pack

PHOTOS = {f"cat/{n}.jpg": bytes([65 + n]) * 700 for n in range(5)}
MEMBER_BYTES = 1536


@pytest.fixture
def context():
    return Engine([]).detached()


@pytest.fixture
def contents(context, tmp_path):
    """Each key's bytes, or the reason why it has none."""

    def outcome(location):
        try:
            return read(location, context)
        except ItemError as error:
            return str(error)

    def of(name, data=None):
        if data is not None:
            (name := tmp_path / name).write_bytes(data)
        return {i.key: outcome(i.location) for i in list_source(str(name), context).items}

    return of


def tar(files, format=tarfile.GNU_FORMAT):
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w", format=format) as archive:
        for name, data in files.items():
            info = tarfile.TarInfo(name)
            if isinstance(data, str):
                info.type, info.linkname = tarfile.LNKTYPE, data
            else:
                info.size = len(data)
            archive.addfile(info, io.BytesIO(data) if info.size else None)
    return file.getvalue()


def zipped(files, method=zipfile.ZIP_STORED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def with_fields(data, member, **fields):
    """A zip whose directory gives a member another method, checksum, size or flags."""
    places = {"flags": (8, "<H"), "method": (10, "<H"), "crc": (16, "<I"), "size": (24, "<I")}
    data, entry = bytearray(data), data.rindex(member.encode()) - 46
    for name, value in fields.items():
        struct.pack_into(places[name][1], data, entry + places[name][0], value)
    return bytes(data)


WHOLE, THIRD = tar(PHOTOS), 2 * MEMBER_BYTES
STOPS_EARLY = {
    "a damaged header": WHOLE[:THIRD] + b"?" + WHOLE[THIRD + 1 :],
    "a zeroed header": WHOLE[:THIRD] + bytes(512) + WHOLE[THIRD + 512 :],
    "cut between members": WHOLE[:THIRD],
    "cut in a header": WHOLE[: THIRD + 100],
    "cut in a member": WHOLE[: THIRD + 900],
    "a second archive behind it": WHOLE + WHOLE,
}


@pytest.mark.parametrize("compress", [bytes, gzip.compress])
@pytest.mark.parametrize("how", STOPS_EARLY)
def test_a_tar_whose_listing_stops_early_is_an_error(contents, how, compress):
    assert contents("a.tar", compress(WHOLE)) == PHOTOS
    with pytest.raises(InputError, match=r"a\.tar is not a readable archive"):
        contents("a.tar", compress(STOPS_EARLY[how]))


def test_a_gzipped_tars_checksum_is_checked(contents):
    data = gzip.compress(WHOLE, 0).replace(b"CCCC", b"CCCX", 1)
    with pytest.raises(InputError, match="CRC check failed"):
        contents("a.tgz", data)


def test_a_zip_whose_listing_stops_early_is_an_error(contents):
    data = bytearray(zipped(PHOTOS))
    struct.pack_into("<H", data, data.rindex(b"cat/2.jpg") - 14, 999)  # Its comment's length.
    with pytest.raises(InputError, match="stops early, after 3"):
        contents("a.zip", bytes(data))


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"crc": 1}, "damaged"),
        ({"method": 8}, "damaged"),
        ({"method": 9}, "damaged"),
        ({"method": 12}, "damaged"),
        ({"method": 98}, "unknown method"),
        ({"flags": 1}, "encrypted"),
    ],
)
def test_a_bad_zip_member_fails_alone(contents, fields, reason):
    found = contents("a.zip", with_fields(zipped(PHOTOS), "cat/2.jpg", **fields))
    assert reason in found["cat/2.jpg"]
    assert found | {"cat/2.jpg": PHOTOS["cat/2.jpg"]} == PHOTOS


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_members_come_back_from_several_packs(contents, monkeypatch, method):
    monkeypatch.setattr(archives, "_PACK_BYTES", 1000)
    assert contents("a.zip", zipped(PHOTOS, method)) == PHOTOS


def test_deflate64_is_read(contents):
    photo, deflater = os.urandom(50_000) * 3 + bytes(300_000), inflate64.Deflater()
    data = zipped({"a.jpg": deflater.deflate(photo) + deflater.flush()})
    data = with_fields(data, "a.jpg", method=9, crc=zlib.crc32(photo), size=len(photo))
    assert contents("a.zip", data) == {"a.jpg": photo}


def test_a_hard_link_has_its_twins_bytes(contents):
    found = contents("a.tar", tar({"a.jpg": b"one", "b.jpg": "a.jpg"}))
    assert found == {"a.jpg": b"one", "b.jpg": b"one"}


@pytest.mark.parametrize("format", [tarfile.GNU_FORMAT, tarfile.PAX_FORMAT])
def test_a_huge_name_is_refused_unread_and_a_long_one_is_not(contents, format):
    assert contents("a.tar", tar(files := {"é" * 200 + ".jpg": b"one"}, format)) == files
    header = tarfile.TarInfo("name")
    header.type = tarfile.GNUTYPE_LONGNAME if format == tarfile.GNU_FORMAT else tarfile.XHDTYPE
    header.size = 200 << 20
    data = gzip.compress(header.tobuf()) + gzip.compress(b"x" * 2**20) * 200
    tracemalloc.start()
    try:
        with pytest.raises(LimitError, match="header is larger"):
            contents("a.tgz", data)
        assert tracemalloc.get_traced_memory()[1] < 10e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("where", ["folder", "packed", "tar", "bucket"])
def test_shards_are_one_source(where, contents, context, tmp_path, request):
    first, second = {"cat/1.jpg": b"1", "cat/1.json": b"{}"}, {"cat/2.jpg": b"2", "3.jpg": b"3"}
    shards = {"0.tar": tar(first), "1.tar.gz": gzip.compress(tar(second)), "README.txt": b"x"}
    source = request.getfixturevalue("bucket") if where == "bucket" else tmp_path / "shards"
    Store(source).put_many(shards.items())
    if where == "packed":
        with (source := tmp_path / "shards.zip").open("wb") as archive:
            pack(tmp_path / "shards", archive)
    elif where == "tar":
        (source := tmp_path / "shards.tar").write_bytes(tar(shards))
    assert contents(source) == {"cat/1.jpg": b"1", **second}
    listing = list_source(str(source), context)
    assert [item.concept for item in listing.items] == ["cat", "1", "cat"]
    assert listing.passed_over == ["0.tar/cat/1.json", "README.txt"]


def test_shards_that_share_a_name_lose_nothing(contents, tmp_path):
    Store(tmp_path / "s").put_many((f"{n}.tar", tar({"a.jpg": b"%d" % n})) for n in range(2))
    assert contents(tmp_path / "s") == {"0.tar/a.jpg": b"0", "1.tar/a.jpg": b"1"}


def test_shards_share_one_limit(contents, tmp_path):
    shard = gzip.compress(tar({"a.jpg": bytes(25 << 20)}))
    Store(tmp_path / "s").put_many((f"{n}.tgz", shard) for n in range(3))
    with pytest.raises(LimitError, match="unpacks to more"):
        contents(tmp_path / "s")


def test_a_tar_that_turns_blank_is_an_error_but_wide_padding_is_not(contents):
    assert contents("a.tar", WHOLE.ljust(1 << 16, b"\0")) == PHOTOS
    with pytest.raises(InputError, match=r"blank from within cat/2\.jpg"):
        contents("a.tar", WHOLE[: THIRD + 600].ljust(1 << 16, b"\0"))


def test_joined_and_split_archives_are_called_that(contents):
    with pytest.raises(InputError, match="as joined archives do"):
        contents("a.tar", WHOLE + WHOLE)
    data = bytearray(zipped(PHOTOS))
    struct.pack_into("<HH", data, len(data) - 18, 2, 2)  # The numbers of the parts.
    with pytest.raises(InputError, match="last of 3 parts of a split archive"):
        contents("a.zip", bytes(data))
