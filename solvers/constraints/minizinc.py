"""A flat model in MiniZinc's language, for `export` and for Gecode."""

from collections.abc import Iterator, Sequence

from .flat import Clause, FlatModel
from .statement import Statement, Sum

# The global constraints that are predicates of MiniZinc's library, each in a file of its name.
PREDICATES = {"all_diff": "all_different", "table": "table", "inverse": "inverse"}


class Writer:
    """The variables of a board are x[1], x[2] and so on, and the helpers h1, h2 and so on.

    `prefix` goes before the name of each predicate, for a model that defines them itself.
    """

    def __init__(self, flat: FlatModel, prefix: str = "") -> None:
        self.flat, self.prefix = flat, prefix
        self.helpers = sorted(set(range(len(flat.ranges))) - set(flat.shown))
        self.names = {variable: f"x[{place}]" for place, variable in enumerate(flat.shown, 1)}
        self.names |= {variable: f"h{place}" for place, variable in enumerate(self.helpers, 1)}

    def includes(self) -> list[str]:
        kinds = {each.kind for each in self.flat.constraints if isinstance(each, Statement)}
        return [f'include "{name}.mzn";' for kind, name in PREDICATES.items() if kind in kinds]

    def variables(self) -> Iterator[str]:
        ranges, shown = self.flat.ranges, self.flat.shown
        widest = min(ranges[v][0] for v in shown), max(ranges[v][1] for v in shown)
        yield f"array[1..{len(shown)}] of var {_range(widest)}: x;"
        for variable in shown:
            if ranges[variable] != widest:
                yield f"constraint {self.names[variable]} in {_range(ranges[variable])};"
        for variable in self.helpers:
            yield f"var {_range(ranges[variable])}: {self.names[variable]};"

    def constraints(self) -> Iterator[str]:
        for index, constraint in enumerate(self.flat.constraints):
            if heading := self.flat.headings.get(index):
                yield f"\n% {one_line(heading)}"
            is_global = isinstance(constraint, Statement)
            yield f"constraint {self._global(constraint) if is_global else self._any(constraint)};"

    def solve_item(self) -> str:
        searches = [
            f"int_search({self._array(each.sums)}, {each.variable_choice}, {each.value_choice})"
            for each in self.flat.strategies
        ]
        annotation = f" :: seq_search([{', '.join(searches)}])" if searches else ""
        goal = "satisfy" if self.flat.cost is None else f"minimize {self.names[self.flat.cost]}"
        return f"solve{annotation} {goal};"

    def sum(self, total: Sum) -> str:
        terms = [(factor, self.names[variable]) for variable, factor in total.terms]
        if total.offset or not terms:
            terms.append((total.offset, ""))
        words = []
        for factor, name in terms:
            parts = [name] if abs(factor) == 1 and name else [str(abs(factor)), name]
            words += ["-" if factor < 0 else "+", "*".join(filter(None, parts))]
        return " ".join(words).removeprefix("+ ")

    def _any(self, clause: Clause) -> str:
        comparisons = [f"{self.sum(total)} {sign} {number}" for total, sign, number in clause]
        return r" \/ ".join(comparisons) or "false"

    def _global(self, statement: Statement) -> str:
        kind, arguments, target = statement.kind, statement.arguments, self.sum(statement.target)
        if kind == "all_diff":
            return f"{self.prefix}all_different({self._array(arguments)})"
        if kind == "table":
            rows = " | ".join(", ".join(map(str, row)) for row in sorted(statement.rows))
            return f"{self.prefix}table({self._array(arguments)}, [| {rows} |])"
        if kind == "inverse":  # MiniZinc's arrays count from 1
            from_one, half = [Sum(total.terms, 1) for total in arguments], len(arguments) // 2
            there, back = self._array(from_one[:half]), self._array(from_one[half:])
            return f"{self.prefix}inverse({there}, {back})"
        if kind == "element":
            return f"{target} == {self._array(arguments[1:])}[{self.sum(arguments[0])} + 1]"
        if kind == "lin_max":
            return f"{target} == max({self._array(arguments)})"
        return f"{target} == {' * '.join(map(self.sum, arguments))}"

    def _array(self, sums: Sequence[Sum]) -> str:
        return f"[{', '.join(map(self.sum, sums))}]"


def one_line(text: str) -> str:
    """A user's words, made fit for a comment that ends with its line."""
    return " ".join("".join(mark if mark.isprintable() else " " for mark in text).split())


def _range(ends: tuple[int, int]) -> str:
    return f"{ends[0]}..{ends[1]}"
