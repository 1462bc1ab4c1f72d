"""Holds each way of using CP-SAT against brute force, on one random rule."""

from magicqueens.solvers import solve
from magicqueens.solvers.checking import Checker
from magicqueens.solvers.engine.problem import Problem
from magicqueens.solvers.errors import Failure
from random_rules import EVERY_KIND, random_rule

SECONDS = 30  # any of these searches that takes so long has hung


def faults(seed, kinds=EVERY_KIND):
    """The names of the ways that go wrong."""
    random = random_rule(seed, kinds)
    puzzle, boards = random.puzzle, random.boards()

    def lists(solver):
        answer = solve(puzzle, all=True, solver=solver, time_limit=SECONDS, workers=1)
        return answer.complete and sorted(answer.solutions) == boards

    def optimises():
        answer = solve(puzzle, minimize=random.score, solver="cpsat", time_limit=SECONDS, workers=1)
        if not boards:
            return answer.status == "infeasible"
        best = min(map(random.score, boards))
        return (answer.objective, answer.optimal) == (best, True) and answer.solutions[0] in boards

    def finds_one():
        answer = solve(puzzle, solver="cpsat-plain", time_limit=SECONDS, workers=2)
        return answer.solutions[0] in boards if answer.solutions else answer.complete and not boards

    def checks(accepts):
        candidates = random.candidates()
        return all(
            accepts(tuple(b)) == (b in boards) for b in (*boards[:2], *candidates[seed % 7 :: 23])
        )

    ways = {
        "listing": lambda: lists("cpsat"),
        "plain listing": lambda: lists("cpsat-plain"),
        "optimum": optimises,
        "one board": finds_one,
        "check": lambda: checks(Checker(puzzle).accepts),
        "fixed board": lambda: checks(Problem(puzzle.build()[0]).accepts),
    }
    found = []
    for name, is_right in ways.items():
        try:
            found += [] if is_right() else [name]
        except Failure:
            found.append(f"{name} (a crash)")
    return found
