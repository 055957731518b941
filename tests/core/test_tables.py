import csv
import io
import unicodedata

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from denota.core.errors import InputError
from denota.core.tables import guard, parse_table, unguard, write_table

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


@given(st.text("'=+-@ a\t", max_size=5))
def test_the_guard_can_always_be_undone(text):
    assert unguard(guard(text)) == text
    assert not guard(text).lstrip().startswith(tuple("=+-@"))


def test_the_binder_workbook_reads_whole(data):
    path = data / "lexical/binder/WordSet1_Ratings.xlsx"
    table = parse_table(path.read_bytes(), path.name, ["word"])
    assert (len(table), table.columns[5]) == (535, "Vision")
