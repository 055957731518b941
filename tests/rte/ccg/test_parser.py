import random

import pytest

from denota.rte import Problem
from denota.rte.ccg import category
from denota.rte.ccg.parser import parse, scored_parses
from denota.rte.ccg.tokens import read_words, tokenize
from denota.rte.logic.engine import Logic

ADVERB = category.ADVERB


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


@pytest.mark.parametrize(
    ("text", "phrase", "expected"),
    [
        ("Tom, a doctor, left.", ", a doctor", r"NP\NP"),
        ("The agency (EPA) said that prices rose.", "( epa", r"NP\NP"),
        ("He stole a car, police said.", ", police said", r"S\S"),
        ("John stole a car, said the police.", "said the police", r"S\S"),
        ("The firm was sold on March 3, 2004.", "march 3 , 2004", "NP"),
        ("Having lost the match, the team flew home.", "having lost the match", "S/S"),
        ("A man reads a book while at a cafe.", "while at a cafe", ADVERB),
        ("A boy does a flip.", "a flip", "NP"),
        ("A man in black stands near a wall.", "stands near a wall", r"S[dcl]\NP"),
        ("A woman in a red tracksuit squeezing lemons", "in a red tracksuit", r"N\N"),
        ('"We will win," the mayor told reporters.', ", the mayor told reporters", r"S\S"),
        ("The minister, police say, took the money.", ", police say", r"(S\NP)/(S\NP)"),
        ("A man is rock climbing.", "rock climbing", r"S[ng]\NP"),
        ("The firm paid more than $2 million.", "more than 2 million", "NP/N"),
        ("On the platform stood an altar.", "on the platform stood", "S[dcl]/NP"),
        ("A boy in a red hat and a girl in a coat are jumping.", "a boy in a red hat", "NP"),
        ("A man is wearing a red shirt and brown shorts.", "a red shirt", "NP"),
        ("A person in red playing football", "person in red", "N"),
        ("No pet is easy to take care of.", "to take care of", r"S[to]\NP"),
        ("Should they leave, we will stay.", "if they leave", "S/S"),
        ("Why he left is unclear.", "why he left", "NP"),
        ("Its fab!", "it is fab", "S[dcl]"),
        ("A man rock climbs.", "rock climbs", r"S[dcl]\NP"),
        ("Most old people like music.", "like music", r"S[dcl]\NP"),
        ("A table with food on it", "food on it", "N"),
        ("Two men clean.", "clean", r"S[dcl]\NP"),
        ("A girl walks and balances on a log.", "balances on a log", r"S[dcl]\NP"),
        ("Some men are on scaffolds painting a wall.", "painting a wall", ADVERB),
        ("The man who Ann talked to is tall.", "talked to", r"(S[dcl]\NP)/NP"),
    ],
)
def test_constructions_of_news_and_captions(text, phrase, expected):
    assert (phrase, expected) in {(node.text, node.category) for node in parse(text)[0].nodes()}


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("John killed Bill.", ["john", "bill"]),
        ("John paid the bill.", ["john"]),
        ("Mrs. Baker works at Apple.", ["mrs", "baker", "apple"]),
        ("But Fish is wrong.", ["fish"]),
        ("A man wears an orange jersey.", []),
        ("Cereal is being eaten by the man.", []),
        ("john saw zorblax in paris", ["john", "paris"]),
    ],
)
def test_a_name_needs_evidence(text, names):
    assert [token.word for token in parse(text)[0].tokens() if token.pos == "NNP"] == names


def test_derivations_of_real_text_keep_every_word_and_are_ranked(data):
    lines = (data / "brain/pereira_sentences.tsv").read_text().splitlines()[1:]
    texts = [line.split("\t")[1] for line in random.Random(0).sample(lines, 100)]
    parsed = [text for text in texts if scored_parses(text)]
    assert len(parsed) >= 95
    for text in parsed:
        scores, trees = zip(*scored_parses(text), strict=True)
        assert list(scores) == sorted(scores, reverse=True)
        assert scores[0] <= 0
        assert {tree.text for tree in trees} == {" ".join(word.text for word in read_words(text))}
        idle = (leaf for tree in trees for leaf in tree.leaves() if leaf.category == ",")
        assert {leaf.token.lemma for leaf in idle} <= {",", ";"}


