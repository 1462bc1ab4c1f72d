"""The machine and the versions on which a measurement is made."""

import platform
import re
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from importlib.metadata import PackageNotFoundError, packages_distributions, version
from pathlib import Path

from ...solvers.job import cores
from ...solvers.registry import SOLVERS


def machine(solvers: Collection[str]) -> dict[str, str]:
    """What it takes to repeat a measurement of these solvers."""
    cpu = platform.processor() or platform.machine()
    with suppress(OSError):
        named = re.search(r"model name\s*:\s*(.*)", Path("/proc/cpuinfo").read_text())
        cpu = named[1] if named else cpu
    facts = {
        "CPU": f"{cpu}, {cores()} cores",
        "system": f"{platform.system()} {platform.machine()}",
    }
    facts["Python"] = platform.python_version()
    packages = ["magicqueens", "ortools", "numba", "numpy"]
    for solver in (SOLVERS[name] for name in sorted(solvers) if name in SOLVERS):
        packages += [package for module in solver.requires for package in _packages(module)]
        facts |= solver.versions_of_its_programs()
    for package in packages:
        with suppress(PackageNotFoundError):
            facts[package] = version(package)
    return facts


def _packages(module: str) -> list[str]:
    return _distributions().get(module, [])


_distributions = cache(packages_distributions)
