"""The model on Choco, Z3, a SAT solver, and any other solver that CPMpy reaches."""
