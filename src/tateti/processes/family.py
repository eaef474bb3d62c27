"""Starts a process so that it and its descendants end together, at the latest when Tateti does.

`start` returns the process and a function that ends them all. Tateti holds a handle, and it is the
closing of that handle that ends them, so it works even if Tateti is killed.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from subprocess import DEVNULL, PIPE, Popen
from typing import Any

Family = tuple[Popen[bytes], Callable[[], object]]


def _popen(command: Sequence[str], stdin: int, **options: Any) -> Popen[bytes]:
    # A Python program that forgets to flush its answer should still be heard.
    environment = os.environ | {"PYTHONUNBUFFERED": "1"}
    return Popen(command, stdin=stdin, stdout=PIPE, stderr=PIPE, env=environment, **options)


if sys.platform == "win32":
    import ctypes
    from ctypes import c_int64, c_size_t, c_uint32, c_uint64, c_void_p

    _CREATE_SUSPENDED = 0x4
    _PROCESS_ALL_ACCESS = 0x1F0FFF
    _EXTENDED_LIMIT_INFORMATION = 9
    _DIE_ON_UNHANDLED_EXCEPTION = 0x400  # and show no dialog
    _KILL_ON_JOB_CLOSE = 0x2000

    class _JobLimits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

        _fields_ = (
            ("times", c_int64 * 2),
            ("flags", c_uint32),
            ("working_set_processes_and_affinity", c_size_t * 4),
            ("priorities", c_uint32 * 2),
            ("io_counters", c_uint64 * 6),
            ("memory", c_size_t * 4),
        )

    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = c_void_p

    def start(command: Sequence[str], stdin: int, folder: str | None = None) -> Family:
        # Suspended, so that it has no children before it is in the job.
        flags = subprocess.CREATE_NO_WINDOW | _CREATE_SUSPENDED
        process = _popen(command, stdin, cwd=folder, creationflags=flags)
        job = c_void_p(_kernel.CreateJobObjectW(None, None))
        limits = _JobLimits(flags=_KILL_ON_JOB_CLOSE | _DIE_ON_UNHANDLED_EXCEPTION)
        _kernel.SetInformationJobObject(
            job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
        )
        handle = c_void_p(_kernel.OpenProcess(_PROCESS_ALL_ACCESS, False, process.pid))
        _kernel.AssignProcessToJobObject(job, handle)
        ctypes.WinDLL("ntdll").NtResumeProcess(handle)
        _kernel.CloseHandle(handle)
        return process, lambda: _kernel.CloseHandle(job)

else:
    # It is told a process group, and kills it when its own input ends.
    _GUARD = ("/bin/sh", "-c", 'read group && { read end; kill -s KILL -- "-$group"; }')

    def start(command: Sequence[str], stdin: int, folder: str | None = None) -> Family:
        guard = subprocess.Popen(_GUARD, 0, stdin=PIPE, stderr=DEVNULL, start_new_session=True)
        assert guard.stdin
        try:
            process = _popen(command, stdin, cwd=folder, start_new_session=True)
            guard.stdin.write(b"%d\n" % process.pid)
        except BaseException:
            guard.communicate()
            raise
        return process, guard.communicate
