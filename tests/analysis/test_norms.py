import json

import numpy as np
import pandas as pd
import pytest

from denota.analysis import read_norms
from denota.core.errors import InputError


def write(folder, text, name="norms.csv"):
    (folder / name).write_text(text)
    return folder / name


def test_the_binder_workbook_is_read_as_it_is(binder, data):
    assert binder.ratings.shape == (535, 65)
    assert binder.domains == json.loads((data / "lexical/binder/domains.json").read_text())
    assert binder.words.count("used") == 2
    assert {"listened", "spoke"} <= set(binder.words)
    assert not np.isnan(binder.ratings).any()
    assert "179 cells" in binder.notes[0]


@pytest.mark.parametrize(
    ("labels", "count"),
    [
        (["abstract"], 122),
        (["Concrete"], 413),
        (["noun,adjective"], 473),
        (["Category=animal"], 30),
        (["adjective", "abstract"], 13),
    ],
)
def test_subsets_have_the_published_sizes(binder, labels, count):
    assert len(binder.subset(*labels).words) == count


@pytest.mark.parametrize(
    "style",
    [
        {"index": False},
        {"sep": ";", "decimal": ",", "encoding": "cp1252"},
        {"sep": "\t", "encoding": "utf-16", "na_rep": "NA"},
    ],
)
def test_the_workbook_saved_again_gives_the_same_ratings(binder, workbook, tmp_path, style):
    frame = pd.read_excel(workbook, engine="calamine", na_values=["na"]).rename(columns=str.upper)
    frame.to_csv(tmp_path / "again.csv", **style)
    again = read_norms(tmp_path / "again.csv")
    assert (again.words, again.attributes) == (binder.words, binder.attributes)
    assert again.labels == binder.labels
    np.testing.assert_array_equal(again.ratings, binder.ratings)


def test_an_empty_cell_is_missing_and_row_numbers_are_not_ratings(tmp_path):
    text = "My ratings\n,Word,Kind,Loud,Big\n0,DOG,animal,3,\n1,CAR,thing,NA,4.5\n"
    norms = read_norms(write(tmp_path, text))
    assert (norms.words, norms.attributes) == (["DOG", "CAR"], ["Loud", "Big"])
    np.testing.assert_array_equal(norms.ratings, [[3, np.nan], [np.nan, 4.5]])
    assert norms.subset("animal").words == ["DOG"]
    assert norms.to_pandas().loc["CAR", "Big"] == 4.5


@pytest.mark.parametrize("grouping", ['{"Sound": ["loud"]}', "Attribute;Domain\nloud;Sound\n"])
def test_a_grouping_chooses_the_columns(tmp_path, grouping):
    path = write(tmp_path, "word,Loud,Frequency\ndog,3,900\ncar,4,70\n")
    norms = read_norms(path, write(tmp_path, grouping, "domains.txt"))
    assert norms.columns() == {"sound": [0], "all": [0]}
    assert norms.ratings.tolist() == [[3], [4]]


def test_other_published_norms_are_read(data):
    concreteness = read_norms(data / "lexical/norms/brysbaert_concreteness40k.txt")
    assert (concreteness.words[0], concreteness.ratings[0, 0]) == ("roadsweeper", 4.85)
    senses = read_norms(data / "lexical/norms/lynott_connell_2009_adj_norms.csv")
    assert senses.ratings.shape == (423, 6)


def test_mcraes_norms_are_what_pandas_pivots_them_to(data):
    path = data / "lexical/norms/mcrae_CONCS_FEATS_concstats_brm.txt"
    norms, frame = read_norms(path), pd.read_csv(path, sep="\t")
    wide = frame.pivot_table("Prod_Freq", "Concept", "Feature", aggfunc="sum", fill_value=0)
    assert norms.ratings.shape == wide.shape == (541, 2526)
    np.testing.assert_array_equal(norms.ratings, wide.loc[norms.words, norms.attributes])


