"""The rows of a manifest as words in their sentences."""

import re

from denota.core.errors import InputError
from denota.core.tables import Row, Table
from denota.embedder.items import Item, ItemError, Location

SENTENCE = "sentence"
_WORD = ("word", "concept")
# Chinese, Japanese and Thai are written without spaces between words.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_LETTER = rf"[^\W{_UNSPACED}]"
_INSIDE_A_WORD = re.compile(rf"(?<={_LETTER})(?={_LETTER})")


def has_words_in_sentences(table: Table) -> bool:
    return SENTENCE in table and bool(table.first_of(*_WORD))


def words_in_context(table: Table) -> list[Item]:
    """A row whose word cannot be placed fails alone."""
    if not has_words_in_sentences(table):
        raise InputError(
            f'For words in context, {table.name} needs the columns "word" (or "concept") and '
            f'"{SENTENCE}".'
        )
    if ("start" in table) != ("end" in table):
        raise InputError(f'{table.name} needs both "start" and "end", or neither.')
    items, places = [], dict[str, tuple[int, int]]()
    for row in table:
        word, sentence = row.get("word") or row.get("concept"), row[SENTENCE]
        key, concept = f"{word}: {sentence}", row.get("concept") or word
        try:
            span = _given_span(row, word) or _found_span(word, sentence)
        except InputError as error:
            key = row.get("key") or f"row {row.line}"
            items.append(Item(key, Location("nowhere", str(error)), concept))
            continue
        if places.setdefault(key, span) != span:
            key += f" #{span[0]}"
        items.append(Item(row.get("key") or key, Location("text", sentence), concept, span=span))
    return items


def _given_span(row: Row, word: str) -> tuple[int, int] | None:
    """The text there may be another form of the word, but not part of some other word."""
    if not (row.get("start") or row.get("end")):
        return None
    sentence = row[SENTENCE]
    start, end = (round(row.number(column, often_whole=True)) for column in ("start", "end"))
    text = sentence[start:end].rstrip()
    torn = text.casefold() != word.casefold() and _INSIDE_A_WORD.match(sentence, max(0, start))
    if not 0 <= start < end <= len(sentence) or not text[:1].strip() or torn:
        raise ItemError(
            f'characters {start} to {end} of the sentence are "{text}", and not a word. '
            'Count from 0, with "end" just past the word'
        )
    return start, start + len(text)


def _found_span(word: str, sentence: str) -> tuple[int, int]:
    spans = [
        found.span()
        for found in re.finditer(re.escape(word), sentence, re.IGNORECASE)
        if word and not any(_INSIDE_A_WORD.match(sentence, edge) for edge in found.span())
    ]
    if len(spans) != 1:
        how = f"stands {len(spans)} times" if spans else "is not"
        raise ItemError(f'"{word}" {how} in its sentence. Give its "start" and "end"')
    return spans[0]
