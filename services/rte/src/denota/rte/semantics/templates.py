"""Reading a file of templates, and finding the one for a word."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError
from yaml import ScalarEvent

from denota.core.errors import InputError, explain, suggest
from denota.core.store import check_format
from denota.core.text import decode, read_bytes
from denota.rte.ccg import category
from denota.rte.lexicon.words import phrases
from denota.rte.semantics import notation
from denota.rte.semantics.terms import Const, Term, rebuild, symbol_word
from denota.rte.semantics.word import FACTS, Word

FORMAT = 1
BUILT_IN = Path(__file__).with_name("templates.yaml")
PLACEHOLDERS = ("$word", "$name", "$number", "$tense")
# The base loader keeps "no" and "on" as words, and builds no objects.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def _listed(value: object) -> object:
    """Items are written with spaces between them, and a phrase with underscores."""
    return phrases(value) if isinstance(value, str) else value


Items = Annotated[frozenset[str], BeforeValidator(_listed)]


class Template(BaseModel):
    """A meaning, and the conditions under which a word has it. An empty condition always holds."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    category: Items
    meaning: str
    to: str | None = None
    lemma: Items = frozenset()
    pos: Items = frozenset()
    after: Items = frozenset()
    before: Items = frozenset()
    somewhere_after: Items = frozenset()
    somewhere_before: Items = frozenset()
    when: Items = frozenset()
    distributes: bool = False

    @cached_property
    def patterns(self) -> list[str]:
        return [category.parse(pattern) for pattern in self.category]

    def suits(self, words: Sequence[Word], at: int) -> bool:
        word = words[at]
        return (
            (not self.lemma or word.lemma in self.lemma or word.token.word in self.lemma)
            and self.when <= word.facts
            and (not self.pos or word.token.pos.startswith(tuple(self.pos)))
            and _near(self.after, words[max(at - 1, 0) : at])
            and _near(self.before, words[at + 1 : at + 2])
            and _near(self.somewhere_after, words[:at])
            and _near(self.somewhere_before, words[at + 1 :])
        )


def _near(lemmas: frozenset[str], words: Sequence[Word]) -> bool:
    """A verb that has become "look for" is still "look" to its neighbours."""
    return not lemmas or any(
        word.lemma in lemmas or (word.part == "v" and word.token.lemma in lemmas) for word in words
    )


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: int
    lists: dict[str, Items] = {}
    definitions: dict[str, str] = {}
    words: list[Template]
    unary: list[Template]
    coordination: list[Template]
    roots: list[Template]


def _check_constant(name: str, definitions: Collection[str]) -> None:
    """Refuse what would pass for a constant, but is far likelier to be a slip."""
    if name.startswith("$") and name not in PLACEHOLDERS:
        raise InputError(f"{name} is not one of {', '.join(PLACEHOLDERS)}.")
    if name in definitions:
        raise InputError(f'"{name}" is used before its definition. Move that higher up.')
    if name.isalpha() and len(name) == 1:
        raise InputError(f'Nothing binds the variable "{name}".')
    if name[0].islower() and not symbol_word(name) and (hint := suggest(name, definitions)):
        raise InputError(
            f'No definition is named "{name}".{hint} '
            "If it is a predicate of your own, start it with a capital."
        )


def _line_of(value: str, source: str) -> int:
    scalars = (event for event in yaml.parse(source, _LOADER) if isinstance(event, ScalarEvent))
    return next(e.start_mark.line + 1 for e in scalars if e.value == value and e.start_mark)


class Templates:
    def __init__(self, path: Path) -> None:
        try:
            self._source = decode(read_bytes(path))
            self._file = file = _File.model_validate(yaml.load(self._source, _LOADER) or {})
            check_format({"format": file.format}, FORMAT, "The file")
            self._definitions: dict[str, Term] = {}
            for name, text in file.definitions.items():
                self._definitions[name] = self._parse(text)
            self._terms = {
                template.meaning: self._read(template)
                for template in (*file.words, *file.unary, *file.coordination, *file.roots)
            }
        except ValidationError as error:
            raise InputError(f"{path.name}: {explain(error)}") from None
        except (yaml.YAMLError, InputError) as error:
            raise InputError(f"{path.name}: {error}") from None
        self.lists = defaultdict(frozenset, self._file.lists)
        self._candidates = cache(self._by_category)

    def _read(self, template: Template) -> Term:
        for fact in template.when - FACTS:
            raise InputError(f'No fact is named "{fact}".{suggest(fact, FACTS)}')
        if not template.patterns:
            raise InputError(f"The template {template.meaning} has no category.")
        return self._parse(template.meaning)

    def _parse(self, meaning: str) -> Term:
        try:
            return self._expand(notation.parse(meaning))
        except InputError as error:
            raise InputError(f"line {_line_of(meaning, self._source)}: {error}") from None

    def _expand(self, term: Term) -> Term:
        if not isinstance(term, Const):
            return rebuild(term, self._expand)
        if term.name in self._definitions:
            return self._definitions[term.name]
        _check_constant(term.name, self._file.definitions)
        return term

    def _by_category(self, section: str, found: str, to: str | None) -> list[Template]:
        templates: list[Template] = getattr(self._file, section)
        return [
            template
            for template in templates
            if any(category.fits(pattern, found) for pattern in template.patterns)
            and (to is None or category.fits(template.to or "", to))
        ]

    def find(
        self, section: str, found: str, words: Sequence[Word], at: int, to: str | None = None
    ) -> Template | None:
        """The section's first template for a category, and for the word at that position."""
        return next((t for t in self._candidates(section, found, to) if t.suits(words, at)), None)

    def term(self, template: Template) -> Term:
        return self._terms[template.meaning]
