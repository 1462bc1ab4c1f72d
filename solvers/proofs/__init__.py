"""What can be proved about a model: equivalence, symmetry, conflicts and near misses.

CP-SAT's listing relies on the proofs of symmetry. So a proof that needs a solver is handed one.
"""
