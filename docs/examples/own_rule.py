"""A rule of your own, cross-checked at several sizes."""

from magicqueens.compare import cross_check
from magicqueens.models import n_queens, rule


@rule
def ends_apart(model, q):
    """The queens on the outer files are not on neighbouring ranks."""
    model.add(q[0] - q[-1] != 1)
    model.add(q[-1] - q[0] != 1)


print(cross_check(lambda n: n_queens(n, ends_apart), sizes="5..7", task="all"))
