"""Runs one command in a process of its own, and measures it."""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Measured:
    wall: float
    megabytes: float  # the peak of its largest process
    output: str

    @property
    def json(self):
        return json.loads(self.output)


def measure(*command, environment=None):
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)),
            stdout=output,
            stderr=subprocess.DEVNULL,
            env=os.environ | (environment or {}),
        )
        _, process.returncode, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        output.seek(0)
        scale = 2**20 if sys.platform == "darwin" else 2**10
        return Measured(wall, usage.ru_maxrss / scale, output.read().decode())


def product(*words, environment=None):
    command = [sys.executable, "-P", "-m", "magicqueens.compare", *words, "--format", "json"]
    return measure(*command, environment=environment)


def against(value, target, at_most=False):
    met = value <= target if at_most else value >= target
    return f"{'at most ' * at_most}{target:g}: {'met' if met else 'MISSED'}"
