"""The solvers of other libraries, with a file for each.

solvers.py declares them, and back_end.py says what such a file offers.
"""
