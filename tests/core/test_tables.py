import csv
import io
import os
import unicodedata
from types import SimpleNamespace

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from denota.core.errors import InputError
from denota.core.tables import (
    Choices,
    parse_table,
    read_words,
    table_bytes,
)
from denota.core.tables.lists import read_lookup
from denota.core.tables.write import write_table
from denota.core.text import decode
from denota.core.vector_files.matrix import split_matrix

ROWS = [("café", 1.5), ("null", -0.25), ("nan", 3.0), ("true", 1.125), ("007", 2.0)]
CLEAN = "word,mean rating\n" + "".join(f"{word},{value}\n" for word, value in ROWS)
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
TABBED = CLEAN.replace(",", "\t")


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


SAVED = {
    "clean": CLEAN.encode(),
    "tabs": TABBED.encode(),
    "semicolons and decimal commas": GERMAN.encode(),
    "tabs and decimal commas": TABBED.replace(".", ",").encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Excel's Unicode text": TABBED.replace("\n", "\r\n").encode("utf-16"),
    "Windows-1252": GERMAN.encode("cp1252"),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "header case": CLEAN.replace("word,mean rating", " WORD , Mean_Rating ").encode(),
    "empty rows": ("\n,\n" + CLEAN.replace("\n", "\n\n,\n")).encode(),
    "title": ("Ratings of each word\n\n" + CLEAN).encode(),
    "padded title": ("Ratings, 2024;\n;\n" + GERMAN).encode(),
    "separator hint": ("sep=;\n" + GERMAN).encode(),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN).encode(),
    "quoted": "".join(f'"{a}", "{b}"\n' for a, b in csv.reader(io.StringIO(CLEAN))).encode(),
    "trailing separators": CLEAN.replace("\n", ",,\n").encode(),
    "spaces": CLEAN.replace("mean rating", "mean_rating").replace(",", "   ").encode(),
    "spaces, a title and decimal commas": ("My own word ratings\n" + GERMAN)
    .replace("mean rating", '"mean rating"')
    .replace(";", " ")
    .encode(),
    "a header that ends in blank names": CLEAN.replace("rating\n", "rating,,\n")
    .replace("3.0", "3.0,,see me")
    .encode(),
    "xlsx": workbook([("word", "mean rating"), *ROWS]),
    "xlsx with a cover, title and margin": workbook(
        [("About",)],
        [(None, "Title"), (), (None, "Word", "Mean rating"), *((None, *r) for r in ROWS)],
    ),
}


@pytest.mark.parametrize("how", SAVED)
@pytest.mark.parametrize("expect", [["word"], []])
def test_a_table_reads_the_same_however_it_was_saved(how, expect):
    table = parse_table(SAVED[how], "t", expect)
    assert [(row["word"], row.number("mean rating")) for row in table] == ROWS


@pytest.mark.parametrize(
    "sentences",
    [
        ['"He left', "She stayed", "They met"],
        ['"He left', "She stayed", 'They met"'],
        ['"Stop" he said', 'A 12" record', "Yes, they met"],
    ],
)
def test_a_stray_quote_in_tab_separated_text_swallows_no_rows(sentences):
    text = "id\tsentence\n" + "".join(f"{n}\t{s}\n" for n, s in enumerate(sentences))
    assert [row["sentence"] for row in parse_table(text.encode(), "t")] == sentences


def test_excels_quoting_of_tab_separated_text_is_undone():
    table = parse_table(b'id\ttext\n1\t"He said ""no"""\n2\t"two\nlines"\n', "t")
    assert [row["text"] for row in table] == ['He said "no"', "two\nlines"]


def test_one_column_keeps_its_commas():
    table = parse_table(b'text\nYes, she left\nNo, he stayed\n"Well, maybe"\n', "t", ["text"])
    assert [row["text"] for row in table] == ["Yes, she left", "No, he stayed", "Well, maybe"]


