"""Has Linux confine this process, and all that it starts, for good and without privileges.

Landlock denies every access to files but those that are listed. It also keeps the process from the
memory and the environment of any process outside, and from version 6 on from signalling one. It
does not see UDP, or a change to a file's mode, owner or times, so a seccomp filter answers those
system calls in the kernel's place. Both bind only the calling thread and its descendants.
"""

import ctypes
import errno
import os
import struct
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

# From Linux's landlock.h
CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446  # system calls
ASK_FOR_VERSION, PATH_BENEATH = 1, 1
EXECUTE, WRITE_FILE, READ_FILE, READ_DIR, REMOVE_FILE = 1, 2, 4, 8, 32
MAKE_CHAR, MAKE_REG, MAKE_BLOCK, TRUNCATE, IOCTL_DEV = 1 << 6, 1 << 8, 1 << 11, 1 << 14, 1 << 15
RIGHTS_BY_VERSION = {1: 13, 2: 14, 3: 15, 5: 16, 9: 17}  # how many it knows
ABSTRACT_SOCKETS_AND_SIGNALS = 3  # scopes
GUARDS_TRUNCATION, HAS_SCOPES, GUARDS_UNIX_SOCKETS = 3, 6, 9  # the first version that does

# What may be done with a path, and with all that lies below it.
LIST = READ_DIR
READ = EXECUTE | READ_FILE | READ_DIR
OVERWRITE = WRITE_FILE | TRUNCATE
USE_DEVICE = READ_FILE | OVERWRITE | IOCTL_DEV
MAKE_FILES = READ_FILE | OVERWRITE | MAKE_REG | REMOVE_FILE
WRITE = ~(MAKE_CHAR | MAKE_BLOCK)
OF_A_FILE = EXECUTE | USE_DEVICE  # the other rights are for folders

# From prctl.h, capability.h, seccomp.h, filter.h and socket.h
PR_SET_SECCOMP, PR_SET_NO_NEW_PRIVS, SECCOMP_MODE_FILTER = 22, 38, 2
CAPABILITY_VERSION, CAP_DAC_OVERRIDE = 0x20080522, 1 << 1
LOAD, IF_EQUAL, IF_AT_LEAST, RETURN = 0x20, 0x15, 0x35, 0x06
ALLOW, FAIL_WITH = 0x7FFF0000, 0x00050000
CALL_AT, ARCHITECTURE_AT, FIRST_ARGUMENT_AT = 0, 4, 16
X32_CALLS = 0x40000000
AF_UNIX = 1


class Machine(NamedTuple):
    """The numbers of the system calls that are filtered."""

    architecture: int
    socket: int
    truncate: int
    fallocate: int
    prlimit: int
    changing_attributes: tuple[int, ...]
    reaching_others: tuple[int, ...]


_NEWER_ATTRIBUTES = (452, 463, 466, 469)  # fchmodat2, setxattrat, removexattrat, file_setattr
_IO_URING_SETUP = 425  # a ring would make calls that the filter does not see
MACHINES = {
    "x86_64": Machine(
        architecture=0xC000003E,
        socket=41,
        truncate=76,
        fallocate=285,
        prlimit=302,
        changing_attributes=(
            *(90, 91, 268),  # chmod
            *(92, 93, 94, 260),  # chown
            *(132, 235, 261, 280),  # utime
            *(188, 189, 190, 197, 198, 199),  # xattr
        ),
        reaching_others=(
            *(248, 249, 250),  # the kernel's keys
            *(29, 30, 31, 64, 65, 66, 68, 69, 70, 71, 220),  # System V IPC
        ),
    ),
    "aarch64": Machine(
        architecture=0xC00000B7,
        socket=198,
        truncate=45,
        fallocate=47,
        prlimit=261,
        changing_attributes=(52, 53, 54, 55, 88, 5, 6, 7, 14, 15, 16),
        reaching_others=(217, 218, 219, *range(186, 197)),
    ),
}


class Sandbox(NamedTuple):
    """Plain values, since it reaches the child process as source code."""

    rights: list[tuple[str, int]]  # for each path
    file_size: int  # the most, in bytes
    may_change_attributes: bool  # as a linker must, to make its output executable
    folder: str  # to work in
    environment: dict[str, str]  # variables that point into a writable folder


_entered: list[Sandbox] = []
_terminals: list[tuple[int, str, list[Any]]] = []  # our end, the other's path, and its settings


def landlock_version() -> int:
    """0 where there is no Landlock, or the numbers of the system calls are not known."""
    if sys.platform != "linux" or os.uname().machine not in MACHINES or sys.maxsize < 2**32:
        return 0
    try:
        return _call("syscall", CREATE_RULESET, None, 0, ASK_FOR_VERSION)
    except OSError:
        return 0


