"""Order 5 under a user's rules, against brute force, the propagator and published counts."""

import random
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from magicqueens.models import holds, magic_square, rule
from magicqueens.solvers import count, solve
from magicqueens.solvers.clock import Clock
from magicqueens.solvers.compiled.counters import circuit, partitions, sieve
from magicqueens.solvers.compiled.counters.conditions import Conditions
from magicqueens.solvers.compiled.propagator import listing
from magicqueens.solvers.constraints.statement import Sum, read
from magicqueens.solvers.errors import Declined
from magicqueens.solvers.job import Job, Task
from magicqueens.solvers.parallel.journal import Journal
from ortools.sat.python.cp_model import Domain
from random_rules import EVERY_KIND, random_rule

DIAGONALS = [(r, c) for r in range(5) for c in range(5) if r == c or r + c == 4]


def pinned(values):
    """As a rule, and so with the complements, which givens would leave out."""

    def pins(model, x):
        for place, allowed in values.items():
            model.add_linear_expression_in_domain(x[place], Domain.from_values(allowed))

    return rule(pins)


# A few thousand squares, which come with all their images. Their complements are searched.
FEW = pinned(dict.fromkeys(DIAGONALS, (1, 2, 3, 5, 19, 20, 23, 25)) | {(2, 2): [16]})


@cache
def few_squares():
    return np.array(solve(magic_square(5, FEW), all=True, solver="propagator").solutions)


def turns(square):
    return [np.rot90(side, k) for side in (square, square.T) for k in range(4)]


@pytest.mark.parametrize("few_cells", [3, 1], ids=["tabulated", "gate by gate"])
def test_the_sieve_matches_brute_force_on_every_kind_of_constraint(monkeypatch, few_cells):
    monkeypatch.setattr(circuit, "FEW_CELLS", few_cells)
    tried = 0
    for seed in range(400):
        drawn = random_rule(seed, EVERY_KIND)
        try:
            domains, statements = read(drawn.puzzle.build()[0])
        except Declined:  # such as an automaton
            continue
        conditions = Conditions([(each[0], each[-1]) for each in domains[:3]], domains, Clock(None))
        images = [list(map(Sum.of, cells)) for cells in [(0, 1, 2), (2, 0, 1)]]
        met = conditions.of(statements)
        made = sieve.sieve_for(conditions.circuit, met, images, False, Clock(None))
        values, boards = np.zeros((made.rows, len(sieve.BLOCK)), np.int32), drawn.boards()
        for a, b, c in drawn.candidates():
            values[:3, 0] = a, b, c
            found = [sieve.count_passing(made, values, 1, image) for image in (1, 2)]
            assert found == [[a, b, c] in boards, [c, a, b] in boards], seed
        tried += 1
    assert tried > 200


def rule_on_squares(dice):
    """One constraint on some random cells: how to post it, and whether values keep it."""
    factors, bound = [dice.choice([-2, -1, 1, 1, 3]) for _ in range(6)], dice.randint(5, 20)

    def weighted(v):
        return sum(factor * value for factor, value in zip(factors, v))

    def remainder(model, v):
        model.add(weighted(v) == 3 * model.new_int_var(-200, 200, "") + 1)

    def products(model, v):
        left, right = model.new_int_var(0, 25**3, ""), model.new_int_var(0, 25**3, "")
        model.add_multiplication_equality(left, v[:3])
        model.add_multiplication_equality(right, v[3:])
        model.add(left < right)

    def either(model, v):
        flags = [model.new_bool_var("") for _ in range(3)]
        for flag, one, other in zip(flags, v[:3], v[3:]):
            model.add(one > other + 3).only_enforce_if(flag)
        model.add(sum(flags) >= 2)

    def somewhere(model, v):
        model.add_element(model.new_int_var(0, 5, ""), v, bound)

    def small_ones(model, v):
        model.add(sum(holds(model, cell, value) for cell in v for value in range(1, bound)) == 3)

    return dice.choice(
        [
            (
                lambda model, v: model.add(weighted(v[:2]) < bound),
                lambda v: weighted(v[:2]) < bound,
            ),
            (lambda model, v: model.add(v[0] < bound), lambda v: v[0] < bound),
            (lambda model, v: model.add_max_equality(v[0], v), lambda v: v[0] == max(v)),
            (remainder, lambda v: weighted(v) % 3 == 1),
            (products, lambda v: v[0] * v[1] * v[2] < v[3] * v[4] * v[5]),
            (either, lambda v: sum(one > other + 3 for one, other in zip(v[:3], v[3:])) >= 2),
            (somewhere, lambda v: bound in v),
            (small_ones, lambda v: sum(value < bound for value in v) == 3),
        ]
    )


