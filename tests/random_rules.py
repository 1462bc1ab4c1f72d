"""Seeded random rules, each stated twice: for CP-SAT, and as predicates for brute force.

A constraint is a pair of functions, `post(model, v)` and `keeps(v)`. For the first, `v` has the
variables, and for the second their values: three cells, two helpers, two Boolean helpers, and two
Booleans that say whether a cell holds a value.
"""

import random
from dataclasses import dataclass
from itertools import combinations, product
from math import fmod, prod, trunc

from magicqueens.models import grid_puzzle, holds, rule

CELLS, HELPERS, FLAGS = range(3), range(3, 7), range(5, 9)


@dataclass
class RandomRule:
    domains: list  # of the cells and the helpers
    placements: list  # the (cell, value) of each of the last two Booleans
    constraints: list  # (kind, post, keeps, conditions)
    weights: list  # of an objective

    def post(self, model, cells):
        from ortools.sat.python.cp_model import Domain

        domains = (Domain.from_values(self.domains[helper]) for helper in HELPERS)
        v = [*cells, *(model.new_int_var_from_domain(domain, "") for domain in domains)]
        v += [holds(model, cells[cell], value) for cell, value in self.placements]
        for _, post, _, conditions in self.constraints:
            posted = post(model, v)
            if conditions:
                posted.only_enforce_if(literals(v, conditions))

    @property
    def puzzle(self):
        random_rule = rule(name="random")(lambda model, x: self.post(model, x))
        return grid_puzzle(len(CELLS), self.domains[0], random_rule)

    def candidates(self):
        return [list(board) for board in product(self.domains[0], repeat=len(CELLS))]

    def boards(self):
        return list(filter(self.allows, self.candidates()))

    def allows(self, board):
        held = [int(board[cell] == value) for cell, value in self.placements]
        for helpers in product(*(self.domains[helper] for helper in HELPERS)):
            v = [*board, *helpers, *held]
            if all(keeps(v) for _, _, keeps, when in self.constraints if all(truths(v, when))):
                return True
        return False

    def score(self, x):
        return sum(weight * cell for weight, cell in zip(self.weights, x))


def literals(v, signed):
    return [v[flag] if is_positive else ~v[flag] for flag, is_positive in signed]


def truths(v, signed):
    return [bool(v[flag]) == is_positive for flag, is_positive in signed]


def random_rule(seed, kinds=None):
    """Of the kinds that every solver takes, unless others are given. Each has its turn by the seed."""
    dice, kinds = Dice(seed), kinds or COMMON_KINDS
    constraints = []
    for turn in range(dice.choice([1, 1, 2, 2, 3])):
        kind = dice.choice(kinds) if turn else kinds[seed % len(kinds)]
        may_be_enforced = kind is not inverse or kinds is EVERY_KIND
        conditions = dice.signed(dice.choice([0, 0, 1, 1, 2]) if may_be_enforced else 0)
        constraints.append((kind.__name__, *kind(dice), conditions))
    for _ in range(dice.randint(0, 2)):  # so that the Boolean helpers are not always free
        constraints.append(("unequal", *unequal(dice), dice.signed(1)))
    placements = [(dice.choice(CELLS), dice.choice(dice.domains[0])) for _ in range(2)]
    return RandomRule(dice.domains, placements, constraints, [dice.randint(-3, 3) for _ in CELLS])


class Dice(random.Random):
    """Its expressions are functions of `v`, which work on variables and on values alike."""

    def __init__(self, seed):
        super().__init__(seed)
        values, *helpers = (self.values() for _ in range(3))
        self.domains = [values, values, values, *helpers, [0, 1], [0, 1]]

    def values(self):
        count, least = self.randint(2, 4), self.randint(-3, 1)
        if self.random() < 0.5:
            return list(range(least, least + count))
        return sorted(self.sample(range(-7, 8), count))

    def variable(self):
        return self.choice([*CELLS, *CELLS, *HELPERS])

    def affine(self):
        factor, offset = (
            self.choice([1, 1, 1, -1, -1, 2, -2, 0]),
            self.choice([0, 0, 0, 1, -1, 2, -3]),
        )
        variable = self.variable()
        return lambda v: factor * v[variable] + offset

    def sum(self):
        terms = [self.affine() for _ in range(self.choice([1, 1, 1, 2]))]
        return lambda v: sum(term(v) for term in terms)

    def at_least(self, least):
        variable, factor = self.variable(), self.choice([1, 1, -1, 0])
        offset = (
            least + self.randint(0, 1) - min(factor * value for value in self.domains[variable])
        )
        return lambda v: factor * v[variable] + offset

    def divisor(self):
        variable, offset = self.variable(), self.randint(-2, 2)
        if -offset not in self.domains[variable] and self.random() < 0.5:  # it may have either sign
            return lambda v: v[variable] + offset
        size, sign = self.at_least(1), self.choice([1, -1])
        return lambda v: sign * size(v)

    def several(self, make, fewest, most):
        parts = [make() for _ in range(self.randint(fewest, most))]
        return lambda v: [part(v) for part in parts]

    def signed(self, count):
        return [(self.choice(FLAGS), self.random() < 0.5) for _ in range(count)]


