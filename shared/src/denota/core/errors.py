"""Errors that a user can act on. Each says what went wrong, where, and what to do."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from itertools import islice
from typing import Any

from pydantic import ValidationError

MAX_FINDINGS = 10
MAX_FIELD_CHARACTERS = 200
_PLAIN_FINDINGS = {
    "missing": "is required",
    "extra_forbidden": "is not a known field",
    "string_type": "should be text",
    **dict.fromkeys(["list_type", "tuple_type"], "should be a list"),
    **dict.fromkeys(["dict_type", "model_type", "model_attributes_type"], "should be an object"),
}
_JARGON = re.compile(r"^(Value error,|Input|List|Tuple|String) | after validation|, unable to .*")
_TERMINAL_ADVICE = re.compile(
    r"""(?P<quoted>"[^"]*")
    | \ \(--[a-z][^()]*\)
    | (?<=\ )--(?P<option>[a-z]+(?:-[a-z]+)*)(?=$|\ |[.,;:)](?:\ |$))
    | (?:(?P<joined>;)|(?<=[.?]))\ [^.?;`"]*`denota\ [^`]*`[^.?]*[.?]""",
    re.VERBOSE,
)


class DenotaError(Exception):
    """Shown to the user without a traceback; `status` is its HTTP status."""

    status = 500


class InputError(DenotaError, ValueError):
    """A file, option or request is wrong."""

    status = 422


class LimitError(InputError):
    """The input is past a stated limit."""

    status = 413


class NotFoundError(DenotaError):
    """A space, job, upload or file does not exist."""

    status = 404


class ConflictError(DenotaError):
    """A name is taken, or the thing is in the wrong state."""

    status = 409


class DamagedError(ConflictError):
    """Something in the store cannot be read, as after a failing disk or a bad copy."""


class GoneError(NotFoundError):
    """What was asked for has since been replaced or deleted."""

    status = 410


class ForbiddenError(DenotaError):
    """The operator does not allow this."""

    status = 403


class UnavailableError(DenotaError):
    """The store, Redis or a worker is out of reach. The same call may succeed later."""

    status = 503


class BusyError(UnavailableError):
    """A queue is full."""

    status = 429


def error_for(status: int, message: str) -> DenotaError:
    """The error that an HTTP status stands for, to raise again what happened elsewhere."""
    kinds = (InputError, LimitError, NotFoundError, ConflictError, ForbiddenError, BusyError)
    by_status = {kind.status: kind for kind in (*kinds, GoneError, UnavailableError)}
    return by_status.get(status, DenotaError)(message)


def suggest(word: str, choices: Iterable[str]) -> str:
    """` Did you mean "x"?` for the closest choice, or nothing if none is close."""
    close = get_close_matches(word, list(choices), n=1)
    return f' Did you mean "{close[0]}"?' if close else ""


def without_commands(message: str) -> str:
    """A message for someone who is not at a terminal. Text in double quotes is a user's own.

    An option in parentheses goes, any other is spelt as a request's field, and a clause that
    names a command goes.
    """

    def reword(match: re.Match[str]) -> str:
        if match["option"]:
            return match["option"].replace("-", "_")
        return match["quoted"] or ("." if match["joined"] else "")

    return _TERMINAL_ADVICE.sub(reword, message)


def explain(error: ValidationError) -> str:
    """Pydantic's findings on one line, without the values, which may be secret."""
    return in_plain_words(error.errors(include_url=False))


def in_plain_words(findings: Iterable[Mapping[str, Any]]) -> str:
    """Validation's findings, for someone who wrote JSON or TOML and knows nothing of Python."""
    lines = []
    for finding in islice(findings, MAX_FINDINGS):
        field = ".".join(map(str, finding["loc"]))[:MAX_FIELD_CHARACTERS]
        message = _PLAIN_FINDINGS.get(finding["type"]) or _JARGON.sub("", finding["msg"])
        lines.append(f"{field}: {message}" if field else message)
    return "; ".join(lines)
