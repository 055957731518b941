"""A meaning for any category, for words and rules that no template covers.

It is opaque, so it follows only from itself. It still shows a verb's subject and object.
"""

from functools import cache

from denota.rte.ccg.category import VP, fits, plain, split
from denota.rte.semantics import notation
from denota.rte.semantics.templates import Meaning

_OPEN_ATOMS = ("S", "NP", "N", "PP", "PR")


@cache
def general_meaning(category: str, symbol: str, is_verb: bool) -> Meaning:
    """`symbol` is the name of the predicate, such as `$word`."""
    wanted: list[str] = []
    modified = None
    while functor := split(category):
        if functor.result == functor.argument and modified is None and not is_verb:
            modified = len(wanted)
        wanted.append(functor.argument)
        category = functor.result
    names = [f"A{n}" for n in range(len(wanted))]
    last = ["z"] if plain(category) in _OPEN_ATOMS else []
    shown = [_filled(name, one) for name, one in zip(names, wanted, strict=True)]
    if modified is not None:
        inner = ", ".join([*names[modified + 1 :], *last])
        whole = f"{names[modified]}({inner})" if inner else names[modified]
        body = f"{symbol}({', '.join([*shown[:modified], whole])})"
    elif is_verb and "NP" in wanted and plain(category) == "S":
        body = _clause(category, symbol, wanted, shown)
    else:
        body = f"{symbol}({', '.join([*shown, *last])})" if shown or last else symbol
    parameters = " ".join([*names, *last])
    return Meaning.of(notation.parse(f"\\{parameters}.{body}" if parameters else body))


def _filled(name: str, category: str) -> str:
    """A verb phrase is shown as what its subject does."""
    return rf"\y.{name}(\F.F(y), \e.True)" if fits(VP, category) else name


def _clause(result: str, symbol: str, wanted: list[str], shown: list[str]) -> str:
    """The last noun phrase that a verb takes is its subject, and the one before it its object."""
    nouns = [at for at, one in enumerate(wanted) if one == "NP"][::-1]
    roles = dict(zip(nouns, ("Obj",) if result == "S[pss]" else ("Subj", "Obj"), strict=False))
    parts = [
        f"{roles[at]}(e, x{at})" if at in roles else f"Content(e, {one})"
        for at, one in enumerate(shown)
    ]
    body = f"exists e.({symbol}(e) & {' & '.join(parts)} & $marks(e) & z(e))"
    for at in reversed(roles):
        body = rf"{shown[at]}(\x{at}.{body})"
    return f"Unread({body})"
