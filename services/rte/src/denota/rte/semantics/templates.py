"""Reading a file of templates, and finding the one for a word."""

from collections.abc import Collection
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Annotated, NamedTuple, Self

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError
from yaml import ScalarEvent

from denota.core.errors import InputError, explain, suggest
from denota.core.store import check_format
from denota.core.text import decode, read_bytes
from denota.rte.ccg import category
from denota.rte.ccg.derivation import Token
from denota.rte.lexicon.classes import LOADER
from denota.rte.lexicon.words import phrases
from denota.rte.semantics import facts, notation
from denota.rte.semantics.reduction import Code, compiled
from denota.rte.semantics.terms import Const, Term, rebuild, subterms, symbol_word
from denota.rte.semantics.word import Word

FORMAT = 2
BUILT_IN = Path(__file__).with_name("templates.yaml")
PLACEHOLDERS = (
    "$word",
    "$noun",
    "$role",
    "$name",
    "$number",
    "$marks",
    "$then",
    "$bygone",
    "$referent",
    "$whole",
)
_OUTDATED = (
    "It is in format 1, whose conditions went by word order and by the other sentences. "
    f"Make your changes again in a copy of {BUILT_IN}."
)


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
    head: Items = frozenset()
    object: Items = frozenset()
    when: Items = frozenset()
    distributes: bool = False
    strained: bool = False

    @cached_property
    def patterns(self) -> list[str]:
        return [category.parse(pattern) for pattern in self.category]

    @cached_property
    def facts(self) -> set[str]:
        """The facts and classes that its conditions name."""
        named = (one for one in (*self.lemma, *self.head, *self.object) if one.startswith("$"))
        return {one.lstrip("$-") for one in (*self.when, *named)}

    @cached_property
    def tests(self) -> list[tuple[str, bool]]:
        return [(one.lstrip("-"), not one.startswith("-")) for one in sorted(self.when)]

    def may_suit(self, lemma: str, token: Token) -> bool:
        """Whether the conditions hold that need no more than the word itself."""
        listed = not self.lemma or _named(self.lemma) or {lemma, token.word} & self.lemma
        return bool(listed) and (not self.pos or token.pos.startswith(tuple(self.pos)))

    def suits(self, word: Word) -> bool:
        """Whether the others hold."""
        return (
            (not self.head or _is_among(word.head, self.head))
            and (not self.lemma or _is_among(word, self.lemma))
            and (not self.object or _is_among(word.object, self.object))
            and all(facts.holds(name, word) == wanted for name, wanted in self.tests)
        )


def _is_among(word: Word | None, choices: frozenset[str]) -> bool:
    if word is None:
        return False
    return (
        word.lemma in choices
        or word.token.word in choices
        or any(facts.holds(name, word) for name in _named(choices))
    )


@cache
def _named(choices: frozenset[str]) -> list[str]:
    return sorted(one[1:] for one in choices if one.startswith("$"))


class Meaning(NamedTuple):
    """`code` takes a value for each placeholder."""

    code: Code
    placeholders: tuple[str, ...]

    @classmethod
    def of(cls, term: Term) -> Self:
        names = {one.name for one in subterms(term) if isinstance(one, Const)}
        placeholders = tuple(name for name in PLACEHOLDERS if name in names)
        return cls(compiled(term, placeholders), placeholders)


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: int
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
    scalars = (event for event in yaml.parse(source, LOADER) if isinstance(event, ScalarEvent))
    return next(e.start_mark.line + 1 for e in scalars if e.value == value and e.start_mark)


class Templates:
    def __init__(self, path: Path) -> None:
        try:
            self._source = decode(read_bytes(path))
            content = yaml.load(self._source, LOADER) or {}
            if isinstance(content, dict) and content.get("format") == "1":
                raise InputError(_OUTDATED)
            self._file = file = _File.model_validate(content)
            check_format({"format": file.format}, FORMAT, "The file")
            self._definitions: dict[str, Term] = {}
            for name, text in file.definitions.items():
                self._definitions[name] = self._parse(text)
            self._meanings = {
                template.meaning: self._read(template)
                for template in (*file.words, *file.unary, *file.coordination, *file.roots)
            }
        except ValidationError as error:
            raise InputError(f"{path.name}: {explain(error)}") from None
        except (yaml.YAMLError, InputError) as error:
            raise InputError(f"{path.name}: {error}") from None
        self._of_category = cache(self._by_category)
        self._candidates = lru_cache(maxsize=10_000)(self._by_word)

    def _read(self, template: Template) -> Meaning:
        known = facts.names()
        for name in sorted(template.facts - known):
            raise InputError(f'No fact or class is named "{name}".{suggest(name, known)}')
        if not template.patterns:
            raise InputError(f"The template {template.meaning} has no category.")
        return Meaning.of(self._parse(template.meaning))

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

    def _by_word(
        self, section: str, found: str, to: str | None, lemma: str, token: Token
    ) -> list[Template]:
        return [one for one in self._of_category(section, found, to) if one.may_suit(lemma, token)]

    def find(self, section: str, found: str, word: Word, to: str | None = None) -> Template | None:
        """The section's first template for a category and a word."""
        candidates = self._candidates(section, found, to, word.lemma, word.token)
        return next((one for one in candidates if one.suits(word)), None)

    def meaning(self, template: Template) -> Meaning:
        return self._meanings[template.meaning]
