"""Where a sound file says that it ends.

FFmpeg stops at the end of the first of several joined files, reads a truncated one as far as it
goes, and skips what is lost in the middle of some. It reports none of these.
"""

import re
from collections.abc import Iterator

from denota.embedder.items import ItemError

MAX_JOINED = 1_000
_MAX_CHUNKS = 100_000
_MAX_ELEMENTS = 2_000_000
_MAX_FRAME_BYTES = 2048
_SLACK_BYTES = 64
_UNKNOWN_LENGTH = 0x7F000000  # Recorders that write to a pipe put a huge number in the header.
_MAX_STRAY_BYTES = 4096
_FIRST_OGG_PAGE = re.compile(rb"OggS\0\x02\0{8}")
_LATER_OGG_PAGE = re.compile(rb"OggS\0[^\x02]")
_START = re.compile(
    rb"(RIFF|RF64)....WAVE|riff\x2e\x91|FORM....AIF[FC]|\.snd\0|caff\0|NIST_1A|OggS|....ftyp",
    re.DOTALL,
)
_CHUNK_OR_TAG = re.compile(rb"\0?([\w ]{4}|ID3|TAG)")
_XING = re.compile(rb"(?:Xing|Info)\0\0\0[\x01\x03\x05\x07\x09\x0b\x0d\x0f](....)", re.DOTALL)
_ID3 = re.compile(rb"ID3[\x02-\x04]\0.[\0-\x7f]{4}", re.DOTALL)
_FRAME_OR_TAG = re.compile(rb"\xff[\xe0-\xff]|ID3|TAG|APETAGEX|LYRICS|\Z")
_NOT_ZERO = re.compile(rb"[^\0]")
_SPHERE_FIELD = re.compile(rb"^(\w+) -\w+ (.*)$", re.MULTILINE)
_SEGMENT = b"\x18\x53\x80\x67"
_CLUSTER = b"\x1f\x43\xb6\x75"


def parts(data: bytes) -> Iterator[bytes]:
    """The files that were joined into this one."""
    tag = _id3_end(data, 0)  # A tagger may put one before any kind of file.
    start = tag if data.startswith(b"ID3") and _START.match(data, tag) else 0
    for _ in range(MAX_JOINED):
        end = min(_stated_end(data, start), len(data))
        # A file of odd length may or may not have a byte of padding.
        following = [at for at in (end, end + 1) if end > start and _START.match(data, at)]
        yield data[start : following[0] if following else None]
        if not following:
            return
        start = following[0]
    raise ItemError(f"it is more than {MAX_JOINED:,} sound files joined")


def is_cut_short(data: bytes, first_sample: int) -> bool:
    """Whether the file is smaller than its header says. `first_sample` is an offset in bytes."""
    if data.startswith(b"OggS"):
        page = data.rfind(b"OggS\0")
        if len(data) < page + 27:
            return True
        body = page + 27 + data[page + 26]
        return body + sum(data[page + 27 : body]) > len(data)
    return len(data) + _SLACK_BYTES < _end_of_samples(data, first_sample) < _UNKNOWN_LENGTH


def runs_on(data: bytes, first_sample: int) -> bool:
    """Whether a WAV has samples past its stated end, as when a recorder never updated that."""
    end = _end_of_samples(data, first_sample)
    if not data.startswith(b"RIFF") or end == first_sample or _CHUNK_OR_TAG.match(data, end):
        return False
    return len(data) - end - data.count(0, end) > _MAX_STRAY_BYTES


def xing_frames(data: bytes, first_sample: int) -> int:
    """How many frames an MP3 announces, or 0. Of joined files, this is the first one's count."""
    found = _XING.search(data, max(0, first_sample - _MAX_FRAME_BYTES), first_sample)
    return int.from_bytes(found[1]) if found else 0


def has_a_hole(data: bytes, kind: str, first_sample: int) -> bool:
    """Whether part of the file is lost, in the formats where FFmpeg skips that without a word."""
    if kind == "matroska":
        return _breaks_off(data)
    return kind in ("mp3", "aac") and _has_zeros_among_frames(data, first_sample)


def _has_zeros_among_frames(data: bytes, start: int) -> bool:
    """Tags and padding have zeros too, but those lie in a tag, or end where something starts."""
    for _ in range(MAX_JOINED):
        if (run := data.find(bytes(_MAX_FRAME_BYTES), start)) < 0:
            break
        if (tag := _ID3.search(data, start, run + 10)) or b"APETAGEX" in data[start:run]:
            start = _id3_end(data, tag.start()) if tag else len(data)
        elif not _FRAME_OR_TAG.match(data, start := _next(_NOT_ZERO, data, run)):
            return True
    return False


