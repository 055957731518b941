import json

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from denota.core.errors import InputError, LimitError
from denota.core.tables.read import NoRowsError
from denota.rte import Problem, read_pairs

PROBLEM = Problem(("A dog, a poodle, runs.",), "A dog runs.")
ROW = ["A dog, a poodle, runs.", "A dog runs."]
FILES = {
    "sick.txt": "pair_ID\tsentence_A\tsentence_B\tentailment_judgment\n"
    f"7\t{ROW[0]}\t{ROW[1]}\tENTAILMENT\n",
    "excel.csv": "My pairs\r\n\r\nID;Premise;Hypothesis;Label\r\n"
    f"7.0;{ROW[0]};{ROW[1]};Entailment\r\n",
    "snli.jsonl": json.dumps(
        {"pairID": "7", "sentence1": ROW[0], "sentence2": ROW[1], "gold_label": "entailment"}
    ),
    "list.json": json.dumps([{"id": 7, "premises": ROW[:1], "hypothesis": ROW[1], "label": "yes"}]),
    "fracas.xml": '<?xml version="1.0" encoding="UTF-8"?><all><problem id="7" fracas_answer="yes">'
    f"<p>\n {ROW[0]} </p><q>Does it?</q><h>{ROW[1]}</h></problem></all>",
    "rte.xml": f'<corpus><pair id="7" value="TRUE"><t>{ROW[0]}</t><h>{ROW[1]}</h></pair></corpus>',
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_pair(tmp_path, name, encoding):
    (tmp_path / name).write_bytes(FILES[name].encode(encoding))
    (pair,) = read_pairs(tmp_path / name)
    assert (pair.id, pair.problem, pair.gold) == ("7", PROBLEM, "entailment")


@pytest.mark.parametrize(
    "text",
    [
        "Premise,Premise 2,Hypothesis\nA.,B.,C.\nA.,,C.\n",
        "hypothesis,premise2,premise1\nC.,B.,A.\nC.,,A.\n",
        '[{"premise_2": "B.", "premise_1": "A.", "hypothesis": "C."},'
        ' {"premises": ["A."], "premise_2": null, "hypothesis": "C."}]',
    ],
)
def test_numbered_premises_are_all_read_in_order(tmp_path, text):
    (tmp_path / "pairs.txt").write_text(text)
    problems = [pair.problem for pair in read_pairs(tmp_path / "pairs.txt")]
    assert problems == [Problem(("A.", "B."), "C."), Problem(("A.",), "C.")]


def test_too_many_numbered_premises_are_refused(tmp_path):
    record = {f"premise{n}": "A." for n in range(1, 41)} | {"hypothesis": "C."}
    (tmp_path / "pairs.json").write_text(json.dumps(record))
    assert isinstance(read_pairs(tmp_path / "pairs.json")[0].problem, LimitError)


def test_a_bad_entry_spoils_no_other(tmp_path):
    good = {"premise": ROW[0], "hypothesis": ROW[1]}
    entries = [{"premise": "A dog runs."}, good | {"premise": 3}, good | {"premise": "a " * 200}]
    lines = [*map(json.dumps, entries), "{broken", "", json.dumps(good)]
    (tmp_path / "pairs.jsonl").write_text("\n".join(lines))
    *bad, last = read_pairs(tmp_path / "pairs.jsonl")
    assert [type(pair.problem) for pair in bad] == [InputError, InputError, LimitError, InputError]
    assert "line 4" in str(bad[-1].problem)
    assert (last.id, last.problem) == ("5", PROBLEM)


def test_a_table_without_the_columns_says_which_it_has(tmp_path):
    (tmp_path / "pairs.csv").write_text("left,right\nA dog runs.,A dog runs.\n")
    with pytest.raises(InputError, match="Its columns are left, right"):
        read_pairs(tmp_path / "pairs.csv")


def test_a_table_with_only_a_header_says_that_it_has_no_rows(tmp_path):
    (tmp_path / "pairs.csv").write_text("premise,hypothesis\n")
    with pytest.raises(NoRowsError):
        read_pairs(tmp_path / "pairs.csv")


def golds(path, labels=None):
    return [pair.gold for pair in read_pairs(path, labels, scored=True)]


def labelled(tmp_path, labels):
    rows = "".join(f"A.,B.,{label}\n" for label in labels)
    (tmp_path / "pairs.csv").write_text(f"premise,hypothesis,label\n{rows}")
    return tmp_path / "pairs.csv"


@pytest.mark.parametrize(
    "labels",
    [
        ("entailment", "not_entailment"),
        ("Entailment", "non-entailment"),
        ("entails", "neutral"),
        ("TRUE", "FALSE"),
    ],
)
def test_two_way_labels_stay_two_way(tmp_path, labels):
    pairs = read_pairs(labelled(tmp_path, labels), scored=True)
    assert [(p.gold, p.two_way) for p in pairs] == [("entailment", True), ("not_entailment", True)]


def test_labels_that_are_not_understood_are_not_left_out_of_a_score(tmp_path):
    with pytest.raises(InputError, match=r"not known: maybe.*--labels maybe=LABEL"):
        golds(path := labelled(tmp_path, ["entailment", "maybe", "-"]))
    assert golds(path, "maybe=neutral") == ["entailment", "neutral", None]
    with pytest.raises(InputError, match="--labels no=not_entailment"):
        golds(path := labelled(tmp_path, ["YES", "NO"]))
    assert golds(path, "no=not_entailment")[:2] == ["entailment", "not_entailment"]
    assert golds(path, "no=contradiction")[:2] == ["entailment", "contradiction"]
    assert (
        golds(labelled(tmp_path, ["1.0", "0"]), "1=entailment,0=not_entailment")[0] == "entailment"
    )


def test_hugging_faces_parquet_names_its_own_labels(tmp_path):
    label = {"names": ["entailment", "neutral", "contradiction"], "_type": "ClassLabel"}
    metadata = {"huggingface": json.dumps({"info": {"features": {"label": label}}})}
    columns = {"premise": ["A."] * 3, "hypothesis": ["B."] * 3, "label": [2, 0, -1]}
    pq.write_table(pa.table(columns, metadata=metadata), tmp_path / "pairs.parquet")
    assert golds(tmp_path / "pairs.parquet") == ["contradiction", "entailment", None]


def test_a_row_that_lacks_a_cell_is_not_read_with_its_label_as_a_sentence(tmp_path):
    (tmp_path / "p.tsv").write_text("premise\thypothesis\tlabel\nA.\tentailment\nA.\tB.\n")
    short, unlabelled = read_pairs(tmp_path / "p.tsv")
    assert "row 2: 2 cells under 3" in str(short.problem)
    assert unlabelled.problem == Problem(("A.",), "B.")


def test_the_usual_data_sets_layouts_are_read(data):
    folder, three = data / "faults/pairs", ["entailment", "contradiction", "neutral"]
    assert golds(folder / "rte.tsv") == ["entailment"] * 2 + ["not_entailment"] * 2
    assert golds(folder / "anli.jsonl") == golds(folder / "words.parquet") == [*three, "neutral"]
    assert read_pairs(folder / "anli.jsonl")[1].problem.premises == ("Nobody is singing.",)
    with pytest.raises(InputError, match=r"numbered labels.*--labels"):
        golds(folder / "hf.jsonl")
    assert golds(folder / "hf.jsonl", "entailment,neutral,contradiction") == [*three, None]
    good, uneven = read_pairs(folder / "ragged.tsv", scored=True)
    assert good.gold == "entailment"
    assert "row 3: 10 cells under 6" in str(uneven.problem)


@pytest.mark.parametrize("kind", [list, tuple, np.array, json.dumps])
def test_a_list_of_premises_in_a_cell_is_several(tmp_path, kind):
    premises = ["All men run.", "Tom's a man, too.", 'Zoë said "it\'s so".']
    cells = [kind(premises), "[Tom] runs.", "['A.', nan]"]
    pd.DataFrame({"premises": cells, "hypothesis": "B."}).to_csv(tmp_path / "p.csv")
    listed, plain, broken = (pair.problem for pair in read_pairs(tmp_path / "p.csv"))
    assert (listed.premises, plain.premises) == (tuple(premises), ("[Tom] runs.",))
    assert "row 4: The premises look like a list" in str(broken)


@pytest.mark.parametrize("orient", ["columns", "index", "split", "table", "records", "list"])
def test_json_in_each_of_pandas_orientations_gives_the_rows(tmp_path, orient):
    columns = {"premises": [["A.", "B."], ["C."]], "hypothesis": ["D.", "E."], "label": ["e", "n"]}
    text = json.dumps(columns) if orient == "list" else pd.DataFrame(columns).to_json(orient=orient)
    (tmp_path / "p.json").write_text(text)
    assert [(pair.problem, pair.gold) for pair in read_pairs(tmp_path / "p.json")] == [
        (Problem(("A.", "B."), "D."), "entailment"),
        (Problem(("C.",), "E."), "neutral"),
    ]


def test_scitails_table_needs_no_header(tmp_path):
    (tmp_path / "t.tsv").write_text("A dog runs.\tA dog moves.\tentails\nIt is.\tHe is.\tneutral\n")
    found = read_pairs(tmp_path / "t.tsv", scored=True)
    assert [pair.gold for pair in found] == ["entailment", "not_entailment"]


def test_the_advice_for_labels_that_count_from_one_works(tmp_path):
    path = labelled(tmp_path, [1, 2, 3])
    for labels in (None, "entailment,neutral,contradiction"):
        with pytest.raises(InputError, match="--labels 1=LABEL,2=LABEL,3=LABEL"):
            golds(path, labels)
    assert golds(path, "1=e,2=n,3=c") == ["entailment", "neutral", "contradiction"]


@pytest.mark.parametrize(("other", "no"), [("YES", "not_entailment"), ("UNKNOWN", "contradiction")])
def test_no_in_rtes_xml_is_a_contradiction_only_beside_unknown(tmp_path, other, no):
    pairs = (f'<pair entailment="{label}"><t>A.</t><h>B.</h></pair>' for label in ("NO", other))
    (tmp_path / "rte.xml").write_text(f"<corpus>{''.join(pairs)}</corpus>")
    assert golds(tmp_path / "rte.xml")[0] == no