def equal(dice):
    a, b = dice.sum(), dice.sum()
    return lambda m, v: m.add(a(v) == b(v)), lambda v: a(v) == b(v)


def unequal(dice):
    a, b = dice.sum(), dice.affine()
    return lambda m, v: m.add(a(v) != b(v)), lambda v: a(v) != b(v)


def within(dice):
    from ortools.sat.python.cp_model import Domain

    a, values = dice.sum(), dice.sample(range(-6, 7), 7)
    return (
        lambda m, v: m.add_linear_expression_in_domain(a(v), Domain.from_values(values)),
        lambda v: a(v) in values,
    )


def all_different(dice):
    items = dice.several(dice.sum, 2, 4)
    return lambda m, v: m.add_all_different(items(v)), lambda v: len(set(items(v))) == len(items(v))


def _boolean(name, keeps):
    def kind(dice):
        signed = dice.signed(dice.randint(1, 4))
        return (
            lambda m, v: getattr(m, f"add_{name}")(literals(v, signed)),
            lambda v: keeps(truths(v, signed)),
        )

    kind.__name__ = name
    return kind


def _table(name, is_allowed):
    def kind(dice):
        width = dice.randint(1, 3)
        items = dice.several(dice.affine, width, width)
        rows = [[dice.randint(-3, 3) for _ in range(width)] for _ in range(4**width)]
        return (
            lambda m, v: getattr(m, f"add_{name}")(items(v), rows),
            lambda v: (items(v) in rows) == is_allowed,
        )

    kind.__name__ = name
    return kind


def _of_several(name, function):
    def kind(dice):
        target, items = dice.sum(), dice.several(dice.sum, 1, 3)
        return (
            lambda m, v: getattr(m, f"add_{name}_equality")(target(v), items(v)),
            lambda v: target(v) == function(items(v)),
        )

    kind.__name__ = name
    return kind


def element(dice):
    index, items, target = dice.affine(), dice.several(dice.affine, 1, 4), dice.affine()
    return (
        lambda m, v: m.add_element(index(v), items(v), target(v)),
        lambda v: index(v) in range(len(items(v))) and items(v)[index(v)] == target(v),
    )


def quotient(dice):
    target, a, b = dice.sum(), dice.sum(), dice.divisor()
    return (
        lambda m, v: m.add_division_equality(target(v), a(v), b(v)),
        lambda v: target(v) == trunc(a(v) / b(v)),
    )


def remainder(dice):
    target, a, b = dice.sum(), dice.sum(), dice.at_least(1)
    return (
        lambda m, v: m.add_modulo_equality(target(v), a(v), b(v)),
        lambda v: target(v) == fmod(a(v), b(v)),
    )


def distance(dice):
    target, a = dice.sum(), dice.sum()
    return lambda m, v: m.add_abs_equality(target(v), a(v)), lambda v: target(v) == abs(a(v))


def inverse(dice):
    there, back = ([dice.variable() for _ in range(2)] for _ in range(2))
    return (
        lambda m, v: m.add_inverse([v[i] for i in there], [v[i] for i in back]),
        lambda v: [v[i] for i in there + back] in ([0, 1, 0, 1], [1, 0, 1, 0]),
    )


def automaton(dice):
    word, finals = dice.several(dice.affine, 1, 3), dice.sample(range(3), 2)
    steps = {(state, letter): dice.randrange(3) for state in range(3) for letter in dice.sample(range(-3, 4), 5)}  # fmt: skip

    def accepts(v):
        state = 0
        for letter in word(v):
            state = steps.get((state, letter))
        return state in finals

    triples = [(*start, end) for start, end in steps.items()]
    return lambda m, v: m.add_automaton(word(v), 0, finals, triples), accepts


