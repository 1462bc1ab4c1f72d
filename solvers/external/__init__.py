"""The solvers of other libraries, with a file for each."""
