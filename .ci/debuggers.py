"""Drives debugpy and gdb with the settings in .vscode/, as F5 would.

It needs Linux, a display and xdotool. It works in a copy of the project, and runs each
configuration's own build task there.
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parent.parent


def settings(folder, name):
    text = (folder / ".vscode" / name).read_text().replace("${workspaceFolder}", str(folder))
    return json.loads(re.sub(r"^\s*//.*", "", text, flags=re.MULTILINE))


def run_task(folder, label):
    (task,) = (task for task in settings(folder, "tasks.json")["tasks"] if task["label"] == label)
    if "dependsOn" in task:
        run_task(folder, task["dependsOn"])
    environment = os.environ | task.get("options", {}).get("env", {})
    subprocess.run([task["command"], *task["args"]], cwd=folder, env=environment, check=True)


def prepared(folder, name):
    (launch,) = (c for c in settings(folder, "launch.json")["configurations"] if c["name"] == name)
    run_task(folder, launch["preLaunchTask"])
    return launch


def line_of(path, text):
    return next(n for n, line in enumerate(path.read_text().splitlines(), 1) if text in line)


def check_python_debugger(folder):
    """The window opens, and the debugger stops once the first frame has been drawn."""
    launch = prepared(folder, "Play") | {"console": "internalConsole"}  # we have no terminal
    source = folder / "src/tateti/ui/loop.py"
    line = line_of(source, "while app.running")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-m", "debugpy.adapter"], **pipes) as adapter:

        def send(command, **arguments):
            request = {"seq": 1, "type": "request", "command": command, "arguments": arguments}
            body = json.dumps(request).encode()
            adapter.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            adapter.stdin.flush()

        def receive(name):
            while True:
                length = int(adapter.stdout.readline().split()[1])
                message = json.loads(adapter.stdout.read(2 + length))
                if message.get("event") == "terminated" and name != "disconnect":
                    sys.exit(f"the game ended before {name}")
                if name in (message.get("event"), message.get("command")):
                    return message.get("body")

        send("initialize", adapterID="debugpy")
        send("launch", **launch)
        receive("initialized")
        send("setBreakpoints", source={"path": str(source)}, breakpoints=[{"line": line}])
        send("configurationDone")
        send("stackTrace", threadId=receive("stopped")["threadId"])
        frame = receive("stackTrace")["stackFrames"][0]
        send("disconnect", terminateDebuggee=True)
        receive("disconnect")
    print(f"debugpy stopped in {frame['name']}, line {frame['line']}")
    assert (frame["source"]["path"], frame["line"]) == (str(source), line)


def start_gdb(launch, *commands):
    commands = [*(command["text"] for command in launch["setupCommands"]), *commands]
    options = [word for command in commands for word in ("-ex", command)]
    variables = {entry["name"]: entry["value"] for entry in launch.get("environment", [])}
    gdb = ["gdb", "-batch", *options, "--args", launch["program"], *launch["args"]]
    return subprocess.Popen(
        gdb, cwd=launch["cwd"], env=os.environ | variables, stdout=subprocess.PIPE, text=True
    )


def check_gdb_on_one_search(folder):
    """It stops by itself in minimax, and on a breakpoint set as the editor would set it."""
    launch = prepared(folder, "Step through minimax (gdb)")
    source = folder / "src/tateti/_minimax.pyx"
    statement = "best_value = max(best_value, value) if is_maximizing"
    commands = [f"break _minimax.pyx:{line_of(source, statement)}", "run", "info source"]
    commands += ["continue", "info args", "print *__pyx_v_board@3"]
    output, _ = start_gdb(launch, *commands).communicate()
    print(output)
    assert re.search(r"Temporary breakpoint 1, \w+_minimax \(.*depth=1,", output)
    assert f"Located in {source}" in output
    assert statement in output
    assert "__pyx_v_is_maximizing = " in output
    assert "{{1, 2, 1}, {2, 0, 2}, {1, 0, 0}}" in output


def check_gdb_in_a_game(folder):
    """A person plays b2 in the window, and it stops as the computer imagines its first reply."""
    launch = prepared(folder, "Play, and stop in minimax (gdb)")
    with start_gdb(launch, "run", "backtrace 2", "print *__pyx_v_board@3") as gdb:
        while gdb.poll() is None:  # until the window is there to take the key
            press = "search --onlyvisible --class tateti windowfocus key 5"
            subprocess.run(["xdotool", *press.split()], check=False)
            time.sleep(0.5)
        output = gdb.stdout.read()
    print(output)
    assert re.search(r"Thread (?!1 ).* hit Temporary breakpoint 1, \w+_minimax \(", output)
    assert re.search(r"#1 .*_ia_move \(", output)
    assert "{{2, 0, 0}, {0, 1, 0}, {0, 0, 0}}" in output


if __name__ == "__main__":
    signal.alarm(900)
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch).resolve() / "tateti"
        shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".venv", ".git", "build"))
        os.environ["TATETI_HOME"] = scratch
        check_python_debugger(copy)
        made = copy / ".venv/pyvenv.cfg"
        made_at = made.stat().st_mtime_ns
        check_gdb_on_one_search(copy)
        check_gdb_in_a_game(copy)
        assert made.stat().st_mtime_ns == made_at, "F5 made the environment again"
