"""Drives debugpy and gdb with the settings in .vscode/, as F5 would.

It needs Linux, a display and xdotool. It works in a copy of the project with no .venv, as after a
clone, and runs each configuration's own build task there.
"""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

from vscode import edited, fresh_copy, line_of, prepared_launch

PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
MINIMAX = "__pyx_f_6tateti_8_minimax_minimax"


class Adapter:
    """Talks to debugpy's adapter as the editor does."""

    def __init__(self, process):
        self._process = process

    def send(self, command, **arguments):
        request = {"seq": 1, "type": "request", "command": command, "arguments": arguments}
        body = json.dumps(request).encode()
        self._process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._process.stdin.flush()

    def receive(self, name):
        """Wait for the event or the answer of that name, and return its body."""
        while True:
            length = int(self._process.stdout.readline().split()[1])
            message = json.loads(self._process.stdout.read(2 + length))
            assert message.get("success", True), message["message"]
            if name in (message.get("event"), message.get("command")):
                return message.get("body")
            assert message.get("event") != "terminated" or name == "disconnect", "it has ended"
            assert message.get("event") != "debugpyAttach", "a child process waits for a debugger"

    def next_stop(self):
        """Wait for the program to stop, and return the reason, the file and the line."""
        stop = self.receive("stopped")
        self.send("stackTrace", threadId=stop["threadId"])
        frame = self.receive("stackTrace")["stackFrames"][0]
        print(f"debugpy stopped in {frame['name']}, line {frame['line']}: {stop['reason']}")
        return stop["reason"], Path(frame["source"]["path"]), frame["line"]


@contextmanager
def debugging_python(launch, breakpoints=()):
    """Start a configuration of launch.json under debugpy, and give the Adapter that drives it."""
    with subprocess.Popen([sys.executable, "-m", "debugpy.adapter"], **PIPES) as process:
        adapter = Adapter(process)
        try:
            adapter.send("initialize", adapterID="debugpy")
            adapter.send("launch", **launch | {"console": "internalConsole"})  # we have no terminal
            adapter.receive("initialized")
            for path, line in breakpoints:
                place = {"source": {"path": str(path)}, "breakpoints": [{"line": line}]}
                adapter.send("setBreakpoints", **place)
            adapter.send("setExceptionBreakpoints", filters=["uncaught"])  # the editor's default
            adapter.send("configurationDone")
            yield adapter
            adapter.send("disconnect", terminateDebuggee=True)
            adapter.receive("disconnect")
        finally:
            process.terminate()


def main_loop(folder):
    """Return the file and the line of the window's loop."""
    source = folder / "src/tateti/ui/launch.py"
    return source, line_of(source, "while app.running:")


def check_the_first_f5(folder):
    """On a fresh clone the window opens, and the debugger stops in the window's loop."""
    assert not (folder / ".venv").exists()
    with debugging_python(prepared_launch(folder, "Play"), [main_loop(folder)]) as adapter:
        assert adapter.next_stop() == ("breakpoint", *main_loop(folder))


def check_that_a_typo_stops_on_its_line(folder):
    source, line = main_loop(folder)
    with (
        edited(source, "while app.running:", "while app.runing:"),
        debugging_python(prepared_launch(folder, "Play")) as adapter,
    ):
        assert adapter.next_stop() == ("exception", source, line)


def check_that_a_test_may_start_a_process(folder):
    """A test that runs Python in a child process passes, and no debugger attaches to the child."""
    test = "tests/test_cli.py::test_help_into_a_closed_pipe_ends_quietly"
    launch = prepared_launch(folder, "Debug the tests") | {"args": [test]}
    with debugging_python(launch) as adapter:
        assert adapter.receive("exited")["exitCode"] == 0


class Extension:
    """Talks to gdb as VS Code's C/C++ extension does, and applies its rule for breakpoints.

    The extension sets a breakpoint on `main`. It takes the first stop at any breakpoint that the
    user did not set in the editor for that entry point, and goes on without showing it. Windows'
    and Debian's Python have no `main`, so there it swallows a stop that launch.json asked for.
    The rule is in `HandleBreakModeEvent`, in DebuggedProcess.cs of Microsoft's MIEngine.
    """

    def __init__(self, gdb, launch, has_entry_point):
        self._gdb = gdb
        self._launch = launch
        self._has_passed_entry_point = False
        self._editor_breakpoints = set()
        for command in launch["setupCommands"]:
            self.console(command["text"])
        self._ask(f"-file-exec-and-symbols {json.dumps(launch['program'])}")
        # The game's own output would get mixed with gdb's answers.
        self.console(f"set args {shlex.join(launch['args'])} </dev/null >/dev/null")
        # Every Python has Py_BytesMain, so both cases can be tried on whichever one this is.
        self._ask(f"-break-insert -f {'Py_BytesMain' if has_entry_point else 'no_such_function'}")

    def set_breakpoint(self, place):
        """Set a breakpoint, as a click in the editor's margin does."""
        answer = self._ask(f"-break-insert -f {place}")
        self._editor_breakpoints.add(fields_of(answer)["number"])

    def run(self, command="-exec-run"):
        """Return the fields of the next stop that the user would see, or None if the game ends."""
        self._ask(command)
        stop = fields_of(self._read_until("*stopped")[-1])
        if stop["reason"].startswith("exited"):
            return None
        assert stop["reason"] == "breakpoint-hit", stop
        is_first = not self._has_passed_entry_point
        self._has_passed_entry_point = True
        if stop["bkptno"] in self._editor_breakpoints:
            return stop
        if is_first:
            return self.resume()
        handling = self._launch.get("unknownBreakpointHandling")
        assert handling == "stop", "VS Code would show this stop as an exception"
        return stop

    def resume(self):
        """Go on, as F5 does, and return what `run` returns."""
        return self.run("-exec-continue")

    def console(self, command):
        """Run one of gdb's ordinary commands, and return what it printed."""
        return self._ask(f"-interpreter-exec console {json.dumps(command)}")

    def _ask(self, command):
        print(command, file=self._gdb.stdin, flush=True)
        lines = self._read_until("^")
        assert not lines[-1].startswith("^error"), f"{command}: {lines[-1]}"
        return "".join(lines)

    def _read_until(self, prefix):
        lines = []
        for line in self._gdb.stdout:
            lines.append(line)
            if line.startswith(prefix):
                return lines
        sys.exit("gdb ended too soon")