def _id3_end(data: bytes, start: int) -> int:
    """The tag's size has 7 bits a byte."""
    size = reversed(data[start + 6 : start + 10])
    return start + 10 + sum(byte << 7 * place for place, byte in enumerate(size))


def _breaks_off(data: bytes) -> bool:
    """Whether a Matroska file's chain of elements, each an id and a size, stops before its end."""
    at = 0
    for _ in range(_MAX_ELEMENTS):
        size_at = at + 9 - data[at].bit_length() if at < len(data) else at
        if size_at >= len(data) or size_at > at + 4 or not data[size_at]:
            break
        length = 9 - data[size_at].bit_length()
        end = size_at + length
        if data[at:size_at] not in (_SEGMENT, _CLUSTER):  # These are entered, not skipped.
            end += int.from_bytes(data[size_at:end]) & (1 << 7 * length) - 1
        if end > len(data):
            break
        at = end
    else:
        return False
    resumes = data[at : at + 1] == b"\0" and _NOT_ZERO.search(data, at)
    return bool(resumes) or at < _stated_end(data, 0) or data.find(_CLUSTER, at + 1) > 0


def _end_of_samples(data: bytes, first_sample: int) -> int:
    """WAV and AIFF editors often leave the whole file's size wrong, so the samples' own counts."""
    head = data[max(0, first_sample - 16) : first_sample]
    if data.startswith(b"RIFF"):
        return first_sample + (int.from_bytes(head[-4:], "little") if head[-8:-4] == b"data" else 0)
    if data.startswith(b"FORM") and data[8:11] == b"AIF":
        return first_sample + (int.from_bytes(head[4:8]) if head[:4] == b"SSND" else 0)
    return 0 if data[4:8] == b"ftyp" else _stated_end(data, 0)


def _stated_end(data: bytes, start: int) -> int:
    """Where the file at `start` ends, or `start` if its format does not say."""
    head = data[start : start + 1024]
    match head[:4]:
        case b"RIFF":
            return start + 8 + int.from_bytes(head[4:8], "little")
        case b"RF64":
            return start + 8 + int.from_bytes(head[20:28], "little")
        case b"riff":  # Wave64
            return start + int.from_bytes(head[16:24], "little")
        case b"FORM":
            return start + 8 + int.from_bytes(head[4:8])
        case b".snd":
            return start + int.from_bytes(head[4:8]) + int.from_bytes(head[8:12])
        case b"Crea":  # Creative Voice: the end of its first block.
            return start + 30 + int.from_bytes(head[27:30], "little")
        case b"NIST":
            return start + _sphere_size(head)
        case b"\x1a\x45\xdf\xa3":
            return start + _matroska_size(head)
        case b"caff":
            return _caf_end(data, start)
        case b"OggS":  # Each of a file's streams has a first page, and those come first.
            return _next(_FIRST_OGG_PAGE, data, _next(_LATER_OGG_PAGE, data, start))
    return _m4a_end(data, start) if head[4:8] == b"ftyp" else start


def _next(mark: re.Pattern[bytes], data: bytes, start: int) -> int:
    return found.start() if (found := mark.search(data, start)) else len(data)


def _sphere_size(head: bytes) -> int:
    fields = dict(_SPHERE_FIELD.findall(head))
    try:
        frame = int(fields[b"sample_n_bytes"]) * int(fields.get(b"channel_count", 1))
        size = int(head[8:16]) + frame * int(fields[b"sample_count"])
    except (KeyError, ValueError):
        return 0
    return 0 if b"embedded" in fields.get(b"sample_coding", b"") else size  # It is compressed.


def _matroska_size(head: bytes) -> int:
    """The segment's size has as many bytes as its first has leading zeros, and one more."""
    before, _, size = head.partition(_SEGMENT)
    if not size:
        return 0
    length = 9 - size[0].bit_length()
    unknown = (1 << 7 * length) - 1
    stated = int.from_bytes(size[:length]) & unknown
    return 0 if stated == unknown else len(before) + len(_SEGMENT) + length + stated


def _caf_end(data: bytes, start: int) -> int:
    end = start + 8
    for _ in range(_MAX_CHUNKS):
        if end + 12 > len(data) or b"caff" in data[end : end + 5]:  # It may be padded.
            break
        end += 12 + int.from_bytes(data[end + 4 : end + 12])
    return end


def _m4a_end(data: bytes, start: int) -> int:
    end = start
    for _ in range(_MAX_CHUNKS):
        end += (size := int.from_bytes(data[end : end + 4]))
        if size < 8 or data[end + 4 : end + 8] == b"ftyp":
            break
    return end
