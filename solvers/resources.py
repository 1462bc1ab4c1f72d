"""The cores and the memory that this process may use. A container may have less than its host."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

MEMBERSHIP, GROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    limits = [len(affinity(0)) if affinity else (os.cpu_count() or 1)]
    for group in _groups("cpu"):
        share = _numbers(group, "cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us")
        if len(share) == 2:
            quota, period = share
            limits.append(math.ceil(quota / period))
    return min(limits)


def memory() -> int:
    """In bytes."""
    import psutil

    limits = [psutil.virtual_memory().total]
    for group in _groups("memory"):
        limits += _numbers(group, "memory.max", "memory.limit_in_bytes")
    return min(limits)


def _groups(controller: str) -> Iterator[Path]:
    """The folders of Linux's control groups that hold this process, of either version."""
    with suppress(OSError):
        for line in MEMBERSHIP.read_text().splitlines():
            _, controllers, name = line.split(":", 2)
            if not controllers or controller in controllers.split(","):
                root, group = GROUPS / controller if controllers else GROUPS, Path(name.lstrip("/"))
                yield from (root / each for each in (group, *group.parents))


def _numbers(group: Path, *files: str) -> list[int]:
    """In those of the files that exist. Where there is no limit, a file says max or -1."""
    words = []
    for file in files:
        with suppress(OSError):
            words += (group / file).read_text().split()
    return [int(word) for word in words if word.isdigit()]
