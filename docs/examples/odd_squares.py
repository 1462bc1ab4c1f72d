"""The two odd-order constructions, as a Markdown table."""

from magicqueens.compare import cross_check

report = cross_check("magic", sizes="3..21:2", task="one", solvers=["siamese", "bachet"])
print(report.table("markdown"))
