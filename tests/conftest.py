import gc
import io
import random
import sys
from typing import NamedTuple

import pytest

from tateti.cli import main
from tateti.game.settings import WindowState
from tateti.saving import database

# The suite keeps millions of positions, and looking through them again and again takes its time.
gc.set_threshold(100_000, 50, 1000)


@pytest.fixture(autouse=True)
def isolated(monkeypatch, home):
    """No display, no sound card, no real user folder, and English whatever the system speaks."""
    monkeypatch.setenv("TATETI_HOME", str(home))
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_RENDER_DRIVER", "software")  # or on Windows SDL still tries Direct3D
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    # On a busy machine, another thread may hold the lock for longer than a window would wait.
    monkeypatch.setattr(database, "LOCK_PATIENCE", 600)


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def window(isolated):
    """A real SDL window, on the driver that shows nothing."""
    from tateti.ui.sdl.display import video
    from tateti.ui.sdl.fonts import Fonts
    from tateti.ui.sdl.window import Window

    with video(), Fonts() as fonts, Window(fonts, WindowState(640, 480)) as window:
        yield window


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def tateti(monkeypatch, capsys):
    """Runs the command line in this process."""

    def run(*arguments, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code or 0
        return Result(status, *capsys.readouterr())

    return run


def pytest_addoption(parser):
    parser.addoption(
        "--whole", action="store_true", help="run each sweep over all its cases, not over a sample"
    )


@pytest.fixture
def sweep(request):
    """Gives the cases for a long test: a seeded sample, or with --whole all of them."""

    def cases(everything, sample_size):
        everything = list(everything)
        if request.config.getoption("--whole") or len(everything) <= sample_size:
            return everything
        chosen = random.Random(0).sample(range(len(everything)), sample_size)
        return [everything[index] for index in sorted(chosen)]

    return cases
