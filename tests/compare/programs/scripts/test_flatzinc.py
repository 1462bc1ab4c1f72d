"""Each builtin of FlatZinc, against brute force on its meaning in the specification."""

import operator
from itertools import product
from math import fmod, trunc

import pytest
from magicqueens.compare.programs.returned_model import NotAModel
from magicqueens.compare.programs.scripts.flatzinc import read_flatzinc
from random_models import by_cpsat

DOMAINS = {"a": range(-3, 4), "b": (-2, 1, 2), "c": range(-3, 4), **dict.fromkeys("pqr", (0, 1))}
DECLARATIONS = "var -3..3: a;\nvar {-2,1,2}: b;\nvar -3..3: c;\n" + "".join(
    f"var bool: {name} :: output_var;\n" for name in "pqr"
)
CONDITIONS = {
    "int_lin_ne([2,-1],[a,b],3": lambda a, b, **_: 2 * a - b != 3,
    "int_lin_le([2,-1],[a,b],-1": lambda a, b, **_: 2 * a - b <= -1,
    "int_lin_eq([1,1],[a,2],1": lambda a, **_: a == -1,
    "set_in(a,{-3,0,1}": lambda a, **_: a in (-3, 0, 1),
    "set_in(a,1..2": lambda a, **_: a in (1, 2),
    "bool_clause([p],[q]": lambda p, q, **_: p or not q,
    "bool_lt(p,q": lambda p, q, **_: q and not p,
    **{
        f"int_{name}(a,b": lambda a, b, name=name, **_: getattr(operator, name)(a, b)
        for name in ("eq", "ne", "le", "lt")
    },
}
OTHERS = {
    "int_div(a,b,c)": lambda a, b, c, **_: trunc(a / b) == c,
    "int_mod(a,b,c)": lambda a, b, c, **_: fmod(a, b) == c,
    "int_times(a,b,c)": lambda a, b, c, **_: a * b == c,
    "int_plus(a,b,c)": lambda a, b, c, **_: a + b == c,
    "int_abs(a,b)": lambda a, b, **_: abs(a) == b,
    "int_max(a,b,c)": lambda a, b, c, **_: max(a, b) == c,
    "int_min(a,1,c)": lambda a, c, **_: min(a, 1) == c,
    "array_int_maximum(c,[a,b])": lambda a, b, c, **_: max(a, b) == c,
    "array_int_minimum(c,[a,b])": lambda a, b, c, **_: min(a, b) == c,
    "array_int_element(a,[3,-1],c)": lambda a, c, **_: (a, c) in ((1, 3), (2, -1)),
    "array_var_int_element(a,[b,0],c)": lambda a, b, c, **_: (a, c) in ((1, b), (2, 0)),
    "array_var_bool_element(a,[p,true],q)": lambda a, p, q, **_: (a, q) in ((1, p), (2, 1)),
    "fzn_all_different_int([a,b,1])": lambda a, b, **_: len({a, b, 1}) == 3,
    "bool2int(p,a)": lambda a, p, **_: a == p,
    "bool_not(p,q)": lambda p, q, **_: p != q,
    "bool_xor(p,q,r)": lambda p, q, r, **_: (p != q) == r,
    "bool_and(p,q,r)": lambda p, q, r, **_: (p and q) == r,
    "bool_or(p,q,false)": lambda p, q, **_: not (p or q),
    "bool_lin_eq([1,2],[p,q],a)": lambda a, p, q, **_: p + 2 * q == a,
    "array_bool_and([p,q],r)": lambda p, q, r, **_: (p and q) == r,
    "array_bool_or([p,q],true)": lambda p, q, **_: p or q,
    "array_bool_xor([p,q,r])": lambda p, q, r, **_: (p + q + r) % 2,
}


def solutions_of(constraint):
    model = read_flatzinc(f"{DECLARATIONS}constraint {constraint};\nsolve satisfy;").model
    return by_cpsat(model, list(map(model.get_int_var_from_proto_index, range(len(DOMAINS)))))


def keeping(predicate):
    return {each for each in product(*DOMAINS.values()) if predicate(**dict(zip(DOMAINS, each)))}


@pytest.mark.parametrize("opening", CONDITIONS)
def test_a_condition_holds_or_is_reified_or_implied(opening):
    holds, (name, _, arguments) = CONDITIONS[opening], opening.partition("(")
    assert solutions_of(f"{opening})") == keeping(holds)
    assert solutions_of(f"{name}_reif({arguments},r)") == keeping(lambda r, **v: holds(**v) == r)
    assert solutions_of(f"{name}_imp({arguments},r)") == keeping(lambda r, **v: holds(**v) >= r)


@pytest.mark.parametrize("constraint", OTHERS)
def test_a_builtin_has_its_meaning(constraint):
    assert solutions_of(constraint) == keeping(OTHERS[constraint])


@pytest.mark.parametrize(
    "line", ["var 0.0..1.5: x;", "var set of 1..3: s;", "constraint int_pow(2,2,4);"]
)
def test_what_cannot_be_translated_is_no_model(line):
    with pytest.raises(NotAModel, match="CP-SAT"):
        read_flatzinc(line)
