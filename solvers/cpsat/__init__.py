"""The models on OR-Tools CP-SAT, with all the tuning that the models themselves are spared.

solver.py declares the solvers. first.py finds one board and listing.py all of them, each from an
encoding that the puzzle's tuning (magic.py, queens.py) derives from the posted constraints.
"""