@pytest.mark.parametrize("header", ["", "first\tsecond\tscore\n"])
def test_an_optional_header_is_told_from_data(header):
    table = parse_table(f"{header}old\tnew\t1.5\nword\tname\t2\n".encode(), "t", header=None)
    assert [row.number(2) for row in table] == [1.5, 2]


def test_a_word_that_is_also_a_columns_name_stays_a_row():
    table = parse_table(b"cat,1\nkey,2\ndog,3\n", "t", ["key"], header=None)
    assert [row[0] for row in table] == ["cat", "key", "dog"]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234", "0,5"], [1.234, 0.5]),
        (["1,234", "2.5"], [1234, 2.5]),
        (["1.234", "2.345"], [1.234, 2.345]),
        (["1.234,5", "−2"], [1234.5, -2]),
        (["1e-3", "1,5E2"], [0.001, 150]),
        (["－１．５", "2"], [-1.5, 2]),
    ],
)
def test_the_other_cells_settle_what_a_comma_means(cells, values):
    text = "word\tn\n" + "".join(f"w\t{cell}\n" for cell in cells)
    table = parse_table(text.encode(), "t")
    assert [row.number("n") for row in table] == table.numbers([1])[:, 0].tolist() == values


@pytest.mark.parametrize(("mark", "value"), [("point", 1234), ("comma", 1.234)])
def test_the_user_can_name_the_decimal_mark(mark, value):
    data = b"w\tn\na\t1,234\nb\t12\n"
    with pytest.raises(InputError, match="--decimal"):
        parse_table(data, "t").numbers([1])
    assert parse_table(data, "t", choices=Choices(decimal=mark)).numbers([1])[0, 0] == value


@pytest.mark.parametrize("cell", ["1_000", "inf", "0x10", "1e999"])
def test_whole_rows_are_read_as_strictly_as_single_cells(cell):
    with pytest.raises(InputError, match='row 2, column "b": expected a number'):
        parse_table(f"w,a,b\nx,1,{cell}\n".encode(), "t").numbers([1, 2])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "w\tLoud\na\t1\nb\thigh\n",
            'r.csv, row 3, column "Loud": expected a number, found "high"',
        ),
        ("w\tLoud\na\tnan\n", 'found "nan"'),
        ("w\tLoud\na\t1,234\nb\t12\n", "could be a decimal or a thousand"),
        ("w,Loud\na,1,5\nb,2\n", "row 2: 3 cells under 2 column names"),
        ('w,Loud\n"a,1\nb,2\n', "row 2: a quotation mark is unbalanced"),
        ("w,Lout\na,1\n", 'no column "Loud".*Did you mean "Lout"'),
        ("Loud,Loud\n1,1\n", '2 columns named "Loud"'),
        ("w Loud Big\na 1 2\nb   3\nc 4 5\n", "row 3: 2 cells, where most rows have 3"),
        ("\n\n", "is empty"),
        ("w\tLoud\n", "a header but no rows"),
        ("PK\x03\x04broken", "not a readable workbook"),
    ],
)
def test_a_bad_table_gets_a_message_that_names_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        [row.number("Loud") for row in parse_table(text.encode(), "r.csv")]


def test_written_text_cannot_run_as_a_formula_but_numbers_stay_numbers():
    file = io.StringIO(newline="")
    write_table(file, ["=a", "b"], [["=1+1", -1.5], ["@x", 2], ["-ing", 3], ["a;=b", 4]])
    assert file.getvalue().split() == [
        '"\'=a","b"',
        '"\'=1+1",-1.5',
        '"\'@x",2',
        '"\'-ing",3',
        '"a;=b",4',
    ]


@given(st.text("'=+-@ a,\"", min_size=1, max_size=5).filter(lambda text: text == text.strip()))
def test_what_was_written_reads_back_as_it_was(text):
    (row,) = parse_table(table_bytes(["key", "n"], [[text, -1.5]]), "t", ["key"])
    assert (row["key"], row.number("n")) == (text, -1.5)


