"""Lists of words, written compactly."""


def phrases(text: str) -> list[str]:
    """The items of a list that has spaces between them, and underscores inside a phrase."""
    return [word.replace("_", " ") for word in text.split()]


def word_set(text: str) -> frozenset[str]:
    return frozenset(phrases(text))
