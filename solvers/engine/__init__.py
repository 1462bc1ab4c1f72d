"""The one place that calls CP-SAT.

problem.py is what the rest of the package uses. It gives CP-SAT a model in the forms that CP-SAT
gets right (forms.py), and lets the search (searching.py) run in a process that may be lost.
"""

SEARCHING = f"{__name__}.searching"  # that process loads this, and is borrowed under its name
