"""The C&C parser of an installation that has it, run as ccg2lambda's own scripts run it."""

import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from denota.core.errors import UnavailableError
from denota.rte.ccg2lambda.installation import Installation, output_of

_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")


def locate(installation: Installation) -> str | None:
    """C&C's folder, if it is to be used."""
    if installation.settings.parser == "denota":
        return None
    parsers = (installation.read("en/parser_location.txt") or b"").decode(errors="replace")
    # The lines are "parser:folder", but ccg2lambda's installer for C&C writes the folder alone.
    match = re.search(r"^candc:(.+)$", parsers, re.M) or re.search(
        r"^([^:\s][^:\n]*)$", parsers, re.M
    )
    folder = match[1] if match else (installation.read("en/candc_location.txt") or b"").decode()
    if not folder.strip() and installation.settings.parser == "candc":
        raise UnavailableError(
            "DENOTA_CCG2LAMBDA_PARSER is candc, but neither en/parser_location.txt nor "
            "en/candc_location.txt in ccg2lambda's folder says where C&C is."
        )
    return folder.strip() or None


def parse(installation: Installation, folder: str, texts: Sequence[str]) -> list[Element | None]:
    """A `<sentence>` for each text, or None where C&C found no derivation."""
    typed = "".join(f"{_one_line(text)}\n" for text in texts).encode()
    lines = output_of(installation.run(["sed", "-f", "en/tokenizer.sed"], typed), "tokenizer")
    command = [f"{folder}/bin/candc", "--models", f"{folder}/models", "--candc-printer", "xml"]
    trees = output_of(installation.run(command, lines), "C&C parser")
    root = installation.script("en/candc2transccg.py", [], trees)
    # C&C prints nothing for a sentence that it cannot parse, so a position would mislead.
    by_words = {
        tuple(token.get("surf") for token in sentence.iter("token")): sentence
        for sentence in root.iter("sentence")
    }
    return [by_words.get(tuple(line.split())) for line in lines.decode().splitlines()]


def _one_line(text: str) -> str:
    """The templates close a formula at the full stop, so every sentence gets exactly one."""
    printable = "".join(c if c.isprintable() else " " for c in text.translate(_QUOTES))
    return " ".join(printable.split()).rstrip(".!? ") + "."