def test_a_long_table_of_ratings_has_missing_ones_and_not_zeros(tmp_path):
    rows = "dog,pet,Loud,3,9 dog,pet,Big,2,8 dog,pet,Hot,1,8 car,toy,Loud,4,9 car,toy,Big,5,9"
    path = write(tmp_path, "\n".join(["word,kind,sense,M,n", *rows.split()]))
    with pytest.raises(InputError, match="--attributes"):
        read_norms(path)
    with pytest.raises(InputError, match="--columns"):
        read_norms(path, attributes="sense")
    norms = read_norms(path, attributes="sense", columns="M")
    np.testing.assert_array_equal(norms.ratings, [[3, 2, 1], [4, 5, np.nan]])
    assert (norms.attributes, norms.labels) == (["Loud", "Big", "Hot"], {"kind": ["pet", "toy"]})
    assert read_norms(path, attributes="sense", columns="M", absent="zero").ratings[1, 2] == 0


def test_tables_that_were_once_changed_on_a_guess_are_read_as_written(data):
    folder = data / "faults/tables"
    assert read_norms(folder / "capitals.csv").words[:4] == ["USA", "WHO", "NATO", "IT"]
    gaps = read_norms(folder / "first_row_gaps.csv")
    assert (len(gaps.words), gaps.words[0], gaps.ratings[0, 0]) == (10, "cat", 1)
    hyphens = read_norms(folder / "hyphens.csv")
    assert hyphens.attributes == ["has_a_mouth-piece", "has_a_mouthpiece"]
    assert hyphens.ratings[0].tolist() == [5, 1]
    with pytest.raises(InputError, match=r'row 6, column "mentions": 99 .*--missing none'):
        read_norms(folder / "counts.csv")
    assert read_norms(folder / "counts.csv", missing="none").ratings[4, 0] == 99
    with pytest.raises(InputError, match=r"Vision.SD, Hearing.SD, count_raters .*--columns"):
        read_norms(folder / "means_and_sds.csv")
    means = read_norms(folder / "means_and_sds.csv", columns="*.M")
    assert means.attributes == ["Vision.M", "Hearing.M"]


def test_a_header_may_end_in_blank_names(tmp_path):
    norms = read_norms(write(tmp_path, "Cue,Loud,,,\ndog,3,,,\ncar,4,,mean:,3.5\nsun,1,,,\n"))
    assert (norms.attributes, norms.ratings.tolist()) == (["Loud"], [[3], [4], [1]])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("word,Loud\na,1\nb,high\nc,2\n", 'row 3, column "Loud": expected a number'),
        ("word,Loud\na,1\n,2\nc,3\n", "row 3.*no word"),
        ("word,kind\na,x\nb,y\n", "no column of numbers"),
        ("word,Loud,Loud\na,1,2\nb,2,3\n", "2 columns named"),
        ("word,Loud,Big\na,1,20%\nb,2,35%\n", 'row 2, column "Big": expected a number'),
        ("kind,cue,Loud\nx,a,1\nx,b,2\nx,c,2\n", 'not in "kind", name their column "word"'),
        ("Word,Loud,,Big\n,M,SD,N\na,1,0.5,3\nb,2,0.4,1\n", "column 3 has numbers but no name"),
        ("word,Loud,rater\na,1,1\nb,2,1\na,3,2\nb,2,2\n", "each participant.*their means"),
        ("word,Loud\n", "a header but no rows"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_norms(write(tmp_path, text))


def test_an_unknown_label_gets_a_suggestion(binder):
    with pytest.raises(InputError, match='Did you mean "concrete"'):
        binder.subset("concret")


def test_a_row_of_totals_is_left_out_and_noted(tmp_path):
    norms = read_norms(write(tmp_path, "kind,word,Loud\nx,dog,3\ny,car,4\nTotal,,7\n"))
    assert norms.words == ["dog", "car"]
    assert "sum up the other rows: Total" in norms.notes[0]


def test_a_rising_column_before_the_words_is_not_guessed_at(tmp_path):
    rows = "".join(f"{n * n},w{n},{n % 3}\n" for n in range(10))
    with pytest.raises(InputError, match='"Frequency" could number the rows'):
        read_norms(write(tmp_path, f"Frequency,Word,Loud\n{rows}"))
    assert len(read_norms(tmp_path / "norms.csv", columns="*").attributes) == 2
    assert read_norms(write(tmp_path, f"ID,Word,Loud\n{rows}")).attributes == ["Loud"]


def test_a_pandas_table_gives_what_its_file_does(binder, workbook):
    frame = pd.read_excel(workbook, engine="calamine")
    for again in (
        read_norms(frame),
        *(read_norms(frame.set_index(i)) for i in ("Word", ["WC", "Word"])),
    ):
        assert (again.words, again.domains) == (binder.words, binder.domains)
        np.testing.assert_array_equal(again.ratings, binder.ratings)


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Item,Word,Loud", "{n},w{n},{loud}"),
        ("Position,Word,Loud", "{n},w{n},{loud}"),
        ("Word,Loud,Item No.", "w{n},{loud},{shuffled}"),
        ("X,Word,Loud", "{loud}7,w{n},{loud}"),
        ("Loud,Word", "{loud},w{n}"),
    ],
)
def test_the_numbers_of_items_are_not_ratings(tmp_path, header, row):
    loud = [30, 10, 40, 15, 90, 20, 60, 50, 35, 80]
    rows = [row.format(n=n, shuffled=n * 3 % 10, loud=value) for n, value in enumerate(loud)]
    norms = read_norms(write(tmp_path, "\n".join([header, *rows])))
    assert (norms.attributes, norms.ratings[:, 0].tolist()) == (["Loud"], loud)


