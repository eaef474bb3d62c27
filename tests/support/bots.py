"""Programs for tests, and what becomes of them."""

import os
import shutil
import socket
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import dedent
from unittest import mock

import pytest

from tateti import Position
from tateti.background import NEVER_STOP
from tateti.checking import grading, pruning
from tateti.checking.examination import Examination, Request
from tateti.checking.loading import open_bot
from tateti.checking.submissions import Submission
from tateti.errors import ForfeitError

EXAMPLES = Path(__file__).parents[2] / "examples"
PROGRAMS = Path(__file__).parents[1] / "checking" / "programs"  # all of them play correctly
CASES = PROGRAMS.with_name("cases")  # a comment in each says what is wrong with it, if anything

needs_compiler = pytest.mark.skipif(
    not (os.environ.get("CC") or shutil.which("cc") or shutil.which("gcc")), reason="no C compiler"
)
needs_cpp_compiler = pytest.mark.skipif(
    not (os.environ.get("CXX") or shutil.which("c++") or shutil.which("g++")), reason="no C++"
)


def edited(name, *changes):
    """The source of one of PROGRAMS. The changes are an old text, its new one, and so on."""
    source = (PROGRAMS / name).read_text("utf-8")
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return source


@contextmanager
def with_no_cleaner():
    """Spare each bot the process that would remove its folder if Tateti were killed."""

    @contextmanager
    def folder():
        with TemporaryDirectory(ignore_cleanup_errors=True) as name:
            yield Path(name)

    with mock.patch("tateti.checking.bots.source.temporary_folder", folder):
        yield


@contextmanager
def asking(positions=None):
    """Have each check ask only these positions, or else a sample of the quick ones."""
    to_ask = grading.positions_to_ask

    def sample(rules, sides):
        return positions or [one for one in to_ask(rules, sides)[::16] if len(one.legal_moves) <= 6]

    counted = {"X": ("XO./.../X.O X",), "O": ("X../.O./..X O",)}
    with (
        mock.patch.object(grading, "positions_to_ask", sample),
        mock.patch.object(pruning, "_POSITIONS", counted),
        with_no_cleaner(),
    ):
        yield


def checked(spec, side=None, seconds=60, positions=None):
    """The check of a program, with its cause. Unless told, it asks a sample of the positions."""
    examination = Examination(Submission(str(spec), "", str(spec)))
    with asking(positions):
        examination.run(Request("classic", seconds, side), NEVER_STOP)
    return examination


def with_no_cause():
    """Spare each check the search for a cause, which takes longer than all the rest."""
    return mock.patch("tateti.checking.examination._inquire", mock.Mock(return_value=None))


def verdict_on(spec):
    with with_no_cause():
        return checked(spec).verdict


def written(path, source, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(source).lstrip("\n"), encoding)
    return str(path)


def as_command(script):
    return f'"{sys.executable}" -S "{script}"'


def failure(bot, position=None, rules="classic"):
    with pytest.raises(ForfeitError) as caught:
        bot.ask(Position(position, rules=rules))
    return str(caught.value)


def started(spec, seconds=60, **options):
    with with_no_cleaner():
        return open_bot(str(spec), seconds, **options)


def examined(spec, report):
    """The finished check of a program, as though it had given this report."""
    return Examination(Submission(spec, spec, spec), report=report, is_finished=True)


def refusal(spec, seconds=60, **options):
    with pytest.raises(ForfeitError) as caught:
        started(spec, seconds, **options)
    return str(caught.value)


class Lifeline:
    """Tells when processes have started and ended, without sleeping: each holds a connection."""

    def __init__(self):
        self._server = socket.create_server(("127.0.0.1", 0))
        self._server.settimeout(300)  # under Wine, a check takes long to start its program
        self._held = []
        self.code = f"__import__('socket').create_connection({self._server.getsockname()})"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for connection in (self._server, *self._held):
            connection.close()

    def await_one(self):
        self._held.append(self._server.accept()[0])

    def all_end(self):
        return all(map(_ends, self._held))


def _ends(connection):
    connection.settimeout(30)
    try:
        return connection.recv(1) == b""
    except ConnectionError:
        return True
