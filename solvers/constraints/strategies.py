"""Search strategies: CP-SAT's as MiniZinc names them, and which of those a solver can follow."""

from collections.abc import Collection, Iterable
from typing import Any

from .statement import Strategy, Sum, read_sum

# The members of DecisionStrategyProto's enums in cp_model.proto, by MiniZinc's name for the same.
VARIABLE_CHOICES = {
    "input_order": "CHOOSE_FIRST",
    "smallest": "CHOOSE_LOWEST_MIN",
    "largest": "CHOOSE_HIGHEST_MAX",
    "first_fail": "CHOOSE_MIN_DOMAIN_SIZE",
    "anti_first_fail": "CHOOSE_MAX_DOMAIN_SIZE",
}
VALUE_CHOICES = {
    "indomain": "SELECT_MIN_VALUE",
    "indomain_min": "SELECT_MIN_VALUE",
    "indomain_max": "SELECT_MAX_VALUE",
    "indomain_split": "SELECT_LOWER_HALF",
    "indomain_reverse_split": "SELECT_UPPER_HALF",
    "indomain_median": "SELECT_MEDIAN_VALUE",
    "indomain_split_random": "SELECT_RANDOM_HALF",
}
OF_CPSAT = VARIABLE_CHOICES.keys() | VALUE_CHOICES.keys()
_IN_MINIZINC = {theirs: name for name, theirs in (VARIABLE_CHOICES | VALUE_CHOICES).items()}


def strategies_in(model: Any) -> list[Strategy]:
    return [
        Strategy(
            (*map(Sum.of, each.variables), *map(read_sum, each.exprs)),
            _IN_MINIZINC[each.variable_selection_strategy.name],
            _IN_MINIZINC[each.domain_reduction_strategy.name],
        )
        for each in model.proto.search_strategy
    ]


def followed(strategies: Iterable[Strategy], choices: Collection[str]) -> list[Strategy]:
    """By a solver that knows these choices."""
    return [s for s in strategies if s.variable_choice in choices and s.value_choice in choices]


def remark_on(strategies: Iterable[Strategy], choices: Collection[str]) -> str | None:
    """For the row of such a solver."""
    others = dict.fromkeys(str(each) for each in strategies if not followed([each], choices))
    return f"it cannot follow the search strategy {' and '.join(others)}" if others else None
