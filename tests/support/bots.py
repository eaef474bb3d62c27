"""Programs for tests, and what becomes of them."""

import os
import shutil
import socket
import sys
from pathlib import Path
from textwrap import dedent
from unittest import mock

import pytest

from tateti import Position
from tateti.background import NEVER_STOP
from tateti.checking import grading
from tateti.checking.examination import Examination, Request
from tateti.checking.loading import open_bot
from tateti.checking.submissions import Submission
from tateti.errors import FatalError, ForfeitError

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


def checked(spec, side=None, seconds=60, every_position=False, **options):
    """The check of a program, with its cause. Unless told, it asks a sample of the positions."""
    to_ask = grading.positions_to_ask

    def sample(rules, sides):
        return [one for one in to_ask(rules, sides)[::3] if len(one.legal_moves) <= 6]

    examination = Examination(Submission(str(spec), "", str(spec)))
    with mock.patch.object(grading, "positions_to_ask", to_ask if every_position else sample):
        examination.run(Request("classic", seconds, side, **options), NEVER_STOP)
    return examination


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
    return open_bot(str(spec), seconds, **options)


def examined(spec, report):
    """The finished check of a program, as though it had given this report."""
    return Examination(Submission(spec, spec, spec), report=report, is_finished=True)


def refusal(spec, seconds=60, **options):
    with pytest.raises(FatalError) as caught:
        open_bot(str(spec), seconds, **options)
    return str(caught.value)


class Lifeline:
    """Tells when processes have started and ended, without sleeping: each holds a connection."""

    def __init__(self):
        self._server = socket.create_server(("127.0.0.1", 0))
        self._server.settimeout(30)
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