def enter(sandbox: Sandbox, version: int) -> None:
    """Call it before any thread starts. With `version` 0, it does what can be done without one."""
    if sys.platform != "win32":
        import resource

        for limit, most in ((resource.RLIMIT_FSIZE, sandbox.file_size), (resource.RLIMIT_CORE, 0)):
            with suppress(ValueError):  # it is lower already
                resource.setrlimit(limit, (most, most))
    if version:
        _call("prctl", PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
        _drop_capabilities()
        _restrict_files([*sandbox.rights, *_reserve_a_terminal()], version)
        _filter_calls(sandbox, version)
    # Only now, since Python runs code from the home folder when it starts.
    os.environ.update(sandbox.environment)
    try:
        os.chdir(sandbox.folder)
    except OSError:  # the code that ran before has removed it
        os.chdir(os.path.dirname(sandbox.folder))
    _entered.append(sandbox)


def is_entered() -> bool:
    return bool(_entered)


def open_terminal() -> tuple[int, int]:
    """As os.openpty, which is denied in a sandbox. There it is the same terminal each time."""
    import termios

    if not _terminals:
        return os.openpty()
    ours, path, settings = _terminals[0]
    theirs = os.open(path, os.O_RDWR | os.O_NOCTTY)
    termios.tcsetattr(theirs, termios.TCSANOW, settings)
    for end in (theirs, ours):
        termios.tcflush(end, termios.TCIOFLUSH)
    os.set_blocking(ours, True)
    return os.dup(ours), theirs


def _reserve_a_terminal() -> Iterator[tuple[str, int]]:
    """The right to open a new one would be the right to open the user's own."""
    import termios

    with suppress(OSError):
        ours, theirs = os.openpty()
        _terminals.append((ours, path := os.ttyname(theirs), termios.tcgetattr(theirs)))
        os.close(theirs)
        yield path, USE_DEVICE


def _drop_capabilities() -> None:
    """Root keeps only the one with which it reads a submission that another user owns."""
    header, sets = struct.pack("Ii", CAPABILITY_VERSION, 0), (ctypes.c_uint32 * 6)()
    _call("capget", header, sets)
    kept = sets[0] & CAP_DAC_OVERRIDE
    _call("capset", header, (ctypes.c_uint32 * 6)(kept, kept))


def _restrict_files(rights: list[tuple[str, int]], version: int) -> None:
    known = 2 ** max(count for first, count in RIGHTS_BY_VERSION.items() if first <= version) - 1
    scopes = ABSTRACT_SOCKETS_AND_SIGNALS if version >= HAS_SCOPES else 0
    handled = struct.pack("QQQ", known, 0, scopes)
    ruleset = _call("syscall", CREATE_RULESET, handled, len(handled), 0)
    for path, allowed in rights:
        with suppress(OSError):  # what is not there needs no rule
            opened = os.open(path, os.O_PATH)
            try:
                fitting = known if os.path.isdir(opened) else known & OF_A_FILE
                rule = struct.pack("=Qi", allowed & fitting, opened)
                _call("syscall", ADD_RULE, ruleset, PATH_BENEATH, rule, 0)
            finally:
                os.close(opened)
    _call("syscall", RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def _filter_calls(sandbox: Sandbox, version: int) -> None:
    steps = [struct.pack("HBBI", *step) for step in _filter(sandbox, version)]
    code = ctypes.create_string_buffer(b"".join(steps))
    program = struct.pack("HP", len(steps), ctypes.addressof(code))
    _call("prctl", PR_SET_SECCOMP, SECCOMP_MODE_FILTER, program, 0, 0)


def _filter(sandbox: Sandbox, version: int) -> Iterator[tuple[int, int, int, int]]:
    """Each step is an operation, the steps to skip if it is true and if false, and an operand."""
    machine = MACHINES[os.uname().machine]
    errors = dict.fromkeys((*machine.reaching_others, _IO_URING_SETUP), errno.EPERM)
    errors |= {machine.socket: errno.EACCES, machine.prlimit: errno.EPERM}
    errors[machine.fallocate] = errno.EOPNOTSUPP  # it can take space past the limit on a file
    if not sandbox.may_change_attributes:  # they seem to succeed, so that copying a file works
        errors |= dict.fromkeys((*machine.changing_attributes, *_NEWER_ATTRIBUTES), 0)
    if version < GUARDS_TRUNCATION:
        errors[machine.truncate] = errno.EACCES
    harmless_first_arguments = {machine.prlimit: 0}  # its own limits
    if version >= GUARDS_UNIX_SOCKETS:
        harmless_first_arguments[machine.socket] = AF_UNIX

    yield LOAD, 0, 0, ARCHITECTURE_AT
    yield IF_EQUAL, 0, 2, machine.architecture
    yield LOAD, 0, 0, CALL_AT
    yield IF_AT_LEAST, 0, 1, X32_CALLS
    yield RETURN, 0, 0, FAIL_WITH | errno.ENOSYS  # the calls are numbered otherwise
    for call, error in errors.items():
        if call in harmless_first_arguments:
            yield IF_EQUAL, 0, 4, call
            yield LOAD, 0, 0, FIRST_ARGUMENT_AT
            yield IF_EQUAL, 0, 1, harmless_first_arguments[call]
            yield RETURN, 0, 0, ALLOW
        else:
            yield IF_EQUAL, 0, 1, call
        yield RETURN, 0, 0, FAIL_WITH | error
    yield RETURN, 0, 0, ALLOW


def _call(name: str, *arguments: object) -> int:
    """A function of the C library. Raises OSError."""
    function = getattr(ctypes.CDLL(None, use_errno=True), name)
    result = function(*(ctypes.c_long(a) if isinstance(a, int) else a for a in arguments))
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result
