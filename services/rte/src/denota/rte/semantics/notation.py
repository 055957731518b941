r"""Terms as text, in the notation of NLTK and ccg2lambda.

`\x y.BODY` reaches as far right as it can. `exists x.BODY`, `all x.BODY` and `-BODY` take only
the next unit, so a longer body needs brackets. `&` binds tighter than `|`, then `->`, then `<->`.
"""

import re

from denota.core.errors import InputError
from denota.rte.semantics.terms import COMPARISONS, FALSE, TRUE, App, Bind, Const, Op, Term, Var

_TOKEN = re.compile(r"<->|->|<=|>=|!=|[\w$]+|\S")
_NAME = re.compile(r"[\w$]+")
_LEVELS = ("<->", "->", "|", "&")


def show(term: Term) -> str:
    if type(term) is Var or type(term) is Const:
        return term.name
    if type(term) is App:
        head = f"({show(term.head)})" if isinstance(term.head, Bind) else show(term.head)
        return f"{head}({', '.join(map(show, term.args))})" if term.args else head
    if isinstance(term, Bind):
        names, body = [term.var], term.body
        while isinstance(body, Bind) and body.binder == term.binder:
            names.append(body.var)
            body = body.body
        binder = "\\" if term.binder == "lambda" else f"{term.binder} "
        return f"{binder}{' '.join(names)}.{show(body)}"
    assert type(term) is Op
    if not term.args:
        return "True" if term == TRUE else "False"
    if term.op == "-":
        return f"-{show(term.args[0])}"
    return "(" + f" {term.op} ".join(map(show, term.args)) + ")"


def parse(text: str) -> Term:
    """A name is a variable where something binds it, and a constant elsewhere."""
    reader = _Reader(text)
    try:
        term = reader.term()
    except RecursionError:
        raise InputError("A formula is nested too deeply.") from None
    reader.expect("")
    return term


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = ["", *_TOKEN.findall(text)[::-1]]
        self._bound: list[str] = []

    def term(self, level: int = 0) -> Term:
        if level == len(_LEVELS):
            return self._comparison()
        op, args = _LEVELS[level], [self.term(level + 1)]
        while self._take(op):
            args.append(self.term(level + (op in "|&")))
        return args[0] if len(args) == 1 else Op(op, tuple(args))

    def expect(self, token: str) -> None:
        if not self._take(token):
            raise self._error(f'"{token}"' if token else "the end")

    def _comparison(self) -> Term:
        left = self._unit()
        if self._take("!="):
            return Op("-", (Op("=", (left, self._unit())),))
        if self._tokens[-1] in COMPARISONS:
            return Op(self._tokens.pop(), (left, self._unit()))
        return left

    def _unit(self) -> Term:
        if self._take("-"):
            return Op("-", (self._unit(),))
        if self._tokens[-1] in ("\\", "exists", "all", "forall"):
            return self._binding(self._tokens.pop())
        if self._take("("):
            term = self.term()
            self.expect(")")
        elif (name := self._name()) in self._bound:
            term = Var(name)
        else:
            term = TRUE if name == "True" else FALSE if name == "False" else Const(name)
        while self._take("("):
            args = [self.term()]
            while self._take(","):
                args.append(self.term())
            self.expect(")")
            term = App(term, tuple(args))
        return term

    def _binding(self, mark: str) -> Term:
        names = [self._name()]
        while not self._take("."):
            names.append(self._name())
        self._bound += names
        body = self.term() if mark == "\\" else self._unit()
        del self._bound[-len(names) :]
        for name in reversed(names):
            body = Bind(
                "lambda" if mark == "\\" else "exists" if mark == "exists" else "all", name, body
            )
        return body

    def _name(self) -> str:
        if not _NAME.fullmatch(self._tokens[-1]):
            raise self._error("a name")
        return self._tokens.pop()

    def _take(self, token: str) -> bool:
        found = self._tokens[-1] == token
        if found and token:
            self._tokens.pop()
        return found

    def _error(self, wanted: str) -> InputError:
        found = f'"{self._tokens[-1]}"' if self._tokens[-1] else "the end"
        return InputError(f"Expected {wanted} but found {found} in the formula: {self._text}")
