"""Times the window: its launch, its use of the processor at rest, and its frames.

It runs on an Xvfb screen of its own, whose pixels are read to see when a window has been drawn.
"""

import mmap
import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from measuring import HERE, ROUNDS, answer, peak_megabytes, python, report, running

TATETI = [sys.executable, "-m", "tateti"]
RIVAL = shutil.which("four-in-a-row", path=f"{os.environ['PATH']}:/usr/games")
SCREEN = (2048, 1200)
LAUNCHES = 3 * ROUNDS  # the best counts, and a launch is long enough to be often disturbed


def window(folder):
    with x_screen(folder) as pixels:
        launches(pixels)
        at_rest(pixels)
        frames()


@contextmanager
def x_screen(folder):
    """Start an Xvfb screen for the programs that are run meanwhile, and give its pixels."""
    with ExitStack() as stack:
        screen = f"{SCREEN[0]}x{SCREEN[1]}x24"
        xvfb = ["Xvfb", "-displayfd", 1, "-screen", 0, screen, "-fbdir", folder, "-noreset"]
        server = stack.enter_context(running(*xvfb, stderr=subprocess.DEVNULL))
        stack.callback(server.wait)
        stack.callback(server.terminate)  # a killed one would leave its socket behind
        os.environ["DISPLAY"] = f":{int(answer(server))}"
        os.environ.pop("WAYLAND_DISPLAY", None)
        os.environ["HOME"] = str(folder)  # each finds its own folders, as on a player's launch
        for name in ("TATETI_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"):
            os.environ.pop(name, None)
        if shutil.which("dbus-daemon"):  # as on a desktop; the rival would start one each time
            bus = running("dbus-daemon", "--session", "--print-address", stderr=subprocess.DEVNULL)
            address = answer(stack.enter_context(bus)).decode().strip()
            os.environ.update(DBUS_SESSION_BUS_ADDRESS=address, NO_AT_BRIDGE="1")
        file = stack.enter_context((folder / "Xvfb_screen0").open("rb"))
        pixels = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)).cast("I")
        yield pixels[-SCREEN[0] * SCREEN[1] :]


def await_screen(pixels, drawn):
    """Wait until a window is drawn or, if not `drawn`, until none is.

    The screen counts as drawn when it has more colours than an empty window and the pointer have.
    """
    give_up = time.perf_counter() + 30
    while (len(set(pixels[::499])) > 6) != drawn:
        if time.perf_counter() > give_up:
            sys.exit("no window came, or none went")
        time.sleep(0.001)


def launch(command, pixels):
    """Start a program, and return the seconds until it has drawn, and its peak memory."""
    await_screen(pixels, drawn=False)
    start = time.perf_counter()
    with running(*command, stderr=subprocess.DEVNULL) as process:
        await_screen(pixels, drawn=True)
        seconds = time.perf_counter() - start
        time.sleep(0.3)
        return seconds, peak_megabytes(process)


def launches(pixels):
    """Report Tateti's best launch against GNOME Four-in-a-row's."""
    commands = [TATETI, [RIVAL]] if RIVAL else [TATETI]
    runs = [[launch(command, pixels) for command in commands] for _ in range(LAUNCHES)]
    (ours, our_peak), *rival = map(min, zip(*runs, strict=True))
    print("From launch to a drawn window")
    report("Tateti", f"{ours * 1e3:.0f} ms, {our_peak:.0f} MB")
    if not rival:
        report("GNOME Four-in-a-row", "not installed")
        return
    ((theirs, their_peak),) = rival
    report("GNOME Four-in-a-row", f"{theirs * 1e3:.0f} ms, {their_peak:.0f} MB")
    report("time against it", f"{ours / theirs:.2f}x", "at most 1.4x", ours <= 1.4 * theirs)
    report("memory against it", f"{our_peak / their_peak:.2f}x", "under 1x", our_peak < their_peak)


def at_rest(pixels):
    """Report the processor time that the game screen takes while nothing on it changes."""

    def share_of_a_core(action):
        before, start = processor_seconds(process), time.perf_counter()
        action()
        return (processor_seconds(process) - before) / (time.perf_counter() - start)

    def wiggle():
        steps = [f"mousemove {x + step % 20} {y} sleep 0.008" for step in range(600)]
        subprocess.run(["xdotool", *" ".join(steps).split()], check=True)

    x, y = SCREEN[0] // 2 - 100, SCREEN[1] // 2 + 30  # on the middle cell
    print("The game screen")
    await_screen(pixels, drawn=False)
    with running(*TATETI, "--mode", "computer") as process:
        await_screen(pixels, drawn=True)
        time.sleep(1)
        share = share_of_a_core(lambda: time.sleep(10))
        report("left alone for 10 s", f"{share:.1%} of a core", "under 1%", share < 0.01)
        report("the pointer moving within a cell", f"{share_of_a_core(wiggle):.1%} of a core")


def processor_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rsplit(")")[-1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def frames():
    print("A frame at 1920x1080: the median, and the slowest")
    with python(HERE / "probes/frames.py") as process:
        for line in process.stdout:
            report(*line.decode().strip().split(": "))
        if process.wait():
            sys.exit("the frames could not be timed")
