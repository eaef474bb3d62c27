"""Processes and temporary folders that never outlive Tateti, even if Tateti is killed.

A killed program runs no code of its own, but the system still closes its handles. So Tateti holds
a handle for each family of processes and for each folder, and the clean-up begins when it closes.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import Any, NamedTuple

Family = tuple[Popen[bytes], Callable[[], object]]


class Limits(NamedTuple):
    """What a process may use, in bytes. macOS has no way to limit memory."""

    memory: int
    written: int  # all that its folder may hold


def own_module(module: str, *arguments: str) -> list[str]:
    """Return the command that runs one of Tateti's modules as a program."""
    return [sys.executable, "-P", "-m", module, *arguments]  # -P: ignore the current folder


@contextmanager
def temporary_folder() -> Iterator[Path]:
    """Make a folder that is removed when the `with` block ends, or when Tateti does."""
    folder = tempfile.mkdtemp(prefix="tateti-")
    # It has no terminal, so it survives both Ctrl-C and the closing of Tateti's terminal.
    with Popen(
        own_module("tateti.processes.cleaner", folder),
        stdin=PIPE,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    ) as cleaner:
        try:
            yield Path(folder)
        finally:
            cleaner.communicate()


def start(
    command: Sequence[str],
    stdin: int,
    folder: Path | None,
    variables: Mapping[str, str] | None,
    limits: Limits | None,
) -> Family:
    """Start `command` in `folder`, with `variables` added to its environment.

    Return the process, and a function that ends it together with all its descendants.
    """
    # A Python program that forgets to flush its answer should still be heard. A free-threaded
    # Python would set aside a gigabyte as it starts, which is over the limit on memory.
    for_python = {"PYTHONUNBUFFERED": "1", "MIMALLOC_ARENA_RESERVE": "32M"}
    environment = os.environ | for_python | dict(variables or {})
    pipes = {"stdin": stdin, "stdout": PIPE, "stderr": PIPE}
    return _start(command, limits, cwd=folder, env=environment, **pipes)


if sys.platform == "win32":
    import ctypes
    from ctypes import c_int64, c_size_t, c_uint32, c_uint64, c_void_p

    _CREATE_SUSPENDED = 0x4
    _PROCESS_ALL_ACCESS = 0x1F0FFF
    _EXTENDED_LIMIT_INFORMATION = 9
    _DIE_ON_UNHANDLED_EXCEPTION = 0x400  # and show no dialog
    _KILL_ON_JOB_CLOSE = 0x2000
    _JOB_MEMORY = 0x200

    class _JobLimits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

        _fields_ = (
            ("times", c_int64 * 2),
            ("flags", c_uint32),
            ("working_set_processes_and_affinity", c_size_t * 4),
            ("priorities", c_uint32 * 2),
            ("io_counters", c_uint64 * 6),
            ("process_memory", c_size_t),
            ("job_memory", c_size_t),
            ("peaks_of_memory", c_size_t * 2),
        )

    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = c_void_p

    def _start(command: Sequence[str], limits: Limits | None, **options: Any) -> Family:
        """Put the process in a job, which Windows ends when the job's last handle is closed."""
        # It starts suspended, so that it has no children before it is in the job.
        flags = subprocess.CREATE_NO_WINDOW | _CREATE_SUSPENDED
        process = Popen(command, creationflags=flags, **options)
        job = c_void_p(_kernel.CreateJobObjectW(None, None))
        of_job = _JobLimits(flags=_KILL_ON_JOB_CLOSE | _DIE_ON_UNHANDLED_EXCEPTION)
        if limits:
            of_job.flags |= _JOB_MEMORY
            of_job.job_memory = limits.memory
        _kernel.SetInformationJobObject(
            job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(of_job), ctypes.sizeof(of_job)
        )
        handle = c_void_p(_kernel.OpenProcess(_PROCESS_ALL_ACCESS, False, process.pid))
        _kernel.AssignProcessToJobObject(job, handle)
        ctypes.WinDLL("ntdll").NtResumeProcess(handle)
        _kernel.CloseHandle(handle)
        return process, lambda: _kernel.CloseHandle(job)

else:
    import resource

    # The guard reads the number of a process group, and kills it when its own input ends.
    _GUARD = ("/bin/sh", "-c", 'read group && { read end; kill -s KILL -- "-$group"; }')

    def _start(command: Sequence[str], limits: Limits | None, **options: Any) -> Family:
        """Give the process a group of its own, and start a guard that will kill that group."""
        guard = subprocess.Popen(_GUARD, 0, stdin=PIPE, stderr=DEVNULL, start_new_session=True)
        assert guard.stdin
        try:
            process = Popen(command, start_new_session=True, **options)
            guard.stdin.write(b"%d\n" % process.pid)
        except BaseException:
            guard.communicate()
            raise
        if limits and sys.platform == "linux":
            # The limit on a file's size also holds for one outside the process's folder.
            most = {resource.RLIMIT_DATA: limits.memory, resource.RLIMIT_FSIZE: 2 * limits.written}
            for kind, size in {**most, resource.RLIMIT_CORE: 0}.items():
                with suppress(OSError):  # it has ended already, or has a lower limit
                    resource.prlimit(process.pid, kind, (size, size))
        return process, guard.communicate
