import io
import os
import shutil
import tarfile
import unicodedata
import zipfile

import pytest

from denota.core import Store
from denota.core.access import Access
from denota.core.errors import ForbiddenError, InputError, LimitError
from denota.core.jobs import Engine
from denota.core.uploads import save_upload
from denota.embedder.items import ItemError, read
from denota.embedder.job.planning import _notes
from denota.embedder.job.request import EmbedRequest
from denota.embedder.sources import list_source
from denota.embedder.sources.packing import pack

NFD = unicodedata.normalize("NFD", "café")
FILES = {f"{NFD}/1.JPG": b"one", "dog/2 #a.png": b"two"}
CLUTTER = {".DS_Store": b"x", "dog/._2.png": b"x", "__MACOSX/dog/2.png": b"x", "README.txt": b"x"}
EXPECTED = [("café/1.JPG", "café", b"one"), ("dog/2 #a.png", "dog", b"two")]


@pytest.fixture
def context():
    return Engine([]).detached()


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path / "photos", FILES | CLUTTER)


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def contents(source, context, media=()):
    items = list_source(str(source), context, media).items
    return [(item.key, item.concept, read(item.location, context)) for item in items]


@pytest.mark.parametrize("packing", [None, "zip", "gztar", "tar"])
def test_a_folder_and_its_archives_list_alike(folder, context, packing):
    source = shutil.make_archive(folder, packing, folder) if packing else folder
    assert contents(source, context) == EXPECTED


def test_an_s3_prefix_lists_like_a_folder(bucket, context):
    store = Store(bucket)
    for name, data in (FILES | CLUTTER).items():
        store.put(f"photos/{name}", data)
    store.put("list.csv", b"path\nphotos/dog/2 #a.png\n")
    assert contents(f"{bucket}/photos/", context) == EXPECTED
    assert contents(f"{bucket}/list.csv", context) == [("photos/dog/2 #a.png", "dog", b"two")]


@pytest.mark.parametrize(
    "data",
    [
        "path,concept\ncafé/1.JPG,café\ndog/2 #a.png,dog\n".encode(),
        "My photos\n\n Concept ;PATH\ncafé;café\\1.JPG\n;\ndog;.\\dog\\2 #a.png\n".encode("cp1252"),
        "path\r\ncafé\\1.JPG\r\ndog\\2 #a.png".encode("utf-16"),
    ],
)
@pytest.mark.parametrize("name", ["list.csv", "list.TSV"])
def test_a_manifest_finds_its_files_however_it_was_saved(folder, context, data, name):
    (folder / name).write_bytes(data)
    assert contents(folder / name, context) == EXPECTED


@pytest.mark.parametrize(
    ("box", "cause"),
    [
        ("x,y,width,height 0.1,0.1,0.8,0.8", "row 2: .* fractions"),
        ("x,y,w,h 0.1,0.1,0.2,0.3", "fractions"),
        ("xmin,ymin,xmax,ymax 0,0,1,1.02", "fractions"),
        ("x,y,width,height 12.5,20,40.25,60", "row 2: .* may be in percent"),
        ("x,y,width,height 10%,20%,40%,60%", 'expected a number, found "10%"'),
        ("x_pct,y_pct,w_pct,h_pct 10,20,40,60", "Convert x_pct, y_pct"),
        ("x(%),y(%),w(%),h(%) 10,20,40,60", "in pixels"),
        ("x_center,y_center,w,h 5,5,4,4", "Convert x_center, y_center"),
        ("bbox_x,bbox_y,bbox_w,bbox_h 5,5,4,4", "Convert bbox_x, bbox_y"),
        ('bbox "[1,2,3,4]"', "Convert bbox"),
    ],
)
def test_a_box_that_cannot_be_read_in_pixels_is_refused(folder, context, box, cause):
    (folder / "m.csv").write_text("path,{}\na.jpg,{}\n".format(*box.split()))
    with pytest.raises(InputError, match=cause):
        list_source(str(folder / "m.csv"), context)


def test_boxes_past_100_are_pixels_though_they_have_decimals(folder, context):
    (folder / "m.csv").write_text("path,x,y,w,h\na.jpg,12.4,20,40,60\na.jpg,90,0,40.25,9\n")
    listing = list_source(str(folder / "m.csv"), context)
    assert (listing.items[0].box, listing.notes) == ((12, 20, 40, 60), [])


def test_rows_that_repeat_a_file_are_counted(folder, context):
    (folder / "m.csv").write_text("path,rating\na.jpg,1\na.jpg,2\n")
    assert "come again in 1 row" in list_source(str(folder / "m.csv"), context).notes[0]


