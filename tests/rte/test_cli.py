import json
import subprocess
import sys

import z3

EXAMPLE = ["-p", "All women ordered coffee or tea.", "-p", "Some woman did not order coffee."]
PAIRS = """premise,hypothesis,label
A poodle is running.,A dog is running.,entailment
A dog is running.,,neutral
A dog is running.,No dog is running.,contradiction
A dog is running.,A cat is running.,entailment
"""


def test_a_proof_is_shown_exported_and_read_again(denota, tmp_path):
    exports = ["--export", "goal.smt2", "--export", "trees.xml"]
    shown = denota("entail", *EXAMPLE, "Some woman ordered tea.", *exports).stdout
    assert shown.startswith("entailment (by proof)")
    assert r"(S[dcl]\NP)/NP" in shown
    assert "tea_n(" in shown
    solver = z3.Solver()
    solver.from_file(str(tmp_path / "goal.smt2"))
    assert solver.check() == z3.unsat
    again = denota("entail", "--jigg", "trees.xml", "--json").json
    assert (again["label"], again["decided_by"], again["engine"]) == (
        "entailment",
        "proof",
        "logic",
    )
    assert again["hypothesis"]["formula"] in shown


def test_a_file_gives_a_line_a_pair_and_scores(denota, tmp_path):
    (tmp_path / "pairs.csv").write_text(PAIRS)
    done = denota("entail", "--file", "pairs.csv", "--json")
    assert "1 of 4 pairs could not be used" in done.stderr
    lines = done.json
    assert [line["id"] for line in lines] == ["1", "2", "3", "4"]
    assert [line["label"] for line in lines] == ["entailment", None, "contradiction", "neutral"]
    assert "row 3: The hypothesis is empty" in lines[1]["error"]
    scores = denota("evaluate", "pairs.csv", "--ids", "2-4", "--json").json
    assert (scores["accuracy"]["right"], scores["accuracy"]["n"]) == (1, 2)


def test_a_files_line_says_why_a_pair_has_no_parse(denota, tmp_path):
    (tmp_path / "pairs.csv").write_text("premise,hypothesis\nIs a dog running?,A dog is running.\n")
    (answer,) = denota("entail", "--file", "pairs.csv", "--json").stdout.splitlines()
    (note,) = json.loads(answer)["notes"]
    assert f"no_parse  {note}" in denota("entail", "--file", "pairs.csv").stdout


def test_ids_need_not_be_numbers(denota, tmp_path):
    rows = [f"{key},A dog ran.,A dog ran.,entailment" for key in ("a1", "b2", "7", "8", "7-8")]
    (tmp_path / "pairs.csv").write_text("\n".join(["id,premise,hypothesis,label", *rows]))
    scores = denota("evaluate", "pairs.csv", "--ids", "a1, 7-8, 8", "--json").json
    assert scores["accuracy"]["n"] == 3
    assert '"c3"' in denota("evaluate", "pairs.csv", "--ids", "a1,c3", code=2).stderr


def test_numbered_labels_are_scored_once_their_order_is_named(denota, tmp_path):
    rows = ["premise,hypothesis,label", "A dog ran.,A dog ran.,0", "A dog ran.,A cat ran.,1"]
    (tmp_path / "pairs.csv").write_text("\n".join([*rows, "A dog ran.,A cow ran.,-1"]))
    assert "--labels" in denota("evaluate", "pairs.csv", code=2).stderr
    done = denota("evaluate", "pairs.csv", "--labels", "entailment,neutral,contradiction")
    assert "1 of 3 pairs have no label" in done.stderr
    assert done.stdout.splitlines()[2].split()[:2] == ["accuracy", "100.00%"]


def test_bad_input_exits_with_2(denota, tmp_path):
    (tmp_path / "pairs.csv").write_text("premise,hypothesis\nA dog runs.,\nA cat runs.,\n")
    assert "No pair can be used" in denota("entail", "--file", "pairs.csv", code=2).stderr
    assert "empty" in denota("entail", "-p", "", "A dog runs.", code=2).stderr
    assert "takes no pool" in denota("entail", *EXAMPLE, "x", "--pool", "coco", code=2).stderr


def test_the_engine_needs_no_heavy_library():
    script = (
        "import sys; from denota.rte import entail; entail('A dog runs.', 'An animal runs.');"
        "print({'torch', 'sklearn', 'scipy', 'pandas', 'transformers'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