def test_a_repeated_word_is_noted(tmp_path):
    norms = read_norms(write(tmp_path, "word,Loud\ndog,3\ncar,4\nsun,1\nDog,2\n"))
    assert "several rows, all used: dog." in norms.notes[0]
    assert norms.subset(words="dog").words == ["dog", "Dog"]


@pytest.mark.parametrize("code", [-9, -99, 99])
def test_a_code_far_off_the_scale_is_missing_only_if_the_user_says_so(tmp_path, code):
    rows = "".join(f"w{n},{n % 7 + 1},{n * 12}\n" for n in range(10))
    path = write(tmp_path, f"word,Loud,Known\ndog,{code},5\n{rows}")
    with pytest.raises(InputError, match=f'row 2, column "Loud": .*--missing={code}'):
        read_norms(path)
    np.testing.assert_array_equal(read_norms(path, missing=[code]).ratings[0], [np.nan, 5])
    assert read_norms(path, missing="none").ratings[0].tolist() == [code, 5]


@pytest.mark.parametrize(("last", "read"), [("3.5", []), ("6", ["Mean"])])
def test_a_column_that_sums_up_the_others_is_no_rating(tmp_path, last, read):
    norms = read_norms(write(tmp_path, f"word,Loud,Big,Mean\ndog,1,2,1.5\ncar,3,4,{last}\n"))
    assert norms.attributes == ["Loud", "Big", *read]


@pytest.mark.parametrize("other", ["S.D.", "num_ratings", "rater_count"])
def test_a_spread_or_count_is_known_however_it_is_spelt(tmp_path, other):
    with pytest.raises(InputError, match="may be spreads or counts"):
        read_norms(write(tmp_path, f"word,Loud,{other}\ncat,1.2,3\ndog,3.1,5\nsun,2,4\n"))


def test_long_form_is_known_by_its_names_though_few_words_repeat(tmp_path):
    text = "Concept,Feature,Prod_Freq\ncat,fur,9\ncat,meows,20\ndog,fur,7\nsun,hot,22\n"
    assert read_norms(write(tmp_path, text)).ratings.tolist() == [[9, 20, 0], [7, 0, 0], [0, 0, 22]]
    with pytest.raises(InputError, match=r'row 4.*"Fur" is "fur" in an earlier row'):
        read_norms(write(tmp_path, text.replace("dog,fur", "dog,Fur")))


