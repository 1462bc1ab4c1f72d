"""Runs in the child process: starts a program there. It imports little, to be soon ready."""

import os
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ...solvers.child import kill_descendants


def start(
    command: Sequence[str], folder: Path | None, environment: dict[str, str], **streams: Any
) -> subprocess.Popen[Any]:
    try:
        return subprocess.Popen(command, cwd=folder, env=os.environ | environment, **streams)
    except OSError as error:
        from .errors import TargetError

        raise TargetError(f"cannot run {command[0]}: {error.strerror}") from None


def spawn(
    command: Sequence[str], stdin: str, folder: Path | None, environment: dict[str, str]
) -> tuple[int, float]:
    """Its exit status and its time. What it prints goes where the child's output goes."""
    began = time.perf_counter()
    program = start(command, folder, environment, stdin=subprocess.PIPE)
    program.communicate(stdin.encode())
    seconds = time.perf_counter() - began
    kill_descendants(os.getpid())
    return program.returncode, seconds
