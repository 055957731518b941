import pytest

from denota.rte.ccg.parser import parse, why_unread


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Paul déteste Marie.", "English"),
        ("Paul aime Marie.", "English"),
        ("Anna lovse Peter.", "English"),
        ("Der Hund schläft nicht.", "English"),
        ("El perro duerme en la casa.", "English"),
        ("Il cane non dorme.", "English"),
        ("Собака спит.", "English"),
        ("狗在睡觉", "English"),
        ("asdf qwerty zxcv", "English"),
        ("Per week?", "question"),
        ("A dog?", "question"),
        ("So, can John swim?", "question"),
        ("John left, didn't he?", "question"),
        ("John left? Mary stayed.", "question"),
        ("Close the door.", "command"),
        ("Imagine that. Pigs fly.", "command"),
        ("Do your best.", "command"),
        ("Should John leave, or will Mary stay", "question"),
        ("How a pizza place should be!", "question"),
        ("The Panth??on is huge.", "letter"),
        ("<five dogs bark.", "<"),
        ("> Half of the dogs bark.", ">"),
        ("The man is nto sleeping.", '"not"'),
        ("The man nevr sleeps.", '"never"'),
        ("The man is ¬ sleeping.", "¬"),
        ("The man has ~5 dogs.", "~"),
        ("The man isnâ€™t sleeping.", "cannot be read"),
        ("...", "no words"),
    ],
)
def test_what_cannot_be_read_has_no_parse_and_a_reason(text, reason):
    assert parse(text) == []
    assert reason in why_unread(text)


@pytest.mark.parametrize(
    "text",
    [
        "A labradoodle barks.",
        "Zorblax Quux met Xiaoling Nguyen in Ouagadougou.",
        "Paul hates Marie.",
        "A man is at a café.",
        "The dog is barking?",
        '"Dr. Shady" is a jerk.',
        ">> Patience is the key. =)",
        'Tom asked "why?" and left.',
    ],
)
def test_rare_words_and_names_are_still_english(text):
    assert parse(text)
    assert why_unread(text) == ""