def test_two_participles_are_conjoined_in_one_way():
    trees = parse("There is no woman using a pencil and applying liner.")
    conjoined = {node.category for tree in trees for node in tree.nodes() if node.rule == "coord"}
    assert r"S[ng]\NP" in conjoined
    assert r"N\N" not in conjoined


@pytest.mark.parametrize(
    ("spoken", "fluent"),
    [
        ("oh yeah the the man is uh not sleeping", "the man is not sleeping"),
        (
            "i went to the to the store um and and i bought milk",
            "i went to the store and i bought milk",
        ),
        ("john left um. uh. mary stayed", "john left. mary stayed"),
        ("Well, uh, it's it's no uh longer raining, um.", "it's no longer raining"),
    ],
)
def test_hesitations_stay_in_the_derivation_and_change_no_formula(spoken, fluent):
    logic = Logic()
    assert logic.readings(spoken).best.formula == logic.readings(fluent).best.formula
    assert sorted(parse(spoken)[0].text.split()) == sorted(" ".join(tokenize(spoken)).split())


@pytest.mark.parametrize(
    "text",
    [
        "Well water is cold.", "He had had enough.", "I told you you won.", "She studies at UM.",
        "You know he left.", "if you know, tell us", "83 Americans died.", "10 A students passed.",
        "An orange and a red apple fell.",
    ],
)  # fmt: skip
def test_other_words_are_no_hesitations(text):
    assert [word.text for word in read_words(text)] == tokenize(text)


@pytest.mark.parametrize(
    ("noisy", "clean"),
    [
        ("83 At that point, Tom left.", "At that point, Tom left."),
        ("(2) The dog barked.", "The dog barked."),
        ("You know, the dog barked.", "The dog barked."),
        ("uh i mean we went to the you know store", "we went to the store"),
        ("The dog barked.The cat ran.", "The dog barked. The cat ran."),
        ("The num?\u00adber rose.", "The number rose."),
        ("A black and a brown dog run.", "A black dog and a brown dog run."),
    ],
)
def test_texts_that_say_the_same_have_one_formula(noisy, clean):
    logic = Logic()
    assert logic.readings(noisy).best.formula == logic.readings(clean).best.formula


def test_each_sentence_is_parsed_as_it_is_alone():
    texts = ["If John left, Mary cried.", "A man with a dog walks.", "Ann slept."]
    whole = {(node.text, node.category) for node in parse(" ".join(texts))[0].nodes()}
    assert whole >= {(one.text, one.category) for text in texts for one in parse(text)[0].nodes()}


@pytest.mark.parametrize(
    ("text", "proved", "unproved"),
    [
        ("John left. Close the door.", "John left.", "John closes the door."),
        ("John left. Good.", "John left.", "John was good."),
        ("A dog has a ball. a", "A dog has a ball.", "A ball has a dog."),
        ("The door. John ran.", "John ran.", "The door ran."),
        ("John left. Suppose that it rains. Mary is wet.", "John left.", "Mary is wet."),
    ],
)
def test_a_command_or_a_fragment_beside_a_statement_is_kept_unread(text, proved, unproved):
    logic = Logic()
    assert parse(text)[0].text.split() == tokenize(text)
    assert logic.answer(Problem((text,), proved)).label == "entailment"
    assert logic.answer(Problem((text,), unproved)).label == "neutral"
    assert logic.answer(Problem((proved,), text)).label == "neutral"


def test_slashes_associate_to_the_left():
    assert category.parse(r"(S[dcl]\NP/NP)") == r"(S[dcl]\NP)/NP"
