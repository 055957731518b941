import openpyxl
import pytest

from denota.core.errors import InputError
from denota.rte.grounding.building.captions import list_photos
from tests.support.scenes import draw


@pytest.mark.parametrize(
    "saved",
    [
        "Photos of the trip\r\n\r\nFile Name;Caption\r\nimages\\ball0.png;A ball, café\r\n;\r\n",
        'caption,IMAGE\n"A ball, café",./images/ball0.png\n"A ball,  café",images/ball0.png\n',
        "images/ball0.png\tA ball, café\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_captions_are_read_as_people_save_them(tmp_path, saved, encoding):
    (tmp_path / "list.csv").write_bytes(saved.encode(encoding))
    (photo,) = list_photos([tmp_path / "list.csv"])
    assert (photo.key, photo.captions) == ("images/ball0.png", ["A ball, café"])


def test_a_misnamed_caption_column_is_not_taken_for_a_pool_without_captions(tmp_path):
    (tmp_path / "list.csv").write_text("image,label\na.png,a ball\n")
    with pytest.raises(InputError, match='"image" and "caption"'):
        list_photos([tmp_path / "list.csv"])
    (tmp_path / "list.csv").write_text("image,caption\na.png,\n")
    with pytest.raises(InputError, match='"caption" is empty'):
        list_photos([tmp_path / "list.csv"])


def test_a_photo_keeps_its_credit_whichever_of_its_rows_gives_it(tmp_path):
    rows = "Image;Caption;License;Credit\na.png;A ball;;\na.png;A toy;CC\xa0BY 4.0;'@José\n"
    (tmp_path / "list.csv").write_bytes(rows.encode("cp1252"))
    (photo,) = list_photos([tmp_path / "list.csv"])
    assert (photo.captions, photo.licence, photo.credit) == (
        ["A ball", "A toy"],
        "CC BY 4.0",
        "@José",
    )


@pytest.mark.parametrize("name", ["captions.tsv", "Captions.csv", "captions.CSV"])
def test_a_folders_table_is_found_in_any_letter_case(tmp_path, name):
    (tmp_path / "a.png").write_bytes(draw("ball", 0))
    (tmp_path / name).write_text("image\tcaption\na.png\tA ball\n")
    assert [photo.captions for photo in list_photos([tmp_path])] == [["A ball"]]


def test_a_sheet_that_is_passed_over_is_named(tmp_path, caplog):
    book = openpyxl.Workbook()
    for sheet, photo in ((book.active, "a.png"), (book.create_sheet("Later"), "b.png")):
        sheet.append(["image", "caption"])
        sheet.append([photo, "A ball"])
    book.save(tmp_path / "captions.xlsx")
    assert [photo.key for photo in list_photos([tmp_path])] == ["a.png"]
    assert "and not Later" in caplog.text


def test_a_name_that_the_locale_cannot_spell_gets_a_message(tmp_path, denota, monkeypatch):
    (tmp_path / "list.csv").write_text("image,caption\ncafé.png,A café\n", encoding="utf-8")
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)
    assert "PYTHONUTF8=1" in denota("pool", "add", "list.csv", "--name", "mine", code=2).stderr


def test_a_photos_captions_may_stand_side_by_side(tmp_path):
    (tmp_path / "list.csv").write_text("Image,Caption 1,Caption 2,Caption 3\na.png,A ball,,A toy\n")
    assert list_photos([tmp_path / "list.csv"])[0].captions == ["A ball", "A toy"]
