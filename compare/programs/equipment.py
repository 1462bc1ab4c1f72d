"""What every confined program has: the system, the toolchains, packages and a few variables."""

import os
import shutil
import site
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from ...solvers.serializing import installed
from .own_files import holds_the_users_files

SYSTEM = ("/proc", "/sys", "/nix/store", "/gnu/store", "/snap")
DEVICES = ("/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom", "/dev/tty")
PREFIXES = ("/", "/usr", "/usr/local")
# Of a prefix that may hold anything else too, as /usr holds src and ~/.cargo holds a password.
PARTS_OF_A_PREFIX = ("bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "pyvenv.cfg")
# Version managers look for their folder in the home folder, unless a variable names it.
MANAGERS = {
    "RUSTUP_HOME": ".rustup",
    "PYENV_ROOT": ".pyenv",
    "RBENV_ROOT": ".rbenv",
    "ASDF_DATA_DIR": ".asdf",
    "VOLTA_HOME": ".volta",
}
# Variables that hold the paths of tools and libraries.
SEARCHED = (
    "LD_LIBRARY_PATH", "LIBRARY_PATH", "CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "JAVA_HOME",
    "CLASSPATH", "NODE_PATH", "GOROOT", "MZN_SOLVER_PATH", "MZN_STDLIB_DIR", "PPC_CONFIG_PATH",
)  # fmt: skip
KEPT = (
    "PATH", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "TERM", "PYTHONHASHSEED", "PYTHONHOME",
    "RUSTUP_TOOLCHAIN", "PYENV_VERSION", *SEARCHED,
    "DEVELOPER_DIR", "SDKROOT",  # macOS
    "SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC", "PATHEXT", "INCLUDE", "LIB",  # Windows
)  # fmt: skip
OUR_ROOMS = [
    Path(sys.modules[f"magicqueens.{room}"].__path__[0])
    for room in ("models", "solvers", "compare")
]


def environment() -> dict[str, str]:
    variables = {name: os.environ[name] for name in KEPT if name in os.environ}
    variables |= {name: str(folder) for name, folder in _managers().items()}
    variables["PYTHONUSERBASE"] = site.getuserbase()
    if folders := _paths_in("PYTHONPATH"):
        variables["PYTHONPATH"] = os.pathsep.join(map(str, folders))
    return variables


def module_path() -> list[str]:
    """Ours, less the current folder, where a submission could stand in for a module."""
    entries = [str(each) for each in sys.path]
    if Path.cwd() == OUR_ROOMS[0].parent.parent:
        return [each or str(Path.cwd()) for each in entries]
    return [each for each in entries if Path(each).resolve() != Path.cwd()]


def folders_of_packages() -> list[Path]:
    """These need only be listed, for Python to find what may be read in them."""
    folders = [Path(each).resolve() for each in module_path()]
    folders += [room.parent for room in OUR_ROOMS]
    return [each for each in folders if not holds_the_users_files(each)]


def readable_paths(tools: Iterable[str], submission: Path) -> Iterator[Path]:
    """None of them holds the `submission`, and with it its neighbours."""

    def is_private(folder: Path) -> bool:
        return holds_the_users_files(folder) or submission.is_relative_to(folder)

    yield from map(Path, SYSTEM)
    yield from _settings()
    yield from (Path(prefix, part) for prefix in PREFIXES for part in (*PARTS_OF_A_PREFIX, "share"))
    yield from OUR_ROOMS
    files = [Path(found) for tool in tools if (found := shutil.which(tool))]
    files += [file.resolve() for file in files]
    yield from files
    prefixes = {file.absolute().parent.parent for file in files if file.parent.name == "bin"}
    for prefix in prefixes | {Path(sys.prefix), Path(sys.base_prefix)}:
        is_shared = str(prefix) in PREFIXES or prefix.name.startswith(".")
        if is_shared or is_private(prefix.resolve()):
            yield from (prefix / part for part in PARTS_OF_A_PREFIX)
        else:
            yield prefix
    named = [*_managers().values(), *(path for name in SEARCHED for path in _paths_in(name))]
    yield from (path for path in named if not is_private(path))
    for entry in (Path(each).resolve() for each in module_path()):
        if installed(str(entry)):
            yield entry
        elif not submission.is_relative_to(entry):
            yield from _modules_in(entry)


def _modules_in(folder: Path) -> Iterator[Path]:
    """A folder on Python's path may be anybody's, so its other files are left out."""
    yield from (file.parent for file in folder.glob("*/__init__.py"))
    if folder.is_file():  # an archive
        yield folder
    elif folder in _paths_in("PYTHONPATH") and not holds_the_users_files(folder):
        yield from folder.glob("*.py")


def _managers() -> dict[str, Path]:
    home = Path(os.path.expanduser("~"))
    folders = {name: Path(os.environ.get(name) or home / usual) for name, usual in MANAGERS.items()}
    return {name: folder for name, folder in folders.items() if os.path.isdir(folder)}


def _paths_in(variable: str) -> list[Path]:
    paths = [Path(each).resolve() for each in os.environ.get(variable, "").split(os.pathsep)]
    return [path for path in paths if path != Path.cwd()]


@cache
def _settings() -> list[Path]:
    """What any user may read in /etc. Root owns the rest, and must not lend that to a program."""
    is_root = sys.platform == "linux" and os.geteuid() == 0
    return list(map(Path, _public("/etc") if is_root else ["/etc"]))


def _public(folder: str) -> list[str]:
    """The folder itself if all that is below it is public, or else those parts that are."""
    parts, is_whole = [], True
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_symlink():  # what counts is where it leads
                continue
            public = []
            with suppress(OSError):
                if entry.stat().st_mode & stat.S_IROTH:
                    public = _public(entry.path) if entry.is_dir() else [entry.path]
            parts += public
            is_whole = is_whole and public == [entry.path]
    return [folder] if is_whole else parts