def fields_of(record):
    """Return the name="value" pairs in one of gdb's answers."""
    return dict(re.findall(r'([\w-]+)="([^"]*)"', record))


@contextmanager
def debugging(launch, has_entry_point):
    """Start gdb for a configuration of launch.json, and give the Extension that drives it."""
    variables = {entry["name"]: entry["value"] for entry in launch.get("environment", [])}
    command = ["gdb", "--nx", "--interpreter=mi"]
    environment = os.environ | variables
    with subprocess.Popen(command, cwd=launch["cwd"], env=environment, text=True, **PIPES) as gdb:
        try:
            yield Extension(gdb, launch, has_entry_point)
        finally:
            gdb.terminate()  # it ends the game too


def assert_stopped_in_minimax(stop, folder):
    assert stop is not None, "the program ran to its end without stopping"
    print(f"gdb stopped in {stop['func']}, line {stop['line']}")
    assert stop["func"] == MINIMAX
    assert stop["fullname"] == str(folder / "src/tateti/_minimax.pyx")


def check_gdb_on_one_search(folder, has_entry_point):
    """It stops by itself in minimax, at most twice, and then F5 lets the search finish."""
    launch = prepared_launch(folder, "Step through minimax (gdb)")
    with debugging(launch, has_entry_point) as extension:
        assert_stopped_in_minimax(extension.run(), folder)
        depth = 1 if has_entry_point else 2
        assert f"__pyx_v_depth = {depth}" in extension.console("info args")
        if has_entry_point:
            assert_stopped_in_minimax(extension.resume(), folder)
        assert extension.resume() is None


def check_gdb_on_a_line(folder, has_entry_point):
    """It stops on a line of the Cython that was marked in the editor, and shows the board."""
    launch = prepared_launch(folder, "Step through minimax (gdb)")
    statement = "best_value = max(best_value, value) if is_maximizing"
    line = line_of(folder / "src/tateti/_minimax.pyx", statement)
    with debugging(launch, has_entry_point) as extension:
        extension.set_breakpoint(f"_minimax.pyx:{line}")
        stop = extension.run()
        while stop and stop["line"] != str(line):
            stop = extension.resume()
        assert_stopped_in_minimax(stop, folder)
        assert "{{1, 2, 1}, {2, 0, 2}, {1, 0, 0}}" in extension.console("print *__pyx_v_board@3")


def check_that_a_single_stop_is_swallowed(folder):
    """With a `tbreak` and no entry point nothing stops, so the checks above can fail."""
    launch = prepared_launch(folder, "Step through minimax (gdb)")
    launch["setupCommands"] = [{"text": "set breakpoint pending on"}, {"text": f"tbreak {MINIMAX}"}]
    with debugging(launch, has_entry_point=False) as extension:
        assert extension.run() is None


@contextmanager
def pressing(key):
    """Press a key in the game's window again and again, since the window takes a while to open."""
    done = threading.Event()

    def press():
        search = ["search", "--onlyvisible", "--class", "tateti"]
        while not done.wait(0.5):
            subprocess.run(["xdotool", *search, "windowfocus", "key", key], check=False)

    threading.Thread(target=press, daemon=True).start()
    try:
        yield
    finally:
        done.set()


def check_gdb_in_a_game(folder, has_entry_point):
    """A person plays b2 in the window, and it stops as the computer imagines its first reply."""
    launch = prepared_launch(folder, "Play, and stop in minimax (gdb)")
    home = folder.parent / f"home-{has_entry_point}"  # so that no saved game is resumed
    launch["environment"].append({"name": "TATETI_HOME", "value": str(home)})
    with debugging(launch, has_entry_point) as extension:
        with pressing("5"):
            stop = extension.run()
        assert_stopped_in_minimax(stop, folder)
        assert stop["thread-id"] != "1"  # the computer thinks on a thread of its own
        assert "_ia_move" in extension.console("backtrace 3")
        # O has tried a1. One call later, X has answered b1.
        second_column = "{0, 1, 0}" if has_entry_point else "{1, 1, 0}"
        board = extension.console("print *__pyx_v_board@3")
        assert "{{2, 0, 0}, " + second_column + ", {0, 0, 0}}" in board


if __name__ == "__main__":
    signal.alarm(900)
    with fresh_copy() as copy:
        check_the_first_f5(copy)
        check_that_a_typo_stops_on_its_line(copy)
        check_that_a_test_may_start_a_process(copy)
        for has_entry_point in (False, True):
            print("With an entry point" if has_entry_point else "With no entry point")
            check_gdb_on_one_search(copy, has_entry_point)
            check_gdb_on_a_line(copy, has_entry_point)
            check_gdb_in_a_game(copy, has_entry_point)
        check_that_a_single_stop_is_swallowed(copy)
