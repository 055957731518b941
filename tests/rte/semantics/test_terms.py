from denota.rte.semantics.notation import parse, show
from denota.rte.semantics.reduction import compiled, normal_form


def test_reduction_captures_no_variable():
    term = parse(r"\y.(\x.exists y.love(x, y))(y)")
    assert show(normal_form(compiled(term)(()))) == r"\y1.exists y2.love(y1, y2)"


def test_a_quantifier_takes_one_unit_and_implication_groups_to_the_right():
    assert (
        show(parse("exists x.p(x) & q | r -> s -> t")) == "(((exists x.p(x) & q) | r) -> (s -> t))"
    )
