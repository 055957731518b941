"""Dependency trees become the tags and heads that the parser learns from."""

import pytest

from training.supertagger import sources
from training.supertagger.examples import from_tags
from training.supertagger.pieces import clauses, joined, word

TEXT = "The dog in front of us isn't in the park."
# Each word has its tag, its head and its relation.
UNIVERSAL = """The DT 2 det|dog NN 11 nsubj|in IN 4 case|front NN 2 nmod|of IN 6 case|us PRP 4 nmod
is VBZ 11 cop|n't RB 11 advmod|in IN 11 case|the DT 11 det|park NN 0 root|. . 11 punct"""
SPACY = """The DT 2 det|dog NN 7 nsubj|in IN 2 prep|front NN 3 pobj|of IN 4 prep|us PRP 5 pobj
is VBZ 0 ROOT|n't RB 7 neg|in IN 7 prep|the DT 11 det|park NN 9 pobj|. . 7 punct"""


def conllu(tree, text=""):
    rows = [word.split() for word in tree.replace("\n", "|").split("|")]
    lines = [
        f"{number}\t{word}\t_\t_\t{tag}\t_\t{head}\t{relation}\t_\t_"
        for number, (word, tag, head, relation) in enumerate(rows, 1)
    ]
    return "\n".join([f"# text = {text or ' '.join(row[0] for row in rows)}", *lines])


@pytest.mark.parametrize(
    ("tree", "read"),
    [(UNIVERSAL, sources.gold), (SPACY, sources.labelled)],
)
def test_both_schemes_give_one_derivation(tmp_path, tree, read):
    path = tmp_path / "tree.conllu"
    path.write_text(conllu(tree, TEXT))
    (example,) = read(path)
    assert [(word.text, tag, head) for word, tag, head in zip(*example, strict=True)] == [
        ("the", "NP/N", -1),
        ("dog", "N", 0),
        ("in front of", r"(N\N)/NP", 1),
        ("us", "NP", 2),
        ("is", r"(S[dcl]\NP)/PP", 0),
        ("not", r"(S\NP)\(S\NP)", 4),
        ("in", "PP/NP", 4),
        ("the", "NP/N", 6),
        ("park", "N", 7),
    ]


def test_spliced_phrases_have_the_heads_that_the_chart_gives_them():
    subject, verb = [("a", "NP/N"), ("dog", "N")], [("barks", r"S[dcl]\NP")]
    ((dog, barks),) = clauses([from_tags(subject + verb, capitals=False)])
    spliced = joined(joined(dog, joined(word("and", "conj"), dog)), barks)
    assert spliced == from_tags([*subject, ("and", "conj"), *subject, *verb], capitals=False)


def test_a_caption_is_corrected_and_reworded(tmp_path):
    """spaCy has the coat walking."""
    start = "A DT 2 det|man NN {} {}|in IN 2 prep|a DT 5 det|coat NN 3 pobj|"
    trees = [start.format(6, "nsubj") + "walks VBZ 0 ROOT"] * 9
    trees.append(start.format(0, "ROOT") + "walking VBG 5 acl")
    (tmp_path / "captions_trf.conllu").write_text("\n\n".join(map(conllu, trees)))
    (tmp_path / "captions_lg.conllu").write_text("")
    plain, reworded = sources.captions(tmp_path, seed=0)
    assert (plain[-1].words[-1].text, plain[-1].heads[-1]) == ("walking", 1)
    endings = {(" ".join(word.text for word in one.words[5:]), one.heads[5]) for one in reworded}
    assert {("walking", 1), ("is walking", 0)} <= endings
    assert endings <= {("walking", 1), ("is walking", 0), ("walks", 0), ("walked", 0)}
