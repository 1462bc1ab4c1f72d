"""A container's limits, on made-up control groups. The formats are those of Linux's manual."""

import pytest
from magicqueens.solvers import job

VERSION_TWO = {
    "membership": "0::/outer/inner\n",
    "groups/outer/cpu.max": "50000 100000\n",
    "groups/outer/memory.max": "1000000\n",
    "groups/outer/inner/cpu.max": "max 100000\n",
    "groups/outer/inner/memory.max": "max\n",
}
VERSION_ONE = {
    "membership": "4:memory:/docker/abc\n2:cpu,cpuacct:/docker/abc\n0::/\n",
    "groups/cpu/cpu.cfs_quota_us": "100000\n",
    "groups/cpu/cpu.cfs_period_us": "100000\n",
    "groups/memory/memory.limit_in_bytes": "1000000\n",
}


@pytest.fixture
def limits_under(write, monkeypatch, tmp_path):
    def limits(files):
        for name, content in files.items():
            write(name, content)
        monkeypatch.setattr(job, "MEMBERSHIP", tmp_path / "membership")
        monkeypatch.setattr(job, "GROUPS", tmp_path / "groups")
        return job.cores(), job.memory()

    return limits


@pytest.mark.parametrize("files", [VERSION_ONE, VERSION_TWO])
def test_the_limits_of_a_container_count(limits_under, files):
    assert limits_under(files) == (1, 1_000_000)


def test_a_group_without_limits_changes_nothing(limits_under):
    of_the_host = limits_under({})
    unlimited = {
        "groups/cpu/cpu.cfs_quota_us": "-1\n",
        "groups/memory/memory.limit_in_bytes": f"{2**63}\n",
    }
    assert limits_under(VERSION_ONE | unlimited) == of_the_host
