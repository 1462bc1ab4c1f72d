"""The model on Gecode, through the `minizinc` program."""
