"""The machine and the versions on which a measurement is made."""

import platform
import re
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from ...solvers.job import cores


def machine() -> dict[str, str]:
    """What it takes to repeat a measurement."""
    cpu = platform.processor() or platform.machine()
    with suppress(OSError):
        named = re.search(r"model name\s*:\s*(.*)", Path("/proc/cpuinfo").read_text())
        cpu = named[1] if named else cpu
    facts = {
        "CPU": f"{cpu}, {cores()} cores",
        "system": f"{platform.system()} {platform.machine()}",
    }
    facts["Python"] = platform.python_version()
    for package in ("magicqueens", "ortools", "python-constraint2", "numba", "numpy"):
        with suppress(PackageNotFoundError):
            facts[package] = version(package)
    return facts
