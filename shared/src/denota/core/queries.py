"""A phrase that photos or sounds are searched for."""

from denota.core.errors import InputError, LimitError
from denota.core.text import nfc

MAX_PHRASE_CHARACTERS = 1000


def as_query(phrase: str) -> str:
    """One spelling for what differs only in case, spacing and final punctuation."""
    if len(phrase) > MAX_PHRASE_CHARACTERS:
        raise LimitError(f"A phrase is over the limit of {MAX_PHRASE_CHARACTERS:,} characters.")
    if any("\ud800" <= character <= "\udfff" for character in phrase):
        raise InputError("A phrase is not valid Unicode text.")
    if not phrase.strip():
        raise InputError("A phrase is empty.")
    query = " ".join(nfc(phrase).lower().split())
    return query.rstrip(" .!?") or query
