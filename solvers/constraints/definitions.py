"""Helper variables as functions of the cells, where the constraints make them so."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from ...models.terms import Cells
from ..errors import Declined
from .statement import FUNCTIONS, Bounds, Statement, Sum, Value, domain_statements, within


@dataclass(frozen=True)
class Definition:
    compute: Callable[[Value], int]
    support: frozenset[int] = frozenset()  # the independent variables that it depends on
    linear: Sum | None = None  # the same function, where it is a sum of other variables
    source: Statement | None = None  # that it was solved from


class Definitions(dict[int, Definition]):
    """By variable. A variable that is not listed is independent."""

    def support(self, variables: Iterable[int]) -> frozenset[int]:
        return frozenset().union(*(self[v].support if v in self else (v,) for v in variables))

    def given(self, independent: Mapping[int, int]) -> Value:
        return _Values(self, independent).__getitem__

    def pattern(self, statement: Statement, scope: Sequence[int]) -> object:
        """Equal for statements that say the same of their scopes, by way of any helpers."""
        names, parts = {variable: k for k, variable in enumerate(scope)}, [statement]
        for part in parts:
            for variable in sorted(part.variables - names.keys()):
                names[variable] = len(names)
                definition = self[variable]
                parts.append(definition.source or _is(variable, definition.compute(int)))
        return tuple(part.renamed(names) for part in parts)

    def derive(
        self,
        domains: Sequence[Bounds],
        statements: Sequence[Statement],
        known: Iterable[int],
        guess: bool = False,
    ) -> None:
        """Define what follows from the `known` variables. Every constraint must still be checked.

        A definition gives the only value that can work. With `guess`, a literal that merely
        enforces a constraint is also defined, as true whenever that constraint holds.
        """
        settled = {*known, *self}
        for variable, bounds in enumerate(domains):
            if variable not in settled and bounds[0] == bounds[-1]:
                self[variable] = constant(bounds[0])
                settled.add(variable)
        using: dict[int, list[Statement]] = defaultdict(list)
        for statement in statements:
            for variable in statement.variables - settled:
                using[variable].append(statement)
        for guessing in (False, True) if guess else (False,):
            queue = deque(statements)
            while queue:
                statement = queue.popleft()
                if len(open_ones := statement.variables - settled) != 1:
                    continue
                (variable,) = open_ones
                found = _solved(statement, variable, using[variable], guessing)
                if found:
                    support = self.support(statement.variables - open_ones)
                    self[variable] = replace(found, support=support, source=statement)
                    settled.add(variable)
                    queue.extend(using[variable])


class _Values(dict[int, int]):
    def __init__(self, definitions: Definitions, independent: Mapping[int, int]) -> None:
        super().__init__(independent)
        self.definitions = definitions

    def __missing__(self, variable: int) -> int:
        value = self[variable] = self.definitions[variable].compute(self.__getitem__)
        return value


def as_predicate(
    domains: Sequence[Bounds], statements: Sequence[Statement], size: int
) -> Callable[[Cells], bool]:
    """Whether a board, which gives the first variables their values, keeps the statements.

    Raises Declined if a board leaves one of their helper variables a choice.
    """
    defined = Definitions()
    defined.derive(domains, statements, range(size))
    if any(v >= size and v not in defined for each in statements for v in each.variables):
        raise Declined("a helper variable is no function of the cells")
    every = [*domain_statements(domains, [*range(size), *defined]), *statements]

    def accepts(board: Cells) -> bool:
        values = dict(enumerate(board))
        for variable, definition in defined.items():  # each follows from earlier ones
            values[variable] = definition.compute(values.__getitem__)
        return all(statement.holds(values.__getitem__) for statement in every)

    return accepts


def constant(value: int) -> Definition:
    return Definition(lambda _: value, linear=Sum((), value))


def _is(variable: int, value: int) -> Statement:
    return Statement("linear", (Sum.of(variable),), bounds=(value, value))


def _solved(
    statement: Statement, variable: int, others: list[Statement], guess: bool
) -> Definition | None:
    """The statement solved for its one open variable, if it can be."""
    inside = any(v == variable for argument in statement.arguments for v, _ in argument.terms)
    if statement.only_if:
        literal, *more = statement.only_if
        if more or inside or statement.kind != "linear":
            return None
        if not guess and not any(_opposite(statement, other) for other in others):
            return None
        condition, is_negated = replace(statement, only_if=()), bool(literal.offset)
        if_it_holds, otherwise = (0, 1) if is_negated else (1, 0)
        return Definition(lambda value: if_it_holds if condition.holds(value) else otherwise)

    if statement.equation:
        side, wanted = statement.arguments[0], statement.bounds[0]
        result: Callable[[Value], int] = lambda _: wanted  # noqa: E731
    elif statement.kind in FUNCTIONS and not inside:
        side, function, wanted = statement.target, FUNCTIONS[statement.kind], None
        result = lambda value: function([a.at(value) for a in statement.arguments])  # noqa: E731
    else:
        return None
    factor = dict(side.terms)[variable]
    rest = Sum(tuple(term for term in side.terms if term[0] != variable), side.offset)
    linear = None
    if wanted is not None and abs(factor) == 1:
        terms = tuple((v, -coefficient * factor) for v, coefficient in rest.terms)
        linear = Sum(terms, (wanted - rest.offset) * factor)
    return Definition(lambda value: (result(value) - rest.at(value)) // factor, linear=linear)


def _opposite(one: Statement, other: Statement) -> bool:
    """Whether `other` is enforced by the negated literal and cannot hold along with `one`."""
    (literal,) = one.only_if
    (variable, sign), offset = literal.terms[0], literal.offset
    if other.only_if != (Sum(((variable, -sign),), 1 - offset),) or other.kind != "linear":
        return False
    pairs = [(one, other), (other, one)]
    overlap = any(within(a.bounds, end) for a, b in pairs for end in b.bounds)
    return one.arguments == other.arguments and not overlap
