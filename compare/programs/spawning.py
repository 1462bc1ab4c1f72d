"""Runs in the child process: starts a program there. It imports little, to be soon ready."""

import os
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path

from ...solvers.child import kill_descendants


def spawn(
    command: Sequence[str], stdin: str, folder: Path | None, environment: dict[str, str]
) -> tuple[int, float]:
    """Its exit status and its time. What it prints goes where the child's output goes."""
    start = time.perf_counter()
    try:
        done = subprocess.run(
            command, input=stdin.encode(), cwd=folder, env=os.environ | environment
        )
    except OSError as error:
        from .errors import TargetError

        raise TargetError(f"cannot run {command[0]}: {error.strerror}") from None
    seconds = time.perf_counter() - start
    kill_descendants(os.getpid())
    return done.returncode, seconds
