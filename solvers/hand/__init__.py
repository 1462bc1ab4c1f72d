"""Hand algorithms. They import no model and no solver library, so their agreement is evidence.
Only solvers.py, which presents them as solvers, knows about puzzles.

`watch`, where given, is told of every step; `tick` is called now and then and may raise to stop.
"""

from collections.abc import Callable
from typing import TypeAlias

Grid: TypeAlias = list[list[int]]
Watch: TypeAlias = Callable[..., None] | None
Tick: TypeAlias = Callable[[], None]
