"""The models on OR-Tools CP-SAT, with all the tuning that the models themselves are spared.

solver.py declares the solvers. one_board.py finds one board and listing.py all of them, each from
an encoding that the puzzle's tuning (tunings.py) derives from the posted constraints.
"""
