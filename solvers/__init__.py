"""Who finds a solution: CP-SAT, python-constraint, hand algorithms and fast counters."""

from .answers import Answer, Count
from .api import count, solve

__all__ = ["Answer", "Count", "count", "solve"]
