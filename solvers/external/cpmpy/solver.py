"""CPMpy's solvers as solvers."""

from functools import cache
from importlib.util import find_spec

from ....models.magic.definition import MAGIC
from ....models.queens.definition import QUEENS
from ...clock import Clock
from ...errors import Failure
from ...process import ChildProcess
from ...solver import Sizes
from .. import child
from ..solver import TranslatedSolver, full_name

EXTRA = 'install the extra backends, as in: pip install ".[backends]"'


class ThroughCpmpy(TranslatedSolver):
    sizes = {
        MAGIC: Sizes(largest=16, quick_one=4, quick_listing=3),
        QUEENS: Sizes(largest=200, quick_one=12, quick_listing=8),
    }
    back_end = ".external.cpmpy.translation"
    how_to_install = EXTRA
    largest_number = 10**6  # many encode each value, or compute in floating point


class Choco(ThroughCpmpy):
    name = library_name = "choco"
    description = "The model on Choco, through CPMpy."
    requires = ("cpmpy", "pychoco")
    largest_number = 21_474_836  # Choco's IntVar.MAX_INT_BOUND


class Z3(ThroughCpmpy):
    name = library_name = "z3"
    description = "The model on the SMT solver Z3, through CPMpy."
    requires = ("cpmpy", "z3")
    largest_number = 2**62


class Sat(ThroughCpmpy):
    name, library_name = "sat", "pindakaas"
    description = "The model on the SAT solver CaDiCaL, encoded by CPMpy and Pindakaas."
    requires = ("cpmpy", "pindakaas")


class Another(ThroughCpmpy):
    """One that we know only by the name that CPMpy gives it."""

    def __init__(self, name: str, is_installed: bool) -> None:
        self.name = self.library_name = name
        self.description = f"The model on CPMpy's solver {name}."
        self.how_to_install = f'install it for CPMpy, as in: pip install "cpmpy[{name}]"'
        self._is_installed = is_installed

    @property
    def installed(self) -> bool:
        return self._is_installed


@cache
def solvers_of_cpmpy() -> dict[str, Another]:
    """All that it knows, installed or not. To find out, it imports them, so it does that apart."""
    if find_spec("cpmpy") is None:
        return {}
    back_end = full_name(ThroughCpmpy.back_end)
    try:
        with ChildProcess() as process:
            found = process.call(Clock(None), child.ask, back_end, "known_solvers")
    except Failure:  # as under a limit on memory; then none of them would run either
        return {}
    return {name: Another(name, is_installed) for name, is_installed in found.items()}
