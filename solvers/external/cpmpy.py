"""A flat model on Choco, Z3, a SAT solver, and any other solver that CPMpy reaches."""

from collections.abc import Iterator
from typing import Any

import cpmpy
from cpmpy.exceptions import NotSupportedError
from cpmpy.expressions.utils import is_false_cst
from cpmpy.solvers.solver_interface import ExitStatus

from ..constraints.flat import OPERATORS, Clause, FlatModel
from ..constraints.statement import Statement, Sum
from ..errors import Declined
from .back_end import Assignment, Prepared, each_once

Z3_STATISTICS = {"branches": "decisions", "conflicts": "conflicts", "propagations": "propagations"}


def known_solvers() -> dict[str, bool]:
    """Whether each is installed."""
    found = {}
    for name, interface in cpmpy.SolverLookup.base_solvers():
        try:
            found[name] = bool(interface.supported())
        except Exception:  # a broken installation, or one that clashes with an earlier import
            found[name] = True  # its own process will tell
    return found


def warm_up(name: str) -> None:
    """CPMpy imports a solver when it is first used."""
    flat = FlatModel(shown=[0], ranges=[(0, 2)])
    next(prepare(flat, name, wants_all=False, seed=0).assignments)


def prepare(flat: FlatModel, name: str, wants_all: bool, seed: int) -> Prepared:
    variables = _variables(flat)
    shown = [variables[index] for index in flat.shown]
    try:
        solver: Any = cpmpy.SolverLookup.get(name, _model(flat, variables))
    except (NotSupportedError, NotImplementedError, ImportError) as error:
        raise Declined(f"it cannot translate this model: {error!s:.200}") from None
    cost = None if flat.cost is None else variables[flat.cost]
    if name == "choco" and cost is None:
        return _enumeration_of_choco(solver, shown)
    solutions = _one_by_one(solver, shown, cost)
    if name == "z3":
        solver.z3_solver.set("random_seed", seed)
        return Prepared(solutions, lambda: _statistics_of_z3(solver.z3_solver))
    return Prepared(solutions)


def as_dimacs(flat: FlatModel) -> str:
    """Clauses that have a solution exactly if the model has one."""
    from cpmpy.tools.io.dimacs import write_dimacs
    from cpmpy.transformations.to_cnf import to_cnf

    clauses = [] if flat.is_refuted else to_cnf(_model(flat, _variables(flat)).constraints)
    if flat.is_refuted or any(map(is_false_cst, clauses)):  # which its writer does not take
        return "p cnf 1 2\n1 0\n-1 0\n"
    return write_dimacs(cpmpy.Model(clauses), p_header=True)


def _model(flat: FlatModel, variables: list[Any]) -> Any:
    constraints = [_constraint(constraint, variables) for constraint in flat.constraints]
    # A variable that no constraint mentions would get no value.
    constraints += [variables[index] <= flat.ranges[index][1] for index in flat.shown]
    return cpmpy.Model(constraints)


def _variables(flat: FlatModel) -> list[Any]:
    """One of 0..1 is Boolean, unless it is in a global constraint. Some of those refuse that."""
    global_constraints = [each for each in flat.constraints if isinstance(each, Statement)]
    integers = {index for each in global_constraints for index in each.variables}
    return [
        cpmpy.boolvar() if ends == (0, 1) and index not in integers else cpmpy.intvar(*ends)
        for index, ends in enumerate(flat.ranges)
    ]


def _one_by_one(solver: Any, shown: list[Any], cost: Any) -> Iterator[Assignment]:
    """Each board, or each that costs as much, is ruled out before the solver is asked again."""
    while solver.solve():
        assignment = tuple(int(variable.value()) for variable in shown)
        yield assignment
        differences = [variable != value for variable, value in zip(shown, assignment)]
        solver.add(cpmpy.any(differences) if cost is None else cost < int(cost.value()))
    if solver.status().exitstatus is not ExitStatus.UNSATISFIABLE:  # False also means "unknown"
        raise RuntimeError(f"the solver gives up, with {solver.status().exitstatus}")


def _enumeration_of_choco(interface: Any, shown: list[Any]) -> Prepared:
    """Choco goes on from its last solution. CPMpy's `solveAll` would tell of none until the end."""
    from pychoco import backend

    variables = list(map(interface.solver_var, shown))
    solver = interface.chc_model.get_solver()

    def assignments() -> Iterator[Assignment]:
        while solver.solve():
            yield tuple(int(variable.get_value()) for variable in variables)

    def statistics() -> dict[str, int]:
        nodes = backend.get_node_count(solver._handle)  # the method of that name returns a time
        return {"branches": nodes, "conflicts": solver.get_fail_count()}

    return Prepared(each_once(assignments()), statistics)


def _statistics_of_z3(solver: Any) -> dict[str, int]:
    """Z3 leaves out a counter that is zero, and its SAT core has counters of its own."""
    counters = {name: value for name, value in solver.statistics()}  # noqa: C416
    return {
        ours: counters.get(theirs, 0) + counters.get(f"sat {theirs}", 0)
        for ours, theirs in Z3_STATISTICS.items()
    }


def _constraint(constraint: Clause | Statement, variables: list[Any]) -> Any:
    if not isinstance(constraint, Statement):
        return cpmpy.any(
            [OPERATORS[sign](_sum(total, variables), n) for total, sign, n in constraint]
        )
    kind, arguments = constraint.kind, [_sum(total, variables) for total in constraint.arguments]
    if kind == "all_diff":
        return cpmpy.AllDifferent(arguments)
    if kind == "table":
        return cpmpy.Table(arguments, list(map(list, sorted(constraint.rows))))
    if kind == "inverse":
        half = len(arguments) // 2
        return cpmpy.Inverse(arguments[:half], arguments[half:])
    target = _sum(constraint.target, variables)
    if kind == "element":
        return cpmpy.Element(arguments[1:], arguments[0]) == target
    if kind == "lin_max":
        return cpmpy.Maximum(arguments) == target
    return arguments[0] * arguments[1] == target


def _sum(total: Sum, variables: list[Any]) -> Any:
    terms = [variables[v] if factor == 1 else factor * variables[v] for v, factor in total.terms]
    if total.offset:
        terms.append(total.offset)
    return terms[0] if len(terms) == 1 else cpmpy.sum(terms)
