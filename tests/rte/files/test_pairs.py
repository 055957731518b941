import json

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
