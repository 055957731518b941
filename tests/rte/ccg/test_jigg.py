import pytest

from denota.core.errors import InputError
from denota.rte.ccg.derivation import Derivation, Token, branch, numbered
from denota.rte.ccg.jigg import read_jigg, write_jigg
from denota.rte.ccg.parser import parse
from denota.rte.files.exchange import answer_and_export

# "No dog in Paris barks.", with the categories that C&C gives and depccg's names for rules.
NO_DOG = r"""<sentence id="s0"><tokens>
<token id="t0" surf="No" base="no" pos="DT"/><token id="t1" surf="dog" base="dog" pos="NN"/>
<token id="t2" surf="in" base="in" pos="IN"/><token id="t3" surf="Paris" base="*" pos="NNP"/>
<token id="t4" surf="barks" base="bark" pos="VBZ"/><token id="t5" surf="." base="." pos="."/>
</tokens><ccg id="c" root="a">
<span id="a" category="S[dcl=true]" rule="rp" child="b z"/><span id="z" category="." terminal="t5"/>
<span id="b" category="S[dcl=true]" rule="&lt;" child="c y"/>
<span id="y" category="S[dcl=true]\NP" terminal="t4"/>
<span id="c" category="NP[nb=true]" rule="ba" child="d e"/>
<span id="d" category="NP[nb=true]" rule="&gt;" child="u v"/>
<span id="u" category="NP[nb=true]/N" terminal="t0"/><span id="v" category="N" terminal="t1"/>
<span id="e" category="NP\NP" rule="fa" child="w f"/>
<span id="w" category="(NP\NP)/NP" terminal="t2"/>
<span id="f" category="NP" rule="lex" child="x"/><span id="x" category="N" terminal="t3"/>
</ccg></sentence>"""


def test_another_parsers_derivation_is_read():
    ((tree,), failed) = read_jigg(f"<root>{NO_DOG}<sentence><tokens/></sentence></root>".encode())
    assert failed == []
    assert [(token.lemma, token.pos) for token in tree.tokens()[3:5]] == [
        ("paris", "NNP"),
        ("bark", "VBZ"),
    ]
    subject = tree.children[0].children[0]
    assert (subject.category, subject.rule, subject.start, subject.end) == ("NP[nb]", "ba", 0, 4)


@pytest.mark.parametrize(
    ("hypothesis", "label"),
    [("A poodle in Paris barks", "contradiction"), ("A dog barks", "neutral")],
)
def test_its_modifiers_restrict_the_quantifier(tmp_path, hypothesis, label):
    ours = write_jigg([[], parse(hypothesis)[:1]]).decode()
    start, end = ours.index('<sentence id="s0"'), ours.index('<sentence id="s1"')
    (tmp_path / "trees.xml").write_text(ours[:start] + NO_DOG + ours[end:])
    answer = answer_and_export(tmp_path / "trees.xml", [])
    assert (answer.label, answer.decided_by == "no_parse") == (label, False)


def leaf(word, category):
    return Derivation(category, "lex", 0, 0, token=Token(word, word, "NN"))


@pytest.mark.parametrize(
    ("bound", "label"),
    [
        (branch("(N/N)/(N/N)", "fa", leaf("fewer", "X/Y"), leaf("than", "Y")), "contradiction"),
        (leaf("about", "(N/N)/(N/N)"), "neutral"),
    ],
)
def test_a_sentence_with_a_quantifier_in_pieces_is_parsed_anew(tmp_path, bound, label):
    noun = branch("N", "fa", branch("N/N", "fa", bound, leaf("ten", "N/N")), leaf("dogs", "N"))
    tree = branch("S[dcl]", "ba", branch("NP", "unary", noun), leaf("barked", r"S[dcl]\NP"))
    path = tmp_path / "trees.xml"
    path.write_bytes(write_jigg([[numbered(tree)], parse("Ten dogs barked")[:1]]))
    answer = answer_and_export(path, [])
    assert (answer.label, answer.decided_by == "no_parse") == (label, False)
    assert "parsed anew" in answer.notes[0]


def test_what_we_write_reads_back():
    trees = parse("The cat that a dog chased is not eating or sleeping")[:1]
    assert read_jigg(write_jigg([trees])) == [trees]


@pytest.mark.parametrize(
    "broken",
    [NO_DOG.replace('child="u v"', 'child="u a"'), NO_DOG.replace('"N"', '"N/("'), "<root/>", "<"],
)
def test_a_broken_file_is_refused(broken):
    with pytest.raises(InputError):
        read_jigg(broken.encode())


def test_a_fragment_among_the_best_parses_is_passed_over(data):
    assert answer_and_export(data / "faults/pairs/kbest.xml", []).label == "entailment"
