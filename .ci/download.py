"""Uses the download as a person with no Python and no compiler would.

    xvfb-run -a python .ci/download.py dist/tateti-*.tar.gz

It needs xdotool, Pillow and an emoji font. `.ci/windows` gives it the zip, which it runs under
Wine. Every wait is for something that can be seen, so a slow machine only makes it slower.
"""

import configparser
import getpass
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageGrab

PROJECT = Path(__file__).resolve().parent.parent
PATIENCE = 180  # seconds
FROG = "\N{FROG FACE}"

# It imports what Tateti itself never does, and leaves by `exit`, which a packed Python lacks.
STUDENTS_PROGRAM = """\
import cmath, dataclasses, fractions, logging.handlers, pprint, statistics, unittest.mock
assert callable(exit) and callable(quit)
"""
# It does not flush, and it fails if it inherits the download's libraries.
BOT = """\
import os
assert "LD_LIBRARY_PATH" not in os.environ
while True:
    input()
    print([input() for _ in range(int(input()))][0])
"""


class Linux:
    """Starts programs with an empty environment, but for the display and a new home folder."""

    def __init__(self, scratch, game):
        self.program = [game / "tateti"]
        self.double_click = self.program
        self.shortcut = scratch / ".local/share/applications/tateti.desktop"
        self.variables = {name: os.environ.get(name, "") for name in ("DISPLAY", "XAUTHORITY")}
        self.variables |= {"HOME": str(scratch), "PATH": str(scratch / "nothing")}

    def from_the_menu(self):
        """Return the command that the shortcut runs."""
        entry = configparser.ConfigParser(interpolation=None)
        entry.read(self.shortcut, encoding="utf-8")
        assert Path(entry["Desktop Entry"]["Icon"]).is_file()
        return shlex.split(entry["Desktop Entry"]["Exec"])


class Wine:
    """Starts programs under Wine, with neither Python nor MinGW on its PATH."""

    def __init__(self, scratch, game):
        wine = shutil.which("wine")
        self.program = [wine, game / "tateti.exe"]
        self.double_click = [wine, game / "Play Tateti.exe"]
        user = Path(os.environ["WINEPREFIX"], "drive_c/users", getpass.getuser())
        self.shortcut = user / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Tateti.lnk"
        self.variables = os.environ | {"WINEPATH": "", "TATETI_HOME": f"Z:{scratch}/saved"}

    def from_the_menu(self):
        """Return the command that opens the shortcut."""
        assert b"Play Tateti.exe" in self.shortcut.read_bytes()
        # Wine's `start` cannot wait for a shortcut, but `cat` lasts until the game has ended.
        return ["sh", "-c", 'wine start /unix "$0" 2>&1 | cat', self.shortcut]


def start(command):
    """Start a command. All its streams are pipes, as Windows' Python under Wine needs."""
    sound = {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": "sound.raw"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen(command, env=system.variables | sound, **pipes)


def output_of(process):
    return process.communicate(timeout=PATIENCE)[0].decode(errors="replace")


def expect(text, *arguments):
    """Run `tateti` with these arguments, and check that it prints `text`."""
    output = output_of(start([*system.program, *arguments]))
    assert text in output, f"tateti {arguments} should print {text!r}, and printed:\n{output}"
    print(f"tateti {' '.join(arguments)}: {text}", flush=True)


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.2)
    print(f"seen: {what}", flush=True)


def xdotool(*arguments):
    command = ["xdotool", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE).stdout


def windows_titled(title):
    return xdotool("search", "--onlyvisible", "--name", f"^{title}$").split()


def press(key):
    xdotool("windowfocus", "--sync", windows_titled("Tateti.*")[0], "key", key)


@contextmanager
def window(command, title):
    """Open the game, and wait for this title. At the end it must close with no complaint."""
    game = start(command)
    try:
        wait_until(lambda: windows_titled(title) or game.poll() is not None, title)
        assert game.poll() is None, output_of(game)
        yield
        press("ctrl+q")
        assert (output_of(game), game.returncode) == ("", 0)
    finally:
        game.kill()


def play(key, moves, title):
    """Press a key, and wait until the library has these moves and the window this title."""
    press(key)
    wait_until(lambda: moves in output_of(start([*system.program, "games"])), moves)
    wait_until(lambda: windows_titled(f"Tateti .* {title}"), title)


def pixels_on_screen(is_wanted):
    colours = ImageGrab.grab(xdisplay=os.environ["DISPLAY"]).getcolors(10**7)
    return sum(count for count, colour in colours if is_wanted(*colour))


def is_frog_green(red, green, blue):
    return green > red > blue + 40 and green > 150


def has_sounded():
    return Path("sound.raw").exists() and any(Path("sound.raw").read_bytes())