RATED = pd.DataFrame(
    np.random.default_rng(0).uniform(1, 5, (30, 2)).round(2),
    pd.Index([f"w{n}" for n in range(30)], name="word"),
    ["Loud", "Big"],
)


def assert_rated(norms):
    assert norms.words == list(RATED.index)
    np.testing.assert_array_equal(norms.ratings, RATED)


@pytest.mark.parametrize("whole", [False, True])
@pytest.mark.parametrize("code", [-1, 9])
def test_a_code_just_off_a_well_filled_scale_is_not_a_rating(tmp_path, code, whole):
    frame = RATED.round(0 if whole else 2)
    frame.iloc[3, 1] = code
    path = write(tmp_path, frame.to_csv() + "dog,?,2\n")
    with pytest.raises(InputError, match=r"""found "\?".*--missing='\?'"""):
        read_norms(path)
    with pytest.raises(InputError, match=f'row 5, column "Big": .*--missing={code}'):
        read_norms(path, missing="?")
    assert np.isnan(read_norms(path, missing=["?", code]).ratings[[3, 30], [1, 0]]).all()


@pytest.mark.parametrize("scale", [range(1, 10), range(-3, 4), (-1, 0, 1, 2, 3), (-1, 1)])
def test_the_end_of_a_scale_is_no_code(scale):
    frame = RATED.assign(Big=np.resize(scale, 30))
    np.testing.assert_array_equal(read_norms(frame).ratings, frame)


def test_a_spreadsheets_errors_are_missing_in_its_csv_too(tmp_path):
    norms = read_norms(write(tmp_path, "word,Loud\ndog,#NULL!\ncar,4\nsun,#DIV/0!\n"))
    np.testing.assert_array_equal(norms.ratings[:, 0], [np.nan, 4, np.nan])


@pytest.mark.parametrize(
    "footer",
    [
        RATED.agg(["sum"]).set_axis(["Gesamtergebnis"]),
        RATED.agg(["mean"]).round(2).set_axis(["Column mean"]),
        RATED.agg(["mean", "std"]).set_axis(["media", "desviación"]),
        RATED.describe(),
        RATED.describe([0.1, 0.9]),
    ],
)
def test_a_row_that_holds_a_statistic_is_a_doubt_whatever_its_name(tmp_path, footer):
    path = write(tmp_path, RATED.to_csv() + footer.to_csv(header=False))
    with pytest.raises(InputError, match=f'row 32: "{footer.index[0]}" could sum up'):
        read_norms(path)
    assert_rated(read_norms(path, summary_rows="drop"))
    assert read_norms(path, summary_rows="keep").words[30:] == list(footer.index)


def test_means_with_no_name_and_a_footnote_are_no_words(tmp_path):
    means = ",{:.3f},{:.3f}\n".format(*RATED.mean())
    norms = read_norms(write(tmp_path, f"{RATED.to_csv()}{means}Note. The scale has 5 points.\n"))
    assert_rated(norms)
    assert "Note. The scale" in norms.notes[0]
    norms = read_norms(write(tmp_path, f"{RATED.to_csv()}ice cream\nAll were rated twice.\n"))
    assert norms.words[30:] == ["ice cream"]
    assert "footnotes: All were" in norms.notes[0]


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_a_header_of_two_rows_is_joined(tmp_path, ending):
    frame = pd.concat({"M": RATED, "SD": RATED / 7}, axis=1).swaplevel(axis=1).iloc[:, [0, 2, 1, 3]]
    (frame.to_csv if ending == "csv" else frame.to_excel)(path := tmp_path / f"n.{ending}")
    with pytest.raises(InputError, match=r"Loud\.SD, Big\.SD may be spreads"):
        read_norms(path)
    assert_rated(norms := read_norms(path, columns="*.M"))
    assert norms.attributes == ["Loud.M", "Big.M"]