def _arcs(dice, has_a_depot):
    """Among three nodes. Each has a way in and out, so that there is often a tour."""
    spare = [(1, 0), (2, 1), (0, 2), (1, 1), (2, 2), *([] if has_a_depot else [(0, 0)])]
    arcs = [(0, 1), (1, 2), (2, 0), *dice.sample(spare, dice.randint(1, 4))]
    signed = dice.signed(len(arcs))
    return (
        lambda v: [(*arc, literal) for arc, literal in zip(arcs, literals(v, signed))],
        lambda v: [arc for arc, is_used in zip(arcs, truths(v, signed)) if is_used],
    )


def _passes_once(arcs, nodes):
    return all([arc[end] for arc in arcs].count(node) == 1 for node in nodes for end in (0, 1))


def circuit(dice):
    """Three nodes have no room for two rounds."""
    posted, used = _arcs(dice, has_a_depot=False)
    return lambda m, v: m.add_circuit(posted(v)), lambda v: _passes_once(used(v), range(3))


def routes(dice):
    posted, used = _arcs(dice, has_a_depot=True)
    return (
        lambda m, v: m.add_multiple_circuit(posted(v)),
        lambda v: _passes_once(used(v), (1, 2)) and not {(1, 2), (2, 1)} <= set(used(v)),
    )


def _intervals(dice, count):
    """As variables, and as the points that each covers, which are none if it is absent."""
    parts = [
        (dice.affine(), dice.at_least(1), dice.signed(dice.randint(0, 1))) for _ in range(count)
    ]

    def posted(m, v):
        for start, size, signed in parts:
            end, (is_present,) = m.new_int_var(-50, 50, ""), literals(v, signed) or [True]
            m.add(end == start(v) + size(v))
            yield m.new_optional_interval_var(start(v), size(v), end, is_present, "")

    def covered(v):
        return [
            set(range(start(v), start(v) + size(v)) if all(truths(v, signed)) else ())
            for start, size, signed in parts
        ]

    return posted, covered


def no_overlap(dice):
    posted, covered = _intervals(dice, dice.randint(2, 3))
    return (
        lambda m, v: m.add_no_overlap(list(posted(m, v))),
        lambda v: not any(a & b for a, b in combinations(covered(v), 2)),
    )


def no_overlap_2d(dice):
    count = dice.randint(2, 3)
    (across, columns), (down, rows) = _intervals(dice, count), _intervals(dice, count)
    return (
        lambda m, v: m.add_no_overlap_2d(list(across(m, v)), list(down(m, v))),
        lambda v: not any(a & c and b & d for (a, b), (c, d) in combinations(zip(columns(v), rows(v)), 2)),
    )  # fmt: skip


def cumulative(dice):
    (posted, covered), capacity = _intervals(dice, 3), dice.at_least(1)
    demands = dice.several(lambda: dice.at_least(0), 3, 3)

    def keeps(v):
        tasks = list(zip(covered(v), demands(v)))
        loads = (sum(d for others, d in tasks if t in others) for times, _ in tasks for t in times)
        return max(loads, default=0) <= capacity(v)

    return lambda m, v: m.add_cumulative(list(posted(m, v)), demands(v), capacity(v)), keeps


def reservoir(dice):
    times, signed = dice.several(dice.affine, 3, 3), dice.signed(3)
    changes, least, most = (
        [dice.randint(-2, 2) for _ in range(3)],
        -dice.randint(0, 1),
        dice.randint(0, 2),
    )

    def post(m, v):
        return m.add_reservoir_constraint_with_active(
            times(v), changes, literals(v, signed), least, most
        )

    def keeps(v):
        events = [event for event, is_on in zip(zip(times(v), changes), truths(v, signed)) if is_on]
        return all(least <= sum(by for at, by in events if at <= now) <= most for now, _ in events)

    return post, keeps


COMMON_KINDS = [
    equal, unequal, within, all_different, element, quotient, remainder, distance, inverse,
    _boolean("bool_or", any),
    _boolean("bool_and", all),
    _boolean("bool_xor", lambda truths: sum(truths) % 2 == 1),
    _boolean("at_most_one", lambda truths: sum(truths) <= 1),
    _boolean("exactly_one", lambda truths: sum(truths) == 1),
    _table("allowed_assignments", True),
    _table("forbidden_assignments", False),
    _of_several("multiplication", prod),
    _of_several("min", min),
    _of_several("max", max),
]  # fmt: skip
# The others are for CP-SAT alone, as is an inverse under a condition.
EVERY_KIND = [*COMMON_KINDS, automaton, circuit, routes, no_overlap, no_overlap_2d, cumulative, reservoir]  # fmt: skip