@pytest.mark.parametrize("bad", ["NaN", "n/a", "inf", "#DIV/0!", "about 1.5"])
def test_a_first_row_with_a_bad_number_is_not_lost_as_a_header(bad):
    table = parse_table(f"old\t{bad}\nnew\t2.5\nbig\t3\n".encode(), "t", header=None)
    assert [row[0] for row in table] == ["old", "new", "big"]


@pytest.mark.parametrize(
    ("first", "rows"), [("word,1,2,3", 2), (",1,2,3", 2), ("word,10,20,50", 2), ("cat,1,3,2", 3)]
)
def test_a_header_may_number_its_columns(first, rows):
    text = f"{first}\ndog,1.5,2,3\ncar,2,0.5,1\n"
    assert len(parse_table(text.encode(), "t", ["word"], header=None)) == rows


@pytest.mark.parametrize("first", [b"Noun,1,2,3", b"Stimulus,100,200,300"])
def test_a_row_that_counts_up_under_an_unknown_name_is_not_guessed_at(first):
    data = first + b"\ndog,1.5,2,3\ncar,2,0.5,1\n"
    with pytest.raises(InputError, match=r"could be a header or the first row.*--no-header"):
        parse_table(data, "t", ["word"], header=None)
    for header, rows in ((True, 2), (False, 3)):
        assert len(parse_table(data, "t", header=None, choices=Choices(header=header))) == rows


@pytest.mark.parametrize(
    "first", ["cat,1,,,", "cat,,,,", "cat,NA,NA,NA,2", "word,,,3,", "word,,,,", "old man,,,,"]
)
def test_a_first_row_with_gaps_is_no_title(first):
    text = f"{first}\ndog,7,1,5,7\ncar,6,1,7,6\nsun,1,2,3,5\n"
    assert len(parse_table(text.encode(), "t", ["word"], header=None)) == 4


@pytest.mark.parametrize("title", ["Ratings\n\n", "My own ratings,,\n"])
def test_a_title_may_stand_over_rows_with_no_header(title):
    table = parse_table(f"{title}dog,7,1\ncar,6,1\n".encode(), "t", header=None)
    assert [row[0] for row in table] == ["dog", "car"]


def test_a_word_that_could_name_a_column_does_not_make_titles_of_the_rows_above_it():
    data = b"dog,animal,3\nword,thing,4\ncar,thing,5\n"
    assert len(parse_table(data, "t", ["word"], header=None)) == 3


def test_spaces_inside_a_cell_do_not_part_it():
    for mark in ",\t":
        data = "".join(f"w{n}{mark}{' '.join(['0.5'] * 300)}\n" for n in range(3)).encode()
        assert parse_table(data, "t", header=False).rows[0][0] == "w0"


def test_r_leaves_its_row_names_without_a_name():
    table = parse_table(b'"Loud" "Big"\n"old man" 1 2\n"car" 3 NA\n"sun" 4 5\n', "t", header=None)
    assert (table.columns, table.rows[0].cells) == (("", "Loud", "Big"), ["old man", "1", "2"])


@pytest.fixture
def matrix():
    def read(text, **choices):
        table = parse_table(text.encode(), "t", ["word"], header=None, choices=Choices(**choices))
        key, numbers, texts = split_matrix(table)
        keys = [row[key] for row in table]
        return SimpleNamespace(
            keys=keys, values=table.numbers(numbers), texts=texts, notes=table.notes
        )

    return read


def test_a_matrix_has_keys_numbers_and_labels(matrix):
    found = matrix(",word,kind,v0,v1\n0,dog,x,0.5,NA\n1,car,y,,99\n")
    assert (found.keys, found.texts) == (["dog", "car"], [2])
    np.testing.assert_array_equal(found.values, [[0.5, np.nan], [np.nan, 99]])


