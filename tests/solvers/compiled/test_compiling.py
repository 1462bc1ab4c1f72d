"""The machine code that is kept on disk is that of today's source."""

import os
import shutil
import subprocess
import sys

from support import ROOT

KERNEL = """
from .kernels import kernel
from ..constants import FACTOR

@kernel
def multiple(number):
    return FACTOR * number

print(multiple(7), "kept" if multiple.stats.cache_hits else "compiled")
"""


def test_machine_code_is_kept_until_a_file_that_the_kernel_imports_changes(write):
    shutil.copy(
        ROOT / "solvers" / "compiled" / "kernels.py",
        write("package/compiled/multiple.py", KERNEL).parent,
    )

    def output():
        command = [sys.executable, "-B", "-m", "package.compiled.multiple"]
        environment = os.environ | {"NUMBA_CACHE_DIR": "cache"}
        return subprocess.check_output(command, env=environment, text=True).strip()

    write("package/constants.py", "FACTOR = 2")
    assert [output(), output()] == ["14 compiled", "14 kept"]
    write("package/constants.py", "FACTOR = 3")
    assert output() == "21 compiled"
