"""What can be proved about a model: equivalence, conflicts, near misses and a rule's halves."""
