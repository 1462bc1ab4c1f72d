"""A user's claim of symmetry is relied on only once it is proved."""

from itertools import chain

import pytest
from magicqueens.models import BadInput, magic_square, n_queens, rule
from magicqueens.solvers import count
from magicqueens.solvers.proofs import symmetry as claims
from support import DURER, brute_queens, class_count


def no_corner(model, q):
    for queen in (q[0], q[-1]):
        model.add_linear_constraint(queen, 1, len(q) - 2)


def mirror_images(q):
    return [q, q[::-1], [7 - rank for rank in q], [7 - rank for rank in q[::-1]]]


LAST_EIGHT = brute_queens(8)[-1]
CLAIMS = {
    "plainly false": (lambda m, q: m.add(q[0] < 5), lambda q: q[0] < 5, "but is not"),
    "false for one board": (lambda m, q: m.add_forbidden_assignments(q, [LAST_EIGHT]), lambda q: q != LAST_EIGHT, "but is not"),
    "false for a turn": (lambda m, q: m.add_forbidden_assignments(q, mirror_images(LAST_EIGHT)), lambda q: q not in mirror_images(LAST_EIGHT), "but is not"),
    "false of a table": (lambda m, q: m.add_allowed_assignments(q, brute_queens(8)[:-1]), lambda q: q != LAST_EIGHT, "but is not"),
    "true of a table": (lambda m, q: m.add_allowed_assignments(q, brute_queens(8)), lambda q: True, None),
    "true": (no_corner, lambda q: {q[0], q[-1]}.isdisjoint({0, 7}), None),
    "past proof": (lambda m, q: m.add_inverse(q, [m.new_int_var(0, 7, "") for _ in q]), lambda q: True, "could not be proved"),
}  # fmt: skip


@pytest.mark.parametrize("name", CLAIMS)
def test_a_claim_of_symmetry_is_relied_on_only_once_it_is_proved(name):
    posted, plain, note = CLAIMS[name]
    puzzle = n_queens(8, rule(symmetric=True)(posted))
    expected = list(filter(plain, brute_queens(8)))
    result = count(puzzle)
    assert result.count == len(expected)
    assert [note in said for said in result.notes] == ([True] if note else [])
    assert count(puzzle, fundamental=True).count == class_count(expected)


def test_a_false_claim_about_a_square_is_found_out():
    but_one = rule(symmetric=True)(
        lambda m, x: m.add_forbidden_assignments(x.flat, [list(chain(*DURER))])
    )
    result = count(magic_square(4, "associative", but_one))
    assert (result.count, "but is not" in result.notes[0]) == (8 * 48 - 1, True)  # OEIS A081262


def test_a_journal_that_relies_on_a_false_claim_is_refused(tmp_path, monkeypatch):
    puzzle = n_queens(8, rule(symmetric=True)(CLAIMS["false for one board"][0]))
    with monkeypatch.context() as credulous:
        credulous.setattr(claims, "proved", lambda *_: claims.Doubts())
        assert count(puzzle, journal=tmp_path / "journal").count != 91
    with pytest.raises(BadInput, match="relies on a false claim"):
        count(puzzle, journal=tmp_path / "journal")
