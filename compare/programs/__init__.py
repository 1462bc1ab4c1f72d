"""A user's code as a solver: it is built, started and asked."""