def check_windows_programs(game):
    """Check that both programs have the game's icon, and that only `tateti` opens a console."""
    end_of_icon = (PROJECT / "assets/icons/tateti.ico").read_bytes()[-200:]
    graphical, console = 2, 3  # the values of the field Subsystem, in a program's header
    for name, subsystem in (("Play Tateti.exe", graphical), ("tateti.exe", console)):
        program = (game / name).read_bytes()
        header = int.from_bytes(program[0x3C:0x40], "little")
        assert program[header + 92] == subsystem, f"{name} is the wrong kind of program"
        assert end_of_icon in program, f"{name} lacks the icon"


def check_contents(game):
    names = [path.name for path in game.rglob("*")]
    under_the_gpl = re.compile(r"readline|gdbm|heif|x265|de265|libgme|libstdc|libgcc")
    assert not list(filter(under_the_gpl.search, names))
    licences = " ".join(path.name.lower() for path in (game / "licences").iterdir())
    for name in ("tateti", "python", "pillow", "pysdl2", "font", "uharfbuzz", "sqlite", "ffi"):
        assert name in licences, f"{name} has no licence"
    assert (game / "_internal/tateti/_minimax.pyx").is_file()
    # Screens and commands are imported by name, so the game could start without one of them.
    packed = Path(system.program[-1]).read_bytes()
    for source in (PROJECT / "src").rglob("[!_]*.py"):
        module = ".".join(source.relative_to(PROJECT / "src").with_suffix("").parts)
        assert module.encode() in packed, f"{module} is not packed"


def check_playing():
    # Every reply is forced: a1 b2, b1 c1, and then c3 leaves a3 open.
    with window(system.double_click, "Tateti"):
        press("Return")
        wait_until(lambda: windows_titled("Tateti .* X to move"), "the board")
        play("1", "1. a1 b2", "X to move")
        wait_until(has_sounded, "a sound")
        play("2", "2. b1 c1", "X to move")
        assert pixels_on_screen(is_frog_green) < 2000, "check_symbols could not fail"

    expect("Tateti", "shortcut", "--lang", "en")
    with window(system.from_the_menu(), "Tateti .* X to move"):  # the game that was left open
        play("9", "3. c3 a3", "O wins")


def check_symbols():
    Image.new("RGB", (300, 300), "magenta").save("mi foto ñ.jpg", quality=100)
    options = ["--symbols", FROG, "mi foto ñ.jpg", "--position", "XOX/.O./..."]
    with window([*system.program, *options, "--mode", "two-players"], "Tateti .* to move"):
        wait_until(lambda: pixels_on_screen(is_frog_green) > 2000, "the emoji")
        wait_until(lambda: pixels_on_screen(lambda r, g, b: min(r, b) - g > 240) > 2000, "a photo")

    Path("phone.heic").write_bytes(b"\0\0\0\x18ftypheic" + bytes(100))
    expect("as a JPEG", "--symbols", "phone.heic", "o")


def check_programs():
    cs50 = (PROJECT / "examples/cs50_form.py").read_text("utf-8")
    Path("práctica.py").write_text(STUDENTS_PROGRAM + cs50, "utf-8")
    expect("all 4,520 positions", "check", "práctica.py")
    Path("bot.py").write_text(BOT, "utf-8")
    expect("In 10 games", "check", "bot.py", "--protocol", "codingame")
    shutil.copy(PROJECT / "examples/handout_form.c", "mine.c")
    expect("no C compiler", "check", "mine.c")


if __name__ == "__main__":
    archive = Path(sys.argv[1]).resolve()
    assert archive.stat().st_size <= 50 * 10**6
    # Xvfb starts afresh when its last client leaves, and meanwhile refuses new ones. This client
    # stays until we end, when its pipe closes.
    lasting_client = subprocess.Popen(["xdotool", "-"], stdin=subprocess.PIPE)
    # Wine shows Linux's folders as Z:, but people keep their programs on C:.
    is_for_windows = archive.suffix == ".zip"
    drive = Path(os.environ["WINEPREFIX"], "drive_c") if is_for_windows else None
    with tempfile.TemporaryDirectory(prefix="mis juegos de José ", dir=drive) as scratch:
        os.chdir(scratch)
        shutil.unpack_archive(archive)
        (game,) = Path(scratch).iterdir()
        system = (Wine if is_for_windows else Linux)(Path(scratch), game)
        check_contents(game)
        if is_for_windows:
            check_windows_programs(game)
        expect(game.name.replace("-", " "), "--version")
        expect("b3", "analyse", "XOX/.O./X..")
        expect("digraph", "explore", "--dot", "XOX/.O./X..")
        check_playing()
        check_symbols()
        check_programs()
