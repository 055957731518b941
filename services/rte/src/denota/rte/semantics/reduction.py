"""Beta reduction by evaluation: a lambda becomes a Python function, and is then read back."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from operator import itemgetter
from typing import Any

from denota.rte.semantics.terms import (
    TRUE,
    App,
    Bind,
    Const,
    Op,
    Term,
    Var,
    atom,
    conjuncts,
    connect,
    negate,
    rebuild,
)

MAX_SIZE = 20_000

Value = Any
"""A term whose binders are `Closure`s."""
Code = Callable[[tuple[Value, ...]], Value]


class UnsupportedError(Exception):
    """A derivation has no meaning that we can state. The message says why."""


@dataclass(slots=True, eq=False)
class Closure:
    """`text` is its formula, once that has been asked for."""

    binder: Any
    hint: str
    body: Callable[[Value], Value]
    text: str = ""


def function(hint: str, body: Callable[[Value], Value]) -> Closure:
    return Closure("lambda", hint, body)


def compiled(term: Term, names: tuple[str, ...] = ()) -> Code:
    """A function from the values of these variables and placeholders to the term's."""
    if type(term) is App:
        head, args = compiled(term.head, names), [compiled(arg, names) for arg in term.args]
        return lambda values: apply(head(values), *[arg(values) for arg in args])
    if type(term) is Bind:
        binder, var, body = term.binder, term.var, compiled(term.body, (term.var, *names))
        return lambda values: Closure(binder, var, lambda value: body((value, *values)))
    if type(term) is Op:
        op, args = term.op, [compiled(arg, names) for arg in term.args]
        return lambda values: Op(op, tuple([arg(values) for arg in args]))
    assert isinstance(term, Var | Const)
    if type(term) is Var or term.name[0] == "$":
        return itemgetter(names.index(term.name))
    return lambda _: term


def apply(value: Value, *args: Value) -> Value:
    for arg in args:
        if type(value) is Closure and value.binder == "lambda":
            value = value.body(arg)
        elif type(value) is App:
            value = App(value.head, (*value.args, arg))
        else:
            value = App(value, (arg,))
    return value


def normal_form(value: Value) -> Term:
    """The reduced term. Its variables are numbered, so no two binders share one."""
    numbers, size = count(1), 0

    def read(value: Value) -> Term:
        nonlocal size
        if size > MAX_SIZE:
            raise UnsupportedError("Its formula is too large.")
        size += 1
        if type(value) is App:
            # Most are a word with variables, which need no reading.
            if type(value.head) is Const and all(type(arg) is Var for arg in value.args):
                size += 1 + len(value.args)
                return value
            return App(read(value.head), tuple([read(arg) for arg in value.args]))
        if type(value) is Op:
            return _simplify(value.op, tuple([read(arg) for arg in value.args]))
        if type(value) is not Closure:
            return value
        name = f"{value.hint[0]}{next(numbers)}"
        body = read(value.body(Var(name)))
        if value.binder != "lambda" and body == TRUE:
            return TRUE
        if value.binder == "exists" and (known := _known_value(Var(name), body)):
            return substitute(body, name, known)
        return Bind(value.binder, name, body)

    return read(value)


def _simplify(op: str, args: tuple[Term, ...]) -> Term:
    if op == "&":
        whole = connect("&", args)
        parts = conjuncts(whole)
        kept = [p for n, p in enumerate(parts) if type(p) is not App or p not in parts[:n]]
        return whole if len(kept) == len(parts) else connect("&", kept)
    if op == "|":
        return connect("|", args)
    if op == "-":
        return negate(args[0])
    if op == "->" and TRUE in args:
        return args[1]
    return TRUE if op == "=" and args[0] == args[1] else Op(op, args)


def _known_value(var: Var, body: Term) -> Term | None:
    """What `exists x.(x = t & ...)` says that x is. A definite keeps its own variable."""
    for part in conjuncts(body):
        if type(part) is Op and part.op == "=" and var in part.args:
            other = part.args[part.args[0] == var]
            if isinstance(other, Var | Const):
                return other
        elif type(part) is App and part == atom("The", var):
            break
    return None


def substitute(term: Term, name: str, value: Term) -> Term:
    """Nothing inside `term` may bind `name` or a variable of `value`."""
    if type(term) is Var:
        return value if term.name == name else term
    term = rebuild(term, lambda part: substitute(part, name, value))
    return _simplify(term.op, term.args) if type(term) is Op else term