def test_each_passed_over_file_is_given_its_own_cause(tmp_path, context):
    with tarfile.open(tmp_path / "a.tar", "w") as archive:
        for name in ("1.jpg", ".2.jpg", "notes.md"):
            archive.addfile(tarfile.TarInfo(name))
        link = tarfile.TarInfo("3.jpg")
        link.type, link.linkname = tarfile.SYMTYPE, "1.jpg"
        archive.addfile(link)
    request = EmbedRequest(source=str(tmp_path / "a.tar"), name="a")
    hidden, linked, other = _notes(request, list_source(request.source, context), context)
    assert hidden.endswith("as hidden: .2.jpg")
    assert "only as a link" in linked
    assert linked.endswith(": 3.jpg")
    assert other.endswith("marks images: notes.md")


@pytest.mark.parametrize(
    "box",
    [
        "x,y,width,height\n1,2,3,4",
        "left,top,right,bottom\n1,2,4,6",
        "left,top,width,height\n1,2,3,4",
        "width,height,X_min,Y_min,X_max,Y_max\n640,480,1,2,4,6",
        "x1,y1,x2,y2\n1,2,4,6",
    ],
)
def test_a_crop_box_is_part_of_the_key(folder, context, box):
    names, values = box.split()
    (folder / "m.csv").write_text(f"path,{names}\na.jpg,{values}\na.jpg\n")
    items = list_source(str(folder / "m.csv"), context).items
    assert [(item.key, item.box) for item in items] == [
        ("a.jpg#1,2,3,4", (1, 2, 3, 4)),
        ("a.jpg", None),
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [("w.txt", "{}"), ("w", "\ufeff{}\r\n\r\n"), ("w.csv", "Text\n{}"), ("w.tsv", "word\n{}")],
)
def test_every_entry_of_a_word_list_stays_a_word(tmp_path, context, name, text):
    words = ["text", "null", "nan", "true", "007", "path", "yes, please", "word"]
    (tmp_path / name).write_text(text.format("\n".join(words)))
    assert [item.key for item in list_source(str(tmp_path / name), context).items] == words


def test_sentences_with_commas_are_no_header(tmp_path, context):
    lines = ["Word, sound and power", "Path, road and trail"]
    (tmp_path / "s.txt").write_text("\n".join(lines))
    assert [item.key for item in list_source(str(tmp_path / "s.txt"), context).items] == lines


def test_a_word_that_could_be_a_header_is_not_guessed_at(tmp_path, context):
    (tmp_path / "w.csv").write_text("book\ntext\npage\n")
    with pytest.raises(InputError, match="could be a header"):
        list_source(str(tmp_path / "w.csv"), context)


def test_a_mixed_folder_needs_the_model_to_choose(folder, context):
    write(folder, {"dog/bark.wav": b"woof"})
    with pytest.raises(InputError, match=r"2 images and 1 sound\."):
        contents(folder, context)
    assert contents(folder, context, ["sound"]) == [("dog/bark.wav", "dog", b"woof")]


def test_folders_of_one_name_stay_apart(tmp_path, context):
    write(tmp_path / "p", {"cat/images/1.jpg": b"1", "dog/images/1.jpg": b"2", "a/owl/1.jpg": b"3"})
    assert [c for _, c, _ in contents(tmp_path / "p", context)] == [
        "owl",
        "cat/images",
        "dog/images",
    ]


def test_doubtful_concepts_and_files_that_were_passed_over_are_named(tmp_path, context):
    names = ["loose.jpg", "train/cat/1.jpg", "val/cat/1.jpg", "val/cat/old/1.jpg", "val/noext"]
    listing = list_source(str(write(tmp_path / "p", dict.fromkeys(names, b"x"))), context)
    assert listing.passed_over == ["val/noext"]
    for words, note in zip(
        ["train/cat and val/cat", "val/cat/old", '"p"'], listing.doubts, strict=True
    ):
        assert words in note


def test_a_packed_folder_lists_as_the_folder_does(folder, tmp_path, context):
    write(folder, {"dog/notes.pdf": b"private"})
    (folder / "dog/gone.jpg").symlink_to("nowhere")
    with (tmp_path / "a.zip").open("wb") as archive:
        pack(folder, archive)
    here, there = (list_source(str(source), context) for source in (folder, tmp_path / "a.zip"))
    assert [item.key for item in there.items] == [item.key for item in here.items]
    assert there.passed_over == here.passed_over
    assert b"private" not in (tmp_path / "a.zip").read_bytes()


@pytest.mark.parametrize("packed", [False, True])
def test_a_manifest_from_windows_may_have_the_letter_case_wrong(folder, context, packed):
    write(
        folder,
        {"m.csv": b"path\nDog\\2 #A.PNG\ndog\\x.jpg\n", "dog/X.jpg": b"1", "dog/x.JPG": b"2"},
    )
    source = shutil.make_archive(folder, "zip", folder) if packed else folder
    found, unclear = list_source(str(source), context, manifest="m.csv").items
    assert read(found.location, context) == b"two"
    with pytest.raises(ItemError, match="no such file"):
        read(unclear.location, context)


