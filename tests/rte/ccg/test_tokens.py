import pytest

from denota.rte.ccg.numerals import whole_number
from denota.rte.ccg.tokens import tokenize


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She can't; they've gone!", "she|can|not|;|they|have|gone"),
        ("Mr. Jones' dogs (two) won't.", "mr|jones|'s|dogs|,|two|,|will|not"),
        ("At most twenty one paid $3,000.", "at most|twenty one|paid|3,000|dollars"),
        ("He looked at most dogs.", "he|looked|at|most|dogs"),
        ("It's a 'fake' T-shirt in front of us", "it|is|a|fake|t-shirt|in front of|us"),
    ],
)
def test_tokens(text, expected):
    assert tokenize(text) == expected.split("|")


def test_numerals():
    texts = ["two hundred fifty", "twenty-one", "a dozen", "3 million", "1,200", "two three", "3.5"]
    assert list(map(whole_number, texts)) == [250, 21, 12, 3_000_000, 1200, None, None]
    assert whole_number("2.5 million") == 2_500_000