def test_squares_and_classes_under_random_rules_match_brute_force():
    for seed in range(24):
        dice = random.Random(seed)
        drawn = [(*rule_on_squares(dice), dice.sample(range(25), 6)) for _ in range(1 + seed % 2)]

        @rule
        def at_random(model, x, drawn=drawn):
            for post, _, cells in drawn:
                post(model, x.take(cells).tolist())

        kept = [
            square
            for square in few_squares()
            if all(keeps(square.take(cells).tolist()) for _, keeps, cells in drawn)
        ]
        given = {(0, 1): int(kept[0][0, 1])} if kept and seed % 3 == 0 else {}
        kept = [square for square in kept if all(square[at] == v for at, v in given.items())]
        classes = {min(image.tobytes() for image in turns(square)) for square in kept}
        puzzle = magic_square(5, FEW, at_random, given=given)
        found = [count(puzzle, solver="counter", fundamental=each).count for each in (False, True)]
        assert found == [len(kept), len(classes)], seed
    assert len(few_squares()) > 2000


def test_a_loose_rule_goes_to_the_counter_and_adds_up_with_its_negation():
    """Schroeppel found 1,091,448 classes of 32 squares with 1 in the centre, and so with 25."""
    low = rule(name="low")(lambda model, x: model.add(x[0, 0] + x[0, -1] < 17))
    high = rule(name="high")(lambda model, x: model.add(x[0, 0] + x[0, -1] >= 17))
    counts = [count(magic_square(5, pinned({(2, 2): [25]}), each)) for each in (low, high)]
    assert sum(each.count for each in counts) == 1_091_448 * 32
    assert counts[1].solver == "counter"


def test_a_tight_rule_stays_with_the_propagator(tmp_path):
    @rule
    def opposites(model, x):
        for cell, opposite in zip(x.flat, x[::-1, ::-1].flat):
            model.add(cell + opposite == 26)

    result = count(magic_square(5, opposites), fundamental=True, journal=tmp_path / "journal")
    assert (result.solver, result.count) == ("propagator", 48544)  # OEIS A081262


def test_a_journal_under_a_rule_resumes_with_its_solver(tmp_path):
    path, puzzle = tmp_path / "journal", magic_square(5, FEW)
    count(puzzle, solver="counter", journal=path)
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:100]))
    result = count(puzzle, journal=path)
    assert (result.solver, result.count) == ("counter", len(few_squares()))


def test_a_journal_that_the_propagator_began_under_a_loose_rule_stays_with_it(tmp_path):
    low = rule(name="low")(lambda model, x: model.add(x[0, 0] < 17))
    job = Job(magic_square(5, low), Task.COUNT, journal=tmp_path / "journal")
    split = listing.split(job, Clock(None))
    with Journal(job, split.name, split.parts):
        pass
    assert count(job.puzzle, journal=job.journal, time_limit=1).solver == "propagator"


def test_a_rule_and_its_mirror_images_cost_the_same_steps():
    def steps(*pairs):
        def apart(model, x):
            for one, other in pairs:
                model.add(x[one] + x[other] != 20)

        split = partitions.split(magic_square(5, rule(apart)), False, Clock(None))
        return len(split.work.sieve.steps)

    corners = [(0, 0), (0, 4), (4, 4), (4, 0)]
    assert steps(corners[:2]) == steps(*zip(corners, corners[1:] + corners[:1])) == 16


def test_rules_that_leave_no_room_for_tables_of_their_cells_are_counted_without(monkeypatch):
    @rule
    def uneven(model, x):
        across, down = model.new_int_var(0, 24, ""), model.new_int_var(0, 24, "")
        model.add_abs_equality(across, x[0, 1] - x[0, 2])
        model.add_abs_equality(down, x[1, 0] - x[2, 0])
        model.add(across < down)

    monkeypatch.setattr(circuit, "TABLES_LIMIT", 1000)
    half = [s for s in few_squares() if abs(s[0, 1] - s[0, 2]) < abs(s[1, 0] - s[2, 0])]
    assert count(magic_square(5, FEW, uneven), solver="counter").count == len(half)


def test_rules_past_the_limits_of_the_counter_are_declined_with_the_reason():
    @rule
    def huge(model, x):
        model.add(sum(10**k * cell for k, cell in enumerate(x[:2].flat)) != 12345678901)

    @rule
    def crowded(model, x):
        for cells in combinations(x.flat, 3):
            model.add(cells[0] + 2 * cells[1] != 5 * cells[2])

    for each, said in [(huge, "numbers past its limit"), (crowded, "20,000 look-ups")]:
        with pytest.raises(Declined, match=said):
            count(magic_square(5, each), solver="counter")