@pytest.mark.parametrize(
    ("last", "kept"),
    [
        ("Total,,7,0.004", []),
        ("Mean:,,3.5,0.002\nSD,,0.71,0.0014", []),
        ("total,x,1,0.002\nTotal,,8,0.006", ["total"]),
        ("Total,,7,0.004\nN,,2,2\nScale: 0 to 6", []),
        ("Std. Dev.,,0.707,0.0014\nMin,,3,0.001\nMax,,4,0.003", []),
        ("mean,x,1,0.002", ["mean"]),
        ("mean,x,3.5,0.004", ["mean"]),
        ("N,x,1,0.002", ["N"]),
    ],
)
def test_rows_that_sum_up_the_others_beyond_doubt_are_set_aside(matrix, last, kept):
    text = f"word,kind,a,b\ndog,x,3,0.001\ncar,x,4,0.003\n{last}\n"
    assert matrix(text).keys == ["dog", "car", *kept]
    assert len(parse_table(text.encode(), "t")) == text.count("\n") - 1


def test_a_row_of_means_may_stand_under_the_header(matrix):
    found = matrix("word,a\nMean,3.5\ndog,3\ncar,4\n")
    assert found.keys == ["dog", "car"]
    assert found.notes == ["t: left out, as they sum up the other rows: Mean."]


def test_many_agreeing_digits_leave_no_doubt(matrix):
    assert matrix("word,a\ndog,3\ncar,4\nsun,1\nmean,2.666667\n").keys == ["dog", "car", "sun"]


def test_subtotals_are_set_aside(matrix):
    text = "word,a\ndog,3\ncat,4\nTotal,7\ncar,5\nbus,6\nTotal,11\nGrand Total,18\n"
    assert matrix(text).keys == ["dog", "cat", "car", "bus"]


@pytest.mark.parametrize(
    "rows", ["bird,3\naverage,2\ncat,1\ndonkey,2", "the,1\nParis,3\nof,5\nAll,7\nand,2\nto,4"]
)
def test_a_word_among_the_others_stays(matrix, rows):
    assert len(matrix(f"word,a\n{rows}").keys) == len(rows.split())


@pytest.mark.parametrize(
    ("rows", "name"),
    [
        ("dog,3 car,4 sun,1 Mean,3.5", "Mean"),
        ("dog,3 car,4 sun,2 mean,3", "mean"),
        ("Dog,3 Car,4 Total,7", "Total"),
        ("dog,3 car,4 total,7 bus,1 sun,5", "total"),
        ("dog,3 Max,7 car,7", "Max"),
        ("f,30 g,40 M,35", "M"),
        ("average,2 bus,3 cat,1", "average"),
    ],
)
def test_a_row_that_may_be_a_summary_is_not_guessed_at(matrix, rows, name):
    text, keys = "word,a\n" + rows.replace(" ", "\n"), [r.split(",")[0] for r in rows.split()]
    with pytest.raises(InputError, match=f'"{name}" could sum up.*--summary-rows'):
        matrix(text)
    assert matrix(text, summary_rows="keep").keys == keys
    assert matrix(text, summary_rows="drop").keys == [key for key in keys if key != name]


def test_numbers_under_the_totals_are_not_guessed_at(matrix):
    with pytest.raises(InputError, match='"Skewness" could sum up'):
        matrix("word,a\ndog,3\ncar,4\nMean,3.5\nSkewness,0\n")


def test_a_repeated_header_is_no_row():
    assert len(parse_table(b"word,a\ndog,3\nword,a\ncar,4\n", "t")) == 2


def test_a_hidden_sheet_is_passed_over_and_a_second_visible_one_is_named():
    book = openpyxl.load_workbook(io.BytesIO(workbook(*([("word",), (w,)] for w in "abc"))))
    book["Sheet1"].sheet_state = "hidden"
    book.save(buffer := io.BytesIO())
    table = parse_table(buffer.getvalue(), "t", ["word"])
    assert [row["word"] for row in table] == ["b"]
    assert table.notes == ['t: the sheet "Sheet2" is read, and not Sheet3.']


