import re

import pytest

from denota.rte.ccg.parser import parse
from denota.rte.ccg2lambda.conventions import Untranslatable, to_candc


def brackets(node):
    if node.token:
        return node.token.word
    return f"[{node.category} {' '.join(map(brackets, node.children))}]"


def rewritten(text):
    return to_candc(parse(text)[0])


def subject(text):
    return brackets(rewritten(text).children[0].children[0])


def leaves(text):
    return {leaf.token.word: leaf.category for leaf in rewritten(text).leaves()}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The man who sleeps is tired.", r"[NP [NP[nb] the man] [NP\NP who sleeps]]"),
        ("Men in hats are singing.", r"[NP [NP men] [NP\NP in [NP hats]]]"),
        ("Two of the dogs bark.", r"[NP [NP two] [NP\NP of [NP[nb] the dogs]]]"),
        ("None of the dogs bark.", r"[NP nothing [NP\NP of [NP[nb] the dogs]]]"),
        ("John and Mary sing.", r"[NP [NP john] [NP\NP and [NP mary]]]"),
        ("John's dog is barking.", "[NP[nb] [NP[nb]/N [NP john] 's] dog]"),
        ("At least two dogs bark.", "[NP [N two dogs]]"),
        ("Many dogs bark.", "[NP [N many dogs]]"),
        ("Not every dog barks.", "[NP not [NP[nb] every dog]]"),
        ("Not everyone sleeps.", "[NP not everyone]"),
        ("No one is sleeping.", "nobody"),
    ],
)
def test_a_noun_phrase_takes_the_shape_that_candc_gives_it(text, expected):
    assert subject(text) == expected


def test_existential_there_is_marked_on_the_subject_and_its_verb_only():
    categories = leaves("There is no dog barking.")
    assert categories["there"] == "NP[thr]"
    assert categories["is"] == r"(S[dcl]\NP[thr])/NP"
    assert categories["barking"] == r"S[ng]\NP"


def test_a_particle_is_an_adverb():
    assert leaves("A man is picking up a ball.")["up"] == r"(S\NP)\(S\NP)"


def test_the_root_takes_a_full_stop_and_spans_are_counted_afresh():
    root = rewritten("Not every dog barks")
    assert (root.rule, root.text) == ("rp", "not every dog barks .")
    assert [(leaf.start, leaf.end) for leaf in root.leaves()] == [(n, n + 1) for n in range(5)]


@pytest.mark.parametrize("phrase", ["at most", "fewer than", "no more than", "almost"])
def test_an_upper_bound_is_refused_rather_than_read_as_a_modifier(phrase):
    with pytest.raises(Untranslatable, match=phrase):
        rewritten(f"{phrase} ten dogs are barking.")


def candc_words(data):
    """The words and categories of C&C's own derivations of FraCaS, in our notation."""
    facts = (data / "entailment/candc_parses/fracas_d_occg.pl").read_text()
    for tree in facts.split("\nccg(")[1:]:
        found = re.findall(r"\bt\((\S+), '((?:[^'\\]|\\.)*)',", tree)
        yield [(word.replace("\\'", "'").lower(), notation(label)) for label, word in found]


def notation(label):
    label = re.sub(r"\b(s|np|n|pp)\b", lambda atom: atom[0].upper(), label.replace("period", "."))
    # This printer fills in an adverb's features from its verb; the XML one leaves them open.
    label = re.sub(r"\(S(:\w+)\\NP\)([/\\])\(S\1\\NP\)", r"(S\\NP)\2(S\\NP)", label)
    return re.sub(r":(\w+)", r"[\1]", label)


def test_rewriting_brings_categories_close_to_those_of_candc_itself(data):
    before = after = total = 0
    for words in list(candc_words(data))[::4]:
        for derivation in parse(" ".join(word for word, _ in words))[:1]:
            if [t.word for t in derivation.tokens()] != [word for word, _ in words[:-1]]:
                continue
            expected = set(words[:-1])
            total += len(expected)
            before += len(expected & {(n.text, n.category) for n in derivation.leaves()})
            after += len(expected & {(n.text, n.category) for n in to_candc(derivation).leaves()})
    assert total > 1000
    assert before / total < 0.75 < 0.85 < after / total
