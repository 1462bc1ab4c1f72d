"""A CpModel as plain data, and what follows from it."""