def test_a_manifests_own_labels_outrank_its_folders(folder, context):
    (folder / "m.csv").write_text("File name;Category\ndog/2 #a.png;canine\n")
    assert contents(folder / "m.csv", context) == [("dog/2 #a.png", "canine", b"two")]


def test_a_second_column_of_concepts_is_named(tmp_path, context):
    (tmp_path / "m.csv").write_text("word,Label,Category\ndog,pet,animal\n")
    listing = list_source(str(tmp_path / "m.csv"), context)
    assert listing.doubts == ['m.csv: the concepts are in "category", not "label".']


def test_linked_folders_are_followed_but_not_in_circles(folder, tmp_path, context):
    (folder / "owl").symlink_to(write(tmp_path / "elsewhere", {"3.jpg": b"three"}))
    (folder / "dog/loop").symlink_to(folder)
    assert contents(folder, context) == [*EXPECTED, ("owl/3.jpg", "owl", b"three")]


def test_a_confined_job_reads_nothing_outside_its_roots(folder, tmp_path):
    secret = write(tmp_path / "photos-private", {"s.jpg": b"secret"}) / "s.jpg"
    context = Engine([]).detached(Access(roots=(str(folder),)))
    (folder / "link.jpg").symlink_to(secret)
    paths = ["link.jpg", "../photos-private/s.jpg", secret, "s3://other/s.jpg"]
    (folder / "m.csv").write_text("path\n" + "\n".join(map(str, paths)))
    linked = [i for i in list_source(str(folder), context).items if i.key == "link.jpg"]
    items = [*linked, *list_source(str(folder / "m.csv"), context).items]
    assert len(items) == 5
    for item in items:
        with pytest.raises(ItemError, match="outside"):
            read(item.location, context)
    for source in (secret.parent, folder / ".." / "photos-private", "s3://other/photos"):
        with pytest.raises(ForbiddenError):
            list_source(str(source), context)


def test_an_archives_links_are_not_followed(tmp_path, context):
    with tarfile.open(tmp_path / "a.tar", "w") as archive:
        link = tarfile.TarInfo("link.jpg")
        link.type, link.linkname = tarfile.SYMTYPE, str(write(tmp_path, {"s": b"secret"}) / "s")
        archive.addfile(link)
        photo = tarfile.TarInfo("./1.jpg")
        photo.size = 3
        archive.addfile(photo, io.BytesIO(b"one"))
    assert contents(tmp_path / "a.tar", context) == [("1.jpg", "a", b"one")]


@pytest.mark.parametrize(
    ("name", "size", "error"), [("../up.jpg", 1, InputError), ("bomb.jpg", 70 << 20, LimitError)]
)
def test_a_hostile_archive_is_refused(tmp_path, context, name, size, error):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, bytes(size))
    with pytest.raises(error, match=r"not a relative path|unpacks to more"):
        list_source(str(tmp_path / "a.zip"), context)


def test_a_manifest_never_loses_a_row(data, tmp_path, context):
    assert len(list_source(str(data / "faults/tables/people.csv"), context).items) == 3
    (tmp_path / "m.csv").write_text("word,count\ndog,3\ncar,4\nTotal,7\n")
    assert list_source(str(tmp_path / "m.csv"), context).items[-1].key == "Total"


@pytest.mark.parametrize("how", ["folder", "zip", "packed", "upload"])
@pytest.mark.parametrize("others", [[], [".DS_Store"], ["b.txt"]])
def test_a_folder_of_texts_says_what_was_done_in_every_case(tmp_path, context, how, others):
    files = dict.fromkeys(["a.txt", *others], b"dog\ncat\n")
    source = write(tmp_path / "lists", files)
    if how == "zip":
        source = shutil.make_archive(source, "zip", source)
    elif how == "packed":
        with (source := tmp_path / "lists.zip").open("wb") as archive:
            pack(tmp_path / "lists", archive)
    elif how == "upload":
        sent = [(f"lists/{name}", io.BytesIO(text)) for name, text in files.items()]
        source = save_upload(context.store, sent).source
    listing = list_source(str(source), context)
    assert len(listing.items) == 1 + ("b.txt" in others)
    assert "each as one text with one vector" in listing.notes[0]


def test_litter_beside_an_uploaded_word_list_changes_nothing(context):
    sent = [("a.txt", io.BytesIO(b"dog\ncat\n")), (".DS_Store", io.BytesIO(b"x"))]
    listing = list_source(save_upload(context.store, sent).source, context)
    assert [item.key for item in listing.items] == ["dog", "cat"]


