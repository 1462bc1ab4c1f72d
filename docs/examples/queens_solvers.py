"""Three solvers list every board of 4 to 8 queens."""

from magicqueens.compare import cross_check

solvers = ["cpsat", "python-constraint", "backtracking"]
print(cross_check("queens", sizes=range(4, 9), task="all", solvers=solvers))