def test_a_cell_merged_down_a_column_holds_for_each_row(tmp_path):
    rows = [("attribute", "domain"), ("Loud", "sound"), ("Low", None), ("Dark", "vision")]
    book = openpyxl.load_workbook(io.BytesIO(workbook(rows)))
    book["Sheet1"].merge_cells("B2:B3")
    book.save(tmp_path / "d.xlsx")
    assert read_lookup(tmp_path / "d.xlsx", ["attribute"], ["domain"])[1] == ("Low", "sound")
    (tmp_path / "d.csv").write_text("attribute;domain\nLoud;sound\nLow;\n")
    with pytest.raises(InputError, match='row 3, column "domain": the cell is empty'):
        read_lookup(tmp_path / "d.csv", ["attribute"], ["domain"])


@pytest.mark.parametrize(
    ("text", "often_whole"), [("w;n\na;1.100\nb;950\n", False), ("w,n\na,1.100\nb,1.200\n", True)]
)
def test_a_point_that_may_part_thousands_is_not_taken_for_a_decimal(text, often_whole):
    with pytest.raises(InputError, match="a decimal or a thousand"):
        parse_table(text.encode(), "t").rows[0].number("n", often_whole=often_whole)


def test_a_lone_columns_cell_may_hold_a_line_break():
    table = parse_table(b'text\r\n"One.\nTwo."\r\nThree.\r\n', "t", ["text"])
    assert [row["text"] for row in table] == ["One.\nTwo.", "Three."]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("w.txt", "key\nyes, sir\n"),
        ("w.txt", "key\r\n\r\nyes, sir"),
        ("w.txt", "My list\nn\tword\n1\tkey\n2\tyes, sir\n"),
        ("w.txt", 'n,word\n1,key\n2,"yes, sir"\n'),
        ("w.csv", 'key\n"yes, sir"\n'),
        ("w.csv", "Phrase\nkey\nyes, sir\n"),
        ("w.csv", "n;key\n1;key\n2;yes, sir\n"),
    ],
)
def test_a_list_may_hold_a_word_that_could_name_a_column(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert read_words(tmp_path / name) == ["key", "yes, sir"]


def test_a_plain_list_never_loses_its_first_word(tmp_path):
    (tmp_path / "w.txt").write_text("Word\nmean\ntotal\n")
    assert read_words(tmp_path / "w.txt") == ["Word", "mean", "total"]


def test_a_named_pipe_is_refused_at_once(tmp_path):
    os.mkfifo(tmp_path / "w.csv")
    with pytest.raises(InputError, match="not a regular file"):
        read_words(tmp_path / "w.csv")


def test_the_binder_workbook_reads_whole(data):
    path = data / "lexical/binder/WordSet1_Ratings.xlsx"
    table = parse_table(path.read_bytes(), path.name, ["word"])
    assert (len(table), table.columns[5]) == (535, "Vision")


def test_windows_text_that_holds_a_valid_pair_of_utf8_bytes_is_read_as_windows_text():
    assert decode("„groß“\ncafé\n".encode("cp1252")) == "„groß“\ncafé\n"


def test_a_list_is_never_told_of_an_option_that_its_command_lacks(tmp_path):
    (tmp_path / "w.csv").write_text("photo,size,2\na.jpg,1,3\nb.jpg,2,4\n")
    with pytest.raises(InputError, match="needs a column named word"):
        read_words(tmp_path / "w.csv")


@pytest.mark.parametrize("text", ["Noun,1,2,3 cat,4,0,5 dog,2,3,1", "noun,0,1,2,3 cat,4,0,5,1"])
def test_a_row_that_numbers_columns_of_whole_numbers_is_not_guessed_at(text):
    with pytest.raises(InputError, match="could be a header or the first row"):
        parse_table(text.replace(" ", "\n").encode(), "t", header=None)