@pytest.mark.parametrize("packing", [None, "zip", "gztar", "packed"])
def test_hidden_inputs_are_counted_but_litter_is_not(folder, tmp_path, context, packing):
    source = write(folder, {"dog/.3.jpg": b"x", ".old/a/1.jpg": b"x", ".old/2.jpg": b"x"})
    if packing == "packed":
        with (source := tmp_path / "a.zip").open("wb") as archive:
            pack(folder, archive)
    elif packing:
        source = shutil.make_archive(folder, packing, folder)
    assert list_source(str(source), context).passed_over == [".old/", "README.txt", "dog/.3.jpg"]


@pytest.mark.parametrize("name", ["p.zip", "p.tar", "p.csv", "p.txt"])
def test_a_named_pipe_is_refused_at_once(tmp_path, context, name):
    os.mkfifo(tmp_path / name)
    with pytest.raises(InputError, match="not a regular file"):
        list_source(str(tmp_path / name), context)


def test_a_key_that_no_store_can_address_fails_alone(bucket, context):
    Store(bucket).put("b.jpg", b"one")
    Store(bucket).put("m.csv", f"path\n{bucket}/a//b.jpg\nb.jpg\n".encode())
    odd, good = list_source(f"{bucket}/m.csv", context).items
    assert read(good.location, context) == b"one"
    with pytest.raises(ItemError, match=r"a//b\.jpg"):
        read(odd.location, context)


def test_words_are_placed_in_their_sentences(tmp_path, context):
    rows = [
        "cat,The Cat scattered.,,",
        "run,He ran and ran.,3,6",
        "run,He ran and ran.,11,14",
        "ran,He ran and ran.,,",
        "dog,The cat sat.,,",
        "cat,The cat sat.,5,8",
    ]
    (tmp_path / "m.csv").write_text("\n".join(["word,sentence,start,end", *rows]))
    items = list_source(str(tmp_path / "m.csv"), context, in_context=True).items
    assert [(item.concept, item.span) for item in items[:3]] == [
        ("cat", (4, 7)),
        ("run", (3, 6)),
        ("run", (11, 14)),
    ]
    assert len({item.key for item in items}) == len(rows)
    for item, reason in zip(items[3:], ["2 times", "is not in", "Count from 0"], strict=True):
        with pytest.raises(ItemError, match=reason):
            read(item.location, context)
    assert "--in-context" in list_source(str(tmp_path / "m.csv"), context).notes[0]


def test_pereiras_words_all_have_their_place(data, context):
    items = list_source(str(data / "brain/pereira_sentences.tsv"), context, in_context=True).items
    assert [item for item in items if not item.span] == []
    assert (len(items), len({item.concept for item in items})) == (1080, 180)


def test_an_uploaded_manifest_reads_the_disk_only_within_the_roots(folder, tmp_path):
    context = Engine([]).detached(Access(roots=(str(folder),)))
    paths = [folder / "dog/2 #a.png", write(tmp_path / "private", {"s.jpg": b"secret"}) / "s.jpg"]
    manifest = io.BytesIO("\n".join(["path", *map(str, paths)]).encode())
    source = save_upload(context.store, [("m.csv", manifest)]).source
    allowed, private = list_source(source, context).items
    assert read(allowed.location, context) == b"two"
    with pytest.raises(ItemError, match="outside"):
        read(private.location, context)


def test_a_file_servers_own_folders_are_passed_over(tmp_path, context):
    own = {"dog/@eaDir/2.png/THUMB.jpg": b"x", "#recycle/old.jpg": b"x"}
    listing = list_source(str(write(tmp_path / "p", own | {"#dogs/1.jpg": b"1"})), context)
    assert [item.key for item in listing.items] == ["#dogs/1.jpg"]
    assert listing.passed_over == ["#recycle/", "dog/@eaDir/"]


def test_a_manifests_only_column_of_files_may_have_any_name(folder, context):
    (path := folder / "m.csv").write_text("label,Stimulus\npet,dog/2 #a.png\n")
    assert contents(path, context) == [("dog/2 #a.png", "pet", b"two")]
    for text in ("image,mask\na.jpg,b.png\n", "a.jpg,cat\nb.jpg,dog\n"):
        path.write_text(text)
        with pytest.raises(InputError, match="needs a column named path"):
            contents(path, context)


def test_an_uploads_loose_files_have_no_concept(context):
    upload = save_upload(context.store, [(name, io.BytesIO(b"x")) for name in ("a.jpg", "b/c.jpg")])
    assert [item.concept for item in list_source(upload.source, context).items] == ["", "b"]
