from denota.rte.ccg import category
from denota.rte.ccg.parser import parse


def test_lemmas():
    tree = parse("The older women were hoping to feed the hopping mice")[0]
    lemmas = " ".join(token.lemma for token in tree.tokens())
    assert lemmas == "the old woman be hope to feed the hop mouse"


def test_an_object_relative_takes_type_raising_and_composition():
    tree = parse("The cat that the dog has chased is sleeping")[0]
    clause = next(node for node in tree.nodes() if node.category == "S[dcl]/NP")
    assert (clause.text, clause.rule) == ("the dog has chased", "fc")
    assert [child.rule for child in clause.children] == ["tr", "fc"]


def test_both_attachments_are_among_the_best():
    trees = parse("A man is watching a woman with a telescope")
    found = {leaf.category for tree in trees for leaf in tree.leaves() if leaf.text == "with"}
    assert found == {r"(N\N)/NP", r"((S\NP)\(S\NP))/NP"}


def test_slashes_associate_to_the_left():
    assert category.parse(r"(S[dcl]\NP/NP)") == r"(S[dcl]\NP)/NP"
