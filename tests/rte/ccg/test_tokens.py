import pytest

from denota.rte.ccg.numerals import whole_number
from denota.rte.ccg.tokens import read_words, tokenize


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She can't; they've gone!", "she|can|not|;|they|have|gone"),
        ("Mr. Jones' dogs (two) won't.", "mr|jones|'s|dogs|(|two|)|will|not"),
        ("At most twenty one paid $3,000.", "at most|twenty one|paid|3,000|dollars"),
        ("He looked at most dogs.", "he|looked|at|most|dogs"),
        ("It's a 'fake' T-shirt in front of us", "it|is|a|fake|t-shirt|in front of|us"),
        ("The man 's dogs ' tails ca n't wag .", "the|man|'s|dogs|'s|tails|can|not|wag"),
        ("J. K. Rowling won t-shirts and/or $5m", "j|k|rowling|won|t-shirts|or|5 million|dollars"),
        ("It was 5$ or $.50 @ Joe's ^_^", "it|was|5|dollars|or|0.50|dollars|at|joe|'s"),
        ("*Tom* &amp; Ann -- not AT&T", "tom|and|ann|-|not|at|and|t"),
    ],
)
def test_tokens(text, expected):
    assert tokenize(text) == expected.split("|")


@pytest.mark.parametrize(
    "spelling",
    [
        "isn't", "isn 't", "isn t", "isn ' t", "is n't", "isnt", "is nt", "isn\\'t", "isn&#39;t",
        "isn&amp;#x27;t", "isn&rsquo;t", "isn’t", "isn`t", 'isn"t', "isn;t", "isn?t", "isn\ufffdt",
        "is\u200bn't", "ISN'T",
    ],
)  # fmt: skip
def test_no_spelling_loses_a_negation(spelling):
    assert tokenize(f"The man {spelling} sleeping.") == ["the", "man", "is", "not", "sleeping"]


@pytest.mark.parametrize("marks", ['"{}"', "“{}”", "'{}'", "`` {} ''"])
def test_quoted_words_are_marked_unless_all_are(marks):
    def quoted(text):
        return [word.text for word in read_words(text) if word.quoted]

    assert quoted(f"The {marks.format('doctor')} didn't come.") == ["doctor"]
    assert quoted(marks.format("The doctor didn't come.")) == []


def test_numerals():
    texts = ["two hundred fifty", "twenty-one", "a dozen", "3 million", "1,200", "two three", "3.5"]
    assert list(map(whole_number, texts)) == [250, 21, 12, 3_000_000, 1200, None, None]
    assert whole_number("2.5 million") == 2_500_000
