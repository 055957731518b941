import csv
import io
import unicodedata

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from denota.core.errors import InputError
from denota.core.tables import parse_table, read_words, table_bytes, write_table
from denota.core.tables.lists import read_lookup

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
    assert [row.number("n") for row in parse_table(text.encode(), "t")] == values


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
        ("Loud,loud\n1,1\n", '2 columns named "Loud"'),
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
    with pytest.raises(InputError, match="could be a header or the first row"):
        parse_table(first + b"\ndog,1.5,2,3\ncar,2,0.5,1\n", "t", ["word"], header=None)


@pytest.mark.parametrize(
    ("last", "kept"),
    [
        ("Total,,7,0.004", []),
        ("Mean:,,3.5,0.002\nSD,,0.71,0.0014", []),
        ("total,x,1,0.002\nTotal,,8,0.006", ["total"]),
        ("Total,,7,0.004\nN,,2,2\nScale: 0 to 6", []),
        ("Min,,3,0.001\nMax,,4,0.003\nStd. Dev.,,0.707,0.0014", []),
        ("Mean (all),,3.5,0.002\nSkewness,x,0,0", []),
        ("All,,3.5,0.002\nRaters,,20", []),
        ("max,x,4,", ["max"]),
        ("mean,x,1,0.002", ["mean"]),
        ("mean,x,3.5,0.004", ["mean"]),
    ],
)
def test_rows_that_sum_up_the_others_are_set_aside(last, kept):
    table = parse_table(f"word,kind,a,b\ndog,x,3,0.001\ncar,x,4,0.003\n{last}\n".encode(), "t")
    assert [row["word"] for row in table] == ["dog", "car", *kept]


def test_a_row_of_means_may_stand_under_the_header():
    table = parse_table(b"word,a\nMean,3.5\ndog,3\ncar,4\n", "t")
    assert [row["word"] for row in table] == ["dog", "car"]
    assert table.notes == ["t: left out, as they sum up the other rows: Mean."]


@pytest.mark.parametrize("label", ["Total", "total"])
def test_subtotals_are_set_aside(label):
    text = f"word,a\ndog,3\ncat,4\n{label},7\ncar,5\nbus,6\n{label},11\nGrand Total,18\n"
    table = parse_table(text.encode(), "t")
    assert [row["word"] for row in table] == ["dog", "cat", "car", "bus"]


@pytest.mark.parametrize(
    "rows",
    [
        "average,2\nbanana,3\ncat,1\ndonkey,2",
        "bird,4\nboat,4\nbook,4\nmean,4",
        "the,1\nof,5\nand,2\nAll,7\nParis,3\nto,4",
    ],
)
def test_a_word_whose_number_may_fit_by_chance_stays(rows):
    assert len(parse_table(f"word,a\n{rows}".encode(), "t")) == len(rows.split())


def test_a_repeated_header_is_no_row():
    assert len(parse_table(b"word,a\ndog,3\nword,a\ncar,4\n", "t")) == 2


def test_an_outdated_mean_is_not_taken_for_a_word():
    with pytest.raises(InputError, match='row 5: "Mean" seems to sum up'):
        parse_table(b"word,a\ndog,3\ncar,4\nsun,1\nMean,3.5\n", "t")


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


def test_row_numbers_that_add_up_by_chance_make_no_total():
    assert len(parse_table(b"word,id\ndog,1\ncar,2\ntotal,3\n", "t")) == 3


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
        ("w.txt", "Word\r\nkey\r\n\r\nyes, sir"),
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


def test_the_binder_workbook_reads_whole(data):
    path = data / "lexical/binder/WordSet1_Ratings.xlsx"
    table = parse_table(path.read_bytes(), path.name, ["word"])
    assert (len(table), table.columns[5]) == (535, "Vision")
