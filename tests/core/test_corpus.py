import bz2

import pytest

from denota.core.corpus import Corpus, tokenize
from denota.core.errors import InputError


def test_words_lose_their_case_and_punctuation():
    assert tokenize("The Café’s well-known, isn't it?") == [
        "the",
        "café's",
        "well-known",
        "isn't",
        "it",
    ]


def test_the_longest_listed_phrase_becomes_one_token(tmp_path):
    (path := tmp_path / "c.txt.bz2").write_bytes(
        bz2.compress(b"An old man in New York City\rold\n")
    )
    corpus = Corpus([path], ["Old man", "new york", "new york city"])
    assert list(corpus) == list(corpus) == [["an", "old_man", "in", "new_york_city"], ["old"]]
    assert (corpus.key("old_man"), corpus.key("snake_case")) == ("old man", "snake_case")


def test_one_huge_line_loses_and_splits_no_word(tmp_path):
    (path := tmp_path / "c.txt").write_text("abcdef " * 400_000)
    sentences = list(Corpus([path]))
    assert [word for sentence in sentences for word in sentence] == ["abcdef"] * 400_000
    assert max(map(len, sentences)) == 10_000


def test_another_encoding_is_refused(tmp_path):
    (path := tmp_path / "c.txt").write_bytes("café au lait".encode("cp1252"))
    with pytest.raises(InputError, match="not UTF-8"):
        list(Corpus([path]))
