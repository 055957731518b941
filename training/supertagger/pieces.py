"""Phrases cut from derived sentences, and ways to put them together again."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from denota.rte.ccg.tagger import NAME
from denota.rte.ccg.tokens import Word, is_mark
from denota.rte.lexicon.morphology import analyses, commonest_form
from denota.rte.lexicon.wordnet import PERSON, wordnet
from training.supertagger.examples import UNKNOWN, Example
from training.supertagger.tags import DETERMINER, MODIFIER, vp

LONGEST_CLAUSE = 18
_TENSED = re.compile(r"\(*S\[dcl\]\\NP")
_OPENS_NOUN_PHRASE = (DETERMINER, MODIFIER, "N", "NP", "NUM")


def word(text: str, tag: str) -> Example:
    return Example([Word(text, capital=tag.endswith(NAME))], [tag], [UNKNOWN])


def joined(*pieces: Example) -> Example:
    """Each later piece is joined to all that stands before it."""
    whole = Example([], [], [])
    for piece in pieces:
        start = len(whole.words)
        whole.words.extend(piece.words)
        whole.tags.extend(piece.tags)
        whole.heads.append(0 if start else UNKNOWN)
        whole.heads.extend(head if head == UNKNOWN else head + start for head in piece.heads[1:])
    return whole


def nested(first: Example, *rest: Example) -> Example:
    """Each piece is joined to all that stands after it."""
    return joined(first, nested(*rest)) if rest else first


def beside(left: Example, right: Example) -> Example:
    """It is left open which phrase of the first the second is joined to."""
    whole = joined(left, right)
    whole.heads[len(left.words)] = UNKNOWN
    return whole


def cut(example: Example, start: int, end: int | None = None) -> Example:
    heads = [max(head - start, UNKNOWN) for head in example.heads[start:end]]
    return Example(example.words[start:end], example.tags[start:end], heads)


def with_capital(example: Example, capital: bool) -> Example:
    first, *rest = example.words
    return example._replace(words=[first._replace(capital=capital), *rest])


def with_head(phrase: Example, head: Example) -> Example:
    """With another first word."""
    return Example(head.words + phrase.words[1:], head.tags + phrase.tags[1:], phrase.heads)


def clauses(examples: Iterable[Example]) -> Iterator[tuple[Example, Example]]:
    """The subject and the verb phrase of each short sentence that is just those two."""
    for example in examples:
        verb = next((at for at, tag in enumerate(example.tags) if _TENSED.match(tag)), 0)
        plain = not any(is_mark(one.text) for one in example.words)
        if not (verb and plain and example.derived and len(example.words) <= LONGEST_CLAUSE):
            continue
        last = example.heads[verb] == 0 and 0 not in example.heads[verb + 1 :]
        if last and example.tags[0].removesuffix(NAME) in _OPENS_NOUN_PHRASE:
            name = example.tags[0].endswith(NAME) or example.words[0].text == "i"
            yield with_capital(cut(example, 0, verb), name), cut(example, verb)


class Captions:
    """Their phrases, by kind. The keys say whether a phrase is plural."""

    def __init__(self, examples: list[Example]) -> None:
        self.subjects: dict[bool, list[Example]] = defaultdict(list)
        self.people: dict[bool, list[Example]] = defaultdict(list)
        self.predicates: dict[bool, list[Example]] = defaultdict(list)
        self.simple_predicates: dict[bool, list[Example]] = defaultdict(list)
        self.participles: list[Example] = []
        self.objects: dict[bool, list[Example]] = defaultdict(list)
        self.clothes: dict[bool, list[Example]] = defaultdict(list)
        for subject, predicate in clauses(examples):
            if subject.words[0].text != "there":
                self._file_clause(subject, predicate)
        for example in examples:
            self._file_objects(example)

    def _file_clause(self, subject: Example, predicate: Example) -> None:
        verb, forms = predicate.words[0].text, analyses(predicate.words[0].text)
        if verb not in ("is", "are") and not {"VB", "VBZ"} & forms.keys():
            return
        plural = verb != "is" and "VBZ" not in forms
        self.subjects[plural].append(subject)
        self.predicates[plural].append(predicate)
        determined = subject.tags[0] in (DETERMINER, "NUM") and "N" in subject.tags
        if determined and _is_person(subject.words[subject.tags.index("N")].text):
            self.people[plural].append(subject)
        if predicate.tags[0] in (vp("dcl"), vp("dcl", "NP")) and verb not in ("is", "are"):
            self.simple_predicates[plural].append(predicate)
        if predicate.tags[0] == vp("dcl", vp("ng")) and 0 not in predicate.heads[2:]:
            self.participles.append(cut(predicate, 1))

    def _file_objects(self, example: Example) -> None:
        """Singulars with "a", and bare plurals with an adjective: "brown shorts"."""
        for start in range(1, len(example.words)):
            if not example.tags[start - 1].endswith("/NP"):
                continue
            plural = example.words[start].text not in ("a", "an")
            noun = start + (not plural)
            while example.tags[noun : noun + 1] == [MODIFIER]:
                noun += 1
            if example.tags[noun : noun + 1] == ["N"] and noun > start:
                phrase = nested(*(cut(example, at, at + 1) for at in range(start, noun + 1)))
                if plural == ("NNS" in analyses(example.words[noun].text)):
                    worn = example.words[start - 1].text == "wearing"
                    (self.clothes if worn else self.objects)[plural].append(phrase)


def is_activity(before: str, noun: str, verb: str) -> bool:
    """Whether the words are like "is rock climbing" or "man rock climbs"."""
    forms = analyses(verb)
    if commonest_form(noun) not in ("NN", "VB") or "NN" not in analyses(noun) or _is_person(noun):
        return False
    if before in ("is", "are"):
        return "VBG" in forms
    entries = [(f"{noun}_{one.lemma}", "v") for one in forms.values() if one.form[0] == "V"]
    entries += [(f"{noun}_{verb}", "n")] * ("VBG" in forms)
    return _is_person(before) and any(wordnet().senses(*entry) for entry in entries)


def _is_person(noun: str) -> bool:
    forms = analyses(noun)
    form = forms.get("NNS") or forms.get("NN")
    return form is not None and (form.lemma == "person" or form.senses[0].topic == PERSON)
